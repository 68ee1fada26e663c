//! Q* as betago's README describes it: A* over whole turns, towards a win against one predicted defence.

use std::collections::HashMap;

use tengen_game::{Encode, Evaluation, Line, Outcome, PlayerError};

use super::{Eyes, Open, Seen};

/// One of my moves that waits to be tried.
struct Entry<G: Encode> {
    /// The moves from the root, this one last.
    line: Vec<G::Move>,
    /// Where it leads.
    seen: Seen<G>,
    /// The path's cost before it: g.
    cost: f32,
    turn: u32,
}

/// The first winning line that A* reaches, or else the policy's move. Such a line proves nothing, so both
/// carry the net's value of the root.
pub(super) fn search<G: Encode>(eyes: &mut Eyes, root: &Seen<G>) -> Result<Line<G::Move>, PlayerError> {
    let me = root.position.to_move();
    let opponents_chance = |seen: &Seen<G>| (1.0 + seen.value.to(!me)) / 2.0;
    let answer = |moves| Ok(Line { moves, evaluation: Evaluation::expected(root.value.to(me)), tally: None });
    let queue_moves =
        |eyes: &mut Eyes, open: &mut Open<Entry<G>>, from: &Seen<G>, line: &[G::Move], cost: f32, turn| {
            let moves = &from.moves[..eyes.options.vertices.min(from.moves.len())];
            for (seen, choice) in eyes.follow(&from.position, moves)?.into_iter().zip(moves) {
                open.push(
                    cost + opponents_chance(&seen),
                    Entry { line: [line, &[choice.0]].concat(), seen, cost, turn },
                );
            }
            Ok::<_, PlayerError>(())
        };

    let (mut open, mut cheapest) = (Open::new(), HashMap::new());
    queue_moves(eyes, &mut open, root, &[], 0.0, 1)?;
    while let Some(Entry { mut line, seen, cost, turn }) = open.pop() {
        if seen.position.outcome() == Some(Outcome::Win(me)) {
            return answer(line);
        } else if seen.moves.is_empty() || turn >= eyes.options.depth || eyes.is_spent() {
            continue;
        }
        let replied = eyes.follow(&seen.position, &seen.moves[..1])?.remove(0);
        let cost = cost + opponents_chance(&replied);
        let least = cheapest.entry(replied.position.hash()).or_insert(f32::INFINITY);
        if cost < *least {
            *least = cost;
            line.push(seen.moves[0].0);
            queue_moves(eyes, &mut open, &replied, &line, cost, turn + 1)?;
        }
    }
    answer(vec![root.moves[0].0])
}
