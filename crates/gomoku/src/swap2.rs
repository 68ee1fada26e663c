//! The Swap2 opening, for any player that can judge a position.
//!
//! One player sets out Black, White and Black. The other takes a colour, or adds a white and a black stone
//! and hands the choice back. White moves next either way. Tengen always takes a colour when it may.

use std::time::Duration;

use rand::Rng;
use tengen_game::{Limits, Player, PlayerError, Point, Random, Request};

use crate::{Board, Settings};

/// Openings that get a glance, the most even of them that get a real search, and those that get a long one.
const GLANCED: u32 = 60;
const STUDIED: u32 = 6;
const FINALISTS: u32 = 2;

/// What to do in a Swap2 opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Set out these stones: Black, White, Black.
    Propose([Point; 3]),
    /// Take Black, and let the opponent move.
    TakeBlack,
    /// Take White, and play here.
    TakeWhite(Point),
}

impl Action {
    /// The stones that this adds to the board, in order.
    pub fn stones(&self) -> &[Point] {
        match self {
            Self::Propose(stones) => stones,
            Self::TakeBlack => &[],
            Self::TakeWhite(point) => std::slice::from_ref(point),
        }
    }
}

/// Checks that Swap2 offers a choice in `position`.
pub fn check(position: &Board) -> Result<(), PlayerError> {
    match position.stones().len() {
        0 | 3 | 5 => Ok(()),
        stones => {
            Err(PlayerError::Unsupported(format!("Swap2 has a choice at 0, 3 or 5 stones, not {stones}")))
        }
    }
}

/// Acts on a board of no stones, three or five.
pub fn decide(
    player: &mut dyn Player<Board>,
    position: &Board,
    request: &Request<Point>,
    random: &mut Random,
) -> Result<Action, PlayerError> {
    check(position)?;
    if position.stones().is_empty() {
        return propose(player, position.settings(), request, random).map(Action::Propose);
    }
    Ok(match judge(player, position, request)? {
        (Some(point), 0..) => Action::TakeWhite(point),
        _ => Action::TakeBlack,
    })
}

/// The player's move and its score; a player that judges nothing finds everything even.
fn judge(
    player: &mut dyn Player<Board>,
    position: &Board,
    request: &Request<Point>,
) -> Result<(Option<Point>, i32), PlayerError> {
    let decision = player.choose(position, request)?;
    Ok((decision.chosen, decision.report.lines.first().map_or(0, |line| line.evaluation.score())))
}

/// The opponent will take the better side, so the best opening is the most even one.
fn propose(
    player: &mut dyn Player<Board>,
    settings: Settings,
    request: &Request<Point>,
    random: &mut Random,
) -> Result<[Point; 3], PlayerError> {
    let mut openings: Vec<_> = (0..GLANCED).map(|_| random_opening(settings, random)).collect();
    let glance = share(request.limits, 4 * GLANCED).and(Limits::nodes(2000));
    let [study, last] = [STUDIED, FINALISTS].map(|count| share(request.limits, 3 * count));
    for (limits, kept) in [(glance, STUDIED), (study, FINALISTS), (last, 1)] {
        let request = Request { stop: request.stop.clone(), ..Request::new(limits) };
        let mut judged = Vec::new();
        for stones in openings {
            let position =
                Board::from_moves(settings, &stones).expect("the stones are apart and on the board");
            judged.push((judge(player, &position, &request)?.1.abs(), stones));
        }
        judged.sort_unstable();
        openings = judged.into_iter().take(kept as usize).map(|(_, stones)| stones).collect();
    }
    Ok(openings[0])
}

/// One of `parts` equal shares of a move's thinking, which for this is never endless.
fn share(limits: Limits, parts: u32) -> Limits {
    let time = limits.time.into_iter().chain(limits.clock.map(|clock| clock.remaining / 20)).min();
    let time = time.unwrap_or(Duration::from_secs(1)).min(Duration::from_secs(10));
    Limits {
        time: Some(time / parts),
        clock: None,
        nodes: limits.nodes.map(|nodes| nodes / u64::from(parts)),
        ..limits
    }
}

fn random_opening(settings: Settings, random: &mut Random) -> [Point; 3] {
    let size = settings.size();
    let first = Point::new(random.random_range(1..size - 1), random.random_range(1..size - 1));
    let mut near = || first.offset(random.random_range(-4..=4), random.random_range(-4..=4), size);
    loop {
        if let (Some(second), Some(third)) = (near(), near())
            && second != first
            && third != first
            && second != third
        {
            return [first, second, third];
        }
    }
}
