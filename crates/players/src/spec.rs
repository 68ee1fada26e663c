//! A player's description: its method, and the options that all methods share.

use std::str::FromStr;
use std::sync::Arc;

use tempfile::TempDir;
use tengen_game::{Limits, Resources};
use tengen_go::EndPolicy;
use tengen_gomoku::Level;
use tengen_protocols::Monitor;

use crate::engine::EngineOptions;
use crate::error::{SpecError, ValueError};
use crate::excerpt::excerpt;
use crate::factory::AnyFactory;
use crate::method::Method;
use crate::syntax;
use crate::units::{self, Expected};

/// The longest spec, in bytes.
const MAX_SPEC: usize = 8192;

/// A checked description of a player. It is a [`PlayerFactory`](tengen_game::PlayerFactory).
#[derive(Clone)]
pub struct Spec {
    pub(crate) text: String,
    pub(crate) name: Option<String>,
    pub(crate) method: Method,
    pub(crate) limits: Limits,
    pub(crate) resources: Resources,
    pub(crate) seed: Option<u64>,
    pub(crate) end_policy: EndPolicy,
    pub(crate) is_impartial: bool,
    /// Holds a submission's unpacked files and compiled classes, and is removed with the last copy of the spec.
    #[allow(dead_code, reason = "it is kept to be dropped")]
    pub(crate) scratch: Option<Arc<TempDir>>,
}

impl Spec {
    pub(crate) fn plain(method: Method, text: &str) -> Self {
        let (limits, resources, end_policy) = Default::default();
        Self {
            text: text.trim().into(),
            name: None,
            method,
            limits,
            resources,
            seed: None,
            end_policy,
            is_impartial: false,
            scratch: None,
        }
    }

    /// The engine at `level`, with no limits of its own.
    pub fn engine(level: Level) -> Self {
        Self::plain(Method::Engine(EngineOptions::new(level)), "engine")
    }

    /// The player of random moves.
    pub fn random() -> Self {
        Self::plain(Method::Random, "random")
    }

    /// A player that no text can describe, such as a Python function.
    pub fn custom(name: &str, factory: Arc<dyn AnyFactory>) -> Self {
        Self::plain(Method::Custom(factory), &name.replace(char::is_control, " "))
    }

    /// The same player under another name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.replace(char::is_control, " ")), ..self }
    }

    /// The same player, which in Go captures every dead stone before it passes, or does not.
    #[must_use]
    pub fn cleaning_up(self, cleans_up: bool) -> Self {
        Self { end_policy: EndPolicy { cleans_up, ..self.end_policy }, ..self }
    }

    /// The same player, which in Go plays a lost game out to the count.
    #[must_use]
    pub fn never_resigning(self) -> Self {
        Self { end_policy: EndPolicy { resigns: false, ..self.end_policy }, ..self }
    }

    /// The same player, whose scores favour neither side even on a small board.
    #[must_use]
    pub fn impartial(self) -> Self {
        Self { is_impartial: true, ..self }
    }

    /// The same player, whose program, if it has one, is heard by `monitor`.
    #[must_use]
    pub fn monitored(mut self, monitor: Monitor) -> Self {
        match &mut self.method {
            Method::Gomocup(launch) | Method::Gtp(launch) | Method::Lab5(launch) => launch.monitor = monitor,
            Method::Python(robot) => robot.monitor = monitor,
            _ => {}
        }
        self
    }

    /// Whether this is the engine.
    pub fn is_engine(&self) -> bool {
        matches!(self.method, Method::Engine(..))
    }

    /// Whether this is a Lab 5 agent, which can play only from an empty 10x10 board.
    pub fn is_lab5_agent(&self) -> bool {
        matches!(self.method, Method::Lab5(..))
    }

    /// Whether this is someone's `robot()`.
    pub fn is_robot(&self) -> bool {
        matches!(self.method, Method::Python(_))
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
    ///
    /// A textbook search with no seed gets none, since the baseline must break its ties alike for everyone.
    #[must_use]
    pub fn reseeded(&self, salt: u64) -> Self {
        let seed =
            if matches!(self.method, Method::Textbook(..)) { self.seed } else { self.seed.or(Some(0)) };
        Self { seed: seed.map(|seed| tengen_game::scatter(seed) ^ salt), ..self.clone() }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), ValueError> {
        match key {
            "name" if value.trim().is_empty() => Err(Expected("some text"))?,
            "name" => self.name = Some(value.trim().into()),
            "time" => self.limits.time = Some(units::time(value)?),
            "nodes" => self.limits.nodes = Some(units::count(value)?),
            // Q* counts its depth in turns, and keeps it among its own options.
            "depth" if !matches!(self.method, Method::NetPlayer(_)) => {
                self.limits.depth = Some(units::count(value)?)
            }
            "threads" => self.resources.threads = Some(units::threads(value)?),
            "memory" => self.resources.memory = Some(units::memory(value)?),
            "resign" => self.end_policy.resigns = units::switch(value)?,
            "cleanup" => self.end_policy.cleans_up = units::switch(value)?,
            "seed" => self.seed = Some(value.parse().map_err(|_| Expected("a whole number"))?),
            _ => self.method.set(key, value)?,
        }
        Ok(())
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        if text.len() > MAX_SPEC {
            return Err(SpecError::TooLong(MAX_SPEC));
        }
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let method =
            Method::named(name.trim()).ok_or_else(|| SpecError::Player(excerpt(name), &Method::NAMES))?;
        let (keys, mut spec) = (method.keys(), Self::plain(method, text));
        for (key, value) in syntax::options(options)? {
            if !keys.contains(&key) {
                return Err(SpecError::Key(name.trim().into(), keys, excerpt(key)));
            }
            spec.set(key, value).map_err(|why| SpecError::Value(key.into(), excerpt(value), why))?;
        }
        if spec.name().contains(char::is_control) {
            return Err(SpecError::Value("name".into(), excerpt(spec.name()), ValueError::ControlCharacter));
        }
        spec.method.check().map(|()| spec)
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
        assert!(matches!(spec.method, Method::Engine(ref options) if Level::new(2) == Ok(options.level)));
        assert_eq!(spec.seed, Some(7));
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, message) in [
            (
                "stockfish",
                "unknown player \"stockfish\": choose from engine, minimax, alphabeta, policy, zero, qstar, uct, rave, random, gomocup, gtp, lab5, python",
            ),
            ("random:time=1s", "random has no option \"time\": it takes seed, name"),
            ("engine:level=9", "bad level \"9\": levels run from 1 to 8"),
            ("engine:nodes=-1", "bad nodes \"-1\": expected a whole number of 1 or more"),
            ("alphabeta:table=maybe", "bad table \"maybe\": expected on or off"),
            ("python", "it needs its program, as in python:file=algorithm.py"),
            ("engine:fast", "expected key=value at \"fast\""),
        ] {
            assert_eq!(text.parse::<Spec>().err().unwrap().to_string(), message);
        }
    }
}
