//! The fast board: what a stone on each empty cell would make, kept up to date move by move.
//!
//! A [`Shape`] is what the stone makes along one line. Its four shapes together are a [`Code`], which
//! carries a [`Threat`]. The board counts the threats, so most tactical questions are one comparison.

mod board;
mod cell;
mod code;
mod shape;
mod tactics;
mod vcf;

pub(crate) use board::shape_of;
pub use board::{FastBoard, Observer, build_tables};
pub(crate) use cell::Layout;
pub use cell::{Cell, CellSet};
pub use code::{Code, Threat};
pub use shape::Shape;
pub use tactics::{Replies, Verdict};
pub(crate) use vcf::{Fours, Vcf};

use crate::Rule;

/// A rule as a type, so that each rule's search is compiled without the others' tests.
pub trait RuleType: Send + Sync + 'static {
    /// The rule that this type stands for.
    const RULE: Rule;
}

/// [`Rule::Standard`] as a type.
pub struct Standard;
/// [`Rule::Freestyle`] as a type.
pub struct Freestyle;
/// [`Rule::Renju`] as a type.
pub struct Renju;

impl RuleType for Standard {
    const RULE: Rule = Rule::Standard;
}

impl RuleType for Freestyle {
    const RULE: Rule = Rule::Freestyle;
}

impl RuleType for Renju {
    const RULE: Rule = Rule::Renju;
}

/// Calls a function that is generic over [`RuleType`] for a rule known only at run time.
#[macro_export]
macro_rules! for_rule {
    ($rule:expr, $function:ident($($argument:expr),* $(,)?)) => {
        match $rule {
            $crate::Rule::Standard => $function::<$crate::threats::Standard>($($argument),*),
            $crate::Rule::Freestyle => $function::<$crate::threats::Freestyle>($($argument),*),
            $crate::Rule::Renju => $function::<$crate::threats::Renju>($($argument),*),
        }
    };
}
