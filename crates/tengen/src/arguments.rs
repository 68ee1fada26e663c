//! The flags that several commands share: the game, the position and the player.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use tengen_arena::GameName;
use tengen_game::{Color, Point};
use tengen_gomoku::{Board, Rule};
use tengen_players::{Spec, units};
use tengen_records::{Hints, Record, Replay};

use crate::files;

#[derive(Clone, Copy, ValueEnum)]
pub enum ColorName {
    Black,
    White,
}

impl From<ColorName> for Color {
    fn from(name: ColorName) -> Self {
        match name {
            ColorName::Black => Self::Black,
            ColorName::White => Self::White,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    /// The game, for a record that is marked as another [default: gomoku]
    #[arg(long)]
    game: Option<GameName>,
    /// standard (exactly five wins), freestyle (five or more) or renju [default: the record's, or standard]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board's size, from 5 to 22 [default: the record's, or 15]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i64>,
    /// The stones in a winning row; the engine plays only 5 [default: 5]
    #[arg(long, value_name = "N")]
    row: Option<u8>,
}

impl GameArgs {
    pub fn hints(&self) -> Hints {
        Hints {
            gomoku: matches!(self.game, Some(GameName::Gomoku)),
            rule: self.rule,
            size: self.size,
            row: self.row,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// A record: SGF, .psq, .rec or pos; - is stdin
    #[arg(conflicts_with_all = ["pos", "black", "white", "to_move"])]
    file: Option<PathBuf>,
    /// Stop after this many of the record's moves
    #[arg(long = "move", value_name = "N", requires = "file")]
    stop_after: Option<usize>,
    /// Which of the file's games, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "file", value_parser = units::count::<usize>)]
    index: Option<usize>,
    /// Moves from the empty board, Black first, such as h8i9j10; rows count from the bottom
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["black", "white", "to_move"])]
    pos: Option<String>,
    /// Black's stones, such as "h8 i8"
    #[arg(long, value_name = "POINTS")]
    black: Option<String>,
    /// White's stones
    #[arg(long, value_name = "POINTS")]
    white: Option<String>,
    /// The side to move among those stones [default: White if Black has more, else Black]
    #[arg(long, value_name = "COLOR", ignore_case = true)]
    to_move: Option<ColorName>,
    #[command(flatten)]
    game: GameArgs,
}

impl PositionArgs {
    /// The record, if the position is one, and where it leads.
    pub fn replay(&self) -> Result<Option<(Record, Replay)>> {
        self.file.as_deref().map(|path| self.replay_file(path)).transpose()
    }

    fn replay_file(&self, path: &Path) -> Result<(Record, Replay)> {
        let (hints, name) = (self.game.hints(), || path.display().to_string());
        let collection = files::collection(path, hints)?;
        if collection.records.len() > 1 && self.index.is_none() {
            files::warn(&format!(
                "{} holds {} games; this is the first, and --index picks another",
                name(),
                collection.records.len()
            ));
        }
        let record = collection.game(self.index.unwrap_or(1)).with_context(name)?;
        let replay = record.replay(hints, self.stop_after).with_context(name)?;
        if hints.rule.or(record.rule()).is_none() && replay.ends_in_overline() {
            files::warn(&format!("{} states no rule; its overline would win under --rule freestyle", name()));
        }
        Ok((record.clone(), replay))
    }

    pub fn board(&self) -> Result<Board> {
        if let Some((_, replay)) = self.replay()? {
            return Ok(replay.board);
        }
        let settings = self.game.hints().settings()?;
        if self.pos.is_some() {
            return Board::from_moves(settings, &points("--pos", &self.pos)?).context("--pos");
        }
        let (black, white) = (points("--black", &self.black)?, points("--white", &self.white)?);
        let by_count = if black.len() > white.len() { Color::White } else { Color::Black };
        let stones = |points: Vec<Point>, color| points.into_iter().map(move |point| (point, color));
        let stones: Vec<_> = stones(black, Color::Black).chain(stones(white, Color::White)).collect();
        Ok(Board::from_stones(settings, &stones, self.to_move.map_or(by_count, Color::from))?)
    }
}

/// The points that `flag` lists, if it was given.
pub fn points(flag: &'static str, list: &Option<String>) -> Result<Vec<Point>> {
    Point::parse_list(list.as_deref().unwrap_or_default()).context(flag)
}

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// A player, such as engine:time=2s,threads=4, engine:level=3, alphabeta:depth=4 or random
    #[arg(long = "player", value_name = "SPEC", default_value = "engine")]
    pub spec: Spec,
}
