//! The flags that several commands share: the game, the position and the player.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use tengen_game::{Color, Point};
use tengen_gomoku::Rule;
use tengen_players::{Spec, units};
use tengen_records::{GameName, Hints, Record, Replay, Tabletop, Variant};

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
    /// gomoku or go [default: the record's, or gomoku]
    #[arg(long)]
    game: Option<GameName>,
    /// standard (exactly five wins), freestyle (five or more) or renju [default: the record's, or standard]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board's size, from 5 to 22, or to 19 in Go [default: the record's, or 15, or 9 in Go]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i64>,
    /// The stones in a winning row; the engine plays only 5 [default: 5]
    #[arg(long, value_name = "N")]
    row: Option<u8>,
    /// The points that are added to White's in Go [default: the record's, or 7.5, or 0.5 with a handicap]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    komi: Option<f64>,
    /// Black's handicap stones in a new game of Go
    #[arg(long, value_name = "N")]
    handicap: Option<i64>,
}

impl GameArgs {
    pub fn hints(&self) -> Hints {
        let Self { game, rule, size, row, komi, handicap } = *self;
        Hints { game, size, rule, row, komi, handicap }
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
    /// Moves from the empty board, Black first, such as h8i9j10, or in Go "E5 C3 pass"; rows count from the bottom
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

/// A position of either game, with the record that it comes from if there is one.
#[allow(clippy::large_enum_variant, reason = "a command has one position")]
pub enum Position {
    Gomoku(tengen_gomoku::Board, Option<(Record, Replay)>),
    Go(tengen_go::Board, Option<(Record, Replay<tengen_go::Board>)>),
}

impl PositionArgs {
    pub fn position(&self) -> Result<Position> {
        if let Some(path) = &self.file {
            return self.replay(path);
        }
        Ok(match self.game.hints().variant()? {
            Variant::Gomoku(settings) => Position::Gomoku(self.arrange(settings)?, None),
            Variant::Go(settings) => Position::Go(self.arrange(settings)?, None),
        })
    }

    pub fn hints(&self) -> Hints {
        self.game.hints()
    }

    /// Checks that a result could be written to `path`, and would not replace the position's own file.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        let source = self.file.as_ref().and_then(|file| file.canonicalize().ok());
        ensure!(
            source.is_none() || source != path.canonicalize().ok(),
            "{} holds the game, and is left alone",
            path.display()
        );
        files::check_folder(path)
    }

    fn replay(&self, path: &Path) -> Result<Position> {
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
        if let Variant::Go(_) = record.variant(hints).with_context(name)? {
            let replay = record.replay_go(hints, self.stop_after).with_context(name)?;
            return Ok(Position::Go(replay.board.clone(), Some((record.clone(), replay))));
        }
        let replay = record.replay(hints, self.stop_after).with_context(name)?;
        if hints.rule.or(record.rule()).is_none() && replay.ends_in_overline() {
            files::warn(&format!("{} states no rule; its overline would win under --rule freestyle", name()));
        }
        Ok(Position::Gomoku(replay.board.clone(), Some((record.clone(), replay))))
    }

    fn arrange<B: Tabletop>(&self, settings: B::Settings) -> Result<B> {
        if let Some(moves) = &self.pos {
            return B::after(settings, moves).context("--pos");
        }
        let stones = |flag, list, color| -> Result<Vec<(Point, Color)>> {
            let stone =
                |named| Ok((B::point(named).with_context(|| format!("{flag}: a pass is no stone"))?, color));
            moves::<B>(flag, list)?.into_iter().map(stone).collect()
        };
        let black = [B::start(settings).standing(), stones("--black", &self.black, Color::Black)?].concat();
        let white = stones("--white", &self.white, Color::White)?;
        let by_count = if black.len() > white.len() { Color::White } else { Color::Black };
        Ok(B::set_up(settings, &[black, white].concat(), self.to_move.map_or(by_count, Color::from))?)
    }
}

/// The moves that `flag` lists, if it was given.
pub fn moves<B: Tabletop>(flag: &'static str, list: &Option<String>) -> Result<Vec<B::Move>> {
    B::parse(list.as_deref().unwrap_or_default()).context(flag)
}

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// A player, such as engine:time=2s,threads=4, engine:level=3, alphabeta:depth=4 or random
    #[arg(long = "player", value_name = "SPEC", default_value = "engine")]
    pub spec: Spec,
}
