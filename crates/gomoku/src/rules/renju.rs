//! Black's fouls in renju, judged straight from their definitions.

use std::fmt;

use tengen_game::Color::Black;
use tengen_game::Point;

use super::stones::{STEPS, Step, Stones};

/// A move that loses for Black in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two or more fours at once.
    DoubleFour,
    /// Two or more real threes at once.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

/// The foul that a black stone on the empty `point` would be. Leaves `stones` as it found them.
pub(super) fn foul(stones: &mut Stones, point: Point) -> Option<Foul> {
    if makes_five(stones, point) {
        return None;
    }
    if STEPS.iter().any(|&step| stones.row_length(point, step, Black) > 5) {
        return Some(Foul::Overline);
    }
    with_stone(stones, point, |stones| {
        if STEPS.iter().map(|&step| fours(stones, point, step)).sum::<usize>() > 1 {
            return Some(Foul::DoubleFour);
        }
        // Judging a three recurses, so the shapes are counted before any is judged.
        let threes = STEPS.map(|step| straight_four_points(stones, point, step));
        if threes.iter().filter(|points| !points.is_empty()).count() < 2 {
            return None;
        }
        let mut playable = |&next: &Point| !makes_five(stones, next) && foul(stones, next).is_none();
        let real_threes = threes.iter().filter(|points| points.iter().any(&mut playable));
        (real_threes.take(2).count() == 2).then_some(Foul::DoubleThree)
    })
}

fn with_stone<T>(stones: &mut Stones, point: Point, judge: impl FnOnce(&mut Stones) -> T) -> T {
    stones[point] = Some(Black);
    let verdict = judge(stones);
    stones[point] = None;
    verdict
}

fn makes_five(stones: &Stones, point: Point) -> bool {
    STEPS.iter().any(|&step| stones.row_length(point, step, Black) == 5)
}

/// The empty points just past the two ends of the row through `point`.
fn ends(stones: &Stones, point: Point, step: Step) -> impl Iterator<Item = Point> + use<> {
    let (behind, ahead) = stones.reach(point, step, Black);
    let empty = |count| stones.walk(point, step, count).filter(|&end| stones[end].is_none());
    [empty(-behind - 1), empty(ahead + 1)].into_iter().flatten()
}

/// How many points would complete exactly five through the stone on `point`.
fn ways_to_five(stones: &Stones, point: Point, step: Step) -> usize {
    ends(stones, point, step).filter(|&end| stones.row_length(end, step, Black) == 5).count()
}

fn is_straight_four(stones: &Stones, point: Point, step: Step) -> bool {
    stones.row_length(point, step, Black) == 4 && ways_to_five(stones, point, step) == 2
}

/// The fours through `point` on one line. A straight four has two ways to five, but counts once.
fn fours(stones: &Stones, point: Point, step: Step) -> usize {
    if is_straight_four(stones, point, step) { 1 } else { ways_to_five(stones, point, step) }
}

/// The points that would turn the shape through `point` into a straight four.
fn straight_four_points(stones: &mut Stones, point: Point, step: Step) -> Vec<Point> {
    ends(stones, point, step)
        .filter(|&end| with_stone(stones, end, |stones| is_straight_four(stones, point, step)))
        .collect()
}
