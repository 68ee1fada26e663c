//! How a net is told the komi and the board's size. python/tengen/_learn/model.py has the twins of both functions.

use std::f32::consts::PI;

use tengen_game::NetOutput;

use crate::weights::Dense;

pub(crate) const TERMS: usize = 4;
pub(crate) const STANDING: usize = TERMS + 3;

/// The layers of a net that plays at any komi.
pub(crate) struct KomiLayers {
    /// From the [`terms`] to every point of the trunk.
    pub terms: Dense,
    /// From the [`standing`] to the value's hidden layer.
    pub standing: Dense,
}

/// The mover's komi; whether its half point breaks a tie for the mover or against; whether a tie is likely; the size.
///
/// With no seki the two areas differ by a number that is odd if the board's area is, so komis matter in steps of two.
pub(crate) fn terms(size: usize, komi: f32) -> [f32; TERMS] {
    let (phase, lines) = (PI * (komi + (size % 2) as f32), size as f32);
    [(komi / lines).clamp(-4.0, 4.0), phase.sin(), phase.cos().max(0.0), (lines - 9.0) / 8.0]
}

/// The terms, and the lead that the net's own ownership gives at three scales, so that the value need not learn to count.
pub(crate) fn standing(size: usize, komi: f32, output: &NetOutput) -> [f32; STANDING] {
    let ([a, b, c, d], lead) = (terms(size, komi), output.standing(komi));
    let [near, middle, far] = [0.5, 2.0, 8.0].map(|scale| 2.0 * (lead / scale).tanh());
    [a, b, c, d, near, middle, far]
}
