//! Samples from self-play and from records.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tengen_game::{Evaluator, Game, Stop};
use tengen_gomoku::openings;
use tengen_records::{Collection, Format, Hints, Record};
use tengen_selfplay::{Episode, Recipe, Samples};

use crate::board::Board;
use crate::nets::{Guide, bytes};
use crate::waiting::wait_for;
use crate::{player_error, value_error};

type Gomoku = tengen_gomoku::Board;
/// The arrays of [`Samples`] in their order, the number of games, and those games as SGF.
type Harvest<'py> = ([Bound<'py, PyBytes>; 5], usize, String);

fn harvest<'py>(py: Python<'py>, episodes: &[Episode<Gomoku>], threats: bool) -> Harvest<'py> {
    let mut samples = Samples::default();
    episodes.iter().for_each(|episode| samples.add(episode, threats));
    let arrays = [
        bytes(py, &samples.points, u16::to_le_bytes),
        PyBytes::new(py, &samples.policy),
        bytes(py, &samples.reply, i16::to_le_bytes),
        bytes(py, &samples.result, i8::to_le_bytes),
        bytes(py, &samples.value, f32::to_le_bytes),
    ];
    let sgf = episodes
        .iter()
        .flat_map(|episode| Format::Sgf.write(&Record::of_game(&episode.end()), Hints::default()));
    (arrays, episodes.len(), sgf.collect())
}

#[pyclass(frozen, module = "tengen._native")]
pub struct Actor {
    actor: Mutex<tengen_selfplay::Actor<Gomoku>>,
    /// Ends a call on another thread, where Ctrl-C does not reach.
    halt: Stop,
}

#[pymethods]
impl Actor {
    /// Plays games with the settings of `board`.
    #[new]
    fn new(
        board: &Board,
        parallel: usize,
        simulations: usize,
        brief: f64,
        checks: bool,
        seed: u64,
    ) -> PyResult<Self> {
        if parallel == 0 || simulations == 0 || !(0.0..1.0).contains(&brief) {
            return Err(value_error(
                "parallel and simulations must be 1 or more, and brief from 0 to under 1",
            ));
        }
        let (settings, recipe) = (board.0.settings(), Recipe { parallel, simulations, brief, checks });
        let actor = tengen_selfplay::Actor::new(recipe, move |random| openings::any(settings, random), seed);
        Ok(Self { actor: Mutex::new(actor), halt: Stop::default() })
    }

    /// The games that finish within about `moves` moves, and the evaluations that were spent.
    fn play<'py>(&self, py: Python<'py>, guide: Guide, moves: usize) -> PyResult<(Harvest<'py>, u64)> {
        let played = wait_for(py, &self.halt, |_| {
            let mut actor = self.actor.lock().expect("self-play panicked");
            actor
                .play(&guide, moves, &self.halt)
                .map(|episodes| (episodes, std::mem::take(&mut actor.evaluations)))
        });
        let (episodes, evaluations) = played?.map_err(player_error)?;
        Ok((harvest(py, &episodes, guide.sees_threats()), evaluations))
    }

    fn halt(&self) {
        self.halt.raise();
    }
}

/// The games of a record file that have a result under the settings of `board`, and why each other was left out.
#[pyfunction]
pub fn study<'py>(
    py: Python<'py>,
    file: &[u8],
    board: &Board,
    threats: bool,
) -> PyResult<(Vec<Harvest<'py>>, Vec<String>)> {
    let settings = board.0.settings();
    let size = Some(settings.size().into());
    let hints = Hints { gomoku: true, rule: Some(settings.rule()), size, row: Some(settings.row()) };
    let (mut episodes, mut left_out) = (Vec::new(), Vec::new());
    for record in Collection::read(file, size).map_err(value_error)?.records {
        match record
            .replay(hints, None)
            .map(|replay| (replay.outcome().filter(|_| replay.is_plain), replay.board))
        {
            Ok((Some(outcome), end)) => {
                episodes.push(Episode::of_record(Gomoku::start(settings), end.moves(), outcome))
            }
            Ok(_) => left_out.push(format!(
                "it has no result under the {} rule, or has a set-up or a pass",
                settings.rule()
            )),
            Err(error) => left_out.push(error.to_string()),
        }
    }
    Ok((episodes.chunks(1).map(|game| harvest(py, game, threats)).collect(), left_out))
}
