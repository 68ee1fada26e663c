//! The order in which moves are tried: the table's move, then by policy score and by what has worked before.

use tengen_game::Color;

use super::units::Depth;
use super::worker::Worker;
use crate::threats::{Cell, Replies, RuleType};

/// A move under its score, so that the better move is the greater integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScoredMove(i32);

impl ScoredMove {
    fn new(cell: Cell, score: i32) -> Self {
        Self(score << 10 | cell.index() as i32)
    }

    fn cell(self) -> Cell {
        Cell::at(self.0 as usize)
    }

    /// With `bonus` added if this is the `favourite`.
    fn favouring(self, favourite: Option<Cell>, bonus: i32) -> Self {
        let wanted = favourite.map_or(-1, |cell| cell.index() as i32);
        Self(self.0 + if self.0 & 1023 == wanted { bonus << 10 } else { 0 })
    }

    fn score(self) -> i32 {
        self.0 >> 10
    }
}

/// The history and countermove heuristics, by the side to move.
pub(super) struct History {
    /// How often a cell has caused a cut lately, from `-PERFECT` to `PERFECT`.
    butterfly: [[i16; Cell::COUNT]; 2],
    /// The last refutation of each move.
    countermoves: [[Option<Cell>; Cell::COUNT]; 2],
}

impl Default for History {
    fn default() -> Self {
        Self { butterfly: [[0; Cell::COUNT]; 2], countermoves: [[None; Cell::COUNT]; 2] }
    }
}

impl History {
    const PERFECT: i32 = 8192;

    fn update(&mut self, mover: Color, cell: Cell, amount: i32) {
        add_with_gravity(&mut self.butterfly[mover][cell.index()], amount, Self::PERFECT);
    }
}

/// History gravity: the nearer a slot is to `limit` on either side, the less further it moves.
#[inline]
pub(super) fn add_with_gravity(slot: &mut i16, amount: i32, limit: i32) {
    *slot += (amount - i32::from(*slot) * amount.abs() / limit) as i16;
}

/// Hands out a node's moves, best first. Most nodes want only the first few, so it selects and never sorts.
pub(super) struct MoveList {
    moves: Vec<ScoredMove>,
    taken: usize,
    /// The moves before this index are the plausible ones.
    plausible: usize,
    best_score: i32,
}

impl MoveList {
    /// The next move, with how far its score trails the best.
    #[inline]
    pub fn next(&mut self, plausible_only: bool) -> Option<(Cell, i32)> {
        let end =
            if plausible_only || self.taken < self.plausible { self.plausible } else { self.moves.len() };
        let rest = self.moves.get_mut(self.taken..end)?;
        let (place, &best) = rest.iter().enumerate().max_by_key(|&(_, scored)| scored)?;
        rest.swap(0, place);
        self.taken += 1;
        Some((best.cell(), self.best_score - best.score()))
    }
}

impl<R: RuleType> Worker<'_, R> {
    /// Scores `replies`. Those that trail the best by no more than `gap` are plausible.
    pub(super) fn list_moves(&mut self, ply: usize, replies: &Replies, gap: i32) -> MoveList {
        let mut moves = std::mem::take(&mut self.stack[ply].moves);
        let (mover, params) = (self.board.to_move(), self.params);

        // Three plain passes beat one that does everything: the second is vectorised, and none mispredicts.
        moves.clear();
        self.score_moves(ply, replies, |history, cell, score| {
            let history_bonus =
                i32::from(history.butterfly[mover][cell.index()]) * params.history_bonus / History::PERFECT;
            moves.push(ScoredMove::new(cell, score + history_bonus));
        });
        let step = &self.stack[ply];
        let counter = step.recent[0].and_then(|last| self.history.countermoves[mover][last.index()]);
        let favour = |scored: &mut ScoredMove| {
            *scored =
                scored.favouring(step.killer, params.killer_bonus).favouring(counter, params.counter_bonus);
            *scored
        };
        let best_score = moves.iter_mut().map(favour).fold(ScoredMove(i32::MIN), Ord::max).score();
        let mut plausible = 0;
        for index in 0..moves.len() {
            let passes = moves[index].score() >= best_score - gap;
            moves.swap(index, plausible);
            plausible += usize::from(passes);
        }
        MoveList { moves, taken: 0, plausible, best_score }
    }

    /// Gives a list's storage back for the next node at this ply.
    pub(super) fn recycle(&mut self, ply: usize, list: MoveList) {
        self.stack[ply].moves = list.moves;
    }

    /// Learns that `cell` caused a cut, and that the moves taken from `list` before it did not.
    pub(super) fn update_history(&mut self, ply: usize, depth: Depth, cell: Cell, list: Option<&MoveList>) {
        let (mover, amount) = (self.board.to_move(), depth.times(160).clamp(0, 1600));
        let tried = list.into_iter().flat_map(|list| &list.moves[..list.taken]).map(|scored| scored.cell());
        for failed in tried.filter(|&other| other != cell) {
            self.history.update(mover, failed, -amount);
        }
        self.history.update(mover, cell, amount);
        self.stack[ply].killer = Some(cell);
        if let Some(last) = self.stack[ply].recent[0] {
            self.history.countermoves[mover][last.index()] = Some(cell);
        }
    }
}
