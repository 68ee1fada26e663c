//! The built programs, used as people and managers use them.

mod cli;
mod gomocup;
mod server;
mod support;
mod yixin;
