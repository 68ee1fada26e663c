//! A position in the tree: what is known of it, which of its moves to try next, and when it is proven.

use tengen_game::{Color, Evaluation, Outcome};

/// The constants of the search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puct {
    /// How much the prior counts against the values.
    pub cpuct: f32,
    /// First-play urgency: an untried move is taken to be this much worse than its parent, times the root of the
    /// prior already tried.
    pub fpu: f32,
    /// The move that is played has the best lower confidence bound (LCB), this many standard errors below its
    /// value. With 0 it is the most visited.
    pub lcb: f32,
}

impl Default for Puct {
    fn default() -> Self {
        Self { cpuct: 1.6, fpu: 0.25, lcb: 0.0 }
    }
}

/// How fast `cpuct` grows with the visits.
const CPUCT_LOG: f32 = 0.35;
/// A move is played for its lower bound only if it has this share of the most visits.
const LCB_VISITS: f32 = 0.2;

/// In a game that is scored, a lead adds up to this much to a value, and half of that at this many points.
/// It gives a decided game something to play for.
const SCORE_UTILITY: f32 = 0.3;
const SCORE_SCALE: f32 = 12.0;

/// An expected result, from -1 to 1. It names no side to move, so no sign has to be flipped on the way up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    for_black: f32,
}

impl Value {
    /// The value that is worth `value` to `side`.
    pub fn new(side: Color, value: f32) -> Self {
        Self { for_black: if side == Color::Black { value } else { -value } }
    }

    /// What it is worth to `side`.
    pub fn to(self, side: Color) -> f32 {
        Self::new(side, self.for_black).for_black
    }
}

impl From<Outcome> for Value {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::new(winner, 1.0),
            Outcome::Draw => Self::default(),
        }
    }
}

/// The result of best play, and within how many plies it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof(pub Outcome, pub u32);

impl Proof {
    /// What it means to `side`, one ply earlier.
    pub fn before(self, side: Color) -> Evaluation {
        match self.0 {
            Outcome::Win(winner) if winner == side => Evaluation::Win(self.1 + 1),
            Outcome::Win(_) => Evaluation::Loss(self.1 + 1),
            Outcome::Draw => Evaluation::Estimate(0),
        }
    }
}

pub(crate) struct Node<M> {
    pub mover: Color,
    /// The moves with their priors, in the order in which they are first tried. Empty until the net has judged it.
    pub moves: Vec<(M, f32)>,
    /// Where the first few of them lead.
    pub children: Vec<Self>,
    pub visits: u32,
    /// The descents through here whose leaves the net has yet to judge.
    pub virtual_loss: u32,
    /// The visits that it had when a prover was last asked about it.
    pub asked_at: u32,
    sum_for_black: f64,
    sum_of_squares: f64,
    /// The mean of Black's expected leads, in a game that is scored.
    pub lead: Option<f32>,
    pub proof: Option<Proof>,
}

impl<M> Default for Node<M> {
    fn default() -> Self {
        Self {
            mover: Color::Black,
            moves: Vec::new(),
            children: Vec::new(),
            visits: 0,
            virtual_loss: 0,
            asked_at: 0,
            sum_for_black: 0.0,
            sum_of_squares: 0.0,
            lead: None,
            proof: None,
        }
    }
}

impl<M> Node<M> {
    /// The proven value, or else the mean of the visits.
    pub fn value(&self) -> Value {
        let mean = || Value::new(Color::Black, (self.sum_for_black / f64::from(self.visits.max(1))) as f32);
        self.proof.map_or_else(mean, |proof| proof.0.into())
    }

    /// What the search maximises for `side`.
    pub fn utility(&self, side: Color) -> f32 {
        self.value().to(side)
            + self.lead.map_or(0.0, |lead| side.sign() * SCORE_UTILITY * lead / (SCORE_SCALE + lead.abs()))
    }

    pub fn is_lost_for(&self, side: Color) -> bool {
        self.proof.is_some_and(|proof| proof.0 == Outcome::Win(!side))
    }

    /// PUCT. Virtual losses spread a batch out, and a proven loss is never chosen.
    pub fn select(&self, puct: Puct) -> usize {
        let visits = (self.visits + self.virtual_loss) as f32;
        let cpuct = (puct.cpuct + CPUCT_LOG * (1.0 + visits / 500.0).ln()) * visits.sqrt();
        let tried: f32 = self.moves[..self.children.len()].iter().map(|choice| choice.1).sum();
        let fpu_value = self.utility(self.mover) - puct.fpu * tried.sqrt();
        let next = self.moves.get(self.children.len()).map(|&(_, prior)| fpu_value + cpuct * prior);
        let mut best = (self.children.len(), next.unwrap_or(f32::NEG_INFINITY));
        for (index, (child, (_, prior))) in self.children.iter().zip(&self.moves).enumerate() {
            let (visits, virtual_loss) = (child.visits as f32, child.virtual_loss as f32);
            let value =
                (child.utility(self.mover) * visits - virtual_loss) / (visits + virtual_loss).max(1.0);
            let score = value + cpuct * prior / (1.0 + visits + virtual_loss);
            if score > best.1 && !child.is_lost_for(self.mover) {
                best = (index, score);
            }
        }
        best.0
    }

    /// Calls `visit` on each node down `path`, the deepest first.
    pub fn back_up(&mut self, path: &[usize], visit: &mut impl FnMut(&mut Self)) {
        if let Some((&index, rest)) = path.split_first() {
            self.children[index].back_up(rest, visit);
            if self.proof.is_none() && self.children[index].proof.is_some() {
                self.prove();
            }
        }
        visit(self);
    }

    pub fn count(&mut self, value: Value, lead: Option<f32>) {
        self.visits += 1;
        let mean = self.lead.or(lead);
        self.lead = mean.map(|mean| mean + (lead.unwrap_or(mean) - mean) / self.visits as f32);
        self.sum_for_black += f64::from(value.to(Color::Black));
        self.sum_of_squares += f64::from(value.to(Color::Black)).powi(2);
    }

    /// Gives one of its moves a proof from outside the tree, unless it is proven itself or lacks that move.
    pub fn adopt(&mut self, played: M, proof: Proof)
    where
        M: Eq,
    {
        let index = self.moves.iter().position(|choice| choice.0 == played);
        if let Some(index) = index.filter(|_| self.proof.is_none()) {
            // An untried move becomes the next child, so that the paths of waiting descents still hold.
            let place = index.min(self.children.len());
            self.moves.swap(place, index);
            self.children.resize_with(self.children.len().max(place + 1), Self::default);
            self.children[place].proof = Some(proof);
            self.prove();
        }
    }

    /// One winning move proves a win. Anything else takes a proof of every move.
    fn prove(&mut self) {
        let proofs = self.children.iter().filter_map(|child| child.proof);
        let best = proofs.clone().max_by_key(|proof| proof.before(self.mover).score());
        let is_certain =
            |best: &Proof| best.0 == Outcome::Win(self.mover) || proofs.count() == self.moves.len();
        self.proof = best.filter(is_certain).map(|Proof(outcome, plies)| Proof(outcome, plies + 1));
    }

    /// The moves' indices, best first: proven wins, then the rest by their visits, then the slowest losses.
    pub fn ranking(&self) -> Vec<usize> {
        let merit = |index: usize| {
            let child = self.children.get(index);
            let proven =
                child.and_then(|child| child.proof).map_or(0, |proof| proof.before(self.mover).score());
            std::cmp::Reverse((proven, child.map_or(0, |child| child.visits)))
        };
        let mut order: Vec<_> = (0..self.moves.len()).collect();
        order.sort_by_key(|&index| merit(index));
        order
    }

    /// The [`ranking`](Self::ranking), led by the move whose value is surest to be high.
    pub fn ranking_by_lcb(&self, errors: f32) -> Vec<usize> {
        let mut order = self.ranking();
        let first = order.first().and_then(|&index| self.children.get(index));
        if let Some(first) = first.filter(|first| errors > 0.0 && first.proof.is_none() && first.visits > 1) {
            let is_known = |child: &&Self| {
                child.proof.is_none() && child.visits as f32 >= LCB_VISITS * first.visits as f32
            };
            let known = order.iter().map_while(|&index| self.children.get(index).filter(is_known));
            let bounds = known.map(|child| child.utility(self.mover) - errors * child.standard_error());
            let best = bounds.enumerate().min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(place, _)| place);
            order[..=best].rotate_right(1);
        }
        order
    }

    /// Of the mean value. A few visits may agree by chance, so the variance starts out high.
    fn standard_error(&self) -> f32 {
        let visits = f64::from(self.visits);
        let variance = self.sum_of_squares / visits - (self.sum_for_black / visits).powi(2);
        ((variance.max(0.0) + 1.0 / visits.powi(2)) / visits).sqrt() as f32
    }
}
