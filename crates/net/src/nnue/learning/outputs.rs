//! The losses of the value, the drawishness and the uncertainty.

/// Keeps the logarithm of a chance finite.
const LEAST_CHANCE: f32 = 1e-6;
/// The value's error counts up to this many logits.
const MAX_ERROR: f32 = 3.0;
/// The logits of the share of that by which a search usually raises a value, and lowers it.
const USUAL_ERRORS: [f32; 2] = [-1.7, -2.4];

/// How much each loss counts. The value's has a weight of 1.
#[derive(Clone, Copy)]
pub struct LossWeights {
    /// The policy's.
    pub policy: f32,
    /// The drawishness's.
    pub draw: f32,
    /// The upside's, and the downside's.
    pub uncertainty: f32,
}

/// One output's loss, and its slope against that output's logit.
#[derive(Default)]
pub(super) struct Loss {
    pub amount: f32,
    pub slope: f32,
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// How far the chance that has this `logit` is from the `wanted` one.
pub(super) fn divergence(wanted: f32, logit: f32) -> Loss {
    let term = |wanted: f32, logit: f32| {
        let surprise = (-logit).max(0.0) + (-logit.abs()).exp().ln_1p();
        if wanted > 0.0 { wanted * (wanted.ln() + surprise) } else { 0.0 }
    };
    Loss { amount: term(wanted, logit) + term(1.0 - wanted, -logit), slope: sigmoid(logit) - wanted }
}

pub(super) fn draw(is_draw: bool, lead: f32, drawishness: f32) -> Loss {
    let draw = sigmoid(drawishness) * 2.0 * sigmoid(-lead.abs());
    let (chance, sign) = if is_draw { (draw, -1.0) } else { (1.0 - draw, 1.0) };
    Loss {
        amount: -(chance + LEAST_CHANCE).ln(),
        slope: sign * draw * sigmoid(-drawishness) / (chance + LEAST_CHANCE),
    }
}

/// The upside learns how far the `chance` lies above the net's `lead`, and the downside how far below. Even
/// positions count most, since a search's window is seldom near the others.
pub(super) fn uncertainty(chance: f32, lead: f32, logits: [f32; 2]) -> [Loss; 2] {
    let chance = chance.clamp(0.0, 1.0);
    let error = ((chance / (1.0 - chance)).ln() - lead) / MAX_ERROR;
    let evenness = 4.0 * sigmoid(lead) * sigmoid(-lead);
    std::array::from_fn(|side| {
        let loss = divergence([error, -error][side].clamp(0.0, 1.0), logits[side] + USUAL_ERRORS[side]);
        Loss { amount: evenness * loss.amount, slope: evenness * loss.slope }
    })
}
