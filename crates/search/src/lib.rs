//! Players that know no particular game.
//!
//! This crate is internal to Tengen and may change in any release.

mod random;
pub mod textbook;

pub use random::RandomPlayer;
