//! `tengen show`: a position, drawn or as JSON.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::Value;
use tengen_game::{Color, Outcome, Point};
use tengen_records::{Record, Tabletop};
use tengen_web::json;

use crate::arguments::{Position, PositionArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

/// A position in words and as JSON.
struct Shown {
    diagram: String,
    record: Option<Record>,
    notes: Vec<String>,
    object: Value,
}

pub fn run(args: &Args) -> Result<()> {
    let (Shown { diagram, record, notes, object }, mut out) =
        (describe(args.position.position()?), io::stdout());
    if args.json {
        return Ok(writeln!(out, "{object}")?);
    }
    let names = Color::BOTH
        .into_iter()
        .filter_map(|color| Some(format!("{color}: {}", record.as_ref()?.name(color)?)));
    Ok(writeln!(out, "{diagram}\n\n{}", names.chain(notes).collect::<Vec<_>>().join("\n"))?)
}

fn describe(position: Position) -> Shown {
    match position {
        Position::Gomoku(board, recorded) => {
            let off_board = recorded.as_ref().filter(|_| board.ending().is_none());
            let status =
                off_board.and_then(|(_, replay)| Some(declared(replay.declared?, replay.illegal_move)));
            let fouls = board.fouls().map(|(point, foul)| format!("{point} is a foul for Black: {foul}"));
            Shown {
                diagram: board.to_string(),
                notes: [status.unwrap_or_else(|| board.status())].into_iter().chain(fouls).collect(),
                object: recorded
                    .as_ref()
                    .map_or_else(|| json::position(&board), |(record, replay)| json::replay(record, replay)),
                record: recorded.map(|recorded| recorded.0),
            }
        }
        Position::Go(board, recorded) => {
            let result = recorded.as_ref().and_then(|recorded| Some(declared(recorded.1.declared?, None)));
            Shown {
                diagram: board.to_string(),
                notes: [board.status()].into_iter().chain(result).collect(),
                object: recorded.as_ref().map_or_else(
                    || json::go::position(&board),
                    |(record, replay)| json::go::replay(record, replay),
                ),
                record: recorded.map(|recorded| recorded.0),
            }
        }
    }
}

/// The result that a record declares.
fn declared(result: (Outcome, &str), illegal_move: Option<Point>) -> String {
    match (result, illegal_move) {
        ((Outcome::Win(winner), _), Some(point)) => {
            format!("{winner} wins: {} played on the occupied point {point}.", !winner)
        }
        ((Outcome::Win(winner), "declared"), _) => format!("{winner} wins, says the record."),
        ((Outcome::Win(winner), how), _) => format!("{winner} wins by {how}."),
        ((Outcome::Draw, _), _) => "A draw, says the record.".into(),
    }
}
