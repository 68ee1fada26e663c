//! A spec as a player that keeps its tables from one move to the next.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use tengen_game::{Limits, Request, Stop};
use tengen_gomoku::Settings;
use tengen_players::Spec;
use tengen_web::json;

use crate::board::{Board, points};
use crate::nets::Guide;
use crate::nnue::Nnue;
use crate::waiting::wait_for;
use crate::{player_error, value_error};

type Seated = (Settings, Box<dyn tengen_game::Player<tengen_gomoku::Board>>);

#[pyclass(frozen, module = "tengen._native")]
pub struct Player {
    pub spec: Spec,
    /// The player for the settings that were last asked about. A search takes it away, so threads never wait.
    idle: Mutex<Option<Seated>>,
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

    /// The search's result, as the JSON of `tengen analyze`.
    fn search(
        &self,
        board: &Bound<Board>,
        seconds: Option<f64>,
        nodes: Option<u64>,
        lines: usize,
        excluded: &str,
    ) -> PyResult<String> {
        let time = seconds
            .map(Duration::try_from_secs_f64)
            .transpose()
            .map_err(|_| value_error("time must be 0 seconds or more"))?;
        let (position, excluded) = (board.borrow().0.clone(), points(excluded)?);
        let (settings, idle) =
            (position.settings(), || self.idle.lock().unwrap_or_else(PoisonError::into_inner));
        let stop = Stop::default();
        let decision = wait_for(board.py(), &stop, |_| {
            let seated = idle().take().filter(|seated| seated.0 == settings);
            let mut player = seated
                .map_or_else(|| self.spec.player::<tengen_gomoku::Board>(settings), |seated| Ok(seated.1))?;
            let limits = Limits { time, nodes, ..Limits::default() };
            let decision = player.choose(
                &position,
                &Request { lines, excluded: &excluded, stop: stop.clone(), ..Request::new(limits) },
            )?;
            *idle() = Some((settings, player));
            Ok(decision)
        })?;
        decision.map(|decision| json::decision(&decision).to_string()).map_err(player_error)
    }
}
