//! Simultaneous perturbation: nudge every constant at random, play the nudge against its opposite, and
//! move towards the winner.

use std::sync::Mutex;

use anyhow::Result;
use rand::Rng;
use rayon::prelude::*;
use tengen_game::Limits;
use tengen_gomoku::Rule;

use crate::games::{Variant, pair};

#[derive(clap::Args)]
pub struct Args {
    /// Where to start: changes from the shipped engine, such as weights=FILE,aspiration=30
    #[arg(default_value = "")]
    start: String,
    #[arg(long, default_value_t)]
    rule: Rule,
    #[arg(long, default_value_t = 5000)]
    pairs: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The share of a step that one won pair moves each constant, at the start
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
    #[arg(long)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut start = Variant::parse(args.rule, &args.start)?;
    let (names, values): (Vec<_>, Vec<_>) =
        start.params.knobs().iter().map(|knob| (knob.0, f64::from(*knob.1))).unzip();
    let steps: Vec<f64> = start.params.knobs().iter().map(|knob| knob.2.into()).collect();
    let values = Mutex::new(values);
    let current = || values.lock().expect("no thread panics while it holds the values");

    (0..args.pairs).par_bridge().try_for_each(|round| {
        let mut random = tengen_game::random(Some(args.seed + round));
        let nudges: Vec<f64> = steps.iter().map(|&step| if random.random() { step } else { -step }).collect();
        let rivals = [1.0, -1.0].map(|sign| {
            let mut rival = start.clone();
            for ((knob, value), nudge) in rival.params.knobs().into_iter().zip(current().iter()).zip(&nudges)
            {
                *knob.1 = (value + sign * nudge).round() as i32;
            }
            rival
        });
        let opening = start.opening(&mut random, 150)?;
        let lead = pair(&opening, Limits::nodes(args.nodes), &rivals)? - 1.0;

        let rate = args.rate * (1.0 - 0.8 * round as f64 / args.pairs as f64);
        let mut values = current();
        values.iter_mut().zip(&nudges).for_each(|(value, nudge)| *value += 2.0 * rate * lead * nudge);
        if (round + 1) % 500 == 0 || round + 1 == args.pairs {
            let settings: Vec<_> =
                names.iter().zip(values.iter()).map(|(name, value)| format!("{name}={value:.0}")).collect();
            println!("{}", settings.join(","));
        }
        Ok(())
    })
}
