//! Makes the player of Go that a spec describes.

use tengen_game::{Player, PlayerError, PlayerFactory, Resources};
use tengen_go::{Board, Courteous, Novice, Settings, monte_carlo, planes};
use tengen_gomoku::Level;
use tengen_protocols::gtp::RemoteEngine;
use tengen_search::RandomPlayer;

use crate::Spec;
use crate::guided::{Guided, Search};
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
            Method::Engine(options) if options.has_own_net() => {
                return Err(PlayerError::Unsupported("in Go, give a net to zero and not to engine".into()));
            }
            // The net is at its best only at its own size and komi.
            Method::Engine(options)
                if options.uses_net() && planes::is_at_home(planes::shipped().card(), settings) =>
            {
                let guided = Guided::new(Search::Zero(Default::default())).with_playouts(ENGINE_PLAYOUTS);
                guided.play_with(guided.go_evaluator(settings)?, resources, self.seed)
            }
            Method::Engine(options) => {
                match (monte_carlo(settings, RAVE, resources, self.seed), options.level) {
                    (search, Level::FULL) => search,
                    (search, level) => Box::new(Novice::new(search, level.number(), self.seed)),
                }
            }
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
