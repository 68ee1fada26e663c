//! Minimax: look at every move to a fixed depth, and assume that each side picks its best.

use tengen_game::Heuristic;

use super::walk::{Halted, Value, Walk};

/// The value of the walk's position to the searching player, looking `depth` plies ahead.
pub(super) fn minimax<G: Heuristic>(walk: &mut Walk<G>, depth: u32) -> Result<Value, Halted> {
    if let Some(value) = walk.enter(depth)? {
        return Ok(value);
    }
    let maximising = walk.is_my_turn();
    let mut best = if maximising { Value::MIN } else { Value::MAX };
    for candidate in walk.position.legal_moves() {
        let value = walk.after(candidate, |walk| minimax(walk, depth - 1))?;
        if (maximising && value > best) || (!maximising && value < best) {
            best = value;
            walk.note_best(candidate, depth);
        }
    }
    Ok(best)
}
