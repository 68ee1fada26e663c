//! The rules, written plainly. This board is the referee, and the reference for the fast one.

mod board;
mod diagram;
mod renju;
mod settings;
mod stones;

pub use board::{Board, Ending, Illegal};
pub(crate) use board::{stone_key, turn_key};
pub use renju::Foul;
pub use settings::{Rule, Settings, SettingsError};
pub(crate) use stones::STEPS;
