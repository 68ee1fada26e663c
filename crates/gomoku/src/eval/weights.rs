//! The weights of one rule, and the bytes that they are shipped as.

use tengen_game::Color;

use super::features::Feature;
use crate::Rule;

/// A weight for each [`Feature`], for each side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights([Vec<i16>; 2]);

/// Bytes that are no list of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {one} or {two} bytes of weights, found {0}", one = 2 * Feature::COUNT, two = 4 * Feature::COUNT)]
pub struct WeightsError(usize);

impl Weights {
    /// The weights that Tengen ships for `rule`. `weights/README.md` is their card.
    pub fn shipped(rule: Rule) -> Self {
        let bytes: &[u8] = match rule {
            // The shapes already follow the rule, and a fit to freestyle games alone played no better.
            Rule::Standard | Rule::Freestyle => include_bytes!("../../weights/standard.bin"),
            Rule::Renju => include_bytes!("../../weights/renju.bin"),
        };
        Self::from_bytes(bytes).expect("the shipped weights match the features")
    }

    /// Asks `weight` for each side to move and each [`Feature::index`].
    pub fn from_fn(weight: impl Fn(Color, usize) -> i16) -> Self {
        Self(Color::BOTH.map(|mover| (0..Feature::COUNT).map(|index| weight(mover, index)).collect()))
    }

    /// Reads little-endian 16-bit weights: Black's, then White's unless they are the same.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        if ![2 * Feature::COUNT, 4 * Feature::COUNT].contains(&bytes.len()) {
            return Err(WeightsError(bytes.len()));
        }
        let (pairs, _) = bytes.as_chunks();
        Ok(Self::from_fn(|mover, index| {
            i16::from_le_bytes(pairs[(mover as usize * Feature::COUNT + index) % pairs.len()])
        }))
    }

    /// The bytes that [`Self::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sides = if self.0[0] == self.0[1] { &self.0[..1] } else { &self.0[..] };
        sides.iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// The weight of `feature` when `mover` is to move.
    pub fn get(&self, mover: Color, feature: Feature) -> i16 {
        self.0[mover][feature.index()]
    }
}
