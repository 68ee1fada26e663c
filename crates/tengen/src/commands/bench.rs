//! `tengen bench`: speed on one thread.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;
use tengen_gomoku::{Rule, bench};
use tengen_players::units;

#[derive(clap::Subcommand)]
pub enum Subject {
    /// Search twelve middlegames, and report the nodes a second
    Gomoku {
        /// standard, freestyle or renju
        #[arg(long, default_value_t)]
        rule: Rule,
        /// The depth of each search, in plies
        #[arg(long, value_name = "N", default_value_t = bench::DEPTH, value_parser = units::count::<u32>)]
        depth: u32,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

pub fn run(&Subject::Gomoku { rule, depth, json }: &Subject) -> Result<()> {
    let bench::Measurement { nodes, elapsed } = bench::run(rule, depth)?;
    let seconds = elapsed.as_secs_f64();
    let speed = (nodes as f64 / seconds) as u64;
    if json {
        writeln!(
            io::stdout(),
            "{}",
            json!({ "nodes": nodes, "seconds": seconds, "nodes_per_second": speed })
        )?;
    } else {
        writeln!(io::stdout(), "{nodes} nodes in {seconds:.2} s: {speed} nodes a second")?;
    }
    Ok(())
}
