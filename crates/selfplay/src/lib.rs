//! Games to training samples, for any game that a net can read.
//!
//! This crate is internal to Tengen and may change in any release.

mod actor;
mod batch;
mod datagen;
mod records;
mod rows;
mod samples;
mod scored;

pub use actor::{Actor, Recipe};
pub use batch::{Batch, SelfPlay, self_play};
pub use datagen::Datagen;
pub use records::Unsuitable;
pub use rows::MoveRows;
pub use samples::{Episode, Samples};
pub use scored::{Damaged, Leaf, NO_RESULT, ScoredGame};
