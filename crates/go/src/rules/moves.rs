//! Moves, and GTP's names for them.

use std::fmt;
use std::str::FromStr;

use tengen_game::Point;

/// The letters of the columns. Go leaves out I.
pub(super) const LETTERS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// One turn's action.
///
/// ```
/// use tengen_game::Point;
/// use tengen_go::Move;
///
/// assert_eq!("j1".parse(), Ok(Move::Play(Point::new(8, 0))));
/// assert_eq!(Move::Play(Point::new(8, 0)).to_string(), "J1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A stone on this point.
    Play(Point),
    /// No stone.
    Pass,
}

/// Text that names no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a move: write pass, or a column letter other than I and a row number, such as E5")]
pub struct MoveError(String);

impl Move {
    /// Where the stone goes, if there is one.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) => Some(point),
            Self::Pass => None,
        }
    }

    /// Reads moves that are run together or set apart by spaces or commas: `e5c3pass`, `E5, C3`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, MoveError> {
        let mut moves = Vec::new();
        for mut word in text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}')) {
            while !word.is_empty() {
                let digits = word.trim_start_matches(|c: char| !c.is_ascii_digit());
                let rest = match word.split_at_checked(4) {
                    Some((start, rest)) if start.eq_ignore_ascii_case("pass") => rest,
                    _ => digits.trim_start_matches(|c: char| c.is_ascii_digit()),
                };
                moves.push(word[..word.len() - rest.len()].parse()?);
                word = rest;
            }
        }
        Ok(moves)
    }

    /// Reads a list in which a pass has no place.
    pub fn parse_points(text: &str) -> Result<Vec<Point>, MoveError> {
        let point = |named: Self| named.point().ok_or_else(|| MoveError("a pass among stones".into()));
        Self::parse_list(text)?.into_iter().map(point).collect()
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Play(point)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        let vertex = |named: Point| {
            let column =
                LETTERS.iter().position(|letter| letter.eq_ignore_ascii_case(&(named.letter() as u8)))?;
            Some(Self::Play(Point::new(column as u8, named.row())))
        };
        text.parse().ok().and_then(vertex).ok_or_else(|| MoveError(text.chars().take(20).collect()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Play(point) = self else { return f.pad("pass") };
        let letter = LETTERS.get(usize::from(point.column())).map_or('?', |&letter| letter.into());
        f.pad(&format!("{letter}{}", point.row() + 1))
    }
}
