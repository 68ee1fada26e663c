//! Monte Carlo search with no net: UCT, or RAVE with priors. There is no tree, only a table of positions.

mod node;
mod table;
mod worker;

use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use rand::Rng;
use tengen_game::{
    Budget, Candidate, Decision, Evaluation, Game, Instant, Limits, Line, MoveStats, Player, PlayerError,
    Playout, Random, Report, Request, Resources, Stop, Style,
};

use self::node::{Edge, Node};
use self::table::Table;
use self::worker::{Graph, Worker};

/// The table's size in bytes, when the host does not choose one.
const DEFAULT_MEMORY: usize = 256 << 20;
/// A search ends here, so that no count overflows.
const MOST_PLAYOUTS: u64 = 1 << 31;
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// The playouts between two looks at whether the best move can still be overtaken.
const CHECK_EVERY: u64 = 64;
/// A line goes on for as long as its moves have this many visits, and for this many moves at most.
const LINE_VISITS: u32 = 8;
const LONGEST_LINE: usize = 30;

/// What a search maximises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The chance to win.
    Wins,
    /// The expected share of the board, as FoolGo does.
    Area,
}

/// How [`MonteCarlo`] searches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MonteCarloOptions {
    /// Uniform playouts go with UCB1, and informed ones with RAVE.
    pub style: Style,
    /// What it maximises.
    pub aim: Aim,
    /// UCB1's c, the weight of the root of a node's log visits over a move's visits.
    pub exploration: f32,
    /// A move's own mean and its all-moves-as-first (AMAF) mean weigh alike at this many visits, once AMAF has many.
    pub equivalence: f32,
}

impl MonteCarloOptions {
    /// The usual constants, with the aim to win.
    pub const fn usual(style: Style) -> Self {
        Self { style, aim: Aim::Wins, exploration: std::f32::consts::SQRT_2, equivalence: 2500.0 }
    }
}

/// The player. It keeps its table from move to move.
pub struct MonteCarlo<P> {
    options: MonteCarloOptions,
    resources: Resources,
    random: Random,
    table: Table,
    game: PhantomData<P>,
}

type Move<P> = <<P as Playout>::Game as Game>::Move;

/// One move's search.
struct Search<'a, P> {
    graph: Graph<'a, P>,
    budget: Budget,
    playouts: AtomicU64,
    done: Stop,
}

impl<P: Playout> Search<'_, P> {
    /// Runs one more simulation, if the search is not over.
    fn step(&self, worker: &mut Worker<P>) -> bool {
        let goes_on =
            !self.done.is_raised() && self.playouts.fetch_add(1, Ordering::Relaxed) < self.most_playouts();
        goes_on.then(|| worker.simulate(&self.graph)).is_some()
    }

    fn most_playouts(&self) -> u64 {
        self.budget.nodes.clamp(1, MOST_PLAYOUTS)
    }

    fn playouts(&self) -> u64 {
        self.playouts.load(Ordering::Relaxed).min(self.most_playouts())
    }

    /// Whether the time that is left could not bring the second move level with the first.
    fn is_decided(&self) -> bool {
        let gap = self.graph.with(None, |root| match root.ranking()[..] {
            [best, second, ..] => f64::from(best.visits - second.visits),
            _ => f64::INFINITY,
        });
        let pace = self.playouts() as f64 / self.budget.elapsed().as_secs_f64();
        self.budget.time_left().is_some_and(|left| gap > Some(pace * left.as_secs_f64()))
    }

    /// The asking thread's share of the search. It also keeps the time, and reports.
    fn lead(&self, worker: &mut Worker<P>, request: &Request<Move<P>>) {
        let (mut reported, mut own) = (Duration::ZERO, 0);
        while self.step(worker)
            && !request.stop.is_raised()
            && self.budget.time_left() != Some(Duration::ZERO)
        {
            own += 1;
            if own % CHECK_EVERY == 0 && request.lines <= 1 && self.is_decided() {
                break;
            } else if own % CHECK_EVERY == 0 && self.budget.elapsed() >= reported + REPORT_EVERY {
                reported = self.budget.elapsed();
                (request.progress)(&self.report(request.lines));
            }
        }
        self.done.raise();
    }

    fn report(&self, count: usize) -> Report<Move<P>> {
        let edges = self.graph.with(None, |root| root.ranking().into_iter().cloned().collect::<Vec<_>>());
        let edges = edges.expect("there is always a root");
        let prior_weight: f32 = edges.iter().map(Edge::prior_weight).sum();
        let line = |first: &Edge| {
            let best_of = |node: &mut Node| node.ranking().first().map(|&edge| edge.clone());
            let next = |edge: &Edge| {
                self.graph.table.with(edge.child, best_of)?.filter(|edge| edge.visits >= LINE_VISITS)
            };
            Line {
                moves: std::iter::successors(Some(first.clone()), next)
                    .take(LONGEST_LINE)
                    .map(|edge| P::named(edge.slot))
                    .collect(),
                evaluation: Evaluation::expected(2.0 * first.chance() - 1.0),
                stats: Some(MoveStats {
                    visits: first.visits,
                    prior: first.prior_weight() / prior_weight,
                    lead: first.lead(),
                }),
            }
        };
        let tried = edges.iter().filter(|edge| edge.visits > 0).count();
        let lines: Vec<_> = edges.iter().take(count.min(tried).max(1)).map(line).collect();
        Report {
            depth: lines[0].moves.len() as u32,
            lines,
            nodes: self.playouts(),
            elapsed: self.budget.elapsed(),
            drawishness: None,
        }
    }
}

impl<P: Playout> MonteCarlo<P> {
    /// A player for a game whose positions have at most `moves` candidates. It repeats its choices if it has a
    /// seed, one thread and a limit on nodes.
    pub fn new(moves: usize, options: MonteCarloOptions, resources: Resources, seed: Option<u64>) -> Self {
        let table = Table::new(resources.memory.unwrap_or(DEFAULT_MEMORY), moves);
        Self { options, resources, random: tengen_game::random(seed), table, game: PhantomData }
    }
}

/// The root with its allowed moves only, and whether that is all of them.
fn root<P: Playout>(start: &P, table: &Table, allowed: &[Move<P>]) -> (Node, bool) {
    let whole = table.remove(start.key()).unwrap_or_else(|| Node::new(start.candidates()));
    let edges: Box<[_]> =
        whole.edges.iter().filter(|edge| allowed.contains(&P::named(edge.slot))).cloned().collect();
    if edges.is_empty() {
        return (Node::new(allowed.iter().map(|&chosen| Candidate::plain(P::slot(chosen))).collect()), false);
    }
    let is_whole = edges.len() == whole.edges.len();
    (Node { edges, ..whole }, is_whole)
}

impl<P: Playout> Player<P::Game> for MonteCarlo<P> {
    fn choose(
        &mut self,
        position: &P::Game,
        request: &Request<Move<P>>,
    ) -> Result<Decision<Move<P>>, PlayerError> {
        let budget = Budget::new(Limits { depth: None, ..request.limits }, Instant::now());
        let (allowed, start) = (request.allowed_moves(position)?, P::new(position, self.options.style));
        let table = &mut self.table;
        table.start_search();
        let (root, is_whole) = root(&start, table, &allowed);
        let graph = Graph { start, root: Mutex::new(root), table, options: self.options };
        let search = Search { graph, budget, playouts: AtomicU64::new(0), done: Stop::default() };

        thread::scope(|scope| {
            let mut worker =
                || Worker::new(&search.graph.start, tengen_game::random(Some(self.random.random())));
            for _ in 1..self.resources.threads.unwrap_or(1) {
                let (search, mut helper) = (&search, worker());
                // A thread that the system refuses is only missed.
                let _ = thread::Builder::new().spawn_scoped(scope, move || while search.step(&mut helper) {});
            }
            search.lead(&mut worker(), request);
        });
        let report = search.report(request.lines);
        let Graph { start, root, table, .. } = search.graph;
        root.into_inner().into_iter().filter(|_| is_whole).for_each(|root| table.insert(start.key(), root));
        Ok(Decision { chosen: Some(report.lines[0].moves[0]), report })
    }
}
