//! 3x3 convolutions in integers, which are faster than floats and nearly as exact.
//!
//! Each output channel's weights have a scale of their own, and each board's activations one that is found afresh.
//! So any net can be run this way with no calibration, and a board's outputs do not depend on the rest of its batch.

mod bytes;
mod words;

pub(crate) use self::bytes::{ByteFilters, ByteImage, ConvolveBytes};
pub(crate) use self::words::{ConvolveWords, WordFilters, WordPatches};
use crate::simd::{Block, F32Vector};

/// The greatest of a board's activations, none of which may be negative. It is above zero.
#[inline(always)]
fn greatest<V: F32Vector>(blocks: &[Block]) -> f32 {
    let mut most = V::splat(f32::EPSILON);
    for block in blocks {
        most = most.max(V::load(block));
    }
    // Floats of one sign sort as their bits do, and those can be compared side by side.
    f32::from_bits(most.store().0.iter().fold(0, |bits, lane| lane.abs().to_bits().max(bits)))
}
