//! Matches whose results can be trusted. docs/arena.md is the reference.
//!
//! This crate is internal to Tengen and may change in any release.

mod error;
mod folder;
mod game;
mod openings;
mod plan;
pub mod ratings;
mod referee;
mod report;
mod run;
mod sprt;
mod standings;

pub use error::ArenaError;
pub use game::{Played, Reason};
pub use openings::Openings;
pub use plan::{Entrant, Plan, Terms};
pub use report::Summary;
pub use run::{Progress, run};
pub use sprt::{Sprt, Trial, Verdict};
