//! What is agreed before a game: the rule, the board's size and the length of a winning row.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use tengen_game::{Color, Point};

/// Which rows win, and which moves are forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// Exactly five wins; a longer row does nothing.
    #[default]
    Standard,
    /// Five or more wins.
    Freestyle,
    /// Black wins with exactly five and loses by a foul; White wins with five or more.
    Renju,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 3] = [Self::Standard, Self::Freestyle, Self::Renju];

    /// The lower-case name, as flags and JSON spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Freestyle => "freestyle",
            Self::Renju => "renju",
        }
    }

    /// Whether a row that is too long still wins for `color`.
    pub const fn overline_wins(self, color: Color) -> bool {
        matches!((self, color), (Self::Freestyle, _) | (Self::Renju, Color::White))
    }

    /// Whether `color` can commit a foul.
    #[inline]
    pub const fn has_fouls(self, color: Color) -> bool {
        matches!((self, color), (Self::Renju, Color::Black))
    }
}

impl FromStr for Rule {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| SettingsError::Rule(text.chars().take(20).collect()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Settings that make no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// No rule has this name.
    #[error("unknown rule {0:?}: choose standard, freestyle or renju")]
    Rule(String),
    /// The size is outside [`Settings::SIZES`].
    #[error("size {0} is out of range: boards run from 5 to 22")]
    Size(i64),
    /// The row is too short, or longer than the board.
    #[error("a winning row of {0} is out of range: it runs from 3 to the board's size")]
    Row(u8),
    /// Fouls are defined for rows of five only.
    #[error("renju is played with rows of five, not {0}")]
    RenjuRow(u8),
}

/// A valid combination of rule, size and winning row. The default is standard, 15x15, five in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    rule: Rule,
    size: u8,
    row: u8,
}

impl Settings {
    /// The supported board sizes.
    pub const SIZES: RangeInclusive<u8> = 5..=22;

    /// The game of Lab 5: five or more in a line, on 10x10.
    pub const LAB5: Self = Self { rule: Rule::Freestyle, size: 10, row: 5 };

    /// Five in a row under `rule`, on a board of `size`.
    pub fn new(rule: Rule, size: i64) -> Result<Self, SettingsError> {
        let valid = u8::try_from(size).ok().filter(|size| Self::SIZES.contains(size));
        Ok(Self { rule, size: valid.ok_or(SettingsError::Size(size))?, row: 5 })
    }

    /// The same game, won by `row` stones in a line.
    pub fn with_row(self, row: u8) -> Result<Self, SettingsError> {
        if !(3..=self.size).contains(&row) {
            Err(SettingsError::Row(row))
        } else if self.rule == Rule::Renju && row != 5 {
            Err(SettingsError::RenjuRow(row))
        } else {
            Ok(Self { row, ..self })
        }
    }

    /// The rule.
    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// The number of lines each way.
    pub const fn size(self) -> u8 {
        self.size
    }

    /// The number of stones in a winning row.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The middle point, or the nearest to it.
    pub const fn centre(self) -> Point {
        Point::new(self.size / 2, self.size / 2)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { rule: Rule::default(), size: 15, row: 5 }
    }
}
