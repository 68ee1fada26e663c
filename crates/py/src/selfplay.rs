//! Samples from self-play and from records.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tengen_game::{Encode, Evaluator, PlayerError, Stop};
use tengen_records::{Collection, Format, Hints, Tabletop, Variant};
use tengen_selfplay::{Episode, Recipe, Samples, records};

use crate::nets::{Guide, bytes};
use crate::nnue::Nnue;
use crate::waiting::wait_for;
use crate::{player_error, value_error, variant};

/// The arrays of [`Samples`] in their order, the number of games, and those games as SGF.
type Harvest<'py> = ([Bound<'py, PyBytes>; 6], usize, String);

/// Some games, in a form that no longer says of which game.
struct Crop(Samples, usize, String);

impl Crop {
    fn of<G: Encode + Tabletop>(episodes: &[Episode<G>], threats: bool) -> Self {
        let mut samples = Samples::default();
        episodes.iter().for_each(|episode| samples.add(episode, threats));
        Self::with(samples, episodes)
    }

    fn with<G: Encode + Tabletop>(samples: Samples, episodes: &[Episode<G>]) -> Self {
        let sgf = |episode: &Episode<G>| {
            let mut record = episode.end().record();
            record.set_result(episode.outcome, "");
            Format::Sgf.write(&record, Hints::default())
        };
        Self(samples, episodes.len(), episodes.iter().flat_map(sgf).collect())
    }

    fn harvest(self, py: Python<'_>) -> Harvest<'_> {
        let Self(samples, games, sgf) = self;
        let arrays = [
            bytes(py, &samples.points, u16::to_le_bytes),
            PyBytes::new(py, &samples.policy),
            bytes(py, &samples.reply, i16::to_le_bytes),
            bytes(py, &samples.result, i8::to_le_bytes),
            bytes(py, &samples.value, f32::to_le_bytes),
            bytes(py, &samples.ownership, i8::to_le_bytes),
        ];
        (arrays, games, sgf)
    }
}

/// Plays about this many moves, and gives the finished games and the evaluations that were spent.
type Play = Box<dyn FnMut(&Guide, usize, &Stop) -> Result<(Crop, u64), PlayerError> + Send>;

fn playing<G: Encode + Tabletop>(mut actor: tengen_selfplay::Actor<G>) -> Play {
    Box::new(move |guide, moves, stop| {
        let episodes = actor.play(guide, moves, stop)?;
        Ok((Crop::of(&episodes, guide.sees_threats()), std::mem::take(&mut actor.evaluations)))
    })
}

#[pyclass(frozen, module = "tengen._native")]
pub struct Actor {
    play: Mutex<Play>,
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
        seed: u64,
    ) -> PyResult<Self> {
        if parallel == 0 || simulations == 0 || !(0.0..1.0).contains(&brief) {
            return Err(value_error(
                "parallel and simulations must be 1 or more, and brief from 0 to under 1",
            ));
        }
        let recipe = Recipe { parallel, simulations, brief, checks };
        let play = match game.0 {
            Variant::Gomoku(settings) => playing(tengen_selfplay::Actor::new(
                recipe,
                move |random| tengen_gomoku::openings::any(settings, random),
                seed,
            )),
            Variant::Go(settings) => playing(tengen_selfplay::Actor::new(
                recipe,
                move |random| tengen_go::openings::any(settings, random),
                seed,
            )),
        };
        Ok(Self { play: Mutex::new(play), halt: Stop::default() })
    }

    /// The games that finish within about `moves` moves, and the evaluations that were spent.
    fn play<'py>(&self, py: Python<'py>, guide: Guide, moves: usize) -> PyResult<(Harvest<'py>, u64)> {
        let played = wait_for(py, &self.halt, |_| {
            self.play.lock().expect("self-play panicked")(&guide, moves, &self.halt)
        });
        played?.map(|(crop, evaluations)| (crop.harvest(py), evaluations)).map_err(player_error)
    }

    fn halt(&self) {
        self.halt.raise();
    }
}

/// The engine's games against itself.
#[pyclass(frozen, module = "tengen._native")]
pub struct Sparring {
    games: Mutex<tengen_selfplay::Sparring>,
    settings: tengen_gomoku::Settings,
    /// The most positions that a teacher is asked about at once.
    batch: usize,
    threats: bool,
    halt: Stop,
}

impl Sparring {
    fn crop(&self, teacher: Option<&dyn Evaluator>, wanted: usize) -> Result<Crop, PlayerError> {
        let mut games = self.games.lock().expect("self-play panicked");
        let (mut samples, mut episodes, mut asked) = (Samples::default(), Vec::new(), Vec::new());
        while samples.value.len() + asked.len() < wanted
            && let Some(episode) = games.play(&self.halt)?
        {
            match teacher {
                Some(_) => asked.extend(games.surroundings(&episode)),
                None => samples.add(&episode, self.threats),
            }
            episodes.push(episode);
        }
        if let Some(teacher) = teacher {
            for positions in asked.chunks(self.batch) {
                for (position, judgement) in positions.iter().zip(teacher.judge(positions)?) {
                    samples.add_judged(position, &judgement, self.threats);
                }
            }
        }
        Ok(Crop::with(samples, &episodes))
    }
}

#[pymethods]
impl Sparring {
    #[new]
    fn new(
        game: &variant::Variant,
        nodes: u64,
        batch: NonZeroUsize,
        threats: bool,
        seed: u64,
    ) -> PyResult<Self> {
        let settings = game.gomoku()?;
        let games = tengen_selfplay::Sparring::new(settings, nodes, seed).map_err(player_error)?;
        Ok(Self { games: Mutex::new(games), settings, batch: batch.get(), threats, halt: Stop::default() })
    }

    /// Gives the engine this net for its next games.
    fn use_net(&self, py: Python, net: &Nnue) -> PyResult<()> {
        let net = net.fit(self.settings)?;
        py.detach(|| self.games.lock().expect("self-play panicked").use_net(net)).map_err(player_error)
    }

    /// Whole games until there are `samples` samples, and the number of them that `teacher` has labelled.
    fn play<'py>(
        &self,
        py: Python<'py>,
        teacher: Option<Guide>,
        samples: usize,
    ) -> PyResult<(Harvest<'py>, usize)> {
        let crop = |_| self.crop(teacher.as_ref().map(|teacher| teacher as &dyn Evaluator), samples);
        let crop = wait_for(py, &self.halt, crop)?.map_err(player_error)?;
        let labelled = teacher.map_or(0, |_| crop.0.value.len());
        Ok((crop.harvest(py), labelled))
    }

    fn halt(&self) {
        self.halt.raise();
    }
}

/// The games of a record file that have a result as games of this kind, and why each other was left out.
#[pyfunction]
pub fn study<'py>(
    py: Python<'py>,
    file: &[u8],
    game: &variant::Variant,
    threats: bool,
) -> PyResult<(Vec<Harvest<'py>>, Vec<String>)> {
    let (mut harvests, mut left_out) = (Vec::new(), Vec::new());
    for record in Collection::read(file, Some(game.0.size().into())).map_err(value_error)?.records {
        let crop = match game.0 {
            Variant::Gomoku(settings) => {
                records::gomoku(&record, settings).map(|episode| Crop::of(&[episode], threats))
            }
            Variant::Go(settings) => {
                records::go(&record, settings).map(|episode| Crop::of(&[episode], threats))
            }
        };
        crop.map_or_else(|cause| left_out.push(cause), |crop| harvests.push(crop.harvest(py)));
    }
    Ok((harvests, left_out))
}
