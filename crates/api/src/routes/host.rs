//! What differs between the server and a browser.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tengen_game::Resources;

use super::RouteError;
use crate::kept::KeptPlayer;
use crate::shelf::Shelves;

const MB: usize = 1 << 20;

/// Whoever serves the routes.
pub trait Host {
    /// All the threads and memory that it has for searches.
    fn budget(&self) -> Allowance;

    /// Where it holds the libraries and collections that are open.
    fn shelves(&self) -> &Shelves;

    /// Its training runs, if it was given a folder of them.
    fn runs(&self) -> Option<Vec<Value>> {
        None
    }

    /// The file of the checkpoint with this name.
    fn checkpoint(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    /// Where a player waits between searches. A host that serves many tabs keeps one only for a tab that names
    /// itself, so that no game colours another.
    fn kept_player(&self, tab: Option<u64>) -> Option<KeptPlayer>;
}

/// All that a host has, or the part of it that a request asks for.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Allowance {
    threads: Option<usize>,
    memory_mb: Option<usize>,
}

impl Allowance {
    /// This many threads, and this many bytes.
    pub const fn new(threads: usize, memory: usize) -> Self {
        Self { threads: Some(threads), memory_mb: Some(memory / MB) }
    }

    pub(super) fn within(self, budget: Self) -> Result<Resources, RouteError> {
        let parts =
            [("threads", self.threads, budget.threads), ("memory_mb", self.memory_mb, budget.memory_mb)];
        for (key, asked, most) in parts {
            if let Some((asked, most)) = asked.zip(most)
                && !(1..=most).contains(&asked)
            {
                return Err(RouteError::OverBudget(key, most));
            }
        }
        Ok(Resources { threads: self.threads, memory: self.memory_mb.map(|megabytes| megabytes * MB) })
    }
}
