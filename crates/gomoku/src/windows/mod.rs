//! Lab 5's evaluation. A window is any five cells in a line, and one that holds only one side's stones is
//! worth a weight that depends on how many it holds.

mod board;
mod weights;

pub use board::WindowBoard;
pub use weights::WindowWeights;
