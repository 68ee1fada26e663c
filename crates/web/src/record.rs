//! `/api/record`: the page's way to open a file (POST) and to save its game (GET).

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::http::{Uri, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};
use tengen_game::{Color, Game, Outcome};
use tengen_records::{Collection, Format, Hints, RecordError, Tabletop, Variant};

use crate::guard::Refusal;
use crate::json;
use crate::position::{self, Position};

/// The largest file that the page may send, in bytes.
pub(crate) const MAX_UPLOAD: usize = 4 << 20;

#[derive(Deserialize)]
struct ReadQuery {
    game: Option<String>,
    rule: Option<String>,
    pos_size: Option<i64>,
    index: Option<usize>,
}

#[derive(Deserialize)]
struct WriteQuery {
    format: String,
    black: Option<String>,
    white: Option<String>,
    resigned: Option<Side>,
    out_of_time: Option<Side>,
    forfeited: Option<Side>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Black,
    White,
}

/// Says how many games a file holds and gives one of them, unless its rule has to be asked for.
pub(crate) async fn read(uri: Uri, body: Result<Bytes, BytesRejection>) -> Result<Json<Value>, Refusal> {
    let body =
        body.map_err(|refused| Refusal::new(refused.status(), "the page opens files of up to 4 MiB"))?;
    let ReadQuery { game, rule, pos_size, index } = position::query(&uri)?;
    let rule = rule.map(|rule| rule.parse()).transpose().map_err(Refusal::bad_request)?;
    let read = move || {
        let hints = Hints { game: game.map(|game| game.parse()).transpose()?, rule, ..Hints::default() };
        let collection = Collection::read(&body, pos_size)?;
        let record = collection.game(index.unwrap_or(1))?;
        let game = match record.variant(hints) {
            Err(RecordError::WhichGame(_)) => Value::Null,
            Ok(Variant::Go(_)) => json::go::replay(record, &record.replay_go(hints, None)?),
            _ => json::replay(record, &record.replay(hints, None)?),
        };
        let stated = record.rule().map(|rule| rule.name());
        Ok::<_, RecordError>(
            json!({ "games": collection.records.len(), "stated_rule": stated, "game": game, "warnings": collection.warnings }),
        )
    };
    // A large file takes long enough to hold up the other tabs.
    tokio::task::spawn_blocking(read)
        .await
        .map_err(Refusal::bad_request)?
        .map(Json)
        .map_err(Refusal::bad_request)
}

pub(crate) async fn write(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let (position, query) = (position::read(&uri)?, position::query::<WriteQuery>(&uri)?);
    let format: Format = query.format.parse().map_err(Refusal::bad_request)?;
    let (mut record, outcome) = match position {
        Position::Gomoku(board) => (board.record(), board.outcome()),
        Position::Go(board, corrected) => {
            let mut record = board.record();
            position::count(&board, &corrected).iter().for_each(|count| record.set_count(count));
            (record, board.outcome())
        }
    };
    for (color, name) in Color::BOTH.into_iter().zip([query.black, query.white]) {
        name.iter().for_each(|name| record.set_name(color, name));
    }
    for (loser, how) in [(query.resigned, "R"), (query.out_of_time, "T"), (query.forfeited, "F")] {
        if let Some(loser) = loser.filter(|_| outcome.is_none()) {
            record.set_result(Outcome::Win(!Color::BOTH[loser as usize]), how);
        }
    }
    let text = format.write(&record, Hints::default()).map_err(Refusal::bad_request)?;
    Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"tengen.{}\"", format.name()))], text))
}
