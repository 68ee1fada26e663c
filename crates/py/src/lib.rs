//! `tengen._native`, on which `python/tengen` builds what Python users see.
//!
//! This crate is internal to Tengen and may change in any release.

mod arena;
mod board;
mod player;
mod records;
mod waiting;

use std::ffi::OsString;
use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Bad input, as Python reports it.
fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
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
        arena::play_match, board::Board, player::Player, records::Record, records::read_records, run,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        if let Ok(interpreter) = module.py().import("sys")?.getattr("executable")?.extract() {
            tengen_players::python::set_host(interpreter);
        }
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
