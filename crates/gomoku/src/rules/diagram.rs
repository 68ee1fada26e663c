//! The board as text.

use std::fmt;

use tengen_game::{Color, Point};

use super::Board;

/// Draws Black as `X`, White as `O` and Black's fouls as `!`, with the last move in brackets.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.settings().size();
        let last = self.moves().next_back();
        let letters: String = (0..size).flat_map(|column| [' ', Point::new(column, 0).letter()]).collect();
        writeln!(f, "  {letters}")?;
        for row in (0..size).rev() {
            write!(f, "{:>2}", row + 1)?;
            let mut gap = ' ';
            for point in (0..size).map(|column| Point::new(column, row)) {
                let mark = match self.stone(point) {
                    Some(Color::Black) => 'X',
                    Some(Color::White) => 'O',
                    None if self.foul(point).is_some() => '!',
                    None => '.',
                };
                let is_last = last == Some(point);
                write!(f, "{}{mark}", if is_last { '[' } else { gap })?;
                gap = if is_last { ']' } else { ' ' };
            }
            writeln!(f, "{gap}{}", row + 1)?;
        }
        write!(f, "  {letters}")
    }
}
