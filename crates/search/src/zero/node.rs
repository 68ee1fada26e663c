//! A position in the graph: which of its moves to try next, what they make it worth, and when it is proven.

use tengen_game::{Color, Outcome};

use super::estimate::{Estimate, Proof};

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
        Self { cpuct: 0.8, fpu: 0.25, lcb: 3.0 }
    }
}

/// How fast `cpuct` grows with the visits.
const CPUCT_LOG: f32 = 0.35;
/// A move is played for its lower bound only if it has this share of the most visits.
const LCB_VISITS: f32 = 0.2;

/// A node's place in its graph.
pub(crate) type NodeId = usize;

/// A move that has been tried. Visits are counted here, since other moves may lead to the same node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub child: Option<NodeId>,
    pub visits: u32,
    /// The descents through here whose leaves the net has yet to judge.
    pub virtual_loss: u32,
    /// The child's, as of the last visit to the parent.
    pub estimate: Estimate,
}

impl Edge {
    /// Of the mean value. A few visits may agree by chance, so the variance starts out high.
    fn standard_error(&self) -> f32 {
        let visits = self.visits as f32;
        ((self.estimate.variance() + 1.0 / visits.powi(2)) / visits).sqrt()
    }
}

pub(crate) struct Node<M> {
    /// What finds it in the graph.
    pub key: u64,
    pub mover: Color,
    /// The moves with their priors, in the order in which they are first tried. Empty until the net has judged it.
    pub moves: Vec<(M, f32)>,
    /// The first few of them.
    pub edges: Vec<Edge>,
    /// Its own evaluation, and its edges' visits.
    pub visits: u32,
    /// The visits that it had when a prover was last asked about it.
    pub asked_at: u32,
    /// What the net made of it, and what the search has since.
    own: Estimate,
    pub estimate: Estimate,
}

impl<M: Copy + Eq> Node<M> {
    /// A node that is yet to be judged.
    pub fn new(key: u64, mover: Color) -> Self {
        let (moves, edges, own, estimate) = Default::default();
        Self { key, mover, moves, edges, visits: 0, asked_at: 0, own, estimate }
    }

    /// Gives it its moves and its first visit.
    pub fn judge(&mut self, moves: Vec<(M, f32)>, estimate: Estimate) {
        (self.moves, self.own, self.estimate, self.visits) = (moves, estimate, estimate, 1);
    }

    /// PUCT. Virtual losses spread a batch out, and a proven loss is never chosen.
    pub fn select(&self, puct: Puct) -> usize {
        let visits = (self.visits + self.edges.iter().map(|edge| edge.virtual_loss).sum::<u32>()) as f32;
        let cpuct = (puct.cpuct + CPUCT_LOG * (1.0 + visits / 500.0).ln()) * visits.sqrt();
        let tried: f32 = self.moves[..self.edges.len()].iter().map(|choice| choice.1).sum();
        let fpu_value = self.estimate.utility(self.mover) - puct.fpu * tried.sqrt();
        let next = self.moves.get(self.edges.len()).map(|&(_, prior)| fpu_value + cpuct * prior);
        let mut best = (self.edges.len(), next.unwrap_or(f32::NEG_INFINITY));
        for (index, (edge, (_, prior))) in self.edges.iter().zip(&self.moves).enumerate() {
            let (visits, virtual_loss) = (edge.visits as f32, edge.virtual_loss as f32);
            let value = match edge.visits + edge.virtual_loss {
                0 => fpu_value,
                _ => (edge.estimate.utility(self.mover) * visits - virtual_loss) / (visits + virtual_loss),
            };
            let score = value + cpuct * prior / (1.0 + visits + virtual_loss);
            if score > best.1 && !edge.estimate.is_lost_for(self.mover) {
                best = (index, score);
            }
        }
        best.0
    }

    /// The edge of the move at `index`, which is made if it is the first try.
    pub fn edge(&mut self, index: usize) -> &mut Edge {
        self.edges.resize(self.edges.len().max(index + 1), Edge::default());
        &mut self.edges[index]
    }

    /// Works its estimate out afresh from its edges'. A running mean would miss what other parents have found.
    /// A move that is proven to lose will not be played, so it does not count.
    pub fn recompute(&mut self) {
        let (mut mean, mut total) = (self.own, 1.0);
        for edge in self.edges.iter().filter(|edge| edge.visits > 0 && !edge.estimate.is_lost_for(self.mover))
        {
            total += edge.visits as f32;
            mean.blend(&edge.estimate, edge.visits as f32 / total);
        }
        self.visits = 1 + self.edges.iter().map(|edge| edge.visits).sum::<u32>();
        let proof = self.estimate.proof.or_else(|| self.proof());
        self.estimate = proof.map_or(mean, |proof| Estimate::proven(proof, mean.lead));
    }

    /// Gives one of its moves a proof from outside the graph, unless it is proven itself or lacks that move.
    pub fn adopt(&mut self, played: M, proof: Proof) {
        let index = self.moves.iter().position(|choice| choice.0 == played);
        if let Some(index) = index.filter(|_| self.estimate.proof.is_none()) {
            // An untried move gets the next edge, so that the paths of waiting descents still hold.
            let place = index.min(self.edges.len());
            self.moves.swap(place, index);
            self.edge(place).estimate = Estimate::proven(proof, None);
        }
    }

    /// One winning move proves a win. Anything else takes a proof of every move.
    fn proof(&self) -> Option<Proof> {
        let proofs = self.edges.iter().filter_map(|edge| edge.estimate.proof);
        let best = proofs.clone().max_by_key(|proof| proof.before(self.mover).score());
        let is_certain =
            |best: &Proof| best.0 == Outcome::Win(self.mover) || proofs.count() == self.moves.len();
        best.filter(is_certain).map(|Proof(outcome, plies)| Proof(outcome, plies + 1))
    }

    /// The moves' indices, best first: proven wins, then the rest by their visits, then the slowest losses.
    pub fn ranking(&self) -> Vec<usize> {
        let merit = |index: usize| {
            let edge = self.edges.get(index).copied().unwrap_or_default();
            let proven = edge.estimate.proof.map_or(0, |proof| proof.before(self.mover).score());
            std::cmp::Reverse((proven, edge.visits))
        };
        let mut order: Vec<_> = (0..self.moves.len()).collect();
        order.sort_by_key(|&index| merit(index));
        order
    }

    /// The [`ranking`](Self::ranking), led by the move whose value is surest to be high.
    pub fn ranking_by_lcb(&self, errors: f32) -> Vec<usize> {
        let mut order = self.ranking();
        let first = order.first().and_then(|&index| self.edges.get(index));
        let is_open = |edge: &Edge| edge.estimate.proof.is_none();
        if let Some(first) = first.filter(|first| errors > 0.0 && is_open(first) && first.visits > 1) {
            let is_known =
                |edge: &&Edge| is_open(edge) && edge.visits as f32 >= LCB_VISITS * first.visits as f32;
            let known = order.iter().map_while(|&index| self.edges.get(index).filter(is_known));
            let bounds = known.map(|edge| edge.estimate.utility(self.mover) - errors * edge.standard_error());
            let best = bounds.enumerate().min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(place, _)| place);
            order[..=best].rotate_right(1);
        }
        order
    }
}
