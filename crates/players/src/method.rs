//! The ways of choosing a move that a spec can name, and the options that are each one's own.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tengen_game::Style;
use tengen_gomoku::Level;
use tengen_gomoku::windows::WindowWeights;
use tengen_protocols::robot::Robot;
use tengen_protocols::{Launch, words};
use tengen_search::montecarlo::{Aim, MonteCarloOptions};
use tengen_search::textbook::Switches;

use crate::engine::EngineOptions;
use crate::error::{SpecError, ValueError};
use crate::factory::AnyFactory;
use crate::net_player::{NetPlayer, Search};
use crate::units::{self, Expected};
use crate::{parameter_files, python};

/// Plain `rave`, which is also the Go engine's search where it has no net.
pub(crate) const RAVE: MonteCarloOptions = MonteCarloOptions::usual(Style::Informed);
/// How long a `robot()` may take to load.
const USUAL_STARTUP: Duration = Duration::from_secs(30);
/// The keys that many methods take.
const LIMITS: &[&str] = &["time", "nodes", "threads"];
const ENDINGS: &[&str] = &["resign", "cleanup"];
const IDENTITY: &[&str] = &["seed", "name"];

#[derive(Clone)]
pub(crate) enum Method {
    Engine(EngineOptions),
    /// Alpha-beta with its switches, or else minimax; and its weights, if the spec names any.
    Textbook(Option<Switches>, Option<WindowWeights>),
    NetPlayer(NetPlayer),
    MonteCarlo(MonteCarloOptions),
    Random,
    Gtp(Launch),
    Gomocup(Launch),
    Lab5(Launch),
    Python(Robot),
    Custom(Arc<dyn AnyFactory>),
}

impl Method {
    pub const NAMES: [&str; 13] = [
        "engine",
        "minimax",
        "alphabeta",
        "policy",
        "zero",
        "qstar",
        "uct",
        "rave",
        "random",
        "gomocup",
        "gtp",
        "lab5",
        "python",
    ];

    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "engine" => Self::Engine(EngineOptions::new(Level::FULL)),
            "minimax" => Self::Textbook(None, None),
            "alphabeta" => Self::Textbook(Some(Switches::default()), None),
            "policy" => Self::NetPlayer(NetPlayer::new(Search::Policy(Default::default()))),
            "zero" => Self::NetPlayer(NetPlayer::new(Search::Zero(Default::default()))),
            "qstar" => Self::NetPlayer(NetPlayer::new(Search::QStar(Default::default()))),
            "uct" => Self::MonteCarlo(MonteCarloOptions::usual(Style::Uniform)),
            "rave" => Self::MonteCarlo(RAVE),
            "gtp" => Self::Gtp(Launch::default()),
            "random" => Self::Random,
            "gomocup" => Self::Gomocup(Launch::default()),
            "lab5" => Self::Lab5(Launch::default()),
            "python" => Self::robot(Path::new("")),
            _ => return None,
        })
    }

    pub fn robot(file: &Path) -> Self {
        Self::Python(Robot {
            file: file.into(),
            python: python::interpreter(),
            startup: USUAL_STARTUP,
            monitor: Default::default(),
        })
    }

    pub fn keys(&self) -> Vec<&'static str> {
        let groups: &[&[_]] = match self {
            Self::Engine(_) => &[&EngineOptions::KEYS, LIMITS, ENDINGS, IDENTITY],
            Self::Textbook(None, _) => &[&["depth", "weights"], LIMITS, IDENTITY],
            Self::Textbook(Some(_), _) => {
                &[&["depth", "weights", "pruning", "ordering", "table", "memory"], LIMITS, IDENTITY]
            }
            Self::NetPlayer(player) => &[&["net", "transfer"], player.keys(), LIMITS, ENDINGS, IDENTITY],
            Self::MonteCarlo(options) => {
                let constant = if options.style == Style::Uniform { "c" } else { "equivalence" };
                &[&["aim", constant, "memory"], LIMITS, ENDINGS, IDENTITY]
            }
            Self::Gtp(_) => &[&["cmd", "time", "name"]],
            Self::Random => &[IDENTITY],
            Self::Gomocup(_) => &[&["cmd", "depth", "memory"], LIMITS, &["name"]],
            Self::Lab5(..) => &[&["cmd", "dir", "time", "memory", "name"]],
            Self::Python(_) => &[&["file", "python", "startup", "time", "memory"], IDENTITY],
            Self::Custom(_) => &[],
        };
        groups.concat()
    }

    /// Sets one of the [`keys`](Self::keys) that are this method's own.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), ValueError> {
        match (self, key) {
            (Self::Engine(options), _) => options.set(key, value)?,
            (Self::Textbook(_, weights), "weights") => *weights = Some(parameter_files::weights(value)?),
            (Self::Textbook(Some(switches), _), "pruning") => switches.pruning = units::switch(value)?,
            (Self::Textbook(Some(switches), _), "ordering") => switches.ordering = units::switch(value)?,
            (Self::Textbook(Some(switches), _), "table") => switches.table = units::switch(value)?,
            (Self::MonteCarlo(options), "aim") if value == "wins" => options.aim = Aim::Wins,
            (Self::MonteCarlo(options), "aim") if value == "area" => options.aim = Aim::Area,
            (Self::MonteCarlo(_), "aim") => Err(Expected("wins or area"))?,
            (Self::MonteCarlo(options), "c") => options.exploration = units::constant(value)?,
            (Self::MonteCarlo(options), "equivalence") => {
                options.equivalence = units::count::<u32>(value)? as f32
            }
            (Self::Gomocup(launch) | Self::Gtp(launch) | Self::Lab5(launch), "cmd") => {
                launch.words = words(value)
            }
            (Self::Lab5(..), "dir") if !Path::new(value).is_dir() => Err(ValueError::NoFolder)?,
            (Self::Lab5(launch), "dir") => launch.folder = Some(value.into()),
            (Self::Python(robot), "file") => robot.file = value.into(),
            (Self::Python(robot), "python") => robot.python = value.into(),
            (Self::Python(robot), "startup") => robot.startup = units::time(value)?,
            (Self::NetPlayer(player), _) => player.set(key, value)?,
            _ => unreachable!("{key} is listed among the keys"),
        }
        Ok(())
    }

    /// Checks that nothing required is missing.
    pub fn check(&self) -> Result<(), SpecError> {
        Err(SpecError::NoProgram(match self {
            Self::Gomocup(launch) if launch.words.is_empty() => "gomocup:cmd=./pbrain-example",
            Self::Gtp(launch) if launch.words.is_empty() => "gtp:cmd='gnugo --mode gtp'",
            Self::Lab5(launch) if launch.words.is_empty() => "lab5:cmd='java Player'",
            Self::Python(robot) if robot.file.as_os_str().is_empty() => "python:file=algorithm.py",
            _ => return Ok(()),
        }))
    }
}
