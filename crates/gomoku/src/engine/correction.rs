//! Correction history: how far the search has found the static evaluation to be out after each move.
//!
//! A net that misjudges a move in one line misjudges it in most others, and the search meets it again and again.

use tengen_game::Color;

use super::Params;
use super::ordering::add_with_gravity;
use super::table::Entry;
use super::units::{Depth, Score};
use crate::threats::{Cell, Code};

const SLOTS: usize = 4096;
/// The most that a slot can hold. A score counts in 16ths there.
const FULL: i32 = 8192;
/// A greater error teaches no more, so that one forced win does not drown out the rest.
const MAX_ERROR: i32 = 500;

/// Where a move's errors are kept: by its cell alone, and by its cell and the shapes that it makes.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveKey([u16; 2]);

impl MoveKey {
    #[inline]
    pub fn new(cell: Cell, code: Code) -> Self {
        Self([cell.index() as u16, (97 * cell.index() + 1451 * code.index()) as u16])
    }

    #[inline]
    fn slots(self) -> [usize; 2] {
        self.0.map(|key| usize::from(key) % SLOTS)
    }
}

/// By the side to move, and then by the kind of key.
pub(super) struct Corrections(Box<[[[i16; SLOTS]; 2]; 2]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(Box::new([[[0; SLOTS]; 2]; 2]))
    }
}

impl Corrections {
    /// What to add to the evaluation of a position that the move `last` has led to.
    #[inline]
    pub fn after(&self, last: MoveKey, mover: Color, params: &Params) -> i32 {
        let ([by_cell, by_shapes], [cell, shapes]) = (&self.0[mover], last.slots());
        (i32::from(by_cell[cell]) * params.correct_cell
            + i32::from(by_shapes[shapes]) * params.correct_shapes)
            / (64 * 16)
    }

    /// Learns from a position that was evaluated at `eval`, unless what the search `found` agrees with that.
    #[inline]
    pub fn learn(&mut self, last: MoveKey, mover: Color, eval: Score, found: Entry) {
        if found.at_least(eval) || found.at_most(eval) {
            let error = (found.score.0 - eval.0).clamp(-MAX_ERROR, MAX_ERROR);
            let amount = (found.depth + Depth::PLY.0).times(error * 5 / 4).clamp(-FULL / 4, FULL / 4);
            for (table, slot) in self.0[mover].iter_mut().zip(last.slots()) {
                add_with_gravity(&mut table[slot], amount, FULL);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::table::Bound;
    use super::*;

    const EVAL: Score = Score(100);

    /// The corrections after cells 300 and 301, once the first has been searched many times with this result.
    fn corrections(score: Score, bound: Bound) -> [i32; 2] {
        let (mut corrections, keys) =
            (Corrections::default(), [300, 301].map(|index| MoveKey::new(Cell::at(index), Code::default())));
        let found = Entry { best: None, score, bound, depth: Depth::plies(30) };
        (0..1000).for_each(|_| corrections.learn(keys[0], Color::Black, EVAL, found));
        assert_eq!(corrections.after(keys[0], Color::White, &Params::NET), 0);
        keys.map(|key| corrections.after(key, Color::Black, &Params::NET))
    }

    #[test]
    fn only_the_misjudged_move_is_corrected_and_never_without_limit() {
        let most = FULL * (Params::NET.correct_cell + Params::NET.correct_shapes) / (64 * 16);
        assert_eq!(corrections(Score::win_at(9), Bound::Lower), [most, 0]);
        assert_eq!(corrections(Score::loss_at(8), Bound::Exact), [-most, 0]);
    }

    #[test]
    fn a_bound_that_allows_the_evaluation_teaches_nothing() {
        assert_eq!(corrections(EVAL - 50, Bound::Lower), [0, 0]);
        assert_eq!(corrections(EVAL + 50, Bound::Upper), [0, 0]);
    }
}
