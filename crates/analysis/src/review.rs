//! A game's review as it grows, a move at a time.

use tengen_game::{Outcome, PlayerError};
use tengen_records::{Record, RecordError};

use crate::remark::losing_move;
use crate::{Remark, Reviewable, Reviewer};

const MAX_MOVES: usize = 1000;

/// Why a game cannot be reviewed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ReviewError {
    #[error("the game has no moves to review")]
    NoMoves,
    #[error("a review takes {MAX_MOVES} moves at most, and the game has {0}")]
    TooLong(usize),
    #[error("move {0} is a pass, which cannot be judged")]
    Pass(usize),
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// A game's moves, and the remarks on those that have been judged.
pub struct Review<B: Reviewable> {
    /// Each move, with the position in which it was played.
    turns: Vec<(B, B::Move)>,
    outcome: Option<Outcome>,
    remarks: Vec<Remark<B::Move>>,
}

impl<B: Reviewable> Review<B> {
    /// A review of the first `count` moves of a record, which came to `outcome`.
    pub fn new(
        record: &Record,
        settings: B::Settings,
        count: usize,
        outcome: Option<Outcome>,
    ) -> Result<Self, ReviewError> {
        if count == 0 {
            return Err(ReviewError::NoMoves);
        } else if count > MAX_MOVES {
            return Err(ReviewError::TooLong(count));
        }
        let turn = |(number, (position, stone)): (usize, (B, Option<_>))| {
            Ok((position, stone.map(B::Move::from).or(B::PASS).ok_or(ReviewError::Pass(number))?))
        };
        let turns =
            (1..).zip(record.turns(settings, count)?).map(turn).collect::<Result<_, ReviewError>>()?;
        Ok(Self { turns, outcome, remarks: Vec::new() })
    }

    /// Judges the next move. There is no remark if none is left, or if the reviewer has been stopped.
    pub fn advance(&mut self, reviewer: &mut Reviewer<B>) -> Result<Option<&Remark<B::Move>>, PlayerError> {
        let judged = self.remarks.len();
        if let Some((position, played)) = self.turns.get(judged) {
            self.remarks.extend(reviewer.judge(position, *played)?);
        }
        Ok(self.remarks.get(judged))
    }

    /// The remarks so far, in the order of the moves.
    pub fn remarks(&self) -> &[Remark<B::Move>] {
        &self.remarks
    }

    /// Whether every move has been judged.
    pub fn is_finished(&self) -> bool {
        self.remarks.len() == self.turns.len()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The index of the move that lost the game, which only a finished review can tell.
    pub fn losing_move(&self) -> Option<usize> {
        let Some(Outcome::Win(winner)) = self.outcome.filter(|_| self.is_finished()) else { return None };
        losing_move(&self.remarks, !winner)
    }

    /// Writes the remarks into the record that they are about.
    pub fn annotate(&self, record: &mut Record) {
        let (size, losing) = (self.turns[0].0.lines(), self.losing_move());
        for (index, (remark, nodes)) in self.remarks.iter().zip(record.move_nodes()).enumerate() {
            remark.annotate::<B>(record, nodes, size, losing == Some(index));
        }
    }
}
