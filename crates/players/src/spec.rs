//! The players that a spec can name, and the options that each takes.

use std::fmt::Display;
use std::str::FromStr;

use tengen_game::{Limits, Resources};
use tengen_gomoku::Level;

use crate::{syntax, units};

/// A checked description of a player. It is a [`PlayerFactory`](tengen_game::PlayerFactory).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    text: String,
    name: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) command: String,
    pub(crate) limits: Limits,
    pub(crate) resources: Resources,
    pub(crate) level: Level,
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Engine,
    Random,
    Gomocup,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Engine, Self::Random, Self::Gomocup];

    fn name(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Random => "random",
            Self::Gomocup => "gomocup",
        }
    }

    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Engine => &["time", "nodes", "depth", "threads", "memory", "level", "seed", "name"],
            Self::Random => &["seed", "name"],
            Self::Gomocup => &["cmd", "time", "nodes", "depth", "threads", "memory", "name"],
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
    /// An outside player has no program.
    #[error("gomocup needs its program, as in gomocup:cmd=./pbrain-example")]
    NoCommand,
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
    fn plain(kind: Kind, text: &str) -> Self {
        let (limits, resources) = Default::default();
        let (text, command) = (text.trim().into(), String::new());
        Self { text, name: None, kind, command, limits, resources, level: Level::FULL, seed: None }
    }

    /// The engine at `level`, with no limits of its own.
    pub fn engine(level: Level) -> Self {
        Self { level, ..Self::plain(Kind::Engine, "engine") }
    }

    /// The player of random moves.
    pub fn random() -> Self {
        Self::plain(Kind::Random, "random")
    }

    /// The spec as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What to call the player: its `name`, or else the spec itself.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.text)
    }

    /// The limits that the spec itself sets.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The threads that the player will use if it is granted no more.
    pub fn threads(&self) -> usize {
        self.resources.threads.unwrap_or(1)
    }

    /// The same player with a seed that depends on its own and on `salt`, so that each game differs and repeats.
    #[must_use]
    pub fn reseeded(&self, salt: u64) -> Self {
        Self { seed: Some(tengen_game::scatter(self.seed.unwrap_or(0)) ^ salt), ..self.clone() }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let bad = |why: &dyn Display| SpecError::Value(key.into(), value.into(), why.to_string());
        match Some(key).filter(|key| self.kind.keys().contains(key)) {
            Some("cmd") => self.command = value.into(),
            Some("name") if value.trim().is_empty() => return Err(bad(&"expected some text")),
            Some("name") => self.name = Some(value.trim().into()),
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
        let mut spec = Self::plain(kind.ok_or_else(|| SpecError::Player(name.into()))?, text);
        syntax::options(options)?.into_iter().try_for_each(|(key, value)| spec.set(key, value))?;
        if spec.name().contains(char::is_control) {
            Err(SpecError::Value("name".into(), spec.name().into(), "it holds a control character".into()))
        } else if spec.kind == Kind::Gomocup && spec.command.trim().is_empty() {
            Err(SpecError::NoCommand)
        } else {
            Ok(spec)
        }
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
            ("stockfish", "unknown player \"stockfish\": choose from engine, random, gomocup"),
            ("random:time=1s", "random has no option \"time\": it takes seed, name"),
            ("engine:level=9", "bad level \"9\": levels run from 1 to 8"),
            ("engine:nodes=-1", "bad nodes \"-1\": expected a whole number of 1 or more"),
            ("engine:fast", "expected key=value at \"fast\""),
        ] {
            assert_eq!(text.parse::<Spec>().unwrap_err().to_string(), message);
        }
    }
}
