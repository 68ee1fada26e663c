//! Makes the player of Go that a spec describes.

use std::sync::Arc;

use tengen_game::{Player, PlayerError, PlayerFactory, Resources};
use tengen_go::{Board, Courteous, Novice, Settings, WithPlayouts, monte_carlo, planes};
use tengen_gomoku::Level;
use tengen_protocols::gtp::RemoteEngine;
use tengen_search::RandomPlayer;
use tengen_search::zero::{Zero, ZeroOptions};

use crate::Spec;
use crate::method::{Method, RAVE};

/// The engine's playouts from each position that its net judges.
const ENGINE_PLAYOUTS: u8 = 3;

impl PlayerFactory<Board> for Spec {
    fn create(
        &self,
        &settings: &Settings,
        granted: Resources,
    ) -> Result<Box<dyn Player<Board>>, PlayerError> {
        let resources = self.resources_within(granted);
        let search = match &self.method {
            // The net is at its best only at its own size and komi.
            Method::Engine(Level::FULL, _) if planes::is_at_home(planes::shipped().card(), settings) => {
                let mixed =
                    WithPlayouts { net: planes::shipped(), playouts: ENGINE_PLAYOUTS, komi: settings.komi() };
                Box::new(Zero::new(Arc::new(mixed), ZeroOptions::default(), resources))
            }
            Method::Engine(Level::FULL, _) => monte_carlo(settings, RAVE, resources, self.seed),
            Method::Engine(level, _) => Box::new(Novice::new(
                monte_carlo(settings, RAVE, resources, self.seed),
                level.number(),
                self.seed,
            )),
            Method::MonteCarlo(options) => monte_carlo(settings, *options, resources, self.seed),
            Method::Guided(guided) => guided.play_with(guided.go_evaluator(settings)?, resources, self.seed),
            Method::Random => return Ok(Box::new(RandomPlayer::new(self.seed))),
            Method::Gtp(launch) => return Ok(self.limited(Box::new(RemoteEngine::start(launch, settings)?))),
            _ => {
                let problem =
                    "it plays Gomoku only; engine, uct, rave, policy, zero, qstar, random and gtp play Go";
                return Err(PlayerError::Unsupported(problem.into()));
            }
        };
        Ok(self.limited(Box::new(Courteous::new(search, self.manners))))
    }
}
