//! A match between two variants, which says whether a change is worth keeping.

use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;
use tengen_game::Limits;
use tengen_gomoku::Rule;

use crate::games::{Variant, pair};

#[derive(clap::Args)]
pub struct Args {
    /// The first player's changes from the shipped engine, such as weights=FILE,aspiration=30
    first: String,
    /// The second player's
    #[arg(default_value = "")]
    second: String,
    #[arg(long, default_value_t)]
    rule: Rule,
    #[arg(long, default_value_t = 500)]
    pairs: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Milliseconds a move, in place of nodes
    #[arg(long)]
    millis: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let variants = [Variant::parse(args.rule, &args.first)?, Variant::parse(args.rule, &args.second)?];
    let limits =
        args.millis.map_or(Limits::nodes(args.nodes), |millis| Limits::time(Duration::from_millis(millis)));
    let play = |number| {
        // Self-play and tuning count their seeds up from small numbers, so these openings are new to both.
        let opening = variants[1].opening(&mut tengen_game::random(Some(u64::MAX - number)), 150)?;
        Ok(pair(&opening, limits, &variants)? / 2.0)
    };
    let scores: Vec<f64> = (0..args.pairs).into_par_iter().map(play).collect::<Result<_>>()?;

    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let margin =
        1.96 * (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / count / count).sqrt();
    let elo = 400.0 * (mean / (1.0 - mean)).log10();
    println!("{:.1}% ± {:.1} over {} games ({elo:+.0} Elo)", 100.0 * mean, 100.0 * margin, 2 * args.pairs);
    Ok(())
}
