//! The flags that several commands share: the game, the position and the player.

use anyhow::{Context, Result};
use clap::ValueEnum;
use tengen_game::{Color, Point};
use tengen_gomoku::{Board, Rule, Settings};
use tengen_players::Spec;

#[derive(Clone, Copy, ValueEnum)]
pub enum GameName {
    Gomoku,
}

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
    /// The game
    #[arg(long, default_value = "gomoku")]
    game: GameName,
    /// standard (exactly five wins), freestyle (five or more) or renju
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board's size, from 5 to 22
    #[arg(long, value_name = "N", default_value_t = 15, allow_negative_numbers = true)]
    size: i64,
    /// The stones in a winning row; the engine plays only 5
    #[arg(long, value_name = "N", default_value_t = 5)]
    row: u8,
}

impl GameArgs {
    pub fn settings(&self) -> Result<Settings> {
        match self.game {
            GameName::Gomoku => Ok(Settings::new(self.rule, self.size)?.with_row(self.row)?),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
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
    pub fn board(&self) -> Result<Board> {
        let settings = self.game.settings()?;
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
    /// `random`, or `engine` with options, such as engine:time=2s,threads=4 or engine:level=3
    #[arg(long = "player", value_name = "SPEC", default_value = "engine")]
    pub spec: Spec,
}
