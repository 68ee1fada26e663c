//! What the engine's net sees of a batch of boards, and its gradients on them.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tengen_game::{Color, Encode, Game};
use tengen_gomoku::nnue::Sight;
use tengen_gomoku::{Board, Rule, Settings};
use tengen_net::nnue::learning::{Backpropagation, LossWeights, Model, Sample};
use tengen_selfplay::NO_RESULT;

use crate::nets::{bytes, floats, words};
use crate::value_error;
use crate::waiting::on_threads;

/// Encoded boards of one size, each under its own rule. Arrays cross as little-endian bytes.
#[pyclass(frozen, module = "tengen._native")]
pub struct Sights {
    empty: Board,
    settings: Vec<Settings>,
    points: Vec<u16>,
    threads: usize,
}

impl Sights {
    fn sight(&self, board: usize) -> Sight {
        Sight::of(self.settings[board], &self.points[board * self.empty.area()..][..self.empty.area()])
    }

    /// What each thread makes of its share of the boards.
    fn shared<T: Send>(&self, py: Python, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
        let bound = |thread: usize| thread * self.settings.len() / self.threads;
        on_threads(py, (0..self.threads).map(|thread| bound(thread)..bound(thread + 1)), work)
    }
}

#[pymethods]
impl Sights {
    /// A rule is given by its number.
    #[new]
    fn new(size: i64, rules: &[u8], points: &[u8], threads: usize) -> PyResult<Self> {
        let settings = |&rule: &u8| Settings::new(Rule::ALL[usize::from(rule)], size).map_err(value_error);
        let (empty, settings) =
            (Board::start(settings(&0)?), rules.iter().map(settings).collect::<PyResult<_>>()?);
        Ok(Self { empty, settings, points: words(points), threads: threads.max(1) })
    }

    /// Each point's features, whether a move there is asked about, and each board's terms.
    fn arrays<'py>(&self, py: Python<'py>) -> [Bound<'py, PyBytes>; 3] {
        let shares = self.shared(py, |boards| boards.map(|board| self.sight(board)).collect::<Vec<_>>());
        let sights = || shares.iter().flatten();
        let features: Vec<_> = sights().map(|sight| sight.features.as_flattened().as_flattened()).collect();
        [
            bytes(py, &features.concat(), u16::to_le_bytes),
            PyBytes::new(py, &sights().map(|sight| &sight.is_asked[..]).collect::<Vec<_>>().concat()),
            bytes(py, &sights().flat_map(|sight| sight.terms).collect::<Vec<_>>(), f32::to_le_bytes),
        ]
    }

    /// The means over the boards of what [`Backpropagation::finish`] gives, for a [`Model`] and these targets.
    fn gradients<'py>(
        &self,
        py: Python<'py>,
        model: (usize, Bound<PyBytes>, [f32; 3]),
        policy: &[u8],
        chances: &[u8],
        results: &[u8],
    ) -> ([f32; 5], Bound<'py, PyBytes>) {
        let (width, weights, [of_policy, draw, uncertainty]) = model;
        let loss_weights = LossWeights { policy: of_policy, draw, uncertainty };
        let (model, mut nothing) = (Model::new(width, &floats(weights.as_bytes()), loss_weights), Vec::new());
        self.empty.encode(false, &mut nothing);
        let (empty, chances) = (Sight::of(self.empty.settings(), &nothing).features, floats(chances));
        let mut shares = self.shared(py, |boards| {
            let mut pass = Backpropagation::new(&model, &empty);
            for board in boards {
                let Sight { features, is_asked, terms, mover } = &self.sight(board);
                let (policy, is_white) =
                    (&policy[board * empty.len()..][..empty.len()], *mover == Color::White);
                let (chance, is_draw) = (
                    chances[board],
                    (results[board].cast_signed() != NO_RESULT).then_some(results[board] == 0),
                );
                pass.add(&Sample { features, is_asked, terms: *terms, is_white, policy, chance, is_draw });
            }
            pass.finish()
        });
        let ((mut totals, mut sums), count) = (shares.swap_remove(0), self.settings.len() as f32);
        for (more_totals, more) in shares {
            totals.iter_mut().zip(more_totals).for_each(|(sum, more)| *sum += more);
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
        (totals.map(|total| total / count), bytes(py, &sums, |sum| (sum / count).to_le_bytes()))
    }
}
