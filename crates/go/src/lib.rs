//! Go: the rules, then a fast board, then playouts, then scoring. docs/go.md is the reference.
//!
//! This crate is internal to Tengen and may change in any release.

pub mod bench;
mod board_game;
mod count;
mod end_policy;
pub mod fast;
mod levels;
pub mod openings;
pub mod planes;
mod playout;
mod rollouts;
mod rules;

pub use count::{Count, OpenBorder, PlayoutOwnership};
pub use end_policy::{EndPolicy, WithEndPolicy};
pub use levels::{Skill, Weakening};
pub use playout::monte_carlo;
pub use rollouts::WithPlayouts;
pub use rules::{
    Board, Chain, Illegal, KoRule, Move, MoveError, Rules, RulesError, Scoring, Settings, SettingsError,
};
