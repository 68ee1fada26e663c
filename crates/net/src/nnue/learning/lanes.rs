//! Thirty-two floats at a time, in plain arithmetic that the compiler vectorises.

use std::ops::{Add, AddAssign, Mul};

use crate::simd::I16_LANES;

/// One slice of the channels.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f32; I16_LANES]);

impl Lanes {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..I16_LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// These numbers where `activations` are positive, and zero elsewhere.
    #[inline(always)]
    pub fn gated(self, activations: Self) -> Self {
        self.zip(activations, |value, activation| if activation > 0.0 { value } else { 0.0 })
    }

    #[inline(always)]
    pub fn relu(self) -> Self {
        self.gated(self)
    }

    #[inline(always)]
    pub fn times(self, factor: f32) -> Self {
        self * Self([factor; _])
    }

    /// The same channels as the other colour sees them.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self(std::array::from_fn(|lane| self.0[(lane + I16_LANES / 2) % I16_LANES]))
    }

    /// Adds by halves. Hidden from the compiler, the sum does not break up the vectors that feed it.
    #[inline(always)]
    pub fn total(mut self) -> f32 {
        std::hint::black_box(&mut self);
        for half in [16, 8, 4, 2, 1] {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
        }
        self.0[0]
    }
}

#[rustfmt::skip]
impl Add for Lanes {
    type Output = Self;
    #[inline(always)] fn add(self, other: Self) -> Self { self.zip(other, |a, b| a + b) }
}

#[rustfmt::skip]
impl Mul for Lanes {
    type Output = Self;
    #[inline(always)] fn mul(self, other: Self) -> Self { self.zip(other, |a, b| a * b) }
}

#[rustfmt::skip]
impl AddAssign for Lanes {
    #[inline(always)] fn add_assign(&mut self, other: Self) { *self = *self + other }
}
