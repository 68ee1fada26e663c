//! The board as text.

use std::fmt;

use tengen_game::{Diagram, Point};

use super::moves::LETTERS;
use super::{Board, Move};

/// Draws Black as `X` and White as `O`, with the last move in brackets.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |point: Point| self.stone(point).map_or('.', |color| ['X', 'O'][color]);
        let letters = &LETTERS[..self.settings().size().into()];
        Diagram { letters, last: self.recent(0).and_then(Move::point), mark }.fmt(f)
    }
}
