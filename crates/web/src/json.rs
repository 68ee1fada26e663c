//! Positions and searches as JSON. The command line prints the same shapes as the routes send.

use serde_json::{Map, Value, json};
use tengen_game::{Color, Game, Outcome, Point, Report};
use tengen_gomoku::{Board, Ending};

/// Points by their names.
pub fn points(points: impl IntoIterator<Item = Point>) -> Value {
    points.into_iter().map(|point| point.to_string()).collect()
}

/// The stones, Black's fouls, and the result with its cause.
pub fn position(board: &Board) -> Value {
    let fouls: Map<_, _> =
        board.fouls().map(|(point, foul)| (point.to_string(), foul.to_string().into())).collect();
    let (ending, row) = match board.ending() {
        Some(Ending::Row(_, row)) => (Some("row".into()), row.clone()),
        Some(Ending::Foul(foul)) => (Some(foul.to_string()), Vec::new()),
        Some(Ending::Full) => (Some("full".into()), Vec::new()),
        None => (None, Vec::new()),
    };
    json!({
        "moves": points(board.moves()),
        "stones": { "black": points(board.points_of(Color::Black)), "white": points(board.points_of(Color::White)) },
        "to_move": board.to_move().name(),
        "fouls": fouls,
        "result": Outcome::name(board.outcome()),
        "ending": ending,
        "winning_line": points(row),
    })
}

/// The best lines, scored for the side to move, and the effort behind them.
pub fn report(report: &Report<Point>) -> Value {
    let lines = report.lines.iter().map(|line| {
        json!({
            "moves": points(line.moves.iter().copied()),
            "score": line.evaluation.score(),
            "mate": line.evaluation.plies_to_end(),
        })
    });
    json!({
        "lines": lines.collect::<Value>(),
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
    })
}
