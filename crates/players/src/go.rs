//! The players of Go.

use tengen_game::{Player, PlayerError, PlayerFactory, Resources};
use tengen_go::{Board, Settings, Skill, WithEndPolicy, monte_carlo, planes};
use tengen_gomoku::Level;
use tengen_protocols::gtp::RemoteEngine;
use tengen_search::RandomPlayer;

use crate::factory::Playable;
use crate::method::{Method, RAVE};
use crate::net_player::{NetPlayer, Search};
use crate::spec::Spec;

impl Playable for Board {
    fn player(
        spec: &Spec,
        settings: Settings,
        resources: Resources,
    ) -> Result<Box<dyn Player<Self>>, PlayerError> {
        let search = match &spec.method {
            Method::Engine(options) if options.own_metadata().is_some() => {
                return Err(PlayerError::Unsupported("in Go, give a net to zero and not to engine".into()));
            }
            Method::Engine(options) if options.uses_net() && planes::suits_engine(settings) => {
                let player = NetPlayer::new(Search::Zero(Default::default()));
                player.play_with(player.go_evaluator(settings)?, resources, spec.seed)
            }
            Method::Engine(options) => {
                match (monte_carlo(settings, RAVE, resources, spec.seed), options.level) {
                    (search, Level::FULL) => search,
                    (search, level) => Box::new(Skill::new(search, level.number(), spec.seed)),
                }
            }
            Method::MonteCarlo(options) => monte_carlo(settings, *options, resources, spec.seed),
            Method::NetPlayer(player) => {
                player.play_with(player.go_evaluator(settings)?, resources, spec.seed)
            }
            Method::Random => return Ok(Box::new(RandomPlayer::new(spec.seed))),
            Method::Gtp(launch) => return Ok(Box::new(RemoteEngine::start(launch, settings)?)),
            Method::Custom(factory) => {
                return PlayerFactory::<Self>::create(&**factory, &settings, resources);
            }
            _ => {
                let problem =
                    "it plays Gomoku only; engine, uct, rave, policy, zero, qstar, random and gtp play Go";
                return Err(PlayerError::Unsupported(problem.into()));
            }
        };
        Ok(Box::new(WithEndPolicy::new(search, spec.end_policy)))
    }
}
