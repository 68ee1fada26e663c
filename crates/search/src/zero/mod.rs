//! AlphaZero's search: PUCT over a net's priors and values, with proven wins and losses.

mod gumbel;
mod node;
mod proof_queries;
mod tree;

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use tengen_game::{
    Budget, Decision, Encode, Evaluator, Instant, Player, PlayerError, Prover, Random, Report, Request,
    Resources, Stop,
};

pub use self::gumbel::{Gumbel, Target};
pub use self::node::{Puct, Value};
pub(crate) use self::tree::after;
pub use self::tree::{Descent, Leaf, Tree};

/// The tree's size in bytes, when the host does not choose one. A search ends when its tree is full.
const DEFAULT_MEMORY: usize = 1 << 30;
/// A batch is at most this share of the root's visits, since its leaves are chosen blind to one another.
const BATCH_SHARE: u32 = 16;
const REPORT_EVERY: Duration = Duration::from_millis(200);

/// How [`Zero`] searches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZeroOptions {
    /// The most leaves that one thread has judged at once.
    pub batch: u32,
    /// Whether to use the game's forced-win checks, or the bare rules.
    pub checks: bool,
    /// The constants of the search.
    pub puct: Puct,
    /// The move is drawn by its visits, raised to one over this. With 0 it is the best.
    pub temperature: f32,
}

impl Default for ZeroOptions {
    fn default() -> Self {
        Self { batch: 8, checks: false, puct: Puct::default(), temperature: 0.0 }
    }
}

/// The player. It keeps its tree from move to move.
pub struct Zero<G: Encode> {
    evaluator: Arc<dyn Evaluator>,
    options: ZeroOptions,
    resources: Resources,
    random: Random,
    last: Option<Tree<G>>,
    /// One for each thread, with checks in a game that has them.
    provers: Vec<Box<dyn Prover<G>>>,
}

/// One move's search, which its threads share.
struct Search<'a, G: Encode> {
    /// The tree, and the simulations that this search has begun.
    state: Mutex<(Tree<G>, u64)>,
    evaluator: &'a dyn Evaluator,
    batch: u32,
    budget: Budget,
    max_visits: u32,
    /// Whether the lines are wanted, so that even an only move is worth a search.
    is_analysis: bool,
    stop: &'a Stop,
    failed: Stop,
}

impl<G: Encode> Search<'_, G> {
    fn lock(&self) -> std::sync::MutexGuard<'_, (Tree<G>, u64)> {
        self.state.lock().expect("a search thread panicked")
    }

    /// The root is judged whatever the limits, or there would be no move to give.
    fn is_over(&self, tree: &Tree<G>, nodes: u64) -> bool {
        let spent = || {
            let is_late =
                self.budget.is_out_of_time() || self.budget.has_spent_enough(2, 0) || self.stop.is_raised();
            let is_forced = tree.root.moves.len() == 1 && self.budget.is_timed() && !self.is_analysis;
            is_late || is_forced || nodes >= self.budget.nodes || tree.root.visits >= self.max_visits
        };
        tree.is_proven() || self.failed.is_raised() || (nodes > 0 && spent())
    }

    /// Gathers a batch of leaves, has them judged, and counts them. False once the search is over.
    fn step(&self, prover: Option<&mut Box<dyn Prover<G>>>) -> Result<bool, PlayerError> {
        let mut leaves = Vec::new();
        {
            let (tree, nodes) = &mut *self.lock();
            if self.is_over(tree, *nodes) {
                return Ok(false);
            }
            let wanted = u64::from((tree.root.visits / BATCH_SHARE).clamp(1, self.batch));
            for _ in 0..wanted.min(self.budget.nodes.saturating_sub(*nodes).max(1)) {
                match tree.descend(None) {
                    Descent::Leaf(leaf) => leaves.push(leaf),
                    Descent::Proven => {}
                    Descent::Collision => break,
                }
                *nodes += 1;
            }
        }
        if leaves.is_empty() {
            thread::yield_now();
        }
        let outputs = self
            .evaluator
            .judge(leaves.iter().map(|leaf| &leaf.position))
            .inspect_err(|_| self.failed.raise())?;
        {
            let tree = &mut self.lock().0;
            leaves.iter().zip(&outputs).for_each(|(leaf, output)| tree.expand(leaf, output));
        }
        if let Some(prover) = prover {
            leaves.iter().for_each(|leaf| self.check(prover.as_mut(), leaf));
        }
        Ok(true)
    }

    /// Looks for forced wins on the way to a leaf. The other threads go on meanwhile.
    fn check(&self, prover: &mut dyn Prover<G>, leaf: &Leaf<G>) {
        let proof_queries = self.lock().0.proof_queries(leaf);
        let is_late = || self.budget.is_out_of_time() || self.stop.is_raised();
        for query in proof_queries {
            if let Some(win) = prover.win(&query.position, query.nodes, &is_late) {
                self.lock().0.answer(&query, win);
            }
        }
    }

    fn report(&self, lines: usize) -> Report<G::Move> {
        let (tree, nodes) = &*self.lock();
        let lines = tree.lines(lines.max(1));
        let depth = lines.first().map_or(0, |line| line.moves.len() as u32);
        Report { lines, depth, nodes: *nodes, elapsed: self.budget.elapsed(), drawishness: None }
    }
}

impl<G: Encode> Zero<G> {
    /// A player that searches with `evaluator`.
    pub fn new(
        evaluator: Arc<dyn Evaluator>,
        options: ZeroOptions,
        resources: Resources,
        seed: Option<u64>,
    ) -> Self {
        Self {
            evaluator,
            options,
            resources,
            random: tengen_game::random(seed),
            last: None,
            provers: Vec::new(),
        }
    }
}

impl<G: Encode> Player<G> for Zero<G> {
    fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Result<Decision<G::Move>, PlayerError> {
        // A tree has no depth to be limited by, so a depth alone leaves it the usual time.
        let budget = Budget::new(tengen_game::Limits { depth: None, ..request.limits }, Instant::now());
        let allowed = request.allowed_moves(position)?;
        let node_bytes = size_of::<node::Node<G::Move>>() * 2 + allowed.len() * size_of::<(G::Move, f32)>();
        let max_visits =
            u32::try_from(self.resources.memory.unwrap_or(DEFAULT_MEMORY) / node_bytes).unwrap_or(u32::MAX);
        let is_whole = position.candidates().iter().all(|candidate| allowed.contains(candidate));
        let mut tree = Tree::new(position.clone(), allowed, self.options.checks);
        tree.puct = self.options.puct;
        self.last.take().into_iter().for_each(|old| tree.reuse(old));
        let (evaluator, batch, stop) = (&*self.evaluator, self.options.batch, &request.stop);
        let search = Search {
            state: Mutex::new((tree, 0)),
            evaluator,
            batch,
            budget,
            max_visits,
            is_analysis: request.lines > 1,
            stop,
            failed: Stop::default(),
        };
        let threads = self.resources.threads.unwrap_or(1);
        if self.options.checks && self.provers.is_empty() {
            self.provers = (0..threads).flat_map(|_| position.prover()).collect();
        }
        thread::scope(|scope| {
            let (search, mut provers) = (&search, self.provers.iter_mut());
            let mut prover = provers.next();
            let help = |_| {
                let mut prover = provers.next();
                thread::Builder::new().spawn_scoped(scope, move || {
                    while search.step(prover.as_deref_mut())? {}
                    Ok(())
                })
            };
            let helpers: Vec<_> = (1..threads).flat_map(help).collect();
            let mut reported = Instant::now();
            while search.step(prover.as_deref_mut())? {
                if reported.elapsed() >= REPORT_EVERY {
                    reported = Instant::now();
                    (request.progress)(&search.report(request.lines));
                }
            }
            helpers.into_iter().try_for_each(|helper| helper.join().expect("a search thread panicked"))
        })?;

        let report = search.report(request.lines);
        let chosen = search.lock().0.draw(self.options.temperature, &mut self.random);
        self.last = search.state.into_inner().ok().map(|state| state.0).filter(|_| is_whole);
        Ok(Decision { chosen: chosen.or(Some(report.lines[0].moves[0])), report })
    }
}
