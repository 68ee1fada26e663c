//! The engine's net, in integers. python/tengen/_learn/nnue.py is its twin, and docs/nnue.md describes it.
//!
//! Each empty point adds up the rows of weights that its features name. The sums are kept from one position to the
//! next, so a move costs only what it changes. A depthwise convolution mixes neighbouring points, and a small head
//! pools the board into a value, and into a query that scores each move.

mod accumulator;
mod grid;
mod head;
pub mod learning;
pub mod rings;

pub use self::accumulator::{Accumulator, Convolved, Output, Setting, Uncertainty};
pub use self::grid::Place;
use self::rings::Rings;
use crate::simd::I16_LANES;
use crate::{Metadata, NetError, file};

/// The features that a point can have for one colour. Feature 0 adds nothing.
pub const FEATURES: usize = 8792;
/// The features that one point has: Black's, and then White's.
pub type Features = [[u16; 5]; 2];
/// The numbers that tell the head which rule and size it plays.
pub const TERMS: usize = 4;
/// A value or a move's score of this many units is one logit.
pub const LOGIT: i32 = 256;
/// The channels come in slices of 32, which meet only in the head.
const MAX_SLICES: usize = 4;

/// The weights of a net, which is of one design or the other.
pub enum Design {
    /// That of new nets.
    Convolved(Box<Convolved>),
    /// That of nets whose `features` are version 1.
    Rings(Box<Rings>),
}

/// A net's file, as it was read.
pub struct Nnue {
    metadata: Metadata,
    design: Design,
}

impl Nnue {
    /// The version of the features of new nets.
    pub const VERSION: u32 = 2;

    /// Reads a net's file, and refuses one that is damaged or newer than this release.
    pub fn read(bytes: &[u8]) -> Result<Self, NetError> {
        let (metadata, mut parts) = file::read(bytes)?;
        NetError::expect("a net of the kind", "nnue", metadata.get("net"))?;
        let design = if metadata.get("features") == "1" {
            Design::Rings(Rings::take(&mut parts)?.into())
        } else {
            NetError::expect("features", Self::VERSION, metadata.get("features"))?;
            Design::Convolved(Convolved::take(&mut parts)?.into())
        };
        parts.finish().map(|()| Self { metadata, design })
    }

    /// What it was trained for.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// Its weights.
    pub fn design(&self) -> &Design {
        &self.design
    }
}

/// The channels of a table that has `length` numbers in so many rows. If they don't fit, reading the table says so.
fn width(length: usize, rows: usize) -> usize {
    (length / rows).clamp(1, MAX_SLICES * I16_LANES).next_multiple_of(I16_LANES)
}
