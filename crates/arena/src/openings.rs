//! The opening of each round, which depends on nothing but the terms and the round's number.

use rand::seq::SliceRandom;
use tengen_game::{Point, Resources, digest, scatter};
use tengen_gomoku::{Engine, openings};
use tengen_records::{Tabletop, Variant};

/// How far from even, in score units, a generated opening may be.
const LEAD: i32 = 120;

/// Where games start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    /// The empty board.
    None,
    /// Random stones: in Gomoku those that the engine finds even, and in Go a few away from the edge.
    Generated,
    /// These in order, and then their seven other reflections and rotations. None may end the game.
    List(Vec<Vec<Point>>),
}

impl Openings {
    /// The built-in list in an order drawn from `seed`, or generated openings where there is no list.
    pub fn balanced(variant: Variant, seed: u64) -> Self {
        let Variant::Gomoku(settings) = variant else { return Self::Generated };
        openings::balanced(settings).map_or(Self::Generated, |mut list| {
            list.shuffle(&mut tengen_game::random(Some(seed)));
            Self::List(list)
        })
    }

    pub(crate) fn describe(&self) -> String {
        match self {
            Self::None => "none".into(),
            Self::Generated => "generated".into(),
            Self::List(list) => {
                let checksum = list.iter().fold(0, |hash, moves| digest(hash, Point::format_list(moves)));
                format!("a list of {} with checksum {checksum:016x}", list.len())
            }
        }
    }

    /// The first moves of a round's games.
    pub(crate) fn of_round(&self, round: usize, variant: Variant, seed: u64) -> Vec<Point> {
        let random = &mut tengen_game::random(Some(scatter(seed) ^ round as u64));
        match (self, variant) {
            (Self::None, _) => Vec::new(),
            (Self::Generated, Variant::Gomoku(settings)) => {
                let judge = Engine::linear(settings, Resources { memory: Some(1 << 20), threads: None });
                openings::generate(settings, judge.ok().map(Engine::impartial).as_mut(), LEAD, random)
                    .played()
            }
            (Self::Generated, Variant::Go(settings)) => tengen_go::openings::generate(settings, random)
                .turns()
                .iter()
                .filter_map(|turn| turn.0.point())
                .collect(),
            (Self::List(list), _) => {
                // Handicap stones do not turn with the opening, which might then land on one.
                let is_even = !matches!(variant, Variant::Go(settings) if settings.handicap() > 0);
                let turned =
                    |&point| symmetry(point, usize::from(is_even) * round / list.len(), variant.size());
                list[round % list.len()].iter().map(turned).collect()
            }
        }
    }
}

/// One of the board's eight symmetries, chosen by the low three bits of `number`.
fn symmetry(point: Point, number: usize, size: u8) -> Point {
    let mirror = |line: u8, bit: usize| if number & bit == 0 { line } else { size - 1 - line };
    let (column, row) = (mirror(point.column(), 1), mirror(point.row(), 2));
    if number & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }
}
