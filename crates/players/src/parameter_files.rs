//! The TOML files that hold window weights and the engine's constants.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use tengen_game::PlayerError;
use tengen_gomoku::Params;
use tengen_gomoku::windows::WindowWeights;

use crate::error::FileError;
use crate::excerpt::excerpt;
use crate::files::read_toml;

pub(crate) const VERSION: i32 = 1;

fn check_version(version: Option<i32>) -> Result<(), FileError> {
    match version {
        Some(found) if found != VERSION => Err(FileError::Version { expected: VERSION, found }),
        _ => Ok(()),
    }
}

pub(crate) fn built_in_weights(name: &str) -> Option<WindowWeights> {
    match name {
        "baseline" => Some(WindowWeights::baseline(5)),
        "stronger" => Some(WindowWeights::stronger()),
        "attacking" => Some(WindowWeights::attacking()),
        _ => None,
    }
}

/// The built-in weights of this name, or else the file's.
pub(crate) fn weights(name: &str) -> Result<WindowWeights, FileError> {
    built_in_weights(name).map_or_else(|| read_weights(Path::new(name)), Ok)
}

pub(crate) fn read_weights(path: &Path) -> Result<WindowWeights, FileError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        version: Option<i32>,
        #[serde(rename = "PLAYER_WEIGHTS", alias = "player_weights")]
        player: Vec<i32>,
        #[serde(rename = "OPPONENT_WEIGHTS", alias = "opponent_weights")]
        opponent: Vec<i32>,
    }
    let File { version, player, opponent } = read_toml(path)?;
    check_version(version)?;
    if player.len() != opponent.len() {
        return Err(FileError::UnequalWeights(player.len(), opponent.len()));
    }
    Ok(WindowWeights { player, opponent })
}

/// The search's constants for either evaluation.
#[derive(Clone)]
pub(crate) struct Constants {
    pub linear: Params,
    pub net: Params,
}

impl Default for Constants {
    fn default() -> Self {
        Self { linear: Params::LINEAR, net: Params::NET }
    }
}

/// The file's constants hold for both evaluations. One that it leaves out keeps its two tuned values.
pub(crate) fn read_constants(path: &Path) -> Result<Constants, FileError> {
    let mut values: BTreeMap<String, i32> = read_toml(path)?;
    check_version(values.remove("version"))?;
    let mut constants = Constants::default();
    for (linear, net) in constants.linear.tunables().into_iter().zip(constants.net.tunables()) {
        let Some(value) = values.remove(net.name) else { continue };
        if !net.range.contains(&value) {
            return Err(FileError::OutOfRange(net.name, net.range));
        }
        (*linear.value, *net.value) = (value, value);
    }
    values.into_keys().next().map_or(Ok(constants), |name| Err(FileError::UnknownConstant(excerpt(&name))))
}

/// A file's weights if they fit the row, or the baseline's if there is no file.
pub(crate) fn window_weights(given: &Option<WindowWeights>, row: u8) -> Result<WindowWeights, PlayerError> {
    match given {
        None => Ok(WindowWeights::baseline(row)),
        Some(weights) if weights.player.len() == usize::from(row) + 1 => Ok(weights.clone()),
        Some(weights) => Err(PlayerError::Unsupported(format!(
            "rows of {row} need {} weights in each list, not {}",
            row + 1,
            weights.player.len()
        ))),
    }
}
