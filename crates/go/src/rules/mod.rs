//! The rules, written plainly. This board is the referee, and the reference for the fast one.

mod board;
mod diagram;
mod grid;
mod moves;
mod settings;

pub use board::{Board, Illegal};
pub use grid::Chain;
pub(crate) use grid::{Grid, stone_key};
pub use moves::{Move, MoveError};
pub use settings::{Settings, SettingsError};
