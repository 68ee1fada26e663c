//! The weakest player, and the floor of every rating list.

use rand::seq::IndexedRandom;
use tengen_game::{Decision, Game, Player, PlayerError, Random, Report, Request};

/// Chooses uniformly among the legal moves.
pub struct RandomPlayer(Random);

impl RandomPlayer {
    /// A player that repeats its choices if it is given a seed.
    pub fn new(seed: Option<u64>) -> Self {
        Self(tengen_game::random(seed))
    }
}

impl<G: Game> Player<G> for RandomPlayer {
    fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Result<Decision<G::Move>, PlayerError> {
        let chosen = request.allowed_moves(position)?.choose(&mut self.0).copied();
        Ok(Decision { chosen, report: Report::default() })
    }
}
