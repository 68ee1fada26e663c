//! Alpha-beta: minimax that skips the moves which cannot change the result.

use std::cmp::Reverse;

use tengen_game::{Heuristic, PlayerError};

use super::table::Table;
use super::walk::{Halted, Value, Walk};

/// What alpha-beta adds to minimax. With all three off, it visits the same positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    /// Leave a position once the other side is known to have a better choice than to allow it.
    pub pruning: bool,
    /// Try the likeliest moves first, so that pruning starts early.
    pub ordering: bool,
    /// Remember positions, since different orders of moves reach the same ones.
    pub table: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { pruning: true, ordering: true, table: true }
    }
}

pub(super) struct AlphaBeta<M> {
    pub switches: Switches,
    table: Table<M>,
    /// By depth, the move that was last best there. It is often best in the next position too.
    killers: Vec<Option<M>>,
}

impl<M: Copy + Eq> AlphaBeta<M> {
    pub fn new(switches: Switches, memory: usize) -> Result<Self, PlayerError> {
        Ok(Self {
            switches,
            table: Table::new(if switches.table { memory } else { 0 })?,
            killers: Vec::new(),
        })
    }

    /// Prepares for a search of `depth` plies.
    pub fn begin(&mut self, depth: u32) {
        self.table.forget_values();
        self.killers = vec![None; depth as usize + 1];
    }

    /// Minimax's value if that lies between `alpha` and `beta`, and otherwise a bound on it that lies outside.
    ///
    /// `alpha` is what the searching player can already force elsewhere, and `beta` what its opponent can.
    pub fn search<G: Heuristic<Move = M>>(
        &mut self,
        walk: &mut Walk<G>,
        depth: u32,
        (mut alpha, mut beta): (Value, Value),
    ) -> Result<Value, Halted> {
        if let Some(value) = walk.enter(depth)? {
            return Ok(value);
        }
        if !self.switches.pruning {
            (alpha, beta) = (Value::MIN, Value::MAX);
        }
        let (hash, window) = (walk.position.hash(), (alpha, beta));
        if let Some(value) = self.table.value(hash, depth, window) {
            return Ok(value);
        }

        let maximising = walk.is_my_turn();
        let mut best = if maximising { Value::MIN } else { Value::MAX };
        let mut best_move = None;
        for candidate in self.moves(&walk.position, depth) {
            let value = walk.after(candidate, |walk| self.search(walk, depth - 1, (alpha, beta)))?;
            if (maximising && value > best) || (!maximising && value < best) {
                (best, best_move) = (value, Some(candidate));
                walk.note_best(candidate, depth);
            }
            if maximising {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta {
                self.killers[depth as usize] = best_move;
                break;
            }
        }
        self.table.store(hash, depth, window, best, best_move);
        Ok(best)
    }

    /// The legal moves: first the best that the table remembers, then the killer, then the rest by promise.
    fn moves<G: Heuristic<Move = M>>(&self, position: &G, depth: u32) -> Vec<M> {
        let mut moves = position.legal_moves();
        if self.switches.ordering {
            // One ply from the horizon, judging a move costs as much as trying it.
            if depth > 1 {
                moves.sort_by_cached_key(|&candidate| Reverse(position.promise(candidate)));
            }
            for favourite in [self.killers[depth as usize], self.table.best_move(position.hash())] {
                if let Some(index) = moves.iter().position(|&candidate| Some(candidate) == favourite) {
                    moves[..=index].rotate_right(1);
                }
            }
        }
        moves
    }
}
