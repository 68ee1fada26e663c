//! Which stone stands on each point, and the rows that the stones form.

use std::ops::{Index, IndexMut};

use tengen_game::{Color, Point};

/// A direction as columns right and rows up.
pub(crate) type Step = (i32, i32);

/// The four directions in which a row can run.
pub(crate) const STEPS: [Step; 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stones {
    size: u8,
    points: Vec<Option<Color>>,
}

impl Stones {
    pub fn empty(size: u8) -> Self {
        Self { size, points: vec![None; usize::from(size).pow(2)] }
    }

    pub fn area(&self) -> usize {
        self.points.len()
    }

    /// The point `count` steps from `point`, if it is on the board.
    pub fn walk(&self, point: Point, (right, up): Step, count: i32) -> Option<Point> {
        point.offset(right * count, up * count, self.size)
    }

    /// How far an unbroken row of `color` reaches behind and ahead of `point`, whatever stands there.
    pub fn reach(&self, point: Point, step: Step, color: Color) -> (i32, i32) {
        let holds = |count| self.walk(point, step, count).is_some_and(|next| self[next] == Some(color));
        let reach = |sign: i32| (1..).take_while(|count| holds(sign * count)).count() as i32;
        (reach(-1), reach(1))
    }

    /// The length of the row that a stone of `color` has, or would have, at `point`.
    pub fn row_length(&self, point: Point, step: Step, color: Color) -> i32 {
        let (behind, ahead) = self.reach(point, step, color);
        behind + 1 + ahead
    }

    fn slot(&self, point: Point) -> usize {
        assert!(point.column() < self.size, "{point} is off the board");
        usize::from(point.row()) * usize::from(self.size) + usize::from(point.column())
    }
}

impl Index<Point> for Stones {
    type Output = Option<Color>;

    fn index(&self, point: Point) -> &Option<Color> {
        &self.points[self.slot(point)]
    }
}

impl IndexMut<Point> for Stones {
    fn index_mut(&mut self, point: Point) -> &mut Option<Color> {
        let slot = self.slot(point);
        &mut self.points[slot]
    }
}
