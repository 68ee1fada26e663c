//! Why a spec, or a file that it names, describes no player.

use std::io;
use std::ops::RangeInclusive;

use tengen_gomoku::LevelError;
use tengen_net::NetError;
use tengen_records::RecordError;

use crate::units::Expected;

/// A spec that describes no player.
#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    /// The text has more than this many bytes.
    #[error("it is longer than {0} bytes")]
    TooLong(usize),
    /// The name is not among these players'.
    #[error("unknown player {0:?}: choose from {names}", names = .1.join(", "))]
    Player(String, &'static [&'static str]),
    /// The options do not parse from here on.
    #[error("expected key=value at {0:?}")]
    Malformed(String),
    /// An outside player has no program. This example has one.
    #[error("it needs its program, as in {0}")]
    NoProgram(&'static str),
    /// A key is given twice.
    #[error("{0:?} is given twice")]
    Repeated(String),
    /// This player, which takes these keys, does not take this one.
    #[error("{0} has no option {2:?}: it takes {keys}", keys = .1.join(", "))]
    Key(String, Vec<&'static str>, String),
    /// This key cannot have this value, for this reason.
    #[error("bad {0} {1:?}: {2}")]
    Value(String, String, ValueError),
}

/// What is wrong with the value of a key.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ValueError {
    #[error(transparent)]
    Expected(#[from] Expected),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("there is no such folder")]
    NoFolder,
    #[error("it holds a control character")]
    ControlCharacter,
}

/// What is wrong with a file of settings, weights or a net. Whoever opened it adds its name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum FileError {
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    #[error("it is larger than {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error(transparent)]
    Text(#[from] RecordError),
    #[error("{0}")]
    Toml(String),
    #[error("expected format version {expected}, found {found}")]
    Version { expected: i32, found: i32 },
    #[error("PLAYER_WEIGHTS has {0} weights, but OPPONENT_WEIGHTS has {1}")]
    UnequalWeights(usize, usize),
    #[error("{0} runs from {least} to {most}", least = .1.start(), most = .1.end())]
    OutOfRange(&'static str, RangeInclusive<i32>),
    #[error("the engine has no constant {0:?}")]
    UnknownConstant(String),
    #[error(transparent)]
    Net(#[from] NetError),
}
