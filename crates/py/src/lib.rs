//! `tengen._native`, on which `python/tengen` builds what Python users see.
//!
//! This crate is internal to Tengen and may change in any release.

mod analysis;
mod arena;
mod backward;
mod board;
mod nets;
mod nnue;
mod player;
mod records;
mod selfplay;
mod sights;
mod variant;
mod waiting;

use std::ffi::OsString;
use std::fmt::Display;
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tengen_api::ApiError;
use tengen_game::PlayerError;

/// Bad input, as Python reports it.
fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A player's own failure, or its refusal of bad input.
fn player_error(error: PlayerError) -> PyErr {
    match error {
        PlayerError::Forfeit(_, detail) => PyRuntimeError::new_err(detail),
        refusal => value_error(refusal),
    }
}

fn api_error(error: ApiError) -> PyErr {
    match error {
        ApiError::Player(error) => player_error(error),
        refusal => value_error(refusal),
    }
}

fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| value_error("time must be 0 seconds or more"))
}

/// Reads a time such as `90s` or `1h` as seconds.
#[pyfunction]
fn seconds(text: &str) -> PyResult<f64> {
    tengen_players::units::time(text).map(|time| time.as_secs_f64()).map_err(value_error)
}

/// Reads a size such as `2GB` as bytes.
#[pyfunction]
fn size_in_bytes(text: &str) -> PyResult<usize> {
    tengen_players::units::memory(text).map_err(value_error)
}

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn run(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| tengen::run(args))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        analysis::review, analysis::solve, arena::play_match, backward::Backpropagation, board::Board,
        nets::Net, nets::card, nets::encode, nets::net_file, nets::tensors, nnue::Nnue, player::Player,
        records::Record, records::read_records, run, seconds, selfplay::Actor, selfplay::Datagen,
        selfplay::expand, selfplay::move_rows, selfplay::study, sights::Sights, size_in_bytes,
        variant::Variant,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        if let Ok(interpreter) = module.py().import("sys")?.getattr("executable")?.extract() {
            tengen_players::python::set_host(interpreter);
        }
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
