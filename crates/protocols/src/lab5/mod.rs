//! Lab 5's line protocol, with Tengen's own syntax for moves. docs/students.md is the reference.

mod agent;
mod remote;

use tengen_game::{Color, Outcome};
use tengen_gomoku::Board;

pub use self::agent::{AgentError, serve};
pub use self::remote::RemoteAgent;
use crate::grid;

fn number(color: Color) -> usize {
    color as usize + 1
}

fn greeting(color: Color) -> String {
    format!("you are agent {}", number(color))
}

fn verdict(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => format!("win for agent {}", number(winner)),
        Outcome::Draw => "draw".into(),
    }
}

/// A game's lines, each after the number of the agent that was told it or, for a move, that made it.
pub fn transcript(board: &Board, outcome: Outcome) -> String {
    let greetings = Color::BOTH.map(|color| (color, greeting(color)));
    let moves =
        board.stones().iter().map(|&(point, color)| (color, grid::format(point, board.settings().size())));
    let verdicts = Color::BOTH.map(|color| (color, verdict(outcome)));
    let lines = greetings.into_iter().chain(moves).chain(verdicts);
    lines.map(|(color, line)| format!("{} {line}\n", number(color))).collect()
}
