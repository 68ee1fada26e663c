//! Games of Gomoku's engine, in which each move carries the score of the search that chose it.
//!
//! A move takes four bytes this way, and a net's features are made from it only when it is learned from.

use std::collections::HashSet;

use tengen_game::{Color, Evaluation, Game, Outcome, Point};
use tengen_gomoku::threats::{FastBoard, RuleType, Verdict};
use tengen_gomoku::{Board, Settings, for_rule};
use tengen_search::zero::{Target, Value};

use crate::samples::{Episode, faded};

const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    /// The moves that no search chose, from the empty board.
    pub opening: Vec<Point>,
    /// Each later move, with the [score](Evaluation::score) of the position before it.
    pub moves: Vec<(Point, i16)>,
    /// How it ended, or would have.
    pub outcome: Outcome,
}

/// Words that [`ScoredGame::write`] cannot have written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game in it is cut short or has an illegal move")]
pub struct Damaged;

/// Some games with a row for every move, from which a learner can rebuild the position before any.
#[derive(Debug, Default)]
pub struct MoveRows {
    /// The point's index.
    pub point: Vec<i16>,
    /// How many moves of its game come before it.
    pub ply: Vec<i16>,
    /// The searches' values from here on, fading into the result, for the mover.
    pub value: Vec<f32>,
    /// The game's result for the mover: 1, 0 or -1.
    pub result: Vec<i8>,
    /// 1 if a search chose the move, in a position that the threats leave open.
    pub is_open: Vec<u8>,
}

impl ScoredGame {
    /// Every move, those of the opening too.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.moves.iter().map(|&(point, _)| point))
    }

    /// Appends the game's words: the two counts, Black's result, the opening, and each move with its score.
    pub fn write(&self, size: u8, words: &mut Vec<i16>) {
        let result = Value::from(self.outcome).to(Color::Black) as i16;
        words.extend([self.opening.len() as i16, self.moves.len() as i16, result]);
        words.extend(self.opening.iter().map(|point| point.index(size) as i16));
        words.extend(self.moves.iter().flat_map(|&(point, score)| [point.index(size) as i16, score]));
    }

    /// The games that were written to `words`.
    pub fn read(size: u8, mut words: &[i16]) -> Result<Vec<Self>, Damaged> {
        let mut next = || {
            let [opening, moves, result] = *words.split_off(..3)?.first_chunk()?;
            let (mut taken, lines) = (HashSet::new(), i32::from(size));
            let mut point = |index: i16| {
                Point::on_board(i32::from(index) % lines, i32::from(index) / lines, size)
                    .filter(|_| taken.insert(index))
            };
            let opening = words.split_off(..usize::try_from(opening).ok()?)?;
            let moves = words.split_off(..2 * usize::try_from(moves).ok()?)?.as_chunks().0;
            let game = Self {
                opening: opening.iter().map(|&index| point(index)).collect::<Option<_>>()?,
                moves: moves
                    .iter()
                    .map(|&[index, score]| Some((point(index)?, score)))
                    .collect::<Option<_>>()?,
                outcome: *OUTCOMES.get(usize::try_from(result.checked_add(1)?).ok()?)?,
            };
            Some((game, words.is_empty()))
        };
        let mut games = Vec::new();
        loop {
            let (game, is_last) = next().ok_or(Damaged)?;
            games.push(game);
            if is_last {
                return Ok(games);
            }
        }
    }

    /// What the search said of each position after the opening.
    fn values(&self) -> impl DoubleEndedIterator<Item = Value> {
        self.moves.iter().enumerate().map(|(ply, &(_, score))| {
            let mover = Color::BOTH[(self.opening.len() + ply) % 2];
            Value::new(mover, 2.0 * Evaluation::Estimate(score.into()).chance() - 1.0)
        })
    }

    /// The game in the form that any learner takes.
    pub fn episode(&self, settings: Settings) -> Result<Episode<Board>, Damaged> {
        Board::from_moves(settings, &self.points().collect::<Vec<_>>()).map_err(|_| Damaged)?;
        let target = |(&(chosen, _), value)| Target { chosen, policy: vec![(chosen, 1.0)], value };
        Ok(Episode {
            start: Board::from_moves(settings, &self.opening).map_err(|_| Damaged)?,
            targets: self.moves.iter().zip(self.values()).map(target).collect(),
            outcome: self.outcome,
            owners: Vec::new(),
        })
    }
}

impl MoveRows {
    /// The rows of these games.
    pub fn new(settings: Settings, games: &[ScoredGame]) -> Self {
        let mut rows = Self::default();
        games.iter().for_each(|game| for_rule!(settings.rule(), add_rows(&mut rows, settings, game)));
        rows
    }
}

fn add_rows<R: RuleType>(rows: &mut MoveRows, settings: Settings, game: &ScoredGame) {
    let (mut board, result) = (FastBoard::<R>::new(&Board::start(settings)), Value::from(game.outcome));
    let values = faded(game.values(), result);
    for (ply, point) in game.points().enumerate() {
        let (mover, value) = (board.to_move(), ply.checked_sub(game.opening.len()).map(|ply| values[ply]));
        rows.point.push(point.index(settings.size()) as i16);
        rows.ply.push(ply as i16);
        rows.value.push(value.map_or(0.0, |value| value.to(mover)));
        rows.result.push(result.to(mover) as i8);
        rows.is_open.push((value.is_some() && board.verdict() == Verdict::Open).into());
        board.play(point.into(), &mut ());
    }
}
