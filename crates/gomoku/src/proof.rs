//! A forced win as a tree of moves, and its check. Nothing here knows of threats: it uses the reference rules alone.

use std::collections::HashSet;

use tengen_game::{Color, Game, Outcome, Point};

use crate::Board;

/// One of the attacker's moves, and where each defence leads. A defence that leaves a five needs no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The attacker's move.
    pub attack: Point,
    /// The defences that have an answer of their own, each with that step's index.
    pub defences: Vec<(Point, usize)>,
    /// The step that answers every other defence.
    pub otherwise: Option<usize>,
}

/// A claim that the side to move wins. A step leads only to earlier ones, so the first move is the last step's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    /// The steps.
    pub steps: Vec<Step>,
}

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// After these moves, this is wrong.
    #[error("{}{cause}", if .moves.is_empty() { String::new() } else { format!("after {}, ", Point::format_list(.moves)) })]
    Gap {
        /// The play from the proof's position.
        moves: Vec<Point>,
        /// What is wrong there.
        cause: String,
    },
    /// The check was cut short, so nothing is known.
    #[error("the check was cut short")]
    Unfinished,
}

/// The defences that are tried between two questions whether to go on.
const ASK_EVERY: u64 = 1024;

struct Checker<'a> {
    proof: &'a Proof,
    board: Board,
    /// The stones at the start.
    given: usize,
    /// The stones that have been added in each listed position that has been reached.
    reached: HashSet<Vec<(Point, Color)>>,
    defences: u64,
    goes_on: &'a dyn Fn(u64) -> bool,
}

impl Step {
    /// The index of the step that answers a defence.
    pub fn answer(&self, defence: Point) -> Option<usize> {
        self.defences.iter().find(|listed| listed.0 == defence).map(|listed| listed.1).or(self.otherwise)
    }
}

impl Proof {
    /// Checks the proof against every legal defence, and says how many it has tried.
    /// It gives up once `goes_on`, which is told that number, says no.
    pub fn verify(&self, board: &Board, goes_on: &dyn Fn(u64) -> bool) -> Result<u64, Flaw> {
        self.verify_from(self.steps.len().wrapping_sub(1), board, goes_on)
    }

    /// The same for the part of it that starts at this step.
    pub(crate) fn verify_from(
        &self,
        first: usize,
        board: &Board,
        goes_on: &dyn Fn(u64) -> bool,
    ) -> Result<u64, Flaw> {
        let given = board.stones().len();
        let mut checker = Checker {
            proof: self,
            board: board.clone(),
            given,
            reached: HashSet::new(),
            defences: 0,
            goes_on,
        };
        if board.outcome().is_some() || first >= self.steps.len() {
            return Err(checker.gap("there is no move to check".into()));
        }
        checker.attack(Some(first), &board.winning_points(!board.to_move(), None))?;
        Ok(checker.defences)
    }

    /// For each step, the most moves of the attacker that can follow from it.
    pub fn lengths(&self) -> Vec<usize> {
        let mut lengths: Vec<usize> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let next = step.defences.iter().map(|listed| listed.1).chain(step.otherwise);
            lengths.push(1 + next.map(|index| lengths[index]).max().unwrap_or(0));
        }
        lengths
    }

    /// A sound proof's play to the end of the game, against the defence that holds out longest in it.
    pub fn line(&self, board: &Board) -> Vec<Point> {
        let (mut end, lengths, mut step) = (board.clone(), self.lengths(), self.steps.last());
        let attacker = board.to_move();
        while end.outcome().is_none() {
            let five = end.winning_points(attacker, None).first().copied();
            let next = if end.to_move() == attacker {
                five.or(step.map(|step| step.attack))
            } else {
                let longest =
                    step.and_then(|step| step.defences.iter().max_by_key(|listed| lengths[listed.1]));
                let defence = five.or(longest.map(|listed| listed.0)).unwrap_or_else(|| end.legal_moves()[0]);
                step = step.and_then(|step| step.answer(defence)).map(|index| &self.steps[index]);
                Some(defence)
            };
            next.and_then(|point| end.play(point).ok()).expect("the proof is sound");
        }
        end.stones()[board.stones().len()..].iter().map(|stone| stone.0).collect()
    }
}

impl Checker<'_> {
    fn gap(&self, cause: String) -> Flaw {
        Flaw::Gap { moves: self.board.stones()[self.given..].iter().map(|stone| stone.0).collect(), cause }
    }

    /// Whether this position has not been reached before. If it has, it has been checked.
    fn is_new(&mut self) -> bool {
        let mut added = self.board.stones()[self.given..].to_vec();
        added.sort_unstable_by_key(|stone| stone.0);
        self.reached.insert(added)
    }

    /// Checks that the side to move wins by a step, when its opponent would win at once on any of `dangers`.
    fn attack(&mut self, index: Option<usize>, dangers: &[Point]) -> Result<(), Flaw> {
        let (proof, attacker) = (self.proof, self.board.to_move());
        let step =
            &proof.steps[index.ok_or_else(|| self.gap(format!("the proof has no move for {attacker}")))?];
        self.board.play(step.attack).map_err(|illegal| self.gap(illegal.to_string()))?;
        match (self.board.outcome(), dangers.iter().find(|&&danger| danger != step.attack)) {
            (Some(Outcome::Win(winner)), _) if winner == attacker => {}
            (Some(_), _) => return Err(self.gap(format!("the game is over, and {attacker} has not won"))),
            (None, Some(danger)) => return Err(self.gap(format!("{} wins at {danger}", !attacker))),
            (None, None) => self.defend(step)?,
        }
        self.board.undo();
        Ok(())
    }

    /// Tries each defence to a step, none of which wins at once.
    ///
    /// An enemy stone can spoil a winning point only by standing on it. So with two such points the attacker
    /// has won, and with one, every defence but that point has lost.
    fn defend(&mut self, step: &Step) -> Result<(), Flaw> {
        let defender = self.board.to_move();
        let defences = match self.board.winning_points(!defender, Some(step.attack)) {
            fives if fives.len() > 1 => return Ok(()),
            fives if fives.len() == 1 => fives,
            _ => Point::all(self.board.settings().size())
                .filter(|&point| self.board.stone(point).is_none())
                .collect(),
        };
        defences.into_iter().try_for_each(|defence| self.try_defence(step, defence, defender))
    }

    fn try_defence(&mut self, step: &Step, defence: Point, defender: Color) -> Result<(), Flaw> {
        self.defences += 1;
        if self.defences.is_multiple_of(ASK_EVERY) && !(self.goes_on)(self.defences) {
            return Err(Flaw::Unfinished);
        }
        self.board.play(defence).expect("the point is empty, and the game is open");
        let answer = step.answer(defence);
        // Only a defence that is listed can be reached again by another order of moves.
        let is_listed = answer != step.otherwise && step.otherwise.is_some();
        match self.board.outcome() {
            Some(Outcome::Win(winner)) if winner != defender => {}
            Some(_) => return Err(self.gap(format!("the game is over, and {} has not won", !defender))),
            None if is_listed && !self.is_new() => {}
            None => self.attack(answer, &self.board.winning_points(defender, Some(defence)))?,
        }
        self.board.undo();
        Ok(())
    }
}
