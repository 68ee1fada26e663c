//! The board as text.

use std::fmt;

use tengen_game::{Color, Diagram, Point};

use super::Board;

/// Draws Black as `X`, White as `O` and Black's fouls as `!`, with the last move in brackets.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: Vec<_> = (b'a'..).take(self.settings().size().into()).collect();
        let mark = |point: Point| match self.stone(point) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None if self.foul(point).is_some() => '!',
            None => '.',
        };
        Diagram { letters: &letters, last: self.moves().next_back(), mark }.fmt(f)
    }
}
