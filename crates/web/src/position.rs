//! `GET /api/position`: the rules' view of a list of moves.

use axum::Json;
use axum::extract::Query;
use axum::http::Uri;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tengen_game::Point;
use tengen_gomoku::Board;
use tengen_records::Hints;

use crate::guard::Refusal;
use crate::json;

#[derive(Deserialize)]
struct PositionQuery {
    rule: Option<String>,
    size: Option<i64>,
    row: Option<u8>,
    #[serde(default)]
    moves: String,
}

pub(crate) fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T, Refusal> {
    Query::try_from_uri(uri)
        .map(|Query(query)| query)
        .map_err(|error| Refusal::bad_request(error.body_text()))
}

/// The position that a request's query gives.
pub(crate) fn board(uri: &Uri) -> Result<Board, Refusal> {
    let PositionQuery { rule, size, row, moves } = query(uri)?;
    let rule = rule.map(|rule| rule.parse()).transpose().map_err(Refusal::bad_request)?;
    let settings = Hints { gomoku: true, rule, size, row }.settings().map_err(Refusal::bad_request)?;
    let moves = Point::parse_list(&moves).map_err(Refusal::bad_request)?;
    Board::from_moves(settings, &moves).map_err(Refusal::bad_request)
}

pub(crate) async fn describe(uri: Uri) -> Result<Json<Value>, Refusal> {
    Ok(Json(json::position(&board(&uri)?)))
}
