//! Games of Gomoku's engine, in which each move carries the score of the search that chose it.
//!
//! A move takes four bytes this way, and a net's features are made from it only when it is learned from.

use std::collections::HashSet;

use tengen_game::{Color, Evaluation, Outcome, Point};
use tengen_gomoku::{Board, Settings};
use tengen_search::zero::{Target, Value};

use crate::samples::Episode;

const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];
/// What a leaf has in place of a result, since nobody plays on from it.
pub const NO_RESULT: i8 = 2;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    /// The moves that no search chose, from the empty board.
    pub opening: Vec<Point>,
    /// Each later move, with the [score](Evaluation::score) of the position before it.
    pub moves: Vec<(Point, i16)>,
    /// How it ended, or would have.
    pub outcome: Outcome,
    /// Some positions that its searches evaluated.
    pub leaves: Vec<Leaf>,
}

/// A position from the tree of one of a game's searches, and what a search of its own made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// How many of the game's moves lead to the tree's root.
    pub fork: usize,
    /// The moves from there.
    pub line: Vec<Point>,
    /// The best move in the position that they reach.
    pub best: Point,
    /// That position's [score](Evaluation::score).
    pub score: i16,
}

/// Words that [`ScoredGame::write`] cannot have written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game in it is cut short or has an illegal move")]
pub struct Damaged;

impl ScoredGame {
    /// Every move, those of the opening too.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.moves.iter().map(|&(point, _)| point))
    }

    /// The positions that have a score.
    pub fn samples(&self) -> usize {
        self.moves.len() + self.leaves.len()
    }

    /// Appends the game's words: the two counts, Black's result, the opening, and each move with its score.
    /// Each leaf follows: its fork, its line's length, [`NO_RESULT`], its line, its best move and its score.
    pub fn write(&self, size: u8, words: &mut Vec<i16>) {
        let result = Value::from(self.outcome).to(Color::Black) as i16;
        words.extend([self.opening.len() as i16, self.moves.len() as i16, result]);
        words.extend(self.opening.iter().map(|point| point.index(size) as i16));
        words.extend(self.moves.iter().flat_map(|&(point, score)| [point.index(size) as i16, score]));
        for Leaf { fork, line, best, score } in &self.leaves {
            words.extend([*fork as i16, line.len() as i16, NO_RESULT.into()]);
            words.extend(line.iter().chain([best]).map(|point| point.index(size) as i16));
            words.push(*score);
        }
    }

    /// The games that were written to `words`.
    pub fn read(size: u8, mut words: &[i16]) -> Result<Vec<Self>, Damaged> {
        let mut games = Vec::new();
        while games.is_empty() || !words.is_empty() {
            let mut game = Self::take(size, &mut words).ok_or(Damaged)?;
            while words.get(2) == Some(&NO_RESULT.into()) {
                let leaf = game.take_leaf(size, &mut words).ok_or(Damaged)?;
                game.leaves.push(leaf);
            }
            games.push(game);
        }
        Ok(games)
    }

    /// The game at the start of `words`, without its leaves.
    fn take(size: u8, words: &mut &[i16]) -> Option<Self> {
        let [opening, moves, result] = *words.split_off(..3)?.first_chunk()?;
        let opening = words.split_off(..usize::try_from(opening).ok()?)?;
        let moves = words.split_off(..2 * usize::try_from(moves).ok()?)?.as_chunks().0;
        let mut point = empty_points(size, []);
        Some(Self {
            opening: opening.iter().map(|&index| point(index)).collect::<Option<_>>()?,
            moves: moves.iter().map(|&[index, score]| Some((point(index)?, score))).collect::<Option<_>>()?,
            outcome: *OUTCOMES.get(usize::try_from(result.checked_add(1)?).ok()?)?,
            leaves: Vec::new(),
        })
    }

    /// The leaf of this game at the start of `words`.
    fn take_leaf(&self, size: u8, words: &mut &[i16]) -> Option<Leaf> {
        let [fork, plies, _] = *words.split_off(..3)?.first_chunk()?;
        let fork =
            usize::try_from(fork).ok().filter(|&fork| fork <= self.opening.len() + self.moves.len())?;
        let line = words.split_off(..u8::try_from(plies).ok()?.into())?;
        let [best, score] = *words.split_off(..2)?.first_chunk()?;
        let mut point = empty_points(size, self.points().take(fork));
        let line = line.iter().map(|&index| point(index)).collect::<Option<_>>()?;
        Some(Leaf { fork, line, best: point(best)?, score })
    }

    /// What the search said of each position after the opening.
    pub(crate) fn values(&self) -> impl DoubleEndedIterator<Item = Value> {
        self.moves.iter().enumerate().map(|(ply, &(_, score))| {
            let mover = Color::BOTH[(self.opening.len() + ply) % 2];
            Value::new(mover, expected(score))
        })
    }

    /// The game in the form that any learner takes, which has no place for leaves.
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

/// Turns indices into points. It gives none for one that is off the board, `taken`, or given before.
fn empty_points(size: u8, taken: impl IntoIterator<Item = Point>) -> impl FnMut(i16) -> Option<Point> {
    let (mut taken, lines) = (taken.into_iter().collect::<HashSet<_>>(), i32::from(size));
    move |index| {
        Point::on_board(i32::from(index) % lines, lines - 1 - i32::from(index) / lines, size)
            .filter(|&point| taken.insert(point))
    }
}

/// The mover's expected result, from -1 to 1.
pub(crate) fn expected(score: i16) -> f32 {
    2.0 * Evaluation::Estimate(score.into()).chance() - 1.0
}
