//! The opening of each round, which depends on nothing but the terms and the round's number.

use rand::seq::SliceRandom;
use tengen_game::{Game, Point, Resources, digest, scatter};
use tengen_gomoku::{Board, Engine, Settings, openings};

/// How far from even, in score units, a generated opening may be.
const LEAD: i32 = 120;

/// Where games start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    /// The empty board.
    None,
    /// Random stones that the engine finds even.
    Generated,
    /// These in order, and then their seven other reflections and rotations. None may end the game.
    List(Vec<Vec<Point>>),
}

impl Openings {
    /// The built-in list in an order drawn from `seed`, or generated openings where there is no list.
    pub fn balanced(settings: Settings, seed: u64) -> Self {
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

    pub(crate) fn of_round(&self, round: usize, settings: Settings, seed: u64) -> Board {
        match self {
            Self::None => Board::start(settings),
            Self::Generated => {
                let mut judge = Engine::new(settings, Resources { memory: Some(1 << 20), threads: None })
                    .ok()
                    .map(Engine::impartial);
                openings::generate(
                    settings,
                    judge.as_mut(),
                    LEAD,
                    &mut tengen_game::random(Some(scatter(seed) ^ round as u64)),
                )
            }
            Self::List(list) => {
                let turned = |&point| symmetry(point, round / list.len(), settings.size());
                let moves: Vec<_> = list[round % list.len()].iter().map(turned).collect();
                Board::from_moves(settings, &moves).expect("the openings were checked when they were read")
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
