//! AlphaZero's search: PUCT over a net's priors and values, with proven wins and losses.

mod descent;
mod estimate;
mod graph;
mod gumbel;
mod node;
mod proof_queries;
mod search;
mod turned;

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use tengen_game::{
    Budget, Decision, Encode, Evaluator, Instant, Player, PlayerError, Prover, Random, Request, Resources,
    Stop,
};

pub use self::descent::{Descent, Leaf};
pub use self::estimate::Value;
pub use self::graph::Graph;
pub(crate) use self::graph::after;
pub use self::gumbel::{Gumbel, Target};
pub use self::node::Puct;
use self::node::{Edge, Node, NodeId};
use self::search::Search;

/// The graph's size in bytes, when the host does not choose one. A search ends when its graph is full.
const DEFAULT_MEMORY: usize = 1 << 30;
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
    /// Whether the net is shown the board under each of its symmetries in turn.
    pub symmetries: bool,
    /// The move is drawn by its visits, raised to one over this. With 0 it is the best.
    pub temperature: f32,
}

impl Default for ZeroOptions {
    fn default() -> Self {
        Self { batch: 8, checks: false, puct: Puct::default(), symmetries: true, temperature: 0.0 }
    }
}

/// The player. It keeps its graph from move to move.
pub struct Zero<G: Encode> {
    evaluator: Arc<dyn Evaluator>,
    options: ZeroOptions,
    resources: Resources,
    random: Random,
    last: Option<Graph<G>>,
    /// One for each thread, with checks in a game that has them.
    provers: Vec<Box<dyn Prover<G>>>,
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
        // A graph has no depth to be limited by, so a depth alone leaves it the usual time.
        let budget = Budget::new(tengen_game::Limits { depth: None, ..request.limits }, Instant::now());
        let allowed = request.allowed_moves(position)?;
        // The lists that hold the nodes grow by doubling.
        let node_bytes =
            2 * size_of::<(Node<G::Move>, Edge, u64, NodeId)>() + allowed.len() * size_of::<(G::Move, f32)>();
        let capacity = self.resources.memory.unwrap_or(DEFAULT_MEMORY) / node_bytes;
        let is_whole = position.candidates().iter().all(|candidate| allowed.contains(candidate));
        let mut graph = Graph::new(position.clone(), allowed, self.options.checks);
        graph.puct = self.options.puct;
        self.last.take().into_iter().for_each(|old| graph.reuse(old));
        let (evaluator, batch, stop) = (&*self.evaluator, self.options.batch, &request.stop);
        let search = Search {
            state: Mutex::new((graph, 0)),
            evaluator,
            symmetries: if self.options.symmetries { position.symmetries() } else { Vec::new() },
            batches: AtomicUsize::new(0),
            batch,
            budget,
            capacity,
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
            let (root, mut prover) = (position.clone(), provers.next());
            let help = |_| {
                let (root, mut prover) = (position.clone(), provers.next());
                thread::Builder::new().spawn_scoped(scope, move || {
                    while search.step(&root, prover.as_deref_mut())? {}
                    Ok(())
                })
            };
            let helpers: Vec<_> = (1..threads).flat_map(help).collect();
            let mut reported = Instant::now();
            while search.step(&root, prover.as_deref_mut())? {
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
