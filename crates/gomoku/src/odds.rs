//! The chances that one of the engine's scores stands for.

use tengen_game::Evaluation;

use crate::Board;

/// A win and a loss are each logistic in the score, in units of this,
const SCALE: f32 = 200.0;
/// and draws lie between them, over this many logits each way on an empty board and this many more on a full one.
const DRAWN: [f32; 2] = [0.1, 4.0];

/// The chances to win, to draw and to lose of the side to move, to which `position` is worth `evaluation`.
pub fn odds(position: &Board, evaluation: Evaluation) -> [f32; 3] {
    let filled = position.stones().len() as f32 / f32::from(position.settings().size()).powi(2);
    let (lead, drawn) = (evaluation.score() as f32 / SCALE, DRAWN[0] + DRAWN[1] * filled);
    let [win, loss] = [lead, -lead].map(|lead| 1.0 / (1.0 + (drawn - lead).exp()));
    [win, (1.0 - win - loss).max(0.0), loss]
}
