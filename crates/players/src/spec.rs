//! The players that a spec can name, and the options that each takes.

use std::fmt::Display;
use std::str::FromStr;

use tengen_game::{Limits, Resources};
use tengen_gomoku::Level;

use crate::{syntax, units};

/// A checked description of a player. It is a [`PlayerFactory`](tengen_game::PlayerFactory).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub(crate) kind: Kind,
    pub(crate) limits: Limits,
    pub(crate) resources: Resources,
    pub(crate) level: Level,
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Engine,
    Random,
}

impl Kind {
    const ALL: [Self; 2] = [Self::Engine, Self::Random];

    fn name(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Random => "random",
        }
    }

    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Engine => &["time", "nodes", "depth", "threads", "memory", "level", "seed"],
            Self::Random => &["seed"],
        }
    }
}

/// A spec that describes no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    /// The name is not a player's.
    #[error("unknown player {0:?}: choose from {names}", names = Kind::ALL.map(Kind::name).join(", "))]
    Player(String),
    /// The options do not parse from here on.
    #[error("expected key=value at {0:?}")]
    Malformed(String),
    /// A key is given twice.
    #[error("{0:?} is given twice")]
    Repeated(String),
    /// This player, which takes these keys, does not take this one.
    #[error("{0} has no option {2:?}: it takes {keys}", keys = .1.join(", "))]
    Key(&'static str, &'static [&'static str], String),
    /// This key cannot have this value, for this reason.
    #[error("bad {0} {1:?}: {2}")]
    Value(String, String, String),
}

impl Spec {
    /// The engine at `level`, with no limits of its own.
    pub fn engine(level: Level) -> Self {
        Self {
            kind: Kind::Engine,
            limits: Limits::default(),
            resources: Resources::default(),
            level,
            seed: None,
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let bad = |why: &dyn Display| SpecError::Value(key.into(), value.into(), why.to_string());
        match Some(key).filter(|key| self.kind.keys().contains(key)) {
            Some("time") => self.limits.time = Some(units::time(value).map_err(|why| bad(&why))?),
            Some("nodes") => self.limits.nodes = Some(units::count(value).map_err(|why| bad(&why))?),
            Some("depth") => self.limits.depth = Some(units::count(value).map_err(|why| bad(&why))?),
            Some("threads") => self.resources.threads = Some(units::threads(value).map_err(|why| bad(&why))?),
            Some("memory") => self.resources.memory = Some(units::memory(value).map_err(|why| bad(&why))?),
            Some("level") => self.level = value.parse().map_err(|why| bad(&why))?,
            Some("seed") => self.seed = Some(value.parse().map_err(|_| bad(&"expected a whole number"))?),
            _ => return Err(SpecError::Key(self.kind.name(), self.kind.keys(), key.into())),
        }
        Ok(())
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name.trim());
        let mut spec =
            Self { kind: kind.ok_or_else(|| SpecError::Player(name.into()))?, ..Self::engine(Level::FULL) };
        syntax::options(options)?.into_iter().try_for_each(|(key, value)| spec.set(key, value))?;
        Ok(spec)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn every_option_is_read() {
        let spec: Spec =
            "engine:time=2s,nodes=9,depth=4,threads=3,memory=8MB,level=2,seed=7".parse().unwrap();
        assert_eq!(
            spec.limits,
            Limits { nodes: Some(9), depth: Some(4), ..Limits::time(Duration::from_secs(2)) }
        );
        assert_eq!(spec.resources, Resources { threads: Some(3), memory: Some(8 << 20) });
        assert_eq!((spec.level, spec.seed), (Level::new(2).unwrap(), Some(7)));
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, message) in [
            ("stockfish", "unknown player \"stockfish\": choose from engine, random"),
            ("random:time=1s", "random has no option \"time\": it takes seed"),
            ("engine:level=9", "bad level \"9\": levels run from 1 to 8"),
            ("engine:nodes=-1", "bad nodes \"-1\": expected a whole number of 1 or more"),
            ("engine:fast", "expected key=value at \"fast\""),
        ] {
            assert_eq!(text.parse::<Spec>().unwrap_err().to_string(), message);
        }
    }
}
