//! The players of Go.

use tengen_game::{Player, PlayerError, PlayerFactory, Resources};
use tengen_go::{Board, Settings, Skill, Weakening, WithEndPolicy, monte_carlo, planes};
use tengen_gomoku::Level;
use tengen_protocols::gtp::RemoteEngine;
use tengen_search::RandomPlayer;
use tengen_search::zero::ZeroOptions;

use crate::engine::{EngineOptions, EvalSource};
use crate::factory::Playable;
use crate::method::{Method, RAVE};
use crate::net_player::{NetPlayer, Search};
use crate::spec::Spec;

/// A level draws its move by the visits at this temperature, or else it would play one game again and again.
const LEVEL_TEMPERATURE: f32 = 0.3;

/// `zero` where the net suits the board and the level, and `rave` elsewhere.
fn engine(
    options: &EngineOptions,
    settings: Settings,
    resources: Resources,
    seed: Option<u64>,
) -> Result<Box<dyn Player<Board>>, PlayerError> {
    let has_net = match options.eval {
        EvalSource::Shipped => planes::suits_engine(settings),
        EvalSource::Linear => false,
        EvalSource::File(_) => {
            return Err(PlayerError::Unsupported("in Go, give a net to zero and not to engine".into()));
        }
    };
    let rave = || monte_carlo(settings, RAVE, resources, seed);
    let zero = |temperature| {
        let player = NetPlayer::new(Search::Zero(ZeroOptions { temperature, ..ZeroOptions::default() }));
        player.go_evaluator(settings).map(|net| player.play_with(net, resources, seed))
    };
    if options.level == Level::FULL {
        return if has_net { zero(0.0) } else { Ok(rave()) };
    }
    let Weakening { playouts, nodes, blunder_chance } = Weakening::of(options.level.number());
    let (search, nodes) = match nodes.filter(|_| has_net) {
        Some(nodes) => (zero(LEVEL_TEMPERATURE)?, nodes),
        None => (rave(), playouts),
    };
    Ok(Box::new(Skill::new(search, nodes, blunder_chance, seed)))
}

impl Playable for Board {
    fn player(
        spec: &Spec,
        settings: Settings,
        resources: Resources,
    ) -> Result<Box<dyn Player<Self>>, PlayerError> {
        let search = match &spec.method {
            Method::Engine(options) => engine(options, settings, resources, spec.seed)?,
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
