//! Makes the player that a spec describes.

use tengen_game::{Decision, Game, Limits, Player, PlayerError, PlayerFactory, Request, Resources};
use tengen_gomoku::{Amateur, Board, Engine, Settings};
use tengen_protocols::gomocup::RemoteBrain;
use tengen_search::RandomPlayer;

use crate::spec::{Kind, Spec};

impl PlayerFactory<Board> for Spec {
    /// The spec's threads come before the host's. Memory is a cap, so the smaller of the two holds.
    fn create(&self, settings: &Settings, granted: Resources) -> Result<Box<dyn Player<Board>>, PlayerError> {
        let resources = Resources {
            threads: self.resources.threads.or(granted.threads),
            memory: self.resources.memory.into_iter().chain(granted.memory).min(),
        };
        Ok(match self.kind {
            Kind::Engine => {
                let player = Amateur::new(Engine::new(*settings, resources)?, self.level, self.seed);
                Box::new(Limited { player, limits: self.limits })
            }
            Kind::Gomocup => {
                let player = RemoteBrain::start(&self.command, *settings, resources)?;
                Box::new(Limited { player, limits: self.limits })
            }
            Kind::Random => Box::new(RandomPlayer::new(self.seed)),
        })
    }
}

/// A player that keeps to its spec's limits as well as to each request's.
struct Limited<P> {
    player: P,
    limits: Limits,
}

impl<G: Game, P: Player<G>> Player<G> for Limited<P> {
    fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Result<Decision<G::Move>, PlayerError> {
        self.player.choose(position, &Request { limits: request.limits.and(self.limits), ..request.clone() })
    }
}
