//! One move's search: the batches that its threads gather, and when they stop.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use tengen_game::{Budget, Encode, Evaluator, NetOutput, PlayerError, Prover, Report, Stop};

use super::descent::{Arrival, Route};
use super::turned::Turned;
use super::{Descent, Graph, Leaf};

/// A batch is at most this share of the root's visits, since its leaves are chosen blind to one another.
const BATCH_SHARE: u32 = 16;
/// The net's logits are divided by this. It learned from short searches, and a long one repays more of its moves.
const POLICY_TEMPERATURE: f32 = 1.8;

/// What the threads share.
pub(super) struct Search<'a, G: Encode> {
    /// The graph, and the simulations that this search has begun.
    pub state: Mutex<(Graph<G>, u64)>,
    pub evaluator: &'a dyn Evaluator,
    /// Those that the batches are judged under, in turn. With none, the boards are judged as they stand.
    pub symmetries: Vec<Vec<usize>>,
    /// How many have gone to the net.
    pub batches: AtomicUsize,
    pub batch: u32,
    pub budget: Budget,
    /// The most nodes, and the most visits.
    pub capacity: usize,
    /// Whether the lines are wanted, so that even an only move is worth a search.
    pub is_analysis: bool,
    pub stop: &'a Stop,
    pub failed: Stop,
}

impl<G: Encode> Search<'_, G> {
    pub fn lock(&self) -> std::sync::MutexGuard<'_, (Graph<G>, u64)> {
        self.state.lock().expect("a search thread panicked")
    }

    /// The root is judged whatever the limits, or there would be no move to give.
    fn is_over(&self, graph: &Graph<G>, nodes: u64) -> bool {
        let spent = || {
            let is_late =
                self.budget.is_out_of_time() || self.budget.has_spent_enough(2, 0) || self.stop.is_raised();
            let is_forced = graph.root().moves.len() == 1 && self.budget.is_timed() && !self.is_analysis;
            let is_full = graph.nodes.len().max(graph.root().visits as usize) >= self.capacity;
            is_late || is_forced || nodes >= self.budget.nodes || is_full
        };
        graph.is_proven() || self.failed.is_raised() || (nodes > 0 && spent())
    }

    /// Gathers a batch of leaves, has them judged, and counts them. False once the search is over.
    ///
    /// The graph is locked only to read and write its nodes, which is a small part of the work.
    pub fn step(&self, root: &G, prover: Option<&mut Box<dyn Prover<G>>>) -> Result<bool, PlayerError> {
        let Some(routes) = self.routes() else { return Ok(false) };
        if routes.is_empty() {
            thread::yield_now();
        }
        let arrivals: Vec<_> = routes.iter().map(|route| route.follow(root)).collect();
        let leaves = self.leaves(routes.into_iter().zip(arrivals));
        let mut outputs = self.judge(&leaves).inspect_err(|_| self.failed.raise())?;
        outputs
            .iter_mut()
            .flat_map(|output| &mut output.logits)
            .for_each(|logit| *logit /= POLICY_TEMPERATURE);
        let judgements: Vec<_> =
            leaves.iter().zip(&outputs).map(|(leaf, output)| leaf.judgement(output)).collect();
        {
            let graph = &mut self.lock().0;
            leaves.iter().zip(judgements).for_each(|(leaf, judgement)| graph.expand(leaf, judgement));
        }
        if let Some(prover) = prover {
            leaves.iter().for_each(|leaf| self.check(prover.as_mut(), root, leaf));
        }
        Ok(true)
    }

    /// The net's view of a batch. The first batch has the identity, so a new root is judged as it stands.
    fn judge(&self, leaves: &[Leaf<G>]) -> Result<Vec<NetOutput>, PlayerError> {
        let (evaluator, positions) = (self.evaluator, leaves.iter().map(|leaf| &leaf.position));
        if self.symmetries.is_empty() || leaves.is_empty() {
            return evaluator.judge(positions);
        }
        let sources = &self.symmetries[self.batches.fetch_add(1, Ordering::Relaxed) % self.symmetries.len()];
        <dyn Evaluator>::judge(&Turned { evaluator, sources }, positions)
    }

    /// Begins a batch of simulations, unless the search is over.
    fn routes(&self) -> Option<Vec<Route<G::Move>>> {
        let ((graph, nodes), mut routes) = (&mut *self.lock(), Vec::new());
        if self.is_over(graph, *nodes) {
            return None;
        }
        let wanted = u64::from((graph.root().visits / BATCH_SHARE).clamp(1, self.batch));
        for _ in 0..wanted.min(self.budget.nodes.saturating_sub(*nodes).max(1)) {
            match graph.trace(None) {
                Descent::Leaf(route) => routes.push(route),
                Descent::Known => {}
                Descent::Collision => break,
            }
            *nodes += 1;
        }
        Some(routes)
    }

    /// The new positions among the routes' ends.
    fn leaves(&self, ends: impl Iterator<Item = (Route<G::Move>, Arrival<G>)>) -> Vec<Leaf<G>> {
        let ((graph, nodes), mut leaves) = (&mut *self.lock(), Vec::new());
        for (route, arrival) in ends {
            match graph.link(route, arrival) {
                Descent::Leaf(leaf) => leaves.push(leaf),
                Descent::Known => {}
                Descent::Collision => *nodes -= 1,
            }
        }
        leaves
    }

    /// Looks for forced wins on the way to a leaf. The other threads go on meanwhile.
    fn check(&self, prover: &mut dyn Prover<G>, root: &G, leaf: &Leaf<G>) {
        let queries = self.lock().0.proof_queries(leaf);
        let is_late = || self.budget.is_out_of_time() || self.stop.is_raised();
        for query in queries {
            if let Some(win) = prover.win(&query.position(root, leaf), query.nodes, &is_late) {
                self.lock().0.answer(leaf, &query, win);
            }
        }
    }

    pub fn report(&self, lines: usize) -> Report<G::Move> {
        let (graph, nodes) = &*self.lock();
        let mut lines = graph.lines(lines.max(1));
        // The priors that are shown are the net's own.
        let total: f32 = graph.root().moves.iter().map(|choice| choice.1.powf(POLICY_TEMPERATURE)).sum();
        for stats in lines.iter_mut().flat_map(|line| &mut line.stats) {
            stats.prior = stats.prior.powf(POLICY_TEMPERATURE) / total;
        }
        let depth = lines.first().map_or(0, |line| line.moves.len() as u32);
        Report { lines, depth, nodes: *nodes, elapsed: self.budget.elapsed(), drawishness: None }
    }
}
