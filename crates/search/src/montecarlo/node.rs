//! A position's moves and their statistics.
//!
//! The statistics belong to the moves, not to the positions that they reach. So each is a mean over playouts that
//! really went that way, however many paths share a node.

use tengen_game::{Candidate, Color, Ending, Slot, Style};

use super::{Aim, MonteCarloOptions};

/// The weight of the score in a playout's worth, when the aim is to win. It keeps a decided game tidy.
const SCORE_WEIGHT: f32 = 0.04;
/// The share of a prior's weight that also goes to the AMAF mean.
const AMAF_PRIOR: f32 = 0.2;
/// How much less a playout's last move counts for AMAF than its first does.
const AMAF_DECAY: f32 = 0.5;
/// All-moves-as-first counts stop here, so that each new result still moves a 32-bit mean.
const MOST_GAMES: f32 = 1e6;

/// A mean, and the weight behind it.
#[derive(Clone, Copy, Default)]
struct Mean {
    value: f32,
    games: f32,
}

impl Mean {
    fn add(&mut self, value: f32, weight: f32) {
        self.games = (self.games + weight).min(MOST_GAMES);
        self.value += (value - self.value) * weight / self.games;
    }
}

#[derive(Clone)]
pub(super) struct Edge {
    pub slot: Slot,
    /// Playouts through here. One that is still under way counts as a virtual loss, so that threads spread out.
    pub visits: u32,
    /// The key of the position that it leads to, once it has been played.
    pub child: u64,
    /// The sums of its playouts' worths and of their wins, to the mover.
    worth: f64,
    wins: f64,
    lead: Mean,
    prior: Mean,
    /// Over every playout in which the mover played it, at once or later.
    amaf: Mean,
}

impl Edge {
    pub fn new(Candidate { slot, wins, losses }: Candidate) -> Self {
        let prior = Mean { value: wins / (wins + losses).max(f32::MIN_POSITIVE), games: wins + losses };
        let amaf = Mean { games: prior.games * AMAF_PRIOR, ..prior };
        Self { slot, visits: 0, child: 0, worth: 0.0, wins: 0.0, lead: Mean::default(), prior, amaf }
    }

    /// The mover's chance to win, once it has been tried.
    pub fn chance(&self) -> f32 {
        (self.wins / f64::from(self.visits.max(1))) as f32
    }

    /// The mover's expected lead, in a game that is scored.
    pub fn lead(&self) -> Option<f32> {
        (self.lead.games > 0.0).then_some(self.lead.value)
    }

    /// The weight of the prior's wins, which says how natural a move is.
    pub fn prior_weight(&self) -> f32 {
        (self.prior.value * self.prior.games).max(1.0)
    }

    /// UCB1. An untried move comes before any other.
    fn ucb1(&self, log_visits: f32, exploration: f32) -> f32 {
        let visits = self.visits as f32;
        if self.visits == 0 {
            f32::INFINITY
        } else {
            self.worth as f32 / visits + exploration * (log_visits / visits).sqrt()
        }
    }

    /// The AMAF mean at the start, and its own mean as its visits grow.
    fn rave_value(&self, equivalence: f32) -> f32 {
        let (games, amaf_games) =
            (self.visits as f32 + self.prior.games + f32::MIN_POSITIVE, self.amaf.games);
        let own = (self.worth as f32 + self.prior.value * self.prior.games) / games;
        own + (self.amaf.value - own) * amaf_games / (amaf_games + games + amaf_games * games / equivalence)
    }
}

pub(super) struct Node {
    pub edges: Box<[Edge]>,
    pub visits: u32,
}

/// A playout's result, and where each move was first made in it.
pub(super) struct Backup<'a> {
    pub ending: Ending,
    pub options: MonteCarloOptions,
    /// The node's ply, and the playout's length.
    pub plies: std::ops::Range<usize>,
    /// By slot: the first ply at or after the node's at which it was played.
    pub first: &'a [u32],
}

impl Node {
    pub fn new(candidates: Vec<Candidate>) -> Self {
        Self { edges: candidates.into_iter().map(Edge::new).collect(), visits: 0 }
    }

    /// The index of the most promising move that is not `forbidden`. Ties go to the first after `start`.
    pub fn select(&self, options: MonteCarloOptions, forbidden: &[usize], start: usize) -> Option<usize> {
        let log_visits = (self.visits.max(1) as f32).ln();
        let mut best = (None, f32::NEG_INFINITY);
        for index in (start..self.edges.len()).chain(0..start) {
            let edge = &self.edges[index];
            let score = if options.style == Style::Uniform {
                edge.ucb1(log_visits, options.exploration)
            } else {
                edge.rave_value(options.equivalence)
            };
            if score > best.1 && !forbidden.contains(&index) {
                best = (Some(index), score);
            }
        }
        best.0
    }

    /// Counts a playout that `mover` continued with `slot`.
    pub fn update(&mut self, mover: Color, slot: Slot, backup: &Backup) {
        let Backup { ending, options, plies, first } = backup;
        let (won, share) = (ending.outcome.points(mover), mover.view(ending.share));
        let worth = if options.aim == Aim::Area { share } else { won + SCORE_WEIGHT * (share - won) };
        if let Some(edge) = self.edges.iter_mut().find(|edge| edge.slot == slot) {
            // The node may have been evicted and made again since this playout was counted in it.
            edge.visits = edge.visits.max(edge.wins as u32 + u32::from(won > 0.0));
            edge.worth += f64::from(worth);
            edge.wins += f64::from(won);
            ending.lead.into_iter().for_each(|lead| edge.lead.add(mover.sign() * lead, 1.0));
        }
        if options.style == Style::Informed {
            let decay = AMAF_DECAY / plies.len() as f32;
            for edge in &mut self.edges {
                let delay = (first[usize::from(edge.slot)] as usize).wrapping_sub(plies.start);
                if delay < plies.len() && delay % 2 == 0 {
                    edge.amaf.add(worth, 1.0 - decay * delay as f32);
                }
            }
        }
    }

    /// The moves, best first: by their visits, and then by their worth.
    pub fn ranking(&self) -> Vec<&Edge> {
        let mut edges: Vec<_> = self.edges.iter().collect();
        edges.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.rave_value(1.0).total_cmp(&a.rave_value(1.0))));
        edges
    }
}
