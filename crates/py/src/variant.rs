//! A game with its settings, and what a learner needs to know of it.

use pyo3::prelude::*;
use tengen_game::{Encode, Game};
use tengen_games::{GameOptions, for_variant};

use crate::value_error;

#[pyclass(frozen, module = "tengen._native")]
pub struct Variant(pub tengen_games::Variant);

#[pymethods]
impl Variant {
    /// The game that a JSON object describes, whose keys are the command line's flags.
    #[new]
    fn new(options: &str) -> PyResult<Self> {
        let options = serde_json::from_str(options).and_then(serde_json::from_value::<GameOptions>);
        options.map_err(value_error)?.variant().map(Self).map_err(value_error)
    }

    #[staticmethod]
    fn of(board: &crate::board::Board) -> Self {
        Self(board.0.variant())
    }

    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    fn size(&self) -> u8 {
        self.0.size()
    }

    fn planes(&self, threats: bool) -> usize {
        for_variant!(self.0, |_, B| B::planes(threats))
    }

    /// For each symmetry, the action that each action's logit is taken from.
    fn symmetries(&self) -> Vec<Vec<usize>> {
        for_variant!(self.0, |settings, B| B::start(settings).symmetries())
    }

    /// Whether its points have owners at the end, which a net learns to predict.
    fn has_ownership(&self) -> bool {
        for_variant!(self.0, |settings, B| !B::start(settings).owners().is_empty())
    }
}

impl Variant {
    /// Its settings, if the engine's net can play it.
    pub fn gomoku(&self) -> PyResult<tengen_gomoku::Settings> {
        let settings = self.0.gomoku().ok().filter(|settings| settings.row() == 5);
        settings.ok_or_else(|| value_error("the engine's net is for Gomoku with rows of five"))
    }
}
