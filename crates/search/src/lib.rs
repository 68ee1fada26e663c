//! Players that know no particular game.
//!
//! This crate is internal to Tengen and may change in any release.

pub mod montecarlo;
mod policy;
pub mod qstar;
mod random;
pub mod textbook;
pub mod zero;

pub use policy::{Policy, PolicyOptions};
pub use random::RandomPlayer;
