//! Fits the value by logistic regression, and the move scores by softmax regression on the best move.

mod factors;
mod samples;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use tengen_gomoku::eval::Weights;
use tengen_gomoku::eval::features::{POLICY_UNIT, VALUE_UNIT};
use tengen_gomoku::{Rule, for_rule};

use self::factors::Factors;
use self::samples::{Choice, Samples, Value, of_game, sigmoid, slot};

const BATCH: usize = 2048;

#[derive(clap::Args)]
pub struct Args {
    /// Files that `selfplay` wrote
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t)]
    rule: Rule,
    /// Batches to train each model on
    #[arg(long, default_value_t = 3000)]
    steps: usize,
}

trait Sample: Sync {
    const NAME: &str;
    const RATE: f32;

    /// The cross-entropy under `weights`. Its slope by each weight is added to `gradient`.
    fn loss(&self, weights: &[f32], gradient: &mut [f32]) -> f32;
}

impl Sample for Value {
    const NAME: &str = "value";
    const RATE: f32 = 0.002;

    fn loss(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let terms = || self.features.iter().map(|&(slot, count)| (usize::from(slot), f32::from(count)));
        let chance =
            sigmoid(terms().map(|(slot, count)| weights[slot] * count).sum()).clamp(1e-6, 1.0 - 1e-6);
        terms().for_each(|(slot, count)| gradient[slot] += (chance - self.target) * count);
        -self.target * chance.ln() - (1.0 - self.target) * (1.0 - chance).ln()
    }
}

impl Sample for Choice {
    const NAME: &str = "policy";
    const RATE: f32 = 0.01;

    fn loss(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let odds = |slots: &[u16; 4]| slots.iter().map(|&slot| weights[usize::from(slot)]).sum::<f32>().exp();
        let odds: Vec<f32> = self.0.iter().map(odds).collect();
        let total: f32 = odds.iter().sum();
        for (place, (slots, odds)) in self.0.iter().zip(&odds).enumerate() {
            slots
                .iter()
                .for_each(|&slot| gradient[usize::from(slot)] += odds / total - f32::from(place == 0));
        }
        (total / odds[0]).ln()
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut all = Samples::default();
    for path in &args.games {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let games: Result<Vec<_>> =
            text.par_lines().map(|line| for_rule!(args.rule, of_game(line))).collect();
        for game in games.with_context(|| format!("in {}", path.display()))? {
            all.values.extend(game.values);
            all.choices.extend(game.choices);
        }
    }
    ensure!(all.choices.len() >= BATCH, "too few games to fit anything");
    let (value, policy) =
        rayon::join(|| train(&mut all.values, args.steps), || train(&mut all.choices, args.steps));
    // Each feature belongs to one model, and stays at zero in the other.
    let weights = Weights::from_fn(|mover, index| {
        let slot = usize::from(slot(args.rule, mover, index));
        (value[slot] * VALUE_UNIT as f32 + policy[slot] * POLICY_UNIT as f32).round() as i16
    });
    fs::write(&args.out, weights.to_bytes()).with_context(|| format!("cannot write {}", args.out.display()))
}

/// Trains on all but the last 3% of the samples, and reports the loss on those.
fn train<S: Sample>(samples: &mut [S], steps: usize) -> Vec<f32> {
    let (training, held_out) = samples.split_at_mut(samples.len() * 97 / 100);
    training.shuffle(&mut tengen_game::random(Some(0)));
    let mut factors = Factors::new();
    let decay = 4.0 / training.len() as f32;
    for (step, batch) in training.chunks(BATCH).cycle().take(steps).enumerate() {
        let (_, gradient) = mean_loss(batch, &factors.weights());
        factors.step(&gradient, S::RATE * (1.0 - step as f32 / steps as f32), decay);
    }
    let weights = factors.weights();
    let [seen, unseen] = [&training[..held_out.len()], held_out].map(|part| mean_loss(part, &weights).0);
    println!("{}: {} samples, loss {seen:.4}, held out {unseen:.4}", S::NAME, training.len());
    weights
}

fn mean_loss<S: Sample>(samples: &[S], weights: &[f32]) -> (f32, Vec<f32>) {
    let mut gradient = vec![0.0; weights.len()];
    let loss: f32 = samples.iter().map(|sample| sample.loss(weights, &mut gradient)).sum();
    let count = samples.len() as f32;
    (loss / count, gradient.into_iter().map(|slope| slope / count).collect())
}
