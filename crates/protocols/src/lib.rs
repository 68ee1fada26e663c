//! The text protocols that managers and graphical boards speak.
//!
//! This crate is internal to Tengen and may change in any release.

pub mod gomocup;
pub mod lines;
mod program;
