//! A record's main line, played out under the rules of five-in-a-row.

use std::collections::{BTreeMap, BTreeSet};

use tengen_game::{Color, Game, Outcome, Point};
use tengen_gomoku::{Board, Illegal, Rule, Settings, SettingsError};

use crate::record::{ROW, move_id};
use crate::text::excerpt;
use crate::{Node, Record, RecordError};

/// The most nodes of a main line that may set up stones. Each has the whole board judged afresh.
const MAX_SET_UPS: usize = 1000;

/// What the user has said of a record's game. A rule or a row overrides the record's; a size must agree with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The game is five-in-a-row, whatever the record is marked as. Giving a rule says so too.
    pub gomoku: bool,
    /// The rule.
    pub rule: Option<Rule>,
    /// The board's size.
    pub size: Option<i64>,
    /// The stones in a winning row.
    pub row: Option<u8>,
}

impl Hints {
    /// These settings, and the usual ones for the rest.
    pub fn settings(self) -> Result<Settings, SettingsError> {
        let usual = Settings::default();
        let settings =
            Settings::new(self.rule.unwrap_or(usual.rule()), self.size.unwrap_or(usual.size().into()))?;
        settings.with_row(self.row.unwrap_or(usual.row()))
    }
}

/// Where a record's main line leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The position.
    pub board: Board,
    /// The legal moves that led to it; `None` is a pass.
    pub moves: Vec<Option<Point>>,
    /// Whether the moves alone give the position: no set-up, no pass, and Black and White in turn.
    pub is_plain: bool,
    /// The result of a game that did not end on the board, and how it came about.
    pub declared: Option<(Outcome, &'static str)>,
    /// A last move on an occupied point, which lost the game.
    pub illegal_move: Option<Point>,
}

impl Replay {
    /// The result: the board's, or else the one that the record declares.
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.outcome().or(self.declared.map(|declared| declared.0))
    }

    /// Whether the last move would have won under freestyle, in a game that is undecided as it was read.
    pub fn ends_in_overline(&self) -> bool {
        let freestyle = Settings::new(Rule::Freestyle, self.board.settings().size().into());
        let judged =
            freestyle.map(|settings| Board::from_stones(settings, self.board.stones(), self.board.to_move()));
        self.outcome().is_none() && matches!(judged, Ok(Ok(board)) if board.outcome().is_some())
    }
}

/// The rule that a record's `RU` or a .psq's league names.
pub(crate) fn rule_named(text: &str) -> Option<Rule> {
    let text = text.trim().to_ascii_lowercase();
    let by_number = [("0", Rule::Freestyle), ("1", Rule::Standard), ("4", Rule::Renju), ("rif", Rule::Renju)];
    let numbered = by_number.into_iter().find(|(number, _)| *number == text).map(|(_, rule)| rule);
    numbered.or_else(|| Rule::ALL.into_iter().find(|rule| text.starts_with(rule.name())))
}

impl Record {
    /// The rule, if the record states one.
    pub fn rule(&self) -> Option<Rule> {
        rule_named(&self.root().text("RU")?)
    }

    /// The rule, size and row: from `hints` and the record, and else the usual ones.
    pub fn settings(&self, hints: Hints) -> Result<Settings, RecordError> {
        let root = self.root();
        let game = root.text("GM").unwrap_or_else(|| "1".into());
        if game.trim() != "4" && !hints.gomoku && hints.rule.is_none() {
            return Err(RecordError::WhichGame(excerpt(&game)));
        }
        let size = match (root.text("SZ").as_deref().map(square).transpose()?, hints.size) {
            (Some(stated), Some(given)) if stated != given => {
                return Err(RecordError::OtherSize(stated, given));
            }
            (stated, given) => stated.or(given),
        };
        let stated_row = root.text(ROW).and_then(|row| row.trim().parse().ok());
        Ok(Hints { rule: hints.rule.or(self.rule()), size, row: hints.row.or(stated_row), ..hints }
            .settings()?)
    }

    /// Plays the main line, or its first `stop_after` moves.
    pub fn replay(&self, hints: Hints, stop_after: Option<usize>) -> Result<Replay, RecordError> {
        let board = Board::start(self.settings(hints)?);
        let mut replay =
            Replay { board, moves: Vec::new(), is_plain: true, declared: None, illegal_move: None };
        let mut set_ups = 0;
        for node in self.main_line() {
            set_ups += usize::from(replay.set_up(node)?);
            if set_ups > MAX_SET_UPS {
                return Err(RecordError::TooManySetUps(MAX_SET_UPS));
            }
            for (color, value) in Color::BOTH
                .into_iter()
                .flat_map(|color| node.values(move_id(color)).map(move |value| (color, value)))
            {
                if Some(replay.moves.len()) == stop_after {
                    replay.give_turn(color);
                    return Ok(replay);
                }
                replay.play(color, value, node)?;
            }
        }
        if stop_after.is_some_and(|wanted| wanted > replay.moves.len()) {
            return Err(RecordError::TooFewMoves(replay.moves.len()));
        }
        replay.declared = replay.declared.or_else(|| declared(&self.root().text("RE")?));
        Ok(replay)
    }
}

impl Replay {
    /// Applies a node's added and cleared stones and its side to move, and says whether it had any stones.
    fn set_up(&mut self, node: &Node) -> Result<bool, RecordError> {
        let changes = [("AE", None), ("AB", Some(Color::Black)), ("AW", Some(Color::White))];
        let has_stones = changes.iter().any(|(id, _)| node.values(id).next().is_some());
        if has_stones {
            let settings = self.board.settings();
            let mut stones: BTreeMap<_, _> = self.board.stones().iter().copied().collect();
            for (id, color) in changes {
                let values: BTreeSet<_> = node.values(id).collect();
                for point in values
                    .into_iter()
                    .map(|value| rectangle(id, value, settings.size()))
                    .collect::<Result<Vec<_>, _>>()?
                    .into_iter()
                    .flatten()
                {
                    match color {
                        Some(color) => stones.insert(point, color),
                        None => stones.remove(&point),
                    };
                }
            }
            let black = stones.values().filter(|&&color| color == Color::Black).count();
            let to_move = if 2 * black > stones.len() { Color::White } else { Color::Black };
            self.board = Board::from_stones(settings, &stones.into_iter().collect::<Vec<_>>(), to_move)?;
            self.is_plain = false;
        }
        match node.text("PL").map(|text| text.trim().to_ascii_uppercase()).as_deref() {
            None => {}
            Some("B" | "1") => self.give_turn(Color::Black),
            Some("W" | "2") => self.give_turn(Color::White),
            Some(other) => return Err(RecordError::Value("PL", excerpt(other))),
        }
        Ok(has_stones)
    }

    fn give_turn(&mut self, color: Color) {
        if self.board.to_move() != color {
            self.board.pass();
            self.is_plain = false;
        }
    }

    fn play(&mut self, color: Color, value: &str, node: &Node) -> Result<(), RecordError> {
        let size = self.board.settings().size();
        self.give_turn(color);
        if value.trim().is_empty() || (value.trim().eq_ignore_ascii_case("tt") && size <= 19) {
            self.give_turn(!color);
            self.moves.push(None);
            return Ok(());
        }
        let point = point(move_id(color), value, size)?;
        match self.board.play(point) {
            Ok(()) => self.moves.push(Some(point)),
            // `KO` is SGF's mark for a move that was made although it is illegal.
            Err(Illegal::Occupied(_)) if node.children.is_empty() && node.values("KO").next().is_some() => {
                self.declared = Some((Outcome::Win(!color), "illegal-move"));
                self.illegal_move = Some(point);
            }
            Err(illegal) => return Err(RecordError::Move(self.moves.len() + 1, illegal)),
        }
        Ok(())
    }
}

fn square(text: &str) -> Result<i64, RecordError> {
    let (columns, rows) = text.split_once(':').unwrap_or((text, text));
    match (columns.trim().parse(), rows.trim().parse::<i64>()) {
        (Ok(columns), Ok(rows)) if columns == rows => Ok(columns),
        (Ok(_), Ok(_)) => Err(RecordError::NotSquare(excerpt(text))),
        _ => Err(RecordError::Value("SZ", excerpt(text))),
    }
}

fn point(id: &'static str, value: &str, size: u8) -> Result<Point, RecordError> {
    let line = |letter: u8| i32::from(letter.to_ascii_lowercase()) - i32::from(b'a');
    let found = match *value.trim().as_bytes() {
        [column, row] => Point::on_board(line(column), i32::from(size) - 1 - line(row), size),
        _ => None,
    };
    found.ok_or_else(|| RecordError::NoPoint(id, excerpt(value), size))
}

/// The points of `aa:cc`, or the one point of `aa`.
fn rectangle(
    id: &'static str,
    value: &str,
    size: u8,
) -> Result<impl Iterator<Item = Point> + use<>, RecordError> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (point(id, from, size)?, point(id, to, size)?);
    let span = |from: u8, to: u8| from.min(to)..=from.max(to);
    Ok(span(from.row(), to.row())
        .flat_map(move |row| span(from.column(), to.column()).map(move |column| Point::new(column, row))))
}

/// The result that an `RE` value declares.
fn declared(text: &str) -> Option<(Outcome, &'static str)> {
    let text = text.trim().to_ascii_uppercase();
    let Some((winner, how)) = text.split_once('+') else {
        return ["0", "DRAW"].contains(&text.as_str()).then_some((Outcome::Draw, "declared"));
    };
    let how = match how.chars().next() {
        Some('R') => "resignation",
        Some('T') => "time",
        Some('F') => "forfeit",
        _ => "declared",
    };
    Color::BOTH.into_iter().find(|&color| move_id(color) == winner).map(|color| (Outcome::Win(color), how))
}
