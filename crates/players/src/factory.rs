//! Makes the player that a spec describes, for any game.

use tengen_game::{
    BoardGame, Decision, Game, Limits, Outcome, Player, PlayerError, PlayerFactory, Request, Resources,
};
use tengen_games::{Variant, for_variant};

use crate::spec::Spec;

/// The memory cap of a `robot()` or a submission. Importing PyTorch takes a third of it.
pub(crate) const STUDENT_MEMORY: usize = 2 << 30;

/// Makes players for every game.
pub trait AnyFactory: PlayerFactory<tengen_gomoku::Board> + PlayerFactory<tengen_go::Board> {}

impl<F: PlayerFactory<tengen_gomoku::Board> + PlayerFactory<tengen_go::Board>> AnyFactory for F {}

/// A game that has players.
pub trait Playable: BoardGame {
    /// The player that `spec` names. Its limits are applied by the caller.
    fn player(
        spec: &Spec,
        settings: Self::Settings,
        resources: Resources,
    ) -> Result<Box<dyn Player<Self>>, PlayerError>;

    /// Checks that the player can be made, and that its program starts.
    fn try_out(spec: &Spec, settings: Self::Settings) -> Result<(), PlayerError> {
        spec.player::<Self>(settings).map(drop)
    }
}

impl Spec {
    /// Checks that the player can be made, and that its program starts.
    pub fn try_out(&self, variant: Variant) -> Result<(), PlayerError> {
        for_variant!(variant, |settings, B| B::try_out(self, settings))
    }

    /// The player, with whatever threads and memory it likes.
    pub fn player<B: Playable>(&self, settings: B::Settings) -> Result<Box<dyn Player<B>>, PlayerError> {
        self.create(&settings, Resources::default())
    }
}

impl<B: Playable> PlayerFactory<B> for Spec {
    /// The spec's threads come before the host's. Memory is a cap, so the smaller of the two holds.
    fn create(&self, settings: &B::Settings, granted: Resources) -> Result<Box<dyn Player<B>>, PlayerError> {
        let resources = Resources {
            threads: self.resources.threads.or(granted.threads),
            memory: self.resources.memory.into_iter().chain(granted.memory).min(),
        };
        Ok(Box::new(Limited { player: B::player(self, *settings, resources)?, limits: self.limits }))
    }
}

/// A player that keeps to its spec's limits as well as to each request's.
struct Limited<G> {
    player: Box<dyn Player<G>>,
    limits: Limits,
}

impl<G: Game> Player<G> for Limited<G> {
    fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Result<Decision<G::Move>, PlayerError> {
        self.player.choose(position, &Request { limits: request.limits.and(self.limits), ..request.clone() })
    }

    fn swap2(
        &mut self,
        position: &G,
        request: &Request<G::Move>,
    ) -> Result<Option<Vec<G::Move>>, PlayerError> {
        self.player.swap2(position, &Request { limits: request.limits.and(self.limits), ..request.clone() })
    }

    fn get_ready(&mut self) {
        self.player.get_ready();
    }

    fn conclude(&mut self, outcome: Outcome) {
        self.player.conclude(outcome);
    }
}
