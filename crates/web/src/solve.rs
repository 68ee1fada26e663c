//! `GET /api/solve`: a forced win with its checked proof, or every defence to the opponent's.

use std::time::{Duration, Instant};

use axum::http::Uri;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tengen_analysis::Defences;
use tengen_game::{Game, Limits, PlayerError};
use tengen_gomoku::proof::{Proof, Step};
use tengen_gomoku::solver::{Finding, Means, Solution, solve};
use tengen_gomoku::{Board, Engine};
use tengen_records::{Format, Hints, Record};

use crate::guard::Refusal;
use crate::position::{self, Position};
use crate::socket::{Answer, Job, Turn};
use crate::{Host, json};

const USUAL_TIME: Duration = Duration::from_secs(10);
const MAX_TIME: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
struct SolveQuery {
    time_ms: Option<u64>,
    #[serde(default)]
    defences: bool,
}

/// A search for the win of the side to move, which may take several turns.
struct Attack {
    board: Board,
    time_left: Duration,
}

pub(crate) fn job(uri: &Uri, _: &Host) -> Result<Job, Refusal> {
    let query: SolveQuery = position::query(uri)?;
    let Position::Gomoku(board) = position::read(uri)? else {
        return Err(Refusal::bad_request("the solver knows Gomoku only"));
    };
    if board.outcome().is_some() {
        return Err(Refusal::bad_request(PlayerError::GameOver));
    }
    let time_left = query.time_ms.map_or(USUAL_TIME, Duration::from_millis).min(MAX_TIME);
    let attack = Attack { board, time_left };
    Ok(if query.defences { defend(attack) } else { prove(attack) })
}

impl Attack {
    /// None if the turn was over before the time was.
    fn search(&mut self, turn: &Turn) -> Result<Option<Solution>, PlayerError> {
        let (started, memory) = (Instant::now(), turn.resources.memory.unwrap_or(Engine::DEFAULT_MEMORY));
        let solution = solve(&self.board, Means::Threats, Limits::time(self.time_left), memory, &turn.over)?;
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        let was_cut = solution.finding == Finding::Unknown && turn.over.is_raised();
        Ok(Some(solution).filter(|_| !was_cut || self.time_left.is_zero()))
    }
}

fn prove(mut attack: Attack) -> Job {
    Box::new(move |turn| {
        let Some(solution) = attack.search(turn)? else { return Ok(None) };
        let mut message = json::solution(&attack.board, &solution);
        if let Finding::Win(proof) = &solution.finding {
            message["proof"] = steps(proof);
            message["sgf"] =
                Format::Sgf.write(&Record::of_proof(&attack.board, proof), Hints::default()).ok().into();
        }
        Ok(Some(message))
    })
}

fn steps(proof: &Proof) -> Value {
    let describe = |(step, length): (&Step, usize)| {
        let defences: Map<_, _> =
            step.defences.iter().map(|&(point, answer)| (point.to_string(), answer.into())).collect();
        json!({ "attack": step.attack.to_string(), "defences": defences, "otherwise": step.otherwise, "length": length })
    };
    proof.steps.iter().zip(proof.lengths()).map(describe).collect()
}

/// Looks for the opponent's win after a pass, and if there is one, tries every move against it.
fn defend(mut attack: Attack) -> Job {
    let (board, mut under_way) = (attack.board.clone(), None);
    attack.board.pass();
    Box::new(move |turn| {
        let (message, defences) = match &mut under_way {
            Some(under_way) => under_way,
            None => {
                let Some(solution) = attack.search(turn)? else { return Ok(None) };
                let message = json::solution(&attack.board, &solution);
                let Finding::Win(threat) = solution.finding else { return Ok(Some(message)) };
                under_way.insert((message, Defences::new(&board, threat)))
            }
        };
        try_moves(defences, message, turn)
    })
}

fn try_moves(defences: &mut Defences, message: &mut Value, turn: &Turn) -> Answer {
    loop {
        defences.advance(&turn.closed)?;
        let tried = defences.tried().iter().map(|(point, fate)| (point.to_string(), fate.name().into()));
        message["defences"] = tried.collect::<Map<_, _>>().into();
        message["untried"] = defences.untried().into();
        if defences.untried() == 0 {
            return Ok(Some(message.take()));
        } else if turn.over.is_raised() {
            return Ok(None);
        }
        turn.tell(message.clone());
    }
}
