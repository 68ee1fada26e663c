//! The linear evaluation and the linear move scores, both over the cells' codes.
//!
//! [`features`] says what each weight means, slowly and plainly. [`Model`] gives the same sums at speed.

pub mod features;
mod model;
mod weights;

pub use model::{Material, Model};
pub use weights::{Weights, WeightsError};
