//! Nets: their file, and their passes on the processor. docs/training.md and docs/nnue.md describe them.
//!
//! This crate is internal to Tengen and may change in any release.

pub mod backward;
mod file;
mod kernels;
mod komi;
mod layers;
mod net;
pub mod nnue;
mod quantised;
mod simd;
mod tiles;
mod weights;
mod winograd;

pub use file::{Metadata, NetError, RawTensor, Tensor, tensors, write};
pub use net::{Net, Quantised};
pub use simd::SimdLevel;
