//! The engine's net.

use std::borrow::Cow;
use std::sync::Arc;

use pyo3::prelude::*;
use tengen_gomoku::nnue::{self, Network};
use tengen_gomoku::{Board, Settings, planes};

use crate::nets::{Tensors, words};
use crate::value_error;
use crate::variant::Variant;

/// The logits of the moves and of the value, the drawishness, and the uncertainty.
type Opinion = (Vec<f32>, f32, Option<f32>, [f32; 2]);

#[pyclass(frozen, module = "tengen._native")]
pub struct Nnue(pub Arc<tengen_net::nnue::Nnue>);

#[pymethods]
impl Nnue {
    #[new]
    fn new(file: &[u8]) -> PyResult<Self> {
        tengen_net::nnue::Nnue::read(file).map(|net| Self(Arc::new(net))).map_err(value_error)
    }

    #[staticmethod]
    fn shipped_file() -> Cow<'static, [u8]> {
        nnue::SHIPPED.bytes()
    }

    #[staticmethod]
    fn write(game: &Variant, notes: Vec<(String, String)>, tensors: Tensors) -> PyResult<Vec<u8>> {
        let mut card = nnue::metadata(game.gomoku()?);
        card.0.extend(notes);
        tengen_net::write(&card, &tensors).map_err(value_error)
    }

    /// The four shapes of each code, one code after another.
    #[staticmethod]
    fn codes() -> Vec<u8> {
        tengen_gomoku::threats::Code::combinations().flatten().map(|shape| shape as u8).collect()
    }

    /// The two arms and the shape of each window, one window after another.
    #[staticmethod]
    fn windows() -> Vec<u8> {
        nnue::windows().flatten().collect()
    }

    /// Its opinion of each encoded board.
    fn evaluate(&self, game: &Variant, points: &[u8]) -> PyResult<Vec<Opinion>> {
        let (settings, net) = (game.gomoku()?, self.fit(game.gomoku()?)?);
        let judge = |board: Board| {
            let nnue::Opinion { moves, value, drawishness, uncertainty } = net.judge(&board);
            (moves, value, drawishness, uncertainty)
        };
        let points = words(points);
        let boards = points.chunks_exact(usize::from(settings.size()).pow(2));
        boards.map(|points| planes::decode(settings, points).map(judge).map_err(value_error)).collect()
    }
}

impl Nnue {
    pub fn fit(&self, settings: Settings) -> PyResult<Network> {
        Network::new(self.0.clone(), settings, true).map_err(value_error)
    }
}
