//! The engine: an iterative-deepening principal variation search over the fast board.
//!
//! Its threads run the same search and share only the table (lazy SMP). With one thread and a node limit,
//! it gives the same result on every processor.

mod correction;
mod lines;
mod ordering;
mod params;
mod quiescence;
mod root;
mod search;
mod selectivity;
mod table;
mod units;
mod worker;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::thread;

use tengen_game::{
    Budget, Decision, Game, Instant, Mirrors, Player, PlayerError, Point, Report, Request, Resources, Stop,
};

pub use self::params::{Params, Tunable};
use self::root::RootMoves;
use self::table::TableMemory;
use self::worker::{LeafSample, Shared, Worker};
use crate::eval::Model;
use crate::nnue::Network;
use crate::threats::{self, RuleType};
use crate::{Board, Settings, for_rule};

/// Up to this size, sound defence fills the board and draws even with a weak opponent, so the linear
/// evaluation plays for more.
const SMALL_BOARD: u8 = 12;
/// That contempt overrates its own shapes by the first percentage, and underrates its opponent's by the second.
const CONTEMPT: [i32; 2] = [25, 15];

/// Tengen's strongest Gomoku player.
///
/// ```
/// use tengen_game::{Limits, Player, Point, Request, Resources};
/// use tengen_gomoku::{Board, Engine, Settings};
///
/// let board = Board::from_moves(Settings::default(), &Point::parse_list("h8g8i8a1j8a2k8")?)?;
/// let mut engine = Engine::new(board.settings(), Resources::default())?;
/// let decision = engine.choose(&board, &Request::new(Limits::nodes(1000)))?;
/// assert_eq!(decision.chosen, Some("l8".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    settings: Settings,
    threads: usize,
    table: TableMemory,
    model: Arc<Model>,
    net: Option<Network>,
    params: Params,
    has_contempt: bool,
}

impl Engine {
    /// The table's size in bytes, when the host does not choose one.
    pub const DEFAULT_MEMORY: usize = 64 << 20;

    /// An engine for games with these settings, on one thread unless it is granted more.
    pub fn new(settings: Settings, resources: Resources) -> Result<Self, PlayerError> {
        Ok(Self::linear(settings, resources)?.with_shipped_net())
    }

    /// The same search with the linear evaluation, which is faster and weaker than the net.
    pub fn linear(settings: Settings, resources: Resources) -> Result<Self, PlayerError> {
        if settings.row() != 5 {
            return Err(PlayerError::Unsupported(format!(
                "the engine plays rows of five, not {}",
                settings.row()
            )));
        }
        threats::build_tables(settings.rule());
        let memory = resources.memory.unwrap_or(Self::DEFAULT_MEMORY);
        Ok(Self {
            settings,
            threads: resources.threads.unwrap_or(1).clamp(1, Resources::MAX_THREADS),
            table: TableMemory::new(memory).map_err(|_| PlayerError::no_memory(memory))?,
            model: Model::shipped(settings.rule()),
            net: None,
            params: Params::LINEAR,
            has_contempt: settings.size() <= SMALL_BOARD,
        })
    }

    /// The same engine, with scores that favour neither side on any board.
    #[must_use]
    pub fn impartial(self) -> Self {
        Self { has_contempt: false, ..self }
    }

    /// The same engine with the shipped net, except on the smallest board. There the net sees leads in dead draws.
    #[must_use]
    pub fn with_shipped_net(self) -> Self {
        let settings = self.settings;
        if settings.size() > *Settings::SIZES.start() {
            self.with_net(Network::shipped(settings))
        } else {
            self
        }
    }

    /// The same engine with a net that was fitted to its settings, and with the constants that suit a net.
    #[must_use]
    pub fn with_net(self, net: Network) -> Self {
        Self { net: Some(net), params: Params::NET, has_contempt: false, ..self }
    }

    /// Whether a net evaluates its positions.
    pub fn has_net(&self) -> bool {
        self.net.is_some()
    }

    /// The same engine with other linear weights.
    #[must_use]
    pub fn with_weights(self, model: Arc<Model>) -> Self {
        Self { model, ..self }
    }

    /// The same engine with other constants.
    #[must_use]
    pub fn with_constants(self, params: Params) -> Self {
        Self { params, ..self }
    }

    /// Searches as it does to choose a move, and also gives the lines to some of the positions that it evaluated.
    /// A line is given as often as the search came to it.
    pub fn sample_leaves(
        &mut self,
        position: &Board,
        request: &Request<Point>,
    ) -> Result<(Report<Point>, Vec<Vec<Point>>), PlayerError> {
        let sample = LeafSample::default();
        let report = self.search(position, request, Some(&sample))?;
        Ok((report, sample.into_inner().expect("a search thread panicked")))
    }

    fn search(
        &mut self,
        position: &Board,
        request: &Request<Point>,
        leaves: Option<&LeafSample>,
    ) -> Result<Report<Point>, PlayerError> {
        let started = Instant::now();
        if position.settings() != self.settings {
            return Err(PlayerError::Unsupported("the engine was made for another rule or size".into()));
        }
        let allowed = request.allowed_moves(position)?;
        let with_contempt = self.has_contempt.then(|| self.model.favouring(position.to_move(), CONTEMPT));
        let shared = Shared {
            table: self.table.next_search(),
            model: with_contempt.as_ref().unwrap_or(&self.model),
            net: self.net.as_ref(),
            params: &self.params,
            budget: Budget::new(request.limits, started),
            stop: &request.stop,
            finished: Stop::default(),
            nodes: AtomicU64::new(0),
            leaves,
        };
        Ok(for_rule!(self.settings.rule(), think(&shared, position, &allowed, request, self.threads)))
    }
}

impl Player<Board> for Engine {
    fn choose(&mut self, position: &Board, request: &Request<Point>) -> Result<Decision<Point>, PlayerError> {
        let report = self.search(position, request, None)?;
        Ok(Decision { chosen: Some(report.lines[0].moves[0]), report })
    }
}

fn think<R: RuleType>(
    shared: &Shared,
    position: &Board,
    allowed: &[Point],
    request: &Request<Point>,
    threads: usize,
) -> Report<Point> {
    // Of mirror moves only one is searched, and the others are reported with its score.
    let mirrors = Mirrors::of(position.stones(), position.settings().size());
    let distinct = mirrors.distinct(allowed);
    let lines = request.lines.clamp(1, distinct.len());
    let mut main = Worker::<R>::new(shared, position);
    let drawishness = main.net.as_mut().and_then(|net| net.drawishness(&main.board));
    let report = |root: &RootMoves, nodes| Report {
        lines: (root.moves[..lines].iter())
            .flat_map(|found| mirrors.lines(lines::complete::<R>(position, found), allowed))
            .take(request.lines.max(1))
            .collect(),
        depth: root.depth,
        nodes,
        elapsed: shared.budget.elapsed(),
        drawishness,
    };
    let mut root = main.root_moves(&first_moves(position, &distinct, lines), lines);

    let best = thread::scope(|scope| {
        let help = |number: usize| {
            // Every other helper starts a ply ahead, so that the threads do not walk in step.
            let mut root = RootMoves { depth: (number % 2) as u32, ..root.clone() };
            // A helper that the system refuses is merely missed.
            thread::Builder::new().spawn_scoped(scope, move || {
                Worker::<R>::new(shared, position).deepen(&mut root, lines, |_, _| {});
                root
            })
        };
        let helpers: Vec<_> =
            (1..threads).filter(|_| !shared.budget.is_out_of_time()).flat_map(help).collect();
        main.deepen(&mut root, lines, |root, nodes| (request.progress)(&report(root, nodes)));
        shared.finished.raise();
        let helped = helpers.into_iter().map(|helper| helper.join().expect("a search thread panicked"));
        helped.fold(root, |best, other| if other.outranks(&best) { other } else { best })
    });
    report(&best, main.nodes.total())
}

/// On an empty board no cell is near a stone, so the choice is narrowed to the points nearest the centre.
fn first_moves(position: &Board, allowed: &[Point], lines: usize) -> Vec<Point> {
    let mut points = allowed.to_vec();
    if position.stones().is_empty() {
        let centre = position.settings().centre();
        let apart = |from: u8, to: u8| u32::from(from.abs_diff(to)).pow(2);
        points.sort_by_key(|point| apart(point.column(), centre.column()) + apart(point.row(), centre.row()));
        points.truncate(lines);
    }
    points
}
