//! What a spec can say about `engine`.

use std::path::Path;
use std::sync::Arc;

use tengen_game::{PlayerError, Resources};
use tengen_gomoku::nnue::Network;
use tengen_gomoku::{Engine, Level, Settings, Tunable};
use tengen_net::Metadata;
use tengen_net::nnue::Nnue;

use crate::error::{FileError, ValueError};
use crate::files::read_net_bytes;
use crate::net_player::{TRANSFER_ADVICE, unfit};
use crate::parameter_files::{self, Constants};
use crate::units;

/// Up to 10x10 the shipped net too often draws with weak players, whom the linear evaluation with contempt beats.
fn is_too_small_for_the_net(settings: Settings) -> bool {
    settings.size() <= 10
}

pub(crate) fn read_nnue(path: &Path) -> Result<Arc<Nnue>, FileError> {
    Ok(Arc::new(Nnue::read(&read_net_bytes(path)?)?))
}

/// What evaluates the engine's positions.
#[derive(Clone)]
pub(crate) enum EvalSource {
    Shipped,
    Linear,
    File(Arc<Nnue>),
}

#[derive(Clone)]
pub(crate) struct EngineOptions {
    pub level: Level,
    pub eval: EvalSource,
    /// Whether a file's net may play another rule or size than it was trained for.
    transfer: bool,
    pub constants: Box<Constants>,
}

impl EngineOptions {
    pub const KEYS: [&str; 6] = ["level", "net", "transfer", "constants", "depth", "memory"];

    pub fn new(level: Level) -> Self {
        Self { level, eval: EvalSource::Shipped, transfer: false, constants: Box::default() }
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), ValueError> {
        match key {
            "level" => self.level = value.parse()?,
            "net" if value == "off" => self.eval = EvalSource::Linear,
            "net" => self.eval = EvalSource::File(read_nnue(Path::new(value))?),
            "transfer" => self.transfer = units::switch(value)?,
            "constants" => *self.constants = parameter_files::read_constants(Path::new(value))?,
            _ => unreachable!("{key} is listed among the keys"),
        }
        Ok(())
    }

    /// The lower levels need no net unless they are given one.
    pub fn uses_net(&self) -> bool {
        match self.eval {
            EvalSource::Shipped => self.level == Level::FULL,
            EvalSource::Linear => false,
            EvalSource::File(_) => true,
        }
    }

    /// Takes the linear evaluation for good, if that is what would play on this board.
    pub fn settle(&mut self, settings: Settings) {
        if matches!(self.eval, EvalSource::Shipped) && is_too_small_for_the_net(settings) {
            self.eval = EvalSource::Linear;
        }
    }

    /// The constants of the evaluation that it has [settled](Self::settle) on.
    pub fn tunables(&mut self) -> Vec<Tunable<'_>> {
        if self.uses_net() { &mut self.constants.net } else { &mut self.constants.linear }.tunables()
    }

    /// The metadata of the net that it was given.
    pub fn own_metadata(&self) -> Option<&Metadata> {
        if let EvalSource::File(net) = &self.eval { Some(net.metadata()) } else { None }
    }

    /// An impartial engine is for analysis, and does not play for a win.
    pub fn gomoku(
        &self,
        settings: Settings,
        resources: Resources,
        is_impartial: bool,
    ) -> Result<Engine, PlayerError> {
        let linear = Engine::linear(settings, resources)?;
        let linear = if is_impartial { linear.impartial() } else { linear };
        let suits_net = is_impartial || !is_too_small_for_the_net(settings);
        let engine = match &self.eval {
            EvalSource::File(net) => {
                let network = Network::new(net.clone(), settings, self.transfer);
                linear.with_net(network.map_err(|error| unfit(&error, TRANSFER_ADVICE))?)
            }
            _ if self.uses_net() && suits_net => linear.with_shipped_net(),
            _ => linear,
        };
        let constants = if engine.has_net() { &self.constants.net } else { &self.constants.linear };
        Ok(engine.with_constants(constants.clone()))
    }
}
