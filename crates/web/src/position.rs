//! `GET /api/position`: the rules' view of some stones and a list of moves.

use axum::Json;
use axum::extract::Query;
use axum::http::Uri;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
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
    black_stones: String,
    #[serde(default)]
    white_stones: String,
    to_move: Option<Side>,
    #[serde(default)]
    moves: String,
    #[serde(default)]
    corrected: String,
    #[serde(default)]
    ownership: bool,
    #[serde(default)]
    threats: bool,
}

/// A colour, as requests spell it.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Black,
    White,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        [Self::Black, Self::White][color]
    }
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
        Ok(match (Hints { game, size, rule, row, komi, handicap }).variant()? {
            Variant::Gomoku(settings) => Position::Gomoku(self.board(settings, "")?),
            Variant::Go(settings) => Position::Go(
                Box::new(self.board(settings, &self.placed)?),
                Move::parse_points(&self.corrected)?,
            ),
        })
    }

    /// The moves after the stones that are set up, which take the place of any handicap. `placed` are Black's too.
    fn board<B: Tabletop>(&self, settings: B::Settings, placed: &str) -> Result<B, RecordError> {
        let stones = stones::<B>([&format!("{placed} {}", self.black_stones), &self.white_stones])?;
        let black = stones.iter().filter(|stone| stone.1 == Color::Black).count();
        let by_count = if 2 * black > stones.len() { Color::White } else { Color::Black };
        let mut board = match stones[..] {
            [] => B::start(settings),
            _ => B::set_up(settings, &stones, by_count).map_err(Into::into)?,
        };
        self.to_move.into_iter().for_each(|side| board.give_turn(side.into()));
        let entered = B::parse(&self.moves)?.into_iter().try_for_each(|played| board.enter(B::point(played)));
        entered.map(|()| board).map_err(Into::into)
    }
}

/// The stones that two lists name, Black's and White's.
pub(crate) fn stones<B: Tabletop>(lists: [&str; 2]) -> Result<Vec<(Point, Color)>, RecordError> {
    let mut stones = Vec::new();
    for color in Color::BOTH {
        for named in B::parse(lists[color])? {
            stones.push((B::point(named).ok_or(RecordError::PassAmongStones)?, color));
        }
    }
    Ok(stones)
}

/// The position that a request's query gives.
pub(crate) fn read(uri: &Uri) -> Result<Position, Refusal> {
    query::<PositionQuery>(uri)?.position().map_err(Refusal::bad_request)
}

/// The count of a finished game, after a person's corrections.
pub(crate) fn count(board: &tengen_go::Board, corrected: &[Point]) -> Option<Count> {
    board.outcome().map(|_| Count::new(board).corrected(board, corrected))
}

fn threats(board: &tengen_gomoku::Board) -> Value {
    let named = |(point, name): (Point, &str)| (point.to_string(), name.into());
    json::by_color(|color| {
        tengen_analysis::threats(board, color).into_iter().map(named).collect::<Map<_, _>>().into()
    })
}

pub(crate) async fn describe(uri: Uri) -> Result<Json<Value>, Refusal> {
    let (position, wanted) = (read(&uri)?, query::<PositionQuery>(&uri)?);
    let describe = move || match position {
        Position::Gomoku(board) => {
            let mut object = json::position(&board);
            object["threats"] = wanted.threats.then(|| threats(&board)).into();
            object
        }
        Position::Go(board, corrected) => {
            let mut object = json::go::counted(&board, count(&board, &corrected));
            object["ownership"] = wanted.ownership.then(|| json::go::ownership(&board)).into();
            object
        }
    };
    // Playouts take long enough to hold up the other tabs.
    tokio::task::spawn_blocking(describe).await.map(Json).map_err(Refusal::bad_request)
}
