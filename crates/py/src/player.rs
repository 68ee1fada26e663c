//! A spec as a player that keeps its tables from one move to the next.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use serde_json::json;
use tengen_api::search::{Analyst, Question};
use tengen_game::{Limits, Stop};
use tengen_players::Spec;

use crate::board::Board;
use crate::nets::Guide;
use crate::nnue::Nnue;
use crate::waiting::wait_for;
use crate::{api_error, duration, value_error};

#[pyclass(frozen, module = "tengen._native")]
pub struct Player {
    pub spec: Spec,
    /// A search takes it away, so threads never wait.
    idle: Mutex<Option<Analyst>>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(spec: &str, guide: Option<Guide>) -> PyResult<Self> {
        let spec: Spec = spec.parse().map_err(value_error)?;
        let spec = match guide {
            Some(Guide::Net(net)) => spec.with_net(net.get().0.clone()),
            Some(function) => spec.with_evaluator(Arc::new(function)),
            None => Ok(spec),
        };
        Ok(Self { spec: spec.map_err(value_error)?, idle: Mutex::default() })
    }

    /// The same engine with this net.
    fn with_nnue(&self, net: &Nnue) -> PyResult<Self> {
        Ok(Self {
            spec: self.spec.clone().with_nnue(net.0.clone()).map_err(value_error)?,
            idle: Mutex::default(),
        })
    }

    /// The same player with other draws.
    fn reseeded(&self, seed: u64) -> Self {
        Self { spec: self.spec.reseeded(seed), idle: Mutex::default() }
    }

    /// The search's result, as the JSON of `tengen analyze`.
    fn search(
        &self,
        board: &Bound<Board>,
        seconds: Option<f64>,
        nodes: Option<u64>,
        lines: usize,
        excluded: &str,
    ) -> PyResult<String> {
        let time = seconds.map(duration).transpose()?;
        let (position, stop) = (board.borrow().0.clone(), Stop::default());
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reply = wait_for(board.py(), &stop, |_| {
            let mut analyst = idle().take().unwrap_or_else(|| Analyst::new(self.spec.clone()));
            let limits = Limits { time, nodes, ..Limits::default() };
            let question = Question { limits, lines, excluded, stop: stop.clone(), ..Question::default() };
            analyst.choose(&position, &question).inspect(|_| *idle() = Some(analyst))
        })?;
        reply.map(|reply| json!(reply).to_string()).map_err(api_error)
    }
}
