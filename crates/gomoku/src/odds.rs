//! The chances that one of the engine's scores stands for.

use tengen_game::Evaluation;

use crate::Board;

/// The odds of a score from the linear evaluation, or from a net that knows nothing of draws.
///
/// A win and a loss are each logistic in the score, and draws lie in a band between them, which widens as the
/// board fills. These are the score of one logit, and the band's half width in logits: on an empty board, what
/// a full one adds to that, and the power of the board's share by which it does.
#[derive(Clone, Copy, Debug)]
pub struct Calibration(pub [f32; 4]);

impl Calibration {
    /// What `tune odds` fitted to the engine's games.
    pub const SHIPPED: Self = Self([200.0, 0.42, 15.3, 2.0]);

    /// The [`odds`] under these constants.
    pub fn odds(self, position: &Board, evaluation: Evaluation) -> [f32; 3] {
        let Self([logit, least, growth, power]) = self;
        let filled = position.stones().len() as f32 / f32::from(position.settings().size()).powi(2);
        let (lead, band) = (evaluation.score() as f32 / logit, least + growth * filled.powf(power));
        let [win, loss] = [lead, -lead].map(|lead| 1.0 / (1.0 + (band - lead).exp()));
        [win, (1.0 - win - loss).max(0.0), loss]
    }
}

/// The chances to win, to draw and to lose of the side to move, to which `position` is worth `evaluation`.
///
/// The score gives its expected result, and a net's [`drawishness`](tengen_game::Report::drawishness) how much of
/// that comes from draws. Without such a net they follow the [`Calibration`].
pub fn odds(position: &Board, evaluation: Evaluation, drawishness: Option<f32>) -> [f32; 3] {
    let Some(drawishness) = drawishness else { return Calibration::SHIPPED.odds(position, evaluation) };
    let expected = evaluation.chance();
    let half = drawishness * expected.min(1.0 - expected);
    [expected - half, 2.0 * half, 1.0 - expected - half]
}
