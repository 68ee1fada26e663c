//! Plays one game: it keeps the clocks, and judges every move on the reference board.

use std::time::{Duration, Instant};

use tengen_game::{
    Clock, Color, Game, Limits, Outcome, Player, PlayerError, PlayerFactory, Request, Resources, Stop,
};
use tengen_gomoku::{Board, Ending, Illegal};

use crate::plan::Fixture;
use crate::{Overtime, Plan, Played, Reason};

/// The game is lost off the board, for this reason and with these details.
struct Loss(Reason, String);

impl From<PlayerError> for Loss {
    fn from(error: PlayerError) -> Self {
        match error {
            PlayerError::Forfeit(fault, detail) => Self(fault.into(), detail),
            other => Self(Reason::Error, other.to_string()),
        }
    }
}

/// One side's time. Where overtime forfeits, the tolerance is granted once on the clock, not afresh for every move.
struct Timer {
    limits: Limits,
    tolerance: Duration,
    overtime: Overtime,
    used: Duration,
}

impl Timer {
    fn limits(&self) -> Limits {
        let clock = self
            .limits
            .clock
            .map(|clock| Clock { remaining: clock.remaining.saturating_sub(self.used), ..clock });
        Limits { clock, ..self.limits }
    }

    /// How long the next move may take before the game is lost.
    fn patience(&self) -> Option<Duration> {
        let by_move = self.limits.time.map(|time| time.saturating_add(self.tolerance));
        let by_clock = self.limits.clock.map(|clock| match self.overtime {
            Overtime::Flag => clock.remaining.saturating_sub(self.used).saturating_add(self.tolerance),
            Overtime::Forfeit => clock.remaining.saturating_add(self.tolerance).saturating_sub(self.used),
        });
        by_move.into_iter().chain(by_clock).min()
    }

    fn charge(&mut self, time: Duration) {
        self.used += time;
        if let Some(clock) = &mut self.limits.clock {
            clock.remaining = clock.remaining.saturating_add(clock.increment);
        }
    }
}

struct Seat {
    player: Box<dyn Player<Board>>,
    timer: Timer,
}

/// Plays a fixture with fresh players, so that no game can bear on another. None if `stop` cut it short.
pub(crate) fn play(plan: &Plan, fixture: Fixture, stop: &Stop) -> Option<Played> {
    let terms = &plan.terms;
    let mut board = terms.openings.of_round(fixture.round, terms.settings, terms.seed);
    let (opening, mut millis) = (board.stones().len(), Vec::new());
    let seat = |color| {
        let spec = plan.spec(fixture, color);
        let player =
            spec.create(&terms.settings, Resources::default()).map_err(|error| (color, error.into()))?;
        Ok(Seat {
            player,
            timer: Timer {
                limits: terms.limits_for(&plan.field.entrants[fixture.players[color]]),
                overtime: terms.overtime,
                tolerance: terms.tolerance,
                used: Duration::ZERO,
            },
        })
    };
    let mut seats = Vec::new();
    let played_out = Color::BOTH
        .into_iter()
        .try_for_each(|color| seat(color).map(|seat| seats.push(seat)))
        .and_then(|()| {
            while board.outcome().is_none() && !stop.is_raised() {
                let mover = board.to_move();
                take_turn(&mut board, &mut seats[mover as usize], &mut millis, stop)
                    .map_err(|loss| (mover, loss))?;
            }
            Ok(())
        });
    if stop.is_raised() {
        return None;
    }

    let last = board.moves().next_back().map(|point| point.to_string()).unwrap_or_default();
    let (outcome, reason, detail) = match (played_out, board.ending()) {
        (Err((loser, Loss(reason, detail))), _) => (Outcome::Win(!loser), reason, detail),
        (_, Some(Ending::Foul(foul))) => {
            (board.outcome()?, Reason::Foul, format!("{last} is a foul: {foul}"))
        }
        (_, Some(Ending::Row(..))) => (board.outcome()?, Reason::Row, String::new()),
        _ => (board.outcome()?, Reason::Full, String::new()),
    };
    seats.iter_mut().for_each(|seat| seat.player.conclude(outcome));
    let [black, white] = fixture.players.map(|player| plan.field.entrants[player].name.clone());
    let moves = board.moves().map(|point| point.to_string()).collect();
    Some(Played {
        black,
        white,
        round: fixture.round,
        result: outcome.into(),
        reason,
        detail,
        moves,
        opening,
        millis,
    })
}

fn take_turn(board: &mut Board, seat: &mut Seat, millis: &mut Vec<u32>, stop: &Stop) -> Result<(), Loss> {
    seat.player.get_ready();
    let (patience, started) = (seat.timer.patience(), Instant::now());
    let decision = seat
        .player
        .choose(board, &Request { patience, stop: stop.clone(), ..Request::new(seat.timer.limits()) });
    let time = started.elapsed();
    seat.timer.charge(time);
    millis.push((time.as_secs_f64() * 1000.0).round() as u32);

    let chosen = decision?.chosen;
    if let Some(patience) = patience.filter(|&patience| time > patience) {
        return Err(Loss(Reason::Time, format!("took {time:.2?}, with {patience:.2?} allowed")));
    }
    board.play(chosen.ok_or(Loss(Reason::Resignation, String::new()))?).map_err(|illegal| {
        Loss(
            if matches!(illegal, Illegal::Occupied(_)) { Reason::Occupied } else { Reason::OffBoard },
            illegal.to_string(),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn the_tolerance_on_a_clock_is_spent_once() {
        let clock = Some(Clock { remaining: seconds(10), increment: seconds(1) });
        let mut timer = Timer {
            limits: Limits { clock, ..Limits::time(seconds(8)) },
            tolerance: seconds(3),
            overtime: Overtime::Forfeit,
            used: seconds(0),
        };
        assert_eq!(timer.patience(), Some(seconds(11)));
        timer.charge(seconds(9));
        assert_eq!((timer.limits().allowance(), timer.patience()), (Some(seconds(2)), Some(seconds(5))));
        timer.charge(seconds(5));
        assert_eq!((timer.limits().allowance(), timer.patience()), (Some(seconds(0)), Some(seconds(1))));
        assert_eq!(Timer { overtime: Overtime::Flag, ..timer }.patience(), Some(seconds(3)));
    }
}
