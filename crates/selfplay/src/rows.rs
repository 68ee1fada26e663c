//! The engine's scored games as arrays, from which a learner draws its batches.

use tengen_game::Game;
use tengen_gomoku::threats::{FastBoard, RuleType, Verdict};
use tengen_gomoku::{Board, Settings, for_rule};
use tengen_search::zero::Value;

use crate::samples::faded;
use crate::scored::{Leaf, NO_RESULT, ScoredGame, expected};

/// Some games with a row for every move, from which a learner can rebuild the position before any.
///
/// After a game's own rows come those of each leaf: its line, and then its best move.
#[derive(Debug, Default)]
pub struct MoveRows {
    /// The point's index.
    pub point: Vec<i16>,
    /// How many moves come before it.
    pub ply: Vec<i16>,
    /// How many of those are a leaf's line, which has the rows just before.
    pub line: Vec<u8>,
    /// How many rows lie between that line and the rest of them.
    pub gap: Vec<i32>,
    /// For the mover: the searches' values from here on, fading into the result, or a leaf's own.
    pub value: Vec<f32>,
    /// The game's result for the mover: 1, 0 or -1. A leaf has [`NO_RESULT`].
    pub result: Vec<i8>,
    /// 1 if a search chose the move, in a position that the threats leave open.
    pub is_open: Vec<u8>,
}

impl MoveRows {
    /// The rows of these games.
    pub fn new(settings: Settings, games: &[ScoredGame]) -> Self {
        let mut rows = Self::default();
        for game in games {
            let start = rows.point.len();
            for_rule!(settings.rule(), add_game(&mut rows, settings, game));
            game.leaves.iter().for_each(|leaf| rows.add_leaf(settings.size(), start, leaf));
        }
        rows
    }

    /// Adds a leaf of the game whose rows begin at `start`. Only an open position is ever evaluated.
    fn add_leaf(&mut self, size: u8, start: usize, leaf: &Leaf) {
        let gap = self.point.len() - (start + leaf.fork);
        for (plies, point) in leaf.line.iter().chain([&leaf.best]).enumerate() {
            let is_scored = plies == leaf.line.len();
            self.point.push(point.index(size) as i16);
            self.ply.push((leaf.fork + plies) as i16);
            self.line.push(plies as u8);
            self.gap.push(gap as i32);
            self.value.push(if is_scored { expected(leaf.score) } else { 0.0 });
            self.result.push(NO_RESULT);
            self.is_open.push(is_scored.into());
        }
    }
}

fn add_game<R: RuleType>(rows: &mut MoveRows, settings: Settings, game: &ScoredGame) {
    let (mut board, result) = (FastBoard::<R>::new(&Board::start(settings)), Value::from(game.outcome));
    let values = faded(game.values(), result);
    for (ply, point) in game.points().enumerate() {
        let (mover, value) = (board.to_move(), ply.checked_sub(game.opening.len()).map(|ply| values[ply]));
        rows.point.push(point.index(settings.size()) as i16);
        rows.ply.push(ply as i16);
        rows.line.push(0);
        rows.gap.push(0);
        rows.value.push(value.map_or(0.0, |value| value.to(mover)));
        rows.result.push(result.to(mover) as i8);
        rows.is_open.push((value.is_some() && board.verdict() == Verdict::Open).into());
        board.play(point.into(), &mut ());
    }
}
