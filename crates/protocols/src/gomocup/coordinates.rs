//! Points as the protocol writes them.

use std::fmt;

use tengen_game::Point;

/// `x,y`, from 0 at the **top** left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Coordinates(pub i64, pub i64);

impl Coordinates {
    pub fn of(point: Point, size: u8) -> Self {
        Self(point.column().into(), (size - 1 - point.row()).into())
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (x, y) = text.split_once(',')?;
        Some(Self(x.trim().parse().ok()?, y.trim().parse().ok()?))
    }

    /// The point, if it lies on a board of `size`.
    pub fn on_board(self, size: u8) -> Option<Point> {
        let [x, y] = [self.0, self.1].map(|value| u8::try_from(value).ok().filter(|&value| value < size));
        Some(Point::new(x?, size - 1 - y?))
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}
