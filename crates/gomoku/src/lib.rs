//! Gomoku: the rules, then threats, then the evaluation, then the engine.
//!
//! This crate is internal to Tengen and may change in any release.

mod rules;

pub use rules::{Board, Ending, Foul, Illegal, Rule, Settings, SettingsError};
