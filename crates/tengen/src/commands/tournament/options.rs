//! A match's settings, from flags and from a TOML file alike.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use tengen_arena::{Entrant, Openings, Plan, Terms};
use tengen_game::{Clock, Limits, Resources};
use tengen_gomoku::Settings;
use tengen_players::{Spec, units};
use tengen_records::{Hints, openings, text};

use crate::arguments::GameName;
use crate::files;

const USUAL_GAMES: usize = 20;
/// A sequential test should end by its own verdict.
const SPRT_GAMES: usize = 100_000;
const USUAL_TOLERANCE: Duration = Duration::from_secs(1);
/// The largest TOML file, in bytes.
const MAX_CONFIG: usize = 1 << 20;
/// The values of `openings` that are not files.
const OPENING_KINDS: [&str; 3] = ["balanced", "generated", "none"];

#[derive(clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// The players, such as engine:level=5, random or gomocup:cmd=./pbrain-example,name=Example
    #[arg(value_name = "SPEC")]
    #[serde(default)]
    players: Vec<String>,
    /// Games between each two players; each opening is played with both colours [default: 20]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The first player meets each of the others, who do not meet one another
    #[arg(long)]
    #[serde(default)]
    gauntlet: bool,
    /// Time for each move, such as 200ms [default: 1s for a player whom nothing else limits]
    #[arg(long, value_name = "T")]
    time: Option<String>,
    /// Each player's time for the whole game
    #[arg(long, value_name = "T")]
    clock: Option<String>,
    /// Time added to the clock after each move
    #[arg(long, value_name = "T")]
    increment: Option<String>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How far a player may overrun before it loses on time [default: 1s]
    #[arg(long, value_name = "T")]
    tolerance: Option<String>,
    /// balanced, generated, none, or a file of pos or offset lines [default: balanced]
    #[arg(long, value_name = "KIND|FILE")]
    openings: Option<PathBuf>,
    /// Stop once the first player is shown to gain ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<String>,
    /// Decides the openings and the built-in players' random choices [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games played at once [default: as many as the cores can hold]
    #[arg(long, value_name = "N")]
    concurrency: Option<usize>,
    /// Keep every game in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The game [default: gomoku]
    #[arg(long)]
    game: Option<GameName>,
    /// standard, freestyle or renju [default: standard]
    #[arg(long)]
    rule: Option<String>,
    /// The board's size, from 5 to 22 [default: 15]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i64>,
    /// The stones in a winning row [default: 5]
    #[arg(long, value_name = "N")]
    row: Option<u8>,
}

/// Parses a setting that was given as text, and names it if that fails.
fn parsed<T, E: Display>(
    name: &str,
    text: &Option<String>,
    parse: fn(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    text.as_deref()
        .map(|text| parse(text).map_err(|error| anyhow!("bad {name} {text:?}: {error}")))
        .transpose()
}

impl Options {
    /// Reads a TOML file, in which `openings` and `out` are relative to the file.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::bytes(path)?;
        ensure!(bytes.len() <= MAX_CONFIG, "{} is larger than 1 MiB", path.display());
        let read = || -> Result<Self> { Ok(toml::from_str(&text::read(&bytes)?)?) };
        let options = read().with_context(|| path.display().to_string())?;
        let beside = |file: PathBuf| path.parent().unwrap_or(path).join(file);
        let is_kind = |openings: &Path| OPENING_KINDS.iter().any(|kind| openings == Path::new(kind));
        let openings =
            options.openings.map(|openings| if is_kind(&openings) { openings } else { beside(openings) });
        Ok(Self { openings, out: options.out.map(beside), ..options })
    }

    /// These settings, filled in from `file`. Players named here join the file's.
    pub fn or(self, file: Self) -> Self {
        Self {
            players: [file.players, self.players].concat(),
            games: self.games.or(file.games),
            gauntlet: self.gauntlet || file.gauntlet,
            time: self.time.or(file.time),
            clock: self.clock.or(file.clock),
            increment: self.increment.or(file.increment),
            nodes: self.nodes.or(file.nodes),
            tolerance: self.tolerance.or(file.tolerance),
            openings: self.openings.or(file.openings),
            sprt: self.sprt.or(file.sprt),
            seed: self.seed.or(file.seed),
            concurrency: self.concurrency.or(file.concurrency),
            out: self.out.or(file.out),
            game: self.game.or(file.game),
            rule: self.rule.or(file.rule),
            size: self.size.or(file.size),
            row: self.row.or(file.row),
        }
    }

    pub fn plan(&self) -> Result<Plan> {
        ensure!(self.games != Some(0) && self.nodes != Some(0), "games and nodes must be 1 or more");
        ensure!(
            self.concurrency.is_none_or(|games| (1..=Resources::MAX_THREADS).contains(&games)),
            "concurrency runs from 1 to 256"
        );
        let spec = |text: &String| text.parse::<Spec>().with_context(|| format!("bad player {text:?}"));
        let specs = self.players.iter().map(spec).collect::<Result<Vec<_>>>()?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let fitted = (cores / specs.iter().map(Spec::threads).max().unwrap_or(1)).max(1);
        let sprt = parsed("sprt", &self.sprt, str::parse)?;
        Ok(Plan {
            entrants: Entrant::all(specs),
            terms: self.terms()?,
            games: self.games.unwrap_or(if sprt.is_some() { SPRT_GAMES } else { USUAL_GAMES }),
            gauntlet: self.gauntlet,
            sprt,
            concurrency: self.concurrency.unwrap_or(fitted),
        })
    }

    fn terms(&self) -> Result<Terms> {
        let rule = parsed("rule", &self.rule, str::parse)?;
        let settings = Hints { gomoku: true, rule, size: self.size, row: self.row }.settings()?;
        let increment = parsed("increment", &self.increment, units::time)?;
        ensure!(increment.is_none() || self.clock.is_some(), "an increment needs a clock");
        let clock = parsed("clock", &self.clock, units::time)?
            .map(|remaining| Clock { remaining, increment: increment.unwrap_or_default() });
        let seed = self.seed.unwrap_or(0);
        Ok(Terms {
            settings,
            limits: Limits {
                time: parsed("time", &self.time, units::time)?,
                clock,
                nodes: self.nodes,
                depth: None,
            },
            tolerance: parsed("tolerance", &self.tolerance, units::time)?.unwrap_or(USUAL_TOLERANCE),
            openings: self.openings(settings, seed)?,
            seed,
        })
    }

    fn openings(&self, settings: Settings, seed: u64) -> Result<Openings> {
        let path = self.openings.as_deref().unwrap_or(Path::new("balanced"));
        Ok(match path.to_str() {
            Some("balanced") => Openings::balanced(settings, seed),
            Some("generated") => Openings::Generated,
            Some("none") => Openings::None,
            _ => Openings::List(
                openings::read(&files::bytes(path)?, settings).with_context(|| path.display().to_string())?,
            ),
        })
    }
}
