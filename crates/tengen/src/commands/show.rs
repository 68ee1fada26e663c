//! `tengen show`: a position, drawn or as JSON.

use std::io::{self, Write};

use anyhow::Result;
use tengen_game::{Game, Point};
use tengen_gomoku::{Board, Ending};
use tengen_web::json;

use crate::arguments::PositionArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (board, mut out) = (args.position.board()?, io::stdout());
    if args.json {
        return Ok(writeln!(out, "{}", json::position(&board))?);
    }
    writeln!(out, "{board}\n\n{}", status(&board))?;
    for (point, foul) in board.fouls() {
        writeln!(out, "{point} is a foul for Black: {foul}")?;
    }
    Ok(())
}

/// Whose turn it is, or how the game ended.
pub fn status(board: &Board) -> String {
    match board.ending() {
        None => format!("{} to move.", board.to_move()),
        Some(Ending::Row(winner, row)) => format!("{winner} wins with {}.", Point::format_list(row)),
        Some(Ending::Foul(foul)) => format!("White wins: Black's {foul} is a foul."),
        Some(Ending::Full) => "The board is full: a draw.".into(),
    }
}
