//! One thread's state: its board, its line from the root, and its count of nodes.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tengen_game::{Budget, Point, Stop};
use tengen_net::nnue::Uncertainty;

use super::Params;
use super::correction::{Corrections, MoveKey};
use super::ordering::{History, ScoredMove};
use super::table::Table;
use super::units::{MAX_PLY, Score};
use crate::Board;
use crate::eval::features::{self, Mood, Recent};
use crate::eval::{Material, Model};
use crate::nnue::{AccumulatorState, Network};
use crate::threats::{Cell, FastBoard, Replies, RuleType};

/// The nodes between two looks at the clock: well under a millisecond.
const CHECK_EVERY: u64 = 256;
/// A sample of the leaves takes one in this many, by their hash.
const SAMPLE_EVERY: u64 = 8;

/// The lines from the root to some of the positions that a search has evaluated.
pub(super) type LeafSample = Mutex<Vec<Vec<Point>>>;

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub table: Table<'a>,
    pub model: &'a Model,
    pub net: Option<&'a Network>,
    pub params: &'a Params,
    pub budget: Budget,
    /// Raised by the caller.
    pub stop: &'a Stop,
    /// Raised when the main thread has its answer.
    pub finished: Stop,
    pub nodes: AtomicU64,
    pub leaves: Option<&'a LeafSample>,
}

/// The search was cut off. It unwinds without undoing its moves, so the worker's board is then of no use.
pub(super) struct Halted;

/// Counts one thread's nodes, and halts it at the search's limits.
pub(super) struct NodeCounter<'a> {
    shared: &'a Shared<'a>,
    /// Nodes not yet added to the shared count, and how many there may be before that is done.
    uncounted: u64,
    allowance: u64,
}

impl NodeCounter<'_> {
    /// Counts a position that the search enters, unless a limit forbids entering it.
    #[inline]
    pub fn count(&mut self) -> Result<(), Halted> {
        if self.uncounted == self.allowance {
            self.check_limits()?;
        }
        self.uncounted += 1;
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Halted> {
        let shared = self.shared;
        let total = self.total();
        // The first nodes may each wait for a page of the table, so the clock is read more often then.
        let interval = (total / 16).clamp(4, CHECK_EVERY);
        self.allowance = shared.budget.nodes.saturating_sub(total).min(interval);
        let halt = self.allowance == 0 || shared.stop.is_raised() || shared.finished.is_raised();
        if halt || shared.budget.is_out_of_time() { Err(Halted) } else { Ok(()) }
    }

    /// Adds this thread's nodes to the shared count, and returns that.
    pub fn total(&mut self) -> u64 {
        let own = std::mem::take(&mut self.uncounted);
        self.allowance -= own;
        self.shared.nodes.fetch_add(own, Relaxed) + own
    }
}

/// What the search keeps for one position on its current line.
#[derive(Clone, Default)]
pub(super) struct StackEntry {
    pub recent: Recent,
    /// The move that led here.
    pub last: MoveKey,
    /// It is kept up only where there is no net.
    pub material: Material,
    /// The static evaluation, for the position two plies on to compare with.
    pub eval: Score,
    /// How far out the net expects its evaluation to be. The linear evaluation does not say.
    pub uncertainty: Uncertainty,
    /// The last move that caused a cut at this ply.
    pub killer: Option<Cell>,
    /// The best line from here.
    pub line: Vec<Cell>,
    /// Room for the move list, kept so that a node allocates nothing.
    pub moves: Vec<ScoredMove>,
}

pub(super) struct Worker<'a, R> {
    pub shared: &'a Shared<'a>,
    pub params: &'a Params,
    pub board: FastBoard<R>,
    pub net: Option<AccumulatorState<'a>>,
    pub stack: Vec<StackEntry>,
    pub history: History,
    pub corrections: Corrections,
    pub nodes: NodeCounter<'a>,
}

impl<'a, R: RuleType> Worker<'a, R> {
    pub fn new(shared: &'a Shared<'a>, position: &Board) -> Self {
        let board = FastBoard::new(position);
        let mut stack = vec![StackEntry::default(); MAX_PLY + 2];
        stack[0].recent = features::recent(position);
        stack[0].material = shared.model.material(&board);
        Self {
            shared,
            params: shared.params,
            board,
            net: shared.net.map(Network::tracker),
            stack,
            history: History::default(),
            corrections: Corrections::default(),
            nodes: NodeCounter { shared, uncounted: 0, allowance: 0 },
        }
    }

    /// Plays `cell` in the position at `ply`.
    #[inline]
    pub fn play(&mut self, ply: usize, cell: Cell) {
        self.shared.table.prefetch(self.board.hash_after(cell));
        let [here, next] = &mut self.stack[ply..=ply + 1] else { unreachable!() };
        next.last = MoveKey::new(cell, self.board.codes(cell)[self.board.to_move()]);
        if self.net.is_some() {
            self.board.play(cell, &mut ());
        } else {
            next.material = self.shared.model.play(&mut self.board, cell, here.material);
        }
        next.recent = [Some(cell), here.recent[0]];
        next.line.clear();
    }

    /// The static evaluation of the position at `ply`, which must be the one on the board.
    #[inline]
    pub fn evaluate(&mut self, ply: usize) -> Score {
        let (value, uncertainty) = match &mut self.net {
            Some(net) => net.value(&self.board),
            None => (self.shared.model.value(&self.board, self.stack[ply].material), Uncertainty::default()),
        };
        self.stack[ply].uncertainty = uncertainty;
        Score::estimate(value)
    }

    /// The same below the root, with some of its known errors and its noise taken out.
    #[inline]
    pub fn corrected_eval(&mut self, ply: usize) -> Score {
        if let Some(sample) = self.shared.leaves {
            self.offer_leaf(sample, ply);
        }
        let eval = self.evaluate(ply);
        eval + self.corrections.after(self.stack[ply].last, self.board.to_move(), self.params)
            + self.params.eval_damping(eval, -self.stack[ply - 1].eval)
    }

    #[cold]
    fn offer_leaf(&self, sample: &LeafSample, ply: usize) {
        if self.board.hash().is_multiple_of(SAMPLE_EVERY) {
            let line = self.stack[1..=ply].iter().filter_map(|step| step.recent[0]).map(Cell::point);
            sample.lock().expect("a search thread panicked").push(line.collect());
        }
    }

    /// Calls `visit` on each of `replies` with its policy score.
    #[inline]
    pub fn score_moves(&mut self, ply: usize, replies: &Replies, mut visit: impl FnMut(&History, Cell, i32)) {
        if let Some(net) = &mut self.net {
            let scored = replies.cells.iter().zip(net.policy(&self.board, &replies.cells));
            scored.for_each(|(cell, score)| visit(&self.history, cell, score));
        } else {
            let policy = self.shared.model.policy(&self.board, Mood::of(replies), self.stack[ply].recent);
            replies.cells.iter().for_each(|cell| visit(&self.history, cell, policy(cell)));
        }
    }

    /// Makes `cell`, followed by the line just searched after it, the best line at `ply`.
    pub fn update_pv(&mut self, ply: usize, cell: Cell) {
        let [here, next] = &mut self.stack[ply..=ply + 1] else { unreachable!() };
        here.line.clear();
        here.line.push(cell);
        here.line.extend(&next.line);
    }
}
