//! What every request may draw on.

use std::path::PathBuf;

use serde_json::Value;
use tengen_api::kept::KeptPlayer;
use tengen_api::routes::{self, Allowance};
use tengen_api::shelf::Shelves;

use crate::pool::Pool;
use crate::runs;

pub(crate) struct Host {
    pub pool: Pool,
    /// The folder of training runs, if one is served.
    pub runs: Option<PathBuf>,
    pub shelves: Shelves,
    pub kept: KeptPlayer,
}

impl routes::Host for Host {
    fn budget(&self) -> Allowance {
        self.pool.budget()
    }

    fn shelves(&self) -> &Shelves {
        &self.shelves
    }

    fn kept_player(&self, tab: Option<u64>) -> Option<KeptPlayer> {
        tab.map(|_| self.kept.clone())
    }

    fn runs(&self) -> Option<Vec<Value>> {
        self.runs.as_deref().map(runs::list)
    }

    fn checkpoint(&self, name: &str) -> Option<PathBuf> {
        runs::checkpoint(self.runs.as_deref(), name)
    }
}
