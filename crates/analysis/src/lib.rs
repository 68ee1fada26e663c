//! Reviews whole games. docs/review.md is the reference.
//!
//! This crate is internal to Tengen and may change in any release.

mod remark;
mod reviewer;

pub use remark::{Remark, Slip, annotate, losing_move};
pub use reviewer::{Reviewable, Reviewer};
