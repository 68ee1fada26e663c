//! The search's two quantities, as types, so that neither is taken for the other.

use std::ops::{Add, Neg, Sub};

use tengen_game::Evaluation;

/// The search goes no further from the root than this.
pub(super) const MAX_PLY: usize = 250;

/// A position's worth to its side to move. 200 is one logit, and wins count their plies from the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(Evaluation::WON + 1);
    const LOGIT: i32 = 200;
    const MAX_ESTIMATE: i32 = 6000;
    const SLOWEST_WIN: i32 = Evaluation::WON - 1000;

    /// The evaluation's value, kept well clear of the wins.
    pub fn estimate(value: i32) -> Self {
        let scaled = value / (crate::eval::features::VALUE_UNIT / Self::LOGIT);
        Self(scaled.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    pub const fn win_at(ply: usize) -> Self {
        Self(Evaluation::WON - ply as i32)
    }

    pub const fn loss_at(ply: usize) -> Self {
        Self(ply as i32 - Evaluation::WON)
    }

    pub const fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    pub const fn is_loss(self) -> bool {
        self.0 <= -Self::SLOWEST_WIN
    }

    pub const fn is_decided(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The same result, with a win or loss falling `plies` later.
    pub const fn delayed(self, plies: i32) -> Self {
        if self.is_decided() { Self(self.0 - plies * self.0.signum()) } else { self }
    }
}

impl From<Score> for Evaluation {
    fn from(score: Score) -> Self {
        let plies = Self::WON.abs_diff(score.0.abs());
        match score {
            score if score.is_win() => Self::Win(plies),
            score if score.is_loss() => Self::Loss(plies),
            Score(estimate) => Self::Estimate(estimate),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// How much further to search, in 64ths of a ply. Integers keep results alike on every processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(pub i32);

impl Depth {
    pub const ZERO: Self = Self(0);
    pub const PLY: Self = Self(64);

    pub const fn plies(plies: u32) -> Self {
        Self(plies as i32 * Self::PLY.0)
    }

    /// `amount` for each ply of this depth.
    pub const fn times(self, amount: i32) -> i32 {
        self.0 * amount / Self::PLY.0
    }
}

/// Lets a margin or an adjustment, in the quantity's own units, be added or taken away.
macro_rules! adjustable {
    ($($quantity:ty),*) => {$(
        impl Add<i32> for $quantity {
            type Output = Self;

            fn add(self, amount: i32) -> Self {
                Self(self.0 + amount)
            }
        }

        impl Sub<i32> for $quantity {
            type Output = Self;

            fn sub(self, amount: i32) -> Self {
                Self(self.0 - amount)
            }
        }
    )*};
}

adjustable!(Score, Depth);

/// The base-two logarithm in 64ths, straight between powers of two.
pub(super) const fn log2(value: u32) -> i32 {
    let whole = value.ilog2();
    (whole * 64 + ((value << 6) >> whole) - 64) as i32
}

/// `amount` times two to the power of `exponent` 64ths, straight between powers of two. It is doubled or halved
/// three times at most.
pub(super) fn doubled(amount: i32, exponent: i32) -> i32 {
    const MOST: i32 = 3;
    let raised = (exponent + MOST * 64).clamp(0, 2 * MOST * 64);
    ((amount * (64 + raised % 64)) << (raised / 64)) >> (6 + MOST)
}
