//! Convolutional nets: their file, and their forward pass on the processor. docs/training.md describes both.
//!
//! This crate is internal to Tengen and may change in any release.

mod file;
mod kernels;
mod layers;
mod net;
mod vector;
mod winograd;

pub use file::{Card, NetError, Tensor, write};
pub use net::Net;
