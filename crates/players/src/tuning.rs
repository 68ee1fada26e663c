//! The numbers of a spec that a tuner can change.

use tengen_game::{Limits, PlayerError};
use tengen_gomoku::windows::WindowWeights;
use tengen_gomoku::{Settings, Tunable};
use tengen_search::textbook::Switches;

use crate::method::Method;
use crate::parameter_files::{VERSION, window_weights};
use crate::spec::Spec;

/// The baseline's depth.
const THREE_PLIES: Limits = Limits { time: None, clock: None, nodes: None, depth: Some(3) };
/// The engine's search while it is tuned, unless its spec has a limit.
const TUNING_NODES: u64 = 10_000;

impl Spec {
    /// A player that makes the moves of three-ply minimax with these weights, in a fraction of its time.
    pub fn three_plies(name: &str, weights: WindowWeights) -> Self {
        let text = format!("minimax with {:?} and {:?}", weights.player, weights.opponent);
        let method = Method::Textbook(Some(Switches::default()), Some(weights));
        Self { limits: THREE_PLIES, ..Self::plain(method, &text).named(name) }
    }

    /// The same player with [`tunables`](Self::tunables), and with limits that keep a tuner's games short.
    pub fn tunable(mut self, settings: Settings) -> Result<Self, PlayerError> {
        let unlimited = self.limits == Limits::default();
        match &mut self.method {
            Method::Engine(options) => {
                if unlimited {
                    self.limits = Limits::nodes(TUNING_NODES);
                }
                options.settle(settings);
            }
            Method::Textbook(switches, weights) => {
                if unlimited || switches.is_none() {
                    self.limits.depth = self.limits.depth.or(THREE_PLIES.depth);
                }
                // Alpha-beta makes minimax's moves.
                switches.get_or_insert_default();
                *weights = Some(window_weights(weights, settings.row())?);
            }
            _ => {
                return Err(PlayerError::Unsupported(
                    "only minimax, alphabeta and engine can be tuned".into(),
                ));
            }
        }
        Ok(self)
    }

    /// The numbers of a [`tunable`](Self::tunable) player.
    pub fn tunables(&mut self) -> Vec<Tunable<'_>> {
        match &mut self.method {
            Method::Engine(options) => options.tunables(),
            Method::Textbook(_, Some(weights)) => weights.tunables(),
            _ => Vec::new(),
        }
    }

    /// Those numbers, as the file that `weights=` or `constants=` reads.
    pub fn tunables_file(&self) -> String {
        let lines: String = match &self.method {
            Method::Textbook(_, Some(WindowWeights { player, opponent })) => {
                format!("PLAYER_WEIGHTS = {player:?}\nOPPONENT_WEIGHTS = {opponent:?}\n")
            }
            _ => self
                .clone()
                .tunables()
                .iter()
                .map(|tunable| format!("{} = {}\n", tunable.name, tunable.value))
                .collect(),
        };
        format!("version = {VERSION}\n{lines}")
    }
}
