//! A record's variations as JSON, and `POST /api/sgf`, which writes them back with a review's remarks.

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::http::Uri;
use serde::{Deserialize, Serialize};
use tengen_analysis::Remark;
use tengen_game::{Color, Point};
use tengen_records::{Entry, Format, Hints, Outline, Record, RecordError, Tabletop, Variant};

use crate::guard::Refusal;
use crate::position::{self, Position, Side};
use crate::record::upload;

/// An [`Entry`], as the page has it.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Node {
    parent: Option<usize>,
    color: Option<Side>,
    #[serde(rename = "move")]
    played: Option<String>,
    set_up: Option<SetUp>,
    properties: Vec<(String, String)>,
    #[serde(skip_serializing)]
    remark: Option<Verdict>,
}

#[derive(Deserialize, Serialize)]
struct SetUp {
    black: Vec<String>,
    white: Vec<String>,
    to_move: Side,
}

/// What a review has said of a node's move.
#[derive(Deserialize)]
struct Verdict {
    best: String,
    chance: f32,
    loss: f32,
    missed_win: Vec<String>,
    #[serde(default)]
    lost_the_game: bool,
}

#[derive(Deserialize)]
struct Tree {
    nodes: Vec<Node>,
}

/// A record's nodes, and a warning if any variation had to be cut short.
pub(crate) fn read<B: Tabletop>(
    record: &Record,
    settings: B::Settings,
) -> Result<(Vec<Node>, Option<String>), RecordError> {
    let Outline { entries, cuts } = record.outline::<B>(settings)?;
    let warning = cuts.first().map(|first| match cuts.len() {
        1 => format!("a variation was cut short ({first})"),
        count => format!("{count} variations were cut short (the first: {first})"),
    });
    Ok((entries.into_iter().map(Node::of::<B>).collect(), warning))
}

fn name<B: Tabletop>(stone: Option<Point>) -> String {
    stone.map_or("pass".into(), |point| B::Move::from(point).to_string())
}

fn one_move<B: Tabletop>(name: &str) -> Result<B::Move, Refusal> {
    match B::parse(name).map_err(Refusal::bad_request)?[..] {
        [only] => Ok(only),
        _ => Err(Refusal::bad_request("each name must be of one move")),
    }
}

impl Node {
    fn of<B: Tabletop>(Entry { parent, played, position, properties }: Entry) -> Self {
        let set_up = position.map(|(stones, to_move)| {
            let [black, white] = Color::BOTH.map(|color| {
                stones.iter().filter(|stone| stone.1 == color).map(|stone| name::<B>(Some(stone.0))).collect()
            });
            SetUp { black, white, to_move: to_move.into() }
        });
        let (color, played) = played.map(|(color, stone)| (color.into(), name::<B>(stone))).unzip();
        Self { parent, color, played, set_up, properties, remark: None }
    }

    fn entry<B: Tabletop>(&self) -> Result<Entry, Refusal> {
        let played = match (self.color, self.played.as_deref()) {
            (None, None) => None,
            (Some(color), Some("pass")) => Some((color.into(), None)),
            (Some(color), Some(name)) => Some((color.into(), B::point(one_move::<B>(name)?))),
            _ => return Err(Refusal::bad_request("a move and its color go together")),
        };
        let position = |SetUp { black, white, to_move }: &SetUp| {
            let stones = position::stones::<B>([&black.join(" "), &white.join(" ")]);
            stones.map(|stones| (stones, (*to_move).into())).map_err(Refusal::bad_request)
        };
        let position = self.set_up.as_ref().map(position).transpose()?;
        Ok(Entry { parent: self.parent, played, position, properties: self.properties.clone() })
    }

    /// The remark on its move, if it has one, whose moves must be on `board`.
    fn remark<B: Tabletop>(&self, board: &B) -> Result<Option<Remark<B::Move>>, Refusal> {
        let (Some(verdict), Some(color), Some(played)) = (&self.remark, self.color, &self.played) else {
            return Ok(None);
        };
        let inside = |name: &String| {
            let named = one_move::<B>(name)?;
            let checked = B::point(named).map_or(Ok(()), |point| board.check_inside(point));
            checked.map(|()| named).map_err(Refusal::bad_request)
        };
        Ok(Some(Remark {
            color: color.into(),
            played: inside(played)?,
            best: inside(&verdict.best)?,
            chance: verdict.chance,
            loss: verdict.loss,
            missed_win: verdict.missed_win.iter().map(inside).collect::<Result<_, _>>()?,
        }))
    }
}

pub(crate) async fn write(uri: Uri, body: Result<Bytes, BytesRejection>) -> Result<String, Refusal> {
    let (position, body) = (position::read(&uri)?, upload(body)?);
    let write = move || {
        let Tree { nodes } = serde_json::from_slice(&body).map_err(Refusal::bad_request)?;
        let record = match position {
            Position::Gomoku(board) => record(&board, Variant::Gomoku(board.settings()), &nodes),
            Position::Go(board, _) => record(&*board, Variant::Go(board.settings()), &nodes),
        };
        Format::Sgf.write(&record?, Hints::default()).map_err(Refusal::bad_request)
    };
    tokio::task::spawn_blocking(write).await.map_err(Refusal::bad_request)?
}

fn record<B: Tabletop>(board: &B, variant: Variant, nodes: &[Node]) -> Result<Record, Refusal> {
    let entries = nodes.iter().map(Node::entry::<B>).collect::<Result<Vec<_>, _>>()?;
    let mut record = Record::of_outline(variant, &entries).map_err(Refusal::bad_request)?;
    for (index, node) in nodes.iter().enumerate() {
        if let Some(remark) = node.remark(board)? {
            let lost = node.remark.as_ref().is_some_and(|verdict| verdict.lost_the_game);
            remark.annotate::<B>(&mut record, (node.parent, index), variant.size(), lost);
        }
    }
    Ok(record)
}
