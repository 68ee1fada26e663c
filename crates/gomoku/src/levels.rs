//! Weaker opponents, who err as people do: they weigh only the few moves that catch their eye, calculate
//! a short way, and now and then carry on with their own plan without noticing the opponent's last move.

use std::str::FromStr;

use rand::Rng;
use tengen_game::{Decision, Game, Limits, Player, PlayerError, Point, Random, Request};

use crate::detour::appeal;
use crate::eval::Model;
use crate::eval::features::{self, Mood};
use crate::threats::{FastBoard, RuleType, Threat};
use crate::{Board, Engine, for_rule};

/// A playing strength, from 1, which a beginner can beat, to [`Level::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// A number that is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("levels run from 1 to {}", Level::FULL.0)]
pub struct LevelError;

impl Level {
    /// The engine with nothing held back.
    pub const FULL: Self = Self(HABITS.len() as u8 + 1);

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The level with this number.
    pub fn new(number: u8) -> Result<Self, LevelError> {
        (1..=Self::FULL.0).contains(&number).then_some(Self(number)).ok_or(LevelError)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.parse().map_err(|_| LevelError)?)
    }
}

#[derive(Clone, Copy)]
struct Habits {
    /// How many moves it weighs.
    shortlist: usize,
    /// How far its eye wanders from the natural move: at 1, it samples the policy as that was learned.
    wander: f64,
    /// The chance that it overlooks the opponent's last move.
    oversight: f64,
    /// How far it calculates.
    nodes: u64,
}

const HABITS: [Habits; 7] = [
    Habits { shortlist: 1, wander: 1.5, oversight: 0.55, nodes: 10 },
    Habits { shortlist: 1, wander: 1.0, oversight: 0.2, nodes: 10 },
    Habits { shortlist: 2, wander: 1.0, oversight: 0.06, nodes: 30 },
    Habits { shortlist: 3, wander: 0.9, oversight: 0.02, nodes: 150 },
    Habits { shortlist: 5, wander: 0.8, oversight: 0.0, nodes: 1_000 },
    Habits { shortlist: 8, wander: 0.7, oversight: 0.0, nodes: 8_000 },
    Habits { shortlist: 16, wander: 0.5, oversight: 0.0, nodes: 80_000 },
];

/// The engine at a [`Level`]. Even the weakest completes a five, and blocks a four.
pub struct Amateur {
    engine: Engine,
    habits: Option<Habits>,
    random: Random,
}

impl Amateur {
    /// `engine` held back to `level`. With a seed, its mistakes repeat.
    pub fn new(engine: Engine, level: Level, seed: Option<u64>) -> Self {
        let habits = HABITS.get(usize::from(level.0) - 1).copied();
        Self { engine, habits, random: tengen_game::random(seed) }
    }
}

impl Player<Board> for Amateur {
    fn choose(&mut self, position: &Board, request: &Request<Point>) -> Result<Decision<Point>, PlayerError> {
        let Some(habits) = self.habits else { return self.engine.choose(position, request) };
        let allowed = request.allowed_moves(position)?;
        let rule = position.settings().rule();
        let noticed = for_rule!(rule, by_appeal(position, &allowed, habits, &mut self.random));

        let mut excluded = request.excluded.to_vec();
        if !noticed.is_empty() {
            let shortlist = &noticed[..noticed.len().min(habits.shortlist.max(request.lines))];
            excluded.extend(allowed.iter().filter(|point| !shortlist.contains(point)));
        }
        let limits = request.limits.and(Limits::nodes(habits.nodes));
        self.engine.choose(position, &Request { limits, excluded: &excluded, ..request.clone() })
    }
}

/// The allowed moves that come to mind, most appealing first. None where a five leaves no room for taste.
fn by_appeal<R: RuleType>(
    position: &Board,
    allowed: &[Point],
    habits: Habits,
    random: &mut Random,
) -> Vec<Point> {
    let mover = position.to_move();
    let board = FastBoard::<R>::new(position);
    if board.has(mover, Threat::Five) || board.has(!mover, Threat::Five) {
        return Vec::new();
    }
    let overlooked = position.stones().split_last().filter(|_| random.random_bool(habits.oversight));
    let remembered =
        overlooked.and_then(|(_, earlier)| Board::from_stones(position.settings(), earlier, mover).ok());
    let seen = remembered.as_ref().filter(|earlier| !earlier.stones().is_empty()).unwrap_or(position);

    let (board, model) = (FastBoard::<R>::new(seen), Model::shipped(R::RULE));
    let replies = board.replies();
    let policy = model.policy(&board, Mood::of(&replies), features::recent(seen));
    let candidates = allowed.iter().filter(|&&point| replies.cells.contains(point.into()));
    let mut scored: Vec<_> =
        candidates.map(|&point| (appeal(policy(point.into()), habits.wander, random), point)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, point)| point).collect()
}
