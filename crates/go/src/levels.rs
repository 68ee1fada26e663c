//! Weaker opponents. They search little, and on some turns may choose among only three random moves.

use rand::Rng;
use rand::seq::IndexedRandom;
use tengen_game::{Decision, Limits, Player, PlayerError, Random, Request};

use crate::{Board, Move};

/// How a level is held back.
#[derive(Clone, Copy, Debug)]
pub struct Weakening {
    /// The playouts of `rave`.
    pub playouts: u64,
    /// The nodes of `zero`, if that plays in its place where the net suits the board.
    pub nodes: Option<u64>,
    /// The share of its turns on which it has only three moves.
    pub blunder_chance: f64,
}

impl Weakening {
    /// That of a level from 1 to 7.
    pub fn of(level: u8) -> Self {
        let (playouts, nodes, blunder_chance) = [
            (8, None, 0.5),
            (20, None, 0.25),
            (50, None, 0.1),
            (150, None, 0.0),
            (800, None, 0.0),
            (4_000, Some(40), 0.0),
            (12_000, Some(400), 0.0),
        ][usize::from(level) - 1];
        Self { playouts, nodes, blunder_chance }
    }
}

/// A search that is held back to a level.
pub struct Skill {
    search: Box<dyn Player<Board>>,
    nodes: u64,
    blunder_chance: f64,
    random: Random,
}

impl Skill {
    /// `search` with at most so many nodes. With a seed, its blunders repeat.
    pub fn new(search: Box<dyn Player<Board>>, nodes: u64, blunder_chance: f64, seed: Option<u64>) -> Self {
        Self { search, nodes, blunder_chance, random: tengen_game::random(seed) }
    }
}

impl Player<Board> for Skill {
    fn choose(&mut self, board: &Board, request: &Request<Move>) -> Result<Decision<Move>, PlayerError> {
        let (allowed, mut excluded) = (request.allowed_moves(board)?, request.excluded.to_vec());
        if self.random.random_bool(self.blunder_chance) {
            let noticed: Vec<_> = allowed.choose_multiple(&mut self.random, 3).collect();
            excluded.extend(allowed.iter().filter(|candidate| !noticed.contains(candidate)));
        }
        let limits = request.limits.and(Limits::nodes(self.nodes));
        self.search.choose(board, &Request { limits, excluded: &excluded, ..request.clone() })
    }
}
