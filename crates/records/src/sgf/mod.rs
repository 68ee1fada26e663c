//! Smart Game Format, FF\[4\].

mod reader;
mod writer;

pub(crate) use reader::{first_game, read};
pub(crate) use writer::write;
