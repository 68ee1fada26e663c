//! What the subcommands share: variants of the engine, fresh openings, and games between two players.

use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result};
use tengen_game::{Color, Game, Limits, Outcome, Player, Random, Request, Resources};
use tengen_gomoku::eval::{Model, Weights};
use tengen_gomoku::{Board, Engine, Level, Params, Rule, Settings, Skill, openings};

/// A game that is still going at this length is nearly always drawn.
pub const MAX_STONES: usize = 130;

/// The engine with other weights or constants.
#[derive(Clone)]
pub struct Variant {
    pub settings: Settings,
    pub model: Arc<Model>,
    pub params: Params,
    pub level: Level,
}

impl Variant {
    /// Reads changes from the shipped engine, such as `weights=FILE,aspiration=30`.
    pub fn parse(rule: Rule, changes: &str) -> Result<Self> {
        let mut variant = Self {
            settings: Settings::new(rule, 15)?,
            model: Model::shipped(rule),
            params: Params::LINEAR,
            level: Level::FULL,
        };
        for change in changes.split(',').filter(|change| !change.is_empty()) {
            let (key, value) =
                change.split_once('=').with_context(|| format!("{change:?} is not key=value"))?;
            if key == "weights" {
                let bytes = fs::read(value).with_context(|| format!("cannot read {value}"))?;
                variant.model = Arc::new(Model::new(&Weights::from_bytes(&bytes)?));
            } else if key == "level" {
                variant.level = value.parse()?;
            } else {
                let tunable = variant.params.tunables().into_iter().find(|tunable| tunable.name == key);
                *tunable.with_context(|| format!("there is no constant {key:?}"))?.value = value.parse()?;
            }
        }
        Ok(variant)
    }

    pub fn engine(&self) -> Result<Engine> {
        let resources = Resources { memory: Some(2 << 20), ..Resources::default() };
        Ok(Engine::linear(self.settings, resources)?
            .with_weights(self.model.clone())
            .with_constants(self.params.clone()))
    }

    /// The engine at the variant's level, with mistakes drawn from `seed`.
    pub fn player(&self, seed: u64) -> Result<Skill> {
        Ok(Skill::new(self.engine()?, self.level, Some(seed)))
    }

    /// A fresh opening that the variant scores within `lead` of even.
    pub fn opening(&self, random: &mut Random, lead: i32) -> Result<Board> {
        Ok(openings::generate(self.settings, Some(&mut self.engine()?), lead, random))
    }
}

/// Plays `opening` twice, with colours exchanged, and returns the first player's points out of two.
pub fn pair(opening: &Board, limits: Limits, rivals: &[Variant; 2]) -> Result<f64> {
    // A weak level may yet throw away a win that it has seen.
    let adjudicate = rivals.iter().all(|rival| rival.level == Level::FULL);
    let mut points = 0.0;
    for first in Color::BOTH {
        let mut players = [rivals[first].player(opening.hash())?, rivals[!first].player(!opening.hash())?];
        points += match play_out(opening.clone(), limits, &mut players, adjudicate)? {
            Outcome::Win(winner) => f64::from(winner == first),
            Outcome::Draw => 0.5,
        };
    }
    Ok(points)
}

/// To `adjudicate` is to end the game once both players agree on a forced result.
fn play_out(mut board: Board, limits: Limits, players: &mut [Skill; 2], adjudicate: bool) -> Result<Outcome> {
    let mut claimed = None;
    while board.outcome().is_none() && board.stones().len() < MAX_STONES {
        let mover = board.to_move();
        let decision = players[mover].choose(&board, &Request::new(limits))?;
        let plies = decision.report.lines[0].evaluation.plies_to_end().filter(|_| adjudicate);
        let winner = plies.map(|plies| if plies > 0 { mover } else { !mover });
        if let Some(winner) = winner.filter(|_| winner == claimed) {
            return Ok(Outcome::Win(winner));
        }
        claimed = winner;
        board.play(decision.chosen.context("the engine never resigns")?)?;
    }
    Ok(board.outcome().unwrap_or(Outcome::Draw))
}
