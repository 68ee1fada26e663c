//! What a player has found so far.

use std::fmt;
use std::ops::Neg;
use std::time::Duration;

/// A position's worth **to the side that is to move in it**. Negate it for the other side's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// The search sees a win that ends this many plies from now.
    Win(u32),
    /// The search sees a loss that ends this many plies from now.
    Loss(u32),
    /// A guess: 0 is even, and more is better.
    Estimate(i32),
}

impl Evaluation {
    /// The [`score`](Self::score) of a game just won.
    pub const WON: i32 = 30_000;

    /// The guess that stands for an expected result from -1 to 1: 200 for each logit of the chances.
    pub fn expected(value: f32) -> Self {
        Self::Estimate((400.0 * value.clamp(-0.9999, 0.9999).atanh()).round() as i32)
    }

    /// The expected share of the result, from 0 to 1, on the scale of [`expected`](Self::expected).
    pub fn chance(self) -> f32 {
        (1.0 + (self.score() as f32 / 400.0).tanh()) / 2.0
    }

    /// One number that orders evaluations: a win in `n` plies is `WON - n`, and a loss its negative.
    pub const fn score(self) -> i32 {
        match self {
            Self::Win(plies) => Self::WON - plies as i32,
            Self::Loss(plies) => plies as i32 - Self::WON,
            Self::Estimate(score) => score,
        }
    }

    /// The plies to the end of a decided game: positive for a win, negative for a loss.
    pub const fn plies_to_end(self) -> Option<i32> {
        match self {
            Self::Win(plies) => Some(plies as i32),
            Self::Loss(plies) => Some(-(plies as i32)),
            Self::Estimate(_) => None,
        }
    }

    /// The same, with any end this many plies further off.
    #[must_use]
    pub const fn delayed(self, plies: u32) -> Self {
        match self {
            Self::Win(rest) => Self::Win(rest.saturating_add(plies)),
            Self::Loss(rest) => Self::Loss(rest.saturating_add(plies)),
            estimate => estimate,
        }
    }
}

impl Neg for Evaluation {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
            Self::Estimate(score) => Self::Estimate(-score),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Win(plies) => format!("win in {plies}"),
            Self::Loss(plies) => format!("loss in {plies}"),
            Self::Estimate(score) => format!("{score:+}"),
        })
    }
}

/// A move, the play expected to follow it, and their worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<M> {
    /// The moves in order; never empty.
    pub moves: Vec<M>,
    /// The worth to the side that plays the first of them.
    pub evaluation: Evaluation,
    /// What a search that samples has counted of the first.
    pub stats: Option<MoveStats>,
}

/// What lies behind a sampled move's evaluation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveStats {
    /// The simulations that began with it.
    pub visits: u32,
    /// Its probability before any of them.
    pub prior: f32,
    /// How many points its player is expected to finish ahead, in a game that is scored.
    pub lead: Option<f32>,
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<M> {
    /// The best lines, best first. Empty for a player that judges nothing.
    pub lines: Vec<Line<M>>,
    /// The deepest finished iteration, in plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The share of the underdog's expected result that comes from draws, if the player's net knows it.
    pub drawishness: Option<f32>,
}

impl<M> Report<M> {
    /// The best line's worth. A player that judges nothing finds everything even.
    pub fn evaluation(&self) -> Evaluation {
        self.lines.first().map_or(Evaluation::Estimate(0), |line| line.evaluation)
    }
}

impl<M> Default for Report<M> {
    fn default() -> Self {
        Self { lines: Vec::new(), depth: 0, nodes: 0, elapsed: Duration::ZERO, drawishness: None }
    }
}
