//! A game with its settings, as training names it.

use pyo3::prelude::*;
use tengen_net::{Card, NetError};
use tengen_records::Hints;

use crate::value_error;

#[pyclass(frozen, module = "tengen._native")]
pub struct Variant(pub tengen_records::Variant);

#[pymethods]
impl Variant {
    #[staticmethod]
    fn of(board: &crate::board::Board) -> Self {
        Self(tengen_records::Variant::Gomoku(board.0.settings()))
    }

    #[staticmethod]
    fn go(size: i64, komi: f64) -> PyResult<Self> {
        Hints { size: Some(size), komi: Some(komi), ..Hints::default() }
            .variant()
            .map(Self)
            .map_err(value_error)
    }
}

impl Variant {
    pub fn gomoku(&self) -> PyResult<tengen_gomoku::Settings> {
        match self.0 {
            tengen_records::Variant::Gomoku(settings) if settings.row() == 5 => Ok(settings),
            _ => Err(value_error("the engine's net is for Gomoku with rows of five")),
        }
    }

    /// The card of a net that is trained for it.
    pub fn card(&self, threats: bool) -> Card {
        match self.0 {
            tengen_records::Variant::Gomoku(settings) => tengen_gomoku::planes::card(settings, threats),
            tengen_records::Variant::Go(settings) => tengen_go::planes::card(settings),
        }
    }

    pub fn check(&self, net: &Card, transfer: bool) -> Result<(), NetError> {
        match self.0 {
            tengen_records::Variant::Gomoku(settings) => {
                tengen_gomoku::planes::check(net, settings, transfer)
            }
            tengen_records::Variant::Go(settings) => tengen_go::planes::check(net, settings, transfer),
        }
    }
}
