//! Game records.

use std::ffi::CString;
use std::io;
use std::path::PathBuf;

use pyo3::exceptions::{PyOSError, PyUserWarning};
use pyo3::prelude::*;
use serde_json::json;
use tengen_api::position::{self, CountRequest};
use tengen_api::subject::Subject;
use tengen_game::BoardGame;
use tengen_games::{GameOptions, Position, for_position};
use tengen_records::{Collection, Format, Recordable, output, text};

use crate::board::Board;
use crate::value_error;

#[pyclass(frozen, module = "tengen._native")]
pub struct Record(pub tengen_records::Record, pub GameOptions);

#[pymethods]
impl Record {
    /// The game that was played on `board`.
    #[new]
    fn new(board: &Board) -> PyResult<Self> {
        if let Position::Gomoku(board) = &board.0
            && tengen_gomoku::Board::from_moves(board.settings(), &board.played()).as_ref() != Ok(board)
        {
            return Err(value_error(
                "only a game that was played in turn from the empty board can be recorded",
            ));
        }
        Ok(Self(for_position!(&board.0, |board| board.record()), GameOptions::default()))
    }

    fn board(&self, stop_after: Option<usize>) -> PyResult<Board> {
        self.0.replay_any(self.1, stop_after).map(|replay| Board(replay.board)).map_err(value_error)
    }

    /// The JSON of `tengen show`.
    fn facts(&self) -> PyResult<String> {
        let subject = Subject::recorded(&self.0, self.1, None).map_err(value_error)?;
        position::describe(&subject, &CountRequest::default())
            .map(|reply| json!(reply).to_string())
            .map_err(value_error)
    }

    /// The game in a format, with a warning for what that cannot hold.
    fn write(&self, py: Python, format: &str) -> PyResult<String> {
        let format: Format = format.parse().map_err(value_error)?;
        let text = format.write(&self.0, self.1).map_err(value_error)?;
        for loss in format.losses(&self.0, self.1) {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(loss)?, 2)?;
        }
        Ok(text)
    }

    fn save(&self, py: Python, path: PathBuf, format: &str) -> PyResult<()> {
        let text = self.write(py, format)?;
        py.detach(|| output::write(&path, text)).map_err(|error| match error.raw_os_error() {
            Some(code) if cfg!(unix) => PyOSError::new_err((code, error.to_string(), path.into_os_string())),
            _ => io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into(),
        })
    }
}

/// A file's games, and what was doubtful in it.
#[pyfunction]
pub fn read_records(
    py: Python,
    path: PathBuf,
    rule: Option<&str>,
    size: Option<i64>,
) -> PyResult<(Vec<Record>, Vec<String>)> {
    let options = GameOptions {
        rule: rule.map(str::parse).transpose().map_err(value_error)?,
        size,
        ..GameOptions::default()
    };
    let named = |problem: &dyn ToString| format!("{}: {}", path.display(), problem.to_string());
    let bytes = text::load(&path).map_err(|error| io::Error::new(error.kind(), named(&error)))?;
    let collection =
        py.detach(|| Collection::read(&bytes, size)).map_err(|error| value_error(named(&error)))?;
    Ok((collection.records.into_iter().map(|record| Record(record, options)).collect(), collection.warnings))
}
