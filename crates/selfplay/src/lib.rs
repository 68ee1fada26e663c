//! Games to training samples, for any game that a net can read.
//!
//! This crate is internal to Tengen and may change in any release.

mod actor;
pub mod records;
mod samples;
mod sparring;

pub use actor::{Actor, Recipe};
pub use samples::{Episode, Samples};
pub use sparring::Sparring;
