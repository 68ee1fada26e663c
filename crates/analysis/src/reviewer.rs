//! Judges a move by searching the positions before and after it.

use tengen_game::{
    Color, Decision, Evaluation, Limits, Line, Outcome, Player, PlayerError, PlayerFactory, Request,
    Resources, Stop,
};
use tengen_go::planes;
use tengen_gomoku::Level;
use tengen_gomoku::solver::{Means, solve};
use tengen_players::{Playable, Spec};
use tengen_records::Recordable;

use crate::remark::NOTABLE_POINTS;
use crate::{Remark, Severity};

/// What the usual search has, whatever the host could spare. A second thread or another table would change its result.
const USUAL_RESOURCES: Resources = Resources { threads: Some(1), memory: Some(16 << 20) };
/// Its nodes in Gomoku, and in Go where the net plays.
const GOMOKU_NODES: u64 = 50_000;
const GO_NET_NODES: u64 = 400;
/// Where the net does not play, its playouts are this divided by the number of points, since each takes longer.
const GO_PLAYOUT_POINTS: u64 = 400_000;

/// The solver's table, and its nodes for each win that the search announces.
const SOLVER_MEMORY: usize = 16 << 20;
const SOLVER_NODES: u64 = 500_000;

/// A move that keeps this much of a chance has not let a win go, though the search may no longer see its end.
const STILL_WON: f32 = 0.99;

/// A game that can be reviewed.
pub trait Reviewable: Playable + Recordable {
    /// The player that judges this game, unless someone has chosen another.
    fn usual_player(&self) -> Spec {
        Spec::engine(Level::FULL).impartial()
    }

    /// That player's nodes for each position.
    fn usual_nodes(&self) -> u64;

    /// The mover's chances to win, to draw and to lose that the engine's score stands for, if it tells them apart.
    fn odds(&self, _evaluation: Evaluation, _drawishness: Option<f32>) -> Option<[f32; 3]> {
        None
    }

    /// How many points Black is ahead in a game that is over, if it is one that is counted.
    fn final_lead(&self) -> Option<f32> {
        None
    }

    /// The main line of a win for the side to move, if one can be proved quickly.
    fn proven_win(&self, _stop: &Stop) -> Option<Vec<Self::Move>> {
        None
    }
}

impl Reviewable for tengen_go::Board {
    fn final_lead(&self) -> Option<f32> {
        Some(tengen_go::Count::new(self).lead)
    }

    fn usual_nodes(&self) -> u64 {
        let has_net = planes::suits_engine(self.settings());
        if has_net { GO_NET_NODES } else { GO_PLAYOUT_POINTS / self.settings().area() as u64 }
    }
}

impl Reviewable for tengen_gomoku::Board {
    /// The engine knows only rows of five.
    fn usual_player(&self) -> Spec {
        let name = if self.settings().row() == 5 { "engine" } else { "alphabeta" };
        name.parse::<Spec>().expect("it is a player's name").impartial()
    }

    fn usual_nodes(&self) -> u64 {
        GOMOKU_NODES
    }

    fn odds(&self, evaluation: Evaluation, drawishness: Option<f32>) -> Option<[f32; 3]> {
        Some(tengen_gomoku::odds(self, evaluation, drawishness))
    }

    fn proven_win(&self, stop: &Stop) -> Option<Vec<Self::Move>> {
        let solution = solve(self, Means::Threats, Limits::nodes(SOLVER_NODES), SOLVER_MEMORY, stop).ok()?;
        Some(solution.finding.proof()?.line(self))
    }
}

/// A player that is made anew for each search, so that no answer depends on what was asked before.
struct Forgetful(Spec);

impl<B: Playable> Player<B> for Forgetful {
    fn choose(&mut self, position: &B, request: &Request<B::Move>) -> Result<Decision<B::Move>, PlayerError> {
        self.0.create(&position.settings(), USUAL_RESOURCES)?.choose(position, request)
    }
}

/// To the three places that JSON and saved files keep, so that a slip is the same slip when it is read back.
fn rounded(chance: f32) -> f32 {
    (1000.0 * chance).round() / 1000.0
}

/// To the one place that is spoken of.
fn tenths(points: f32) -> f32 {
    (10.0 * points).round() / 10.0
}

/// With less of a chance than this, a side is lost whatever it plays.
const FIGHTING_CHANCE: f32 = 0.03;

/// What a position is worth to one side.
#[derive(Clone, Copy)]
struct Value {
    chance: f32,
    /// In a game that is counted, the points that the side is expected to finish ahead.
    lead: Option<f32>,
}

impl Value {
    /// The mover's, with a line.
    fn of<M>(line: &Line<M>) -> Self {
        Self { chance: line.evaluation.chance(), lead: line.stats.and_then(|stats| stats.lead) }
    }

    /// The same from the view of `color`, if it is Black's; and the reverse.
    fn view(self, color: Color) -> Self {
        Self { chance: color.view(self.chance), lead: self.lead.map(|lead| color.sign() * lead) }
    }

    /// How far it lies above `other`: in chance, and in points.
    ///
    /// A side that stands badly has little chance to give up, yet to give up all of it is still a slip.
    fn above(self, other: Self) -> (f32, f32) {
        let gives_up =
            self.lead.is_none() && other.chance < 1.0 - STILL_WON && self.chance >= FIGHTING_CHANCE;
        let loss = self.chance - other.chance;
        let loss = if gives_up { loss.max(Severity::Inaccuracy.least_loss()) } else { loss };
        (loss, self.lead.zip(other.lead).map_or(0.0, |(own, other)| own - other))
    }

    /// A remark that finds no fault with the move of `color` that it comes after.
    fn remark<M: Copy>(self, color: Color, played: M) -> Remark<M> {
        let Self { chance, lead } = self.view(color);
        Remark { lead: lead.map(tenths), ..Remark::plain(color, played, rounded(chance)) }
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

    /// The reviewer of `game` whose verdicts depend on the positions alone, however often it is interrupted.
    pub fn usual(game: &B, stop: Stop) -> Self {
        let player = Forgetful(game.usual_player().reseeded(0));
        Self::new(Box::new(player), Limits::nodes(game.usual_nodes()), stop)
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

    /// What the side to move has once it has made this move. If that ends the game, a `result` that is known
    /// comes before the board's own, since the players may have agreed on other dead stones.
    fn value_after(
        &mut self,
        position: &B,
        played: B::Move,
        result: Option<Outcome>,
    ) -> Result<Value, PlayerError> {
        let (mover, mut next) = (position.to_move(), position.clone());
        next.enter(B::point(played)).map_err(|illegal| PlayerError::Unsupported(illegal.to_string()))?;
        let Some(judged) = next.judged() else {
            return Ok(Value::of(&self.search(&next)?).view(!mover).view(mover));
        };
        let outcome = result.unwrap_or(judged);
        let lead = next.final_lead().filter(|_| outcome == judged);
        Ok(Value { chance: outcome.points(Color::Black), lead }.view(mover))
    }

    /// The chance after a move that its player did not choose, unless the search was cut short.
    pub(crate) fn observe(
        &mut self,
        position: &B,
        played: B::Move,
        result: Option<Outcome>,
    ) -> Result<Option<Remark<B::Move>>, PlayerError> {
        let plain = self.value_after(position, played, result)?.remark(position.to_move(), played);
        let remark = Remark { is_prescribed: true, ..plain };
        Ok(Some(remark).filter(|_| !self.stop.is_raised()))
    }

    /// The verdict on a move, unless its searches were cut short. Moves are quickest judged in their order.
    pub(crate) fn judge(
        &mut self,
        position: &B,
        played: B::Move,
        result: Option<Outcome>,
    ) -> Result<Option<Remark<B::Move>>, PlayerError> {
        let color = position.to_move();
        // A game of Go may go on after two passes, where nothing can be searched.
        let line = position.outcome().is_none().then(|| self.search(position)).transpose()?;
        let (value, mut best) =
            (self.value_after(position, played, result)?, line.as_ref().map_or(played, |line| line.moves[0]));
        let better = line.as_ref().filter(|_| best != played);
        let (mut loss, mut points) = better.map_or((0.0, 0.0), |line| Value::of(line).above(value));
        let is_won = line.is_some_and(|line| matches!(line.evaluation, Evaluation::Win(_)));

        let missed_win = (is_won && value.chance < STILL_WON)
            .then(|| position.proven_win(&self.stop))
            .flatten()
            .unwrap_or_default();
        if let Some(&winning) = missed_win.first() {
            (best, loss) = (winning, if winning == played { 0.0 } else { 1.0 - value.chance });
        } else if Severity::of(rounded(loss)).is_some() || points >= NOTABLE_POINTS {
            // The second search saw further. The better move must stand up to the same, or it may be no better.
            let kept = self.last.take();
            let (confirmed_loss, confirmed_points) = self.value_after(position, best, None)?.above(value);
            (loss, points) = (loss.min(confirmed_loss), points.min(confirmed_points));
            self.last = kept;
        }
        let missed_win = if best == played { Vec::new() } else { missed_win };
        let (loss, points_lost) = (rounded(loss.max(0.0)), tenths(points.max(0.0)));
        let remark = Remark { best, loss, points_lost, missed_win, ..value.remark(color, played) };
        Ok(Some(remark).filter(|_| !self.stop.is_raised()))
    }
}
