//! The solver and the review.

use std::time::Duration;

use pyo3::prelude::*;
use serde_json::json;
use tengen_api::ApiError;
use tengen_api::job::{Job, Turn};
use tengen_api::review::ReviewOptions;
use tengen_api::solve::Solve;
use tengen_api::subject::Subject;
use tengen_game::{Resources, Stop};
use tengen_gomoku::solver::Means;

use crate::board::Board;
use crate::player::Player;
use crate::records::Record;
use crate::waiting::wait_for;
use crate::{api_error, duration};

/// Does a whole job, unless Ctrl-C ends it.
fn finish<J: Job + ?Sized>(py: Python, job: &mut J) -> PyResult<J::Reply> {
    let stop = Stop::default();
    let reply: Result<_, ApiError> = wait_for(py, &stop, |_| {
        let (resources, over, cancelled) = (Resources::default(), stop.clone(), stop.clone());
        job.work(&Turn { resources, spent: Duration::ZERO, over, cancelled, progress: &|_| {} })
    })?;
    Ok(reply.map_err(api_error)?.expect("a job gives way only to Ctrl-C"))
}

/// The JSON of `tengen solve`, with the proof.
#[pyfunction]
pub fn solve(board: &Bound<Board>, seconds: f64, fours: bool) -> PyResult<String> {
    let means = if fours { Means::Fours } else { Means::Threats };
    let mut job = Solve::new(&board.borrow().0, means, duration(seconds)?).map_err(api_error)?;
    Ok(json!(finish(board.py(), &mut job)?).to_string())
}

/// A game to review.
#[derive(FromPyObject)]
pub enum Reviewed {
    Board(Py<Board>),
    Record(Py<Record>),
}

/// The JSON of `tengen review`, each move's comment, and the annotated record.
#[pyfunction]
pub fn review(
    py: Python,
    game: Reviewed,
    player: Option<&Player>,
    seconds: Option<f64>,
) -> PyResult<(String, Vec<String>, Record)> {
    let (subject, options) = match game {
        Reviewed::Board(board) => (Subject::SetUp(board.borrow(py).0.clone()), Default::default()),
        Reviewed::Record(record) => {
            let Record(record, options) = record.get();
            (Subject::recorded(record, *options, None).map_err(api_error)?, *options)
        }
    };
    let (player, time) = (player.map(|player| player.spec.clone()), seconds.map(duration).transpose()?);
    let wanted = ReviewOptions { player, time, ..ReviewOptions::default() };
    let mut job = tengen_api::review::review(&subject, wanted).map_err(api_error)?;
    let reply = finish(py, &mut *job)?;
    let comments = reply.moves.iter().map(|remark| remark.comment.clone()).collect();
    Ok((json!(reply).to_string(), comments, Record(job.annotated(), options)))
}
