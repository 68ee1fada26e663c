//! Matches in which a Python function is a player like any other.

use std::sync::Arc;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use tengen_arena::{ArenaError, Field, Options, Plan};
use tengen_game::{
    BoardGame, Decision, Fault, Player, PlayerError, PlayerFactory, Report, Request, Resources, Stop,
};
use tengen_games::{GameOptions, Position};
use tengen_players::Spec;

use crate::board::{Board, one_move};
use crate::records::Record;
use crate::value_error;
use crate::waiting::{Caller, wait_for};

/// A function from a board to a point and no complaint, or to no point and the reason for its forfeit.
#[derive(Clone)]
struct Function(Arc<Py<PyAny>>, Caller);

impl<B: BoardGame + Into<Position>> PlayerFactory<B> for Function {
    fn create(&self, _: &B::Settings, _: Resources) -> Result<Box<dyn Player<B>>, PlayerError> {
        Ok(Box::new(self.clone()))
    }
}

impl<B: BoardGame + Into<Position>> Player<B> for Function {
    fn choose(&mut self, position: &B, request: &Request<B::Move>) -> Result<Decision<B::Move>, PlayerError> {
        let (function, board) = (Arc::clone(&self.0), Board(position.clone().into()));
        let answer =
            self.1.call(move |py| function.call1(py, (board,))?.extract::<(Option<String>, String)>(py));
        // With no answer the match is being abandoned, and the game must not be stored as a loss.
        let (point, complaint) = answer.unwrap_or_else(|| {
            request.stop.raise();
            Default::default()
        });
        let chosen = point
            .and_then(|point| one_move::<B>(&point).ok())
            .ok_or(PlayerError::Forfeit(Fault::Protocol, complaint))?;
        Ok(Decision { chosen: Some(chosen), report: Report::default() })
    }
}

/// A spec or a folder; a player; or a name and a function.
#[derive(FromPyObject)]
pub enum Entry {
    Text(String),
    Player(Py<crate::player::Player>),
    Function(String, Py<PyAny>),
}

/// Plays a match, and gives its text, JSON, CSV and games.
#[pyfunction]
pub fn play_match(
    py: Python,
    players: Vec<Entry>,
    options: &str,
) -> PyResult<(String, String, String, Vec<Record>)> {
    let options: Options = serde_json::from_str(options).map_err(value_error)?;
    let stop = &Stop::default();
    let summary = wait_for(py, stop, |caller| {
        Plan::check_entries(players.len())?;
        let mut field = Field::default();
        for entry in players {
            match entry {
                Entry::Text(text) => field.read(&text)?,
                Entry::Player(player) => field.enter(player.get().spec.clone()),
                Entry::Function(name, function) => {
                    field.enter(Spec::custom(&name, Arc::new(Function(function.into(), caller.clone()))))
                }
            }
        }
        tengen_arena::run(options.plan_for(field)?, options.out.as_deref(), stop, |_| {})
    })?;
    let summary = summary.map_err(|error| match &error {
        ArenaError::Io(_, cause) => PyOSError::new_err(format!("{error}: {cause}")),
        _ => value_error(error),
    })?;
    let record = |game: &tengen_arena::Played| {
        game.record(summary.settings).map(|record| Record(record, GameOptions::default()))
    };
    let records = summary.games().iter().map(record).collect::<Result<_, _>>().map_err(value_error)?;
    Ok((summary.to_string(), summary.json().to_string(), summary.csv(), records))
}
