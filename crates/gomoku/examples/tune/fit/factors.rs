//! Each weight as a sum of shared factors, so that a rare code borrows from the common ones that resemble it.

use std::collections::HashMap;

use tengen_gomoku::eval::features::{Feature, Mood};
use tengen_gomoku::threats::{Code, Shape};

use super::samples::NO_SLOT;

/// What several weights have in common: the table that they are in, a side if it matters, and some shapes.
type Key = (usize, Option<usize>, Vec<Shape>);

/// The factors, trained by Adam.
pub struct Factors {
    /// For each slot, the factors that add up to its weight. Factor `slot` is its very own.
    parts: Vec<Vec<usize>>,
    values: Vec<f32>,
    momenta: Vec<[f32; 2]>,
    steps: i32,
}

impl Factors {
    pub fn new() -> Self {
        let slots = usize::from(NO_SLOT);
        let mut parts: Vec<_> = (0..slots).map(|slot| vec![slot]).collect();
        let mut shared = HashMap::<Key, usize>::new();
        for (code, [a, b, c, d]) in Code::combinations().enumerate() {
            let scores = Mood::BOTH.map(|mood| [Feature::Attack(mood, code), Feature::Defence(mood, code)]);
            let tables =
                [Feature::Own(code), Feature::Enemy(code)].into_iter().chain(scores.into_iter().flatten());
            for (table, feature) in tables.enumerate() {
                for side in 0..2 {
                    let singles = [a, b, c, d].map(|shape| (Some(side), vec![shape]));
                    let leading = [(Some(side), vec![a, b]), (None, vec![a, b]), (None, vec![a, b, c])];
                    for (side_key, shapes) in singles.into_iter().chain(leading) {
                        let next = slots + shared.len();
                        let factor = *shared.entry((table, side_key, shapes)).or_insert(next);
                        parts[side * Feature::COUNT + feature.index()].push(factor);
                    }
                }
            }
        }
        let count = slots + shared.len();
        Self { parts, values: vec![0.0; count], momenta: vec![[0.0; 2]; count], steps: 0 }
    }

    /// The weight of each slot in logits, with a zero for [`NO_SLOT`].
    pub fn weights(&self) -> Vec<f32> {
        self.parts
            .iter()
            .map(|parts| parts.iter().map(|&factor| self.values[factor]).sum())
            .chain([0.0])
            .collect()
    }

    /// One step down `gradient`, which is by slot. `decay` pulls every factor towards zero.
    pub fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        let mut slopes: Vec<f32> = self.values.iter().map(|value| decay * value).collect();
        for (parts, slope) in self.parts.iter().zip(gradient).filter(|(_, slope)| **slope != 0.0) {
            parts.iter().for_each(|&factor| slopes[factor] += slope);
        }
        self.steps += 1;
        let rate = rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        for ((value, [mean, square]), slope) in self.values.iter_mut().zip(&mut self.momenta).zip(slopes) {
            // The floor keeps idle factors out of the subnormal numbers, which are slow.
            let slope = if slope.abs() < 1e-12 { 1e-12 } else { slope };
            *mean += 0.1 * (slope - *mean);
            *square += 0.001 * (slope * slope - *square);
            *value -= rate * *mean / (square.sqrt() + 1e-5);
        }
    }
}
