//! `GET /api/position`: the rules' view of a list of moves.

use axum::Json;
use axum::extract::Query;
use axum::http::Uri;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tengen_game::{Color, Game, Point};
use tengen_go::{Count, Move};
use tengen_records::{Hints, RecordError, Tabletop, Variant};

use crate::guard::Refusal;
use crate::json;

#[derive(Deserialize)]
struct PositionQuery {
    game: Option<String>,
    rule: Option<String>,
    size: Option<i64>,
    row: Option<u8>,
    komi: Option<f64>,
    handicap: Option<i64>,
    #[serde(default)]
    placed: String,
    #[serde(default)]
    moves: String,
    #[serde(default)]
    corrected: String,
    #[serde(default)]
    ownership: bool,
}

pub(crate) enum Position {
    Gomoku(tengen_gomoku::Board),
    /// With the stones that a person has clicked, each to change the verdict on its chain.
    Go(Box<tengen_go::Board>, Vec<Point>),
}

pub(crate) fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T, Refusal> {
    Query::try_from_uri(uri)
        .map(|Query(query)| query)
        .map_err(|error| Refusal::bad_request(error.body_text()))
}

impl PositionQuery {
    fn position(&self) -> Result<Position, RecordError> {
        let Self { size, row, komi, handicap, .. } = *self;
        let (game, rule) = (
            self.game.as_deref().map(str::parse).transpose()?,
            self.rule.as_deref().map(str::parse).transpose()?,
        );
        let settings = match (Hints { game, size, rule, row, komi, handicap }).variant()? {
            Variant::Gomoku(settings) => return Tabletop::after(settings, &self.moves).map(Position::Gomoku),
            Variant::Go(settings) => settings,
        };
        let placed: Vec<_> =
            Move::parse_points(&self.placed)?.into_iter().map(|point| (point, Color::Black)).collect();
        let mut board = match placed[..] {
            [] => tengen_go::Board::start(settings),
            _ => tengen_go::Board::from_stones(settings, &placed, Color::White)?,
        };
        Move::parse_list(&self.moves)?.into_iter().try_for_each(|played| board.enter(played.point()))?;
        Ok(Position::Go(board.into(), Move::parse_points(&self.corrected)?))
    }
}

/// The position that a request's query gives.
pub(crate) fn read(uri: &Uri) -> Result<Position, Refusal> {
    query::<PositionQuery>(uri)?.position().map_err(Refusal::bad_request)
}

/// The count of a finished game, after a person's corrections.
pub(crate) fn count(board: &tengen_go::Board, corrected: &[Point]) -> Option<Count> {
    board.outcome().map(|_| Count::new(board).corrected(board, corrected))
}

pub(crate) async fn describe(uri: Uri) -> Result<Json<Value>, Refusal> {
    let (position, wants_ownership) = (read(&uri)?, query::<PositionQuery>(&uri)?.ownership);
    let describe = move || match position {
        Position::Gomoku(board) => json::position(&board),
        Position::Go(board, corrected) => {
            let mut object = json::go::counted(&board, count(&board, &corrected));
            object["ownership"] = wants_ownership.then(|| json::go::ownership(&board)).into();
            object
        }
    };
    // Playouts take long enough to hold up the other tabs.
    tokio::task::spawn_blocking(describe).await.map(Json).map_err(Refusal::bad_request)
}
