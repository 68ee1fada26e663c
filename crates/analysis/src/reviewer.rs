//! Judges a move by searching the positions before and after it.

use std::time::Duration;

use tengen_game::{Evaluation, Limits, Line, Player, PlayerError, Request, Stop};
use tengen_gomoku::solver::{Finding, Means, solve};
use tengen_records::Tabletop;

use crate::{Remark, Slip};

/// The time for each position, unless someone has chosen a limit.
pub const USUAL_TIME: Duration = Duration::from_millis(150);

/// The solver's table, and its nodes for each win that the search announces.
const SOLVER_MEMORY: usize = 16 << 20;
const SOLVER_NODES: u64 = 500_000;

/// A move that keeps this much of a chance has not let a win go, though the search may no longer see its end.
const STILL_WON: f32 = 0.99;

/// A game that can be reviewed.
pub trait Reviewable: Tabletop {
    /// The mover's chances to win, to draw and to lose that the engine's score stands for, if it tells them apart.
    fn odds(&self, _evaluation: Evaluation) -> Option<[f32; 3]> {
        None
    }

    /// The mover's chance with a line. A draw counts as half, and a search that samples knows its own chance.
    fn chance(&self, line: &Line<Self::Move>) -> f32 {
        let odds = self.odds(line.evaluation).filter(|_| line.tally.is_none());
        odds.map_or(line.evaluation.chance(), |[win, draw, _]| win + draw / 2.0)
    }

    /// The main line of a win for the side to move, if one can be proved quickly.
    fn proven_win(&self, _stop: &Stop) -> Option<Vec<Self::Move>> {
        None
    }
}

impl Reviewable for tengen_go::Board {}

impl Reviewable for tengen_gomoku::Board {
    fn odds(&self, evaluation: Evaluation) -> Option<[f32; 3]> {
        Some(tengen_gomoku::odds(self, evaluation))
    }

    fn proven_win(&self, stop: &Stop) -> Option<Vec<Self::Move>> {
        let solution = solve(self, Means::Threats, Limits::nodes(SOLVER_NODES), SOLVER_MEMORY, stop).ok()?;
        let Finding::Win(proof) = solution.finding else { return None };
        Some(proof.line(self))
    }
}

/// A player at work on one game.
pub struct Reviewer<B: Reviewable> {
    player: Box<dyn Player<B>>,
    limits: Limits,
    stop: Stop,
    /// The last position that was searched, by its hash, and its best line. One move's end is the next one's start.
    last: Option<(u64, Line<B::Move>)>,
}

impl<B: Reviewable> Reviewer<B> {
    /// `player`, with these limits for each position, until `stop` is raised.
    pub fn new(player: Box<dyn Player<B>>, limits: Limits, stop: Stop) -> Self {
        Self { player, limits, stop, last: None }
    }

    fn search(&mut self, position: &B) -> Result<Line<B::Move>, PlayerError> {
        if let Some((_, line)) = self.last.as_ref().filter(|last| last.0 == position.hash()) {
            return Ok(line.clone());
        }
        let request = Request { stop: self.stop.clone(), ..Request::new(self.limits) };
        let lines = self.player.choose(position, &request)?.report.lines;
        let best = lines
            .into_iter()
            .next()
            .ok_or(PlayerError::Unsupported("this player judges no position".into()))?;
        Ok(self.last.insert((position.hash(), best)).1.clone())
    }

    /// The chance of the side to move once it has made this move.
    fn chance_after(&mut self, position: &B, played: B::Move) -> Result<f32, PlayerError> {
        let (mover, mut next) = (position.to_move(), position.clone());
        next.enter(B::point(played)).map_err(|illegal| PlayerError::Unsupported(illegal.to_string()))?;
        next.judged()
            .map_or_else(|| Ok(1.0 - next.chance(&self.search(&next)?)), |outcome| Ok(outcome.points(mover)))
    }

    /// The verdict on a move, unless its searches were cut short. Moves are quickest judged in their order.
    pub(crate) fn judge(
        &mut self,
        position: &B,
        played: B::Move,
    ) -> Result<Option<Remark<B::Move>>, PlayerError> {
        let color = position.to_move();
        // A game of Go may go on after two passes, where nothing can be searched.
        let line = position.outcome().is_none().then(|| self.search(position)).transpose()?;
        let (chance, mut best) =
            (self.chance_after(position, played)?, line.as_ref().map_or(played, |line| line.moves[0]));
        let mut loss =
            line.as_ref().filter(|_| best != played).map_or(0.0, |line| position.chance(line) - chance);
        let is_won = line.is_some_and(|line| matches!(line.evaluation, Evaluation::Win(_)));

        let missed_win = (is_won && chance < STILL_WON)
            .then(|| position.proven_win(&self.stop))
            .flatten()
            .unwrap_or_default();
        if let Some(&winning) = missed_win.first() {
            (best, loss) = (winning, if winning == played { 0.0 } else { 1.0 - chance });
        } else if Slip::of(loss).is_some() {
            // The second search saw further. The better move must stand up to the same, or it may be no better.
            let kept = self.last.take();
            loss = loss.min(self.chance_after(position, best)? - chance);
            self.last = kept;
        }
        let missed_win = if best == played { Vec::new() } else { missed_win };
        let remark =
            Remark { color, played, best, chance: color.view(chance), loss: loss.max(0.0), missed_win };
        Ok(Some(remark).filter(|_| !self.stop.is_raised()))
    }
}
