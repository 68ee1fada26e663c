//! Turns a player spec, such as `engine:time=500ms,threads=2`, into a player. Only this crate knows them all.
//!
//! This crate is internal to Tengen and may change in any release.

mod checksums;
mod contestant;
mod engine;
mod error;
mod excerpt;
mod factory;
mod files;
mod go;
mod gomoku;
mod method;
mod net_player;
mod nets;
mod parameter_files;
pub mod python;
mod spec;
#[cfg(not(target_family = "wasm"))]
pub mod submission;
mod syntax;
mod tuning;
pub mod units;

pub use contestant::Contestant;
pub use error::{FileError, SpecError, ValueError};
pub use excerpt::abridged;
pub use factory::{AnyFactory, Playable};
pub use files::{read_net, read_net_bytes, read_toml};
pub use spec::Spec;
