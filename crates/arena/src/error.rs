//! Why a tournament could not start or go on. A player's failure in a game is a result, not an error.

use std::io;
use std::path::PathBuf;

use tengen_game::PlayerError;

/// What stopped a tournament.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ArenaError {
    #[error("{0}")]
    Plan(String),
    #[error("{0} cannot play: {1}")]
    CannotStart(String, PlayerError),
    #[error("cannot use {}", .0.display())]
    Io(PathBuf, #[source] io::Error),
    #[error("another match is running in {}", .0.display())]
    Locked(PathBuf),
    #[error("{}: {}", .0.display(), .1)]
    Stored(PathBuf, String),
    #[error("{} holds a tournament with other settings: {}", .0.display(), .1.join("; "))]
    Differs(PathBuf, Vec<String>),
}
