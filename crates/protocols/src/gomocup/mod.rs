//! Both ends of the Gomocup protocol. docs/gomocup.md is the reference.

mod brain;
mod coordinates;
mod manager;

pub use brain::serve;
pub use manager::RemoteBrain;

/// The `time_left` that means no clock.
const UNLIMITED: i64 = i32::MAX as i64;
