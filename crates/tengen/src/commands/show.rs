//! `tengen show`: a position, drawn or as JSON.

use std::io::{self, Write};

use anyhow::Result;
use tengen_game::{Color, Game, Outcome, Point};
use tengen_gomoku::{Board, Ending};
use tengen_records::Replay;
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
    let (recorded, mut out) = (args.position.replay()?, io::stdout());
    let board =
        recorded.as_ref().map_or_else(|| args.position.board(), |(_, replay)| Ok(replay.board.clone()))?;
    if args.json {
        let object = recorded
            .map_or_else(|| json::position(&board), |(record, replay)| json::replay(&record, &replay));
        return Ok(writeln!(out, "{object}")?);
    }
    writeln!(out, "{board}\n")?;
    for (color, (record, _)) in
        Color::BOTH.into_iter().flat_map(|color| recorded.iter().map(move |game| (color, game)))
    {
        record.name(color).iter().try_for_each(|name| writeln!(out, "{color}: {name}"))?;
    }
    writeln!(
        out,
        "{}",
        recorded.and_then(|(_, replay)| declared(&replay)).unwrap_or_else(|| status(&board))
    )?;
    for (point, foul) in board.fouls() {
        writeln!(out, "{point} is a foul for Black: {foul}")?;
    }
    Ok(())
}

/// The result of a recorded game that did not end on the board.
fn declared(replay: &Replay) -> Option<String> {
    Some(match (replay.declared.filter(|_| replay.board.ending().is_none())?, replay.illegal_move) {
        ((Outcome::Win(winner), _), Some(point)) => {
            format!("{winner} wins: {} played on the occupied point {point}.", !winner)
        }
        ((Outcome::Win(winner), "declared"), _) => format!("{winner} wins, says the record."),
        ((Outcome::Win(winner), how), _) => format!("{winner} wins by {how}."),
        ((Outcome::Draw, _), _) => "A draw, says the record.".into(),
    })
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
