//! A square board as text.

use std::fmt;

use crate::Point;

/// A board with its coordinates all round.
pub struct Diagram<'a, F> {
    /// The letter of each column.
    pub letters: &'a [u8],
    /// The point to put in brackets.
    pub last: Option<Point>,
    /// What to draw on each point.
    pub mark: F,
}

impl<F: Fn(Point) -> char> fmt::Display for Diagram<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.letters.len() as u8;
        let letters: String = self.letters.iter().flat_map(|&letter| [' ', letter.into()]).collect();
        writeln!(f, "  {letters}")?;
        for row in (0..size).rev() {
            write!(f, "{:>2}", row + 1)?;
            let mut gap = ' ';
            for point in (0..size).map(|column| Point::new(column, row)) {
                let is_last = self.last == Some(point);
                write!(f, "{}{}", if is_last { '[' } else { gap }, (self.mark)(point))?;
                gap = if is_last { ']' } else { ' ' };
            }
            writeln!(f, "{gap}{}", row + 1)?;
        }
        write!(f, "  {letters}")
    }
}
