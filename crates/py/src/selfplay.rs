//! Samples from self-play and from records.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tengen_game::{Evaluator, Stop};
use tengen_records::Collection;
use tengen_selfplay::{Batch, MoveRows, Recipe, ScoredGame, SelfPlay};

use crate::nets::{Guide, bytes, words};
use crate::nnue::Nnue;
use crate::waiting::wait_for;
use crate::{player_error, value_error, variant};

/// The arrays of a batch's samples in their order, the number of games, and those games as SGF.
type RawBatch<'py> = ([Bound<'py, PyBytes>; 7], usize, String);

fn raw(py: Python<'_>, Batch { samples, games, sgf, .. }: Batch) -> RawBatch<'_> {
    let arrays = [
        bytes(py, &samples.points, u16::to_le_bytes),
        PyBytes::new(py, &samples.policy),
        bytes(py, &samples.reply, i16::to_le_bytes),
        bytes(py, &samples.result, i8::to_le_bytes),
        bytes(py, &samples.value, f32::to_le_bytes),
        bytes(py, &samples.ownership, i8::to_le_bytes),
        bytes(py, &samples.komi, f32::to_le_bytes),
    ];
    (arrays, games, sgf)
}

/// A batch, and the evaluations that were spent on it.
fn with_evaluations(py: Python<'_>, batch: Batch) -> (RawBatch<'_>, u64) {
    let evaluations = batch.evaluations;
    (raw(py, batch), evaluations)
}

#[pyclass(frozen, module = "tengen._native")]
pub struct Actor {
    games: Mutex<Box<dyn SelfPlay>>,
    /// Ends a call on another thread, where Ctrl-C does not reach.
    halt: Stop,
}

#[pymethods]
impl Actor {
    #[new]
    fn new(
        game: &variant::Variant,
        parallel: usize,
        simulations: usize,
        brief: f64,
        checks: bool,
        varied: bool,
        seed: u64,
    ) -> PyResult<Self> {
        if parallel == 0 || simulations == 0 || !(0.0..1.0).contains(&brief) {
            return Err(value_error(
                "parallel and simulations must be 1 or more, and brief from 0 to under 1",
            ));
        }
        let games =
            tengen_selfplay::self_play(game.0, Recipe { parallel, simulations, brief, checks, varied }, seed);
        Ok(Self { games: Mutex::new(games), halt: Stop::default() })
    }

    /// The games that finish within about `moves` moves, and the evaluations that were spent.
    fn play<'py>(&self, py: Python<'py>, guide: Guide, moves: usize) -> PyResult<(RawBatch<'py>, u64)> {
        let play = |_| self.games.lock().expect("self-play panicked").batch(&guide, moves, &self.halt);
        Ok(with_evaluations(py, wait_for(py, &self.halt, play)?.map_err(player_error)?))
    }

    fn halt(&self) {
        self.halt.raise();
    }
}

/// The engine's games against itself.
#[pyclass(frozen, module = "tengen._native")]
pub struct Datagen {
    games: Mutex<tengen_selfplay::Datagen>,
    settings: tengen_gomoku::Settings,
    /// The most positions that a teacher is asked about at once.
    batch: usize,
    threats: bool,
    halt: Stop,
}

#[pymethods]
impl Datagen {
    #[new]
    fn new(
        game: &variant::Variant,
        nodes: u64,
        batch: NonZeroUsize,
        threats: bool,
        seed: u64,
    ) -> PyResult<Self> {
        let settings = game.gomoku()?;
        let games = tengen_selfplay::Datagen::new(settings, nodes, seed).map_err(player_error)?;
        Ok(Self { games: Mutex::new(games), settings, batch: batch.get(), threats, halt: Stop::default() })
    }

    /// Gives the engine this net for its next games.
    fn use_net(&self, py: Python, net: &Nnue) -> PyResult<()> {
        let net = net.fit(self.settings)?;
        py.detach(|| self.games.lock().expect("self-play panicked").use_net(net)).map_err(player_error)
    }

    /// Whole games with up to so many `leaves` for each move, until they have this many `samples`: their words,
    /// the counts of games and of samples, and their SGF.
    fn games<'py>(
        &self,
        py: Python<'py>,
        samples: usize,
        leaves: usize,
    ) -> PyResult<(Bound<'py, PyBytes>, usize, usize, String)> {
        let play = |_| self.games.lock().expect("self-play panicked").games(samples, leaves, &self.halt);
        let ((games, sgf), mut words) = (wait_for(py, &self.halt, play)?.map_err(player_error)?, Vec::new());
        games.iter().for_each(|game| game.write(self.settings.size(), &mut words));
        let samples = games.iter().map(ScoredGame::samples).sum();
        Ok((bytes(py, &words, i16::to_le_bytes), games.len(), samples, sgf))
    }

    /// Whole games until there are `samples` samples, and the number of them that `teacher` has labelled.
    fn play<'py>(
        &self,
        py: Python<'py>,
        teacher: Option<Guide>,
        samples: usize,
    ) -> PyResult<(RawBatch<'py>, u64)> {
        let play = |_| {
            let teacher = teacher.as_ref().map(|teacher| (teacher as &dyn Evaluator, self.batch));
            self.games.lock().expect("self-play panicked").batch(teacher, samples, self.threats, &self.halt)
        };
        Ok(with_evaluations(py, wait_for(py, &self.halt, play)?.map_err(player_error)?))
    }

    fn halt(&self) {
        self.halt.raise();
    }
}

fn scored_games(settings: tengen_gomoku::Settings, stored: &[u8]) -> PyResult<Vec<ScoredGame>> {
    let words: Vec<_> = words(stored).into_iter().map(u16::cast_signed).collect();
    ScoredGame::read(settings.size(), &words).map_err(value_error)
}

/// The arrays of the [`MoveRows`] of the engine's games, in their order.
#[pyfunction]
pub fn move_rows<'py>(
    py: Python<'py>,
    game: &variant::Variant,
    words: &[u8],
) -> PyResult<[Bound<'py, PyBytes>; 7]> {
    let rows = MoveRows::new(game.gomoku()?, &scored_games(game.gomoku()?, words)?);
    Ok([
        bytes(py, &rows.point, i16::to_le_bytes),
        bytes(py, &rows.ply, i16::to_le_bytes),
        PyBytes::new(py, &rows.line),
        bytes(py, &rows.gap, i32::to_le_bytes),
        bytes(py, &rows.value, f32::to_le_bytes),
        bytes(py, &rows.result, i8::to_le_bytes),
        PyBytes::new(py, &rows.is_open),
    ])
}

/// The engine's games as samples of the bare rules.
#[pyfunction]
pub fn expand<'py>(py: Python<'py>, game: &variant::Variant, words: &[u8]) -> PyResult<RawBatch<'py>> {
    let settings = game.gomoku()?;
    let episodes: Result<Vec<_>, _> =
        scored_games(settings, words)?.iter().map(|game| game.episode(settings)).collect();
    Ok(raw(py, Batch::of(&episodes.map_err(value_error)?, false)))
}

/// The games of a record file that have a result as games of this kind, why each other was left out, and the
/// reader's warnings.
#[pyfunction]
pub fn study<'py>(
    py: Python<'py>,
    file: &[u8],
    game: &variant::Variant,
    threats: bool,
) -> PyResult<(Vec<RawBatch<'py>>, Vec<String>, Vec<String>)> {
    let collection = Collection::read(file, Some(game.0.size().into())).map_err(value_error)?;
    let (mut batches, mut left_out) = (Vec::new(), Vec::new());
    for record in collection.records {
        match Batch::of_record(&record, game.0, threats) {
            Ok(batch) => batches.push(raw(py, batch)),
            Err(cause) => left_out.push(cause.to_string()),
        }
    }
    Ok((batches, left_out, collection.warnings))
}
