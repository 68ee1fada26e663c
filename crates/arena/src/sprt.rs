//! The sequential probability ratio test on game pairs, which stops a match as soon as the evidence allows.

use std::str::FromStr;

use crate::ratings::{ELO_PER_LOGIT, expected_score};

/// Imaginary pairs added to each of the five outcomes, so that an early streak cannot pass for certainty.
const PRIOR_PAIRS: f64 = 0.5;

/// A test of whether the first player is `elo[1]` stronger, against its being `elo[0]` stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The two hypotheses, H0 and H1.
    pub elo: [f64; 2],
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

impl FromStr for Sprt {
    type Err = &'static str;

    /// Reads `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let sprt = match numbers.as_deref() {
            Some(&[low, high]) => Self { elo: [low, high], alpha: 0.05, beta: 0.05 },
            Some(&[low, high, alpha, beta]) => Self { elo: [low, high], alpha, beta },
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10"),
        };
        if !(sprt.elo[0] < sprt.elo[1] && sprt.elo.iter().all(|elo| elo.abs() <= 1000.0)) {
            Err("expected ELO0 below ELO1, and both within 1000 of zero")
        } else if ![sprt.alpha, sprt.beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            Err("expected error rates above 0 and below 0.5")
        } else {
            Ok(sprt)
        }
    }
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lower: the gain is not shown.
    H0,
    /// The higher.
    H1,
}

/// A test under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// What is tested.
    pub sprt: Sprt,
    /// The pairs from which the first player took 0, ½, 1, 1½ and 2 points.
    pub counts: [usize; 5],
}

impl Trial {
    /// A test with no games yet.
    pub fn new(sprt: Sprt) -> Self {
        Self { sprt, counts: [0; 5] }
    }

    /// Adds a pair from which the first player took `points`.
    pub fn add(&mut self, points: f64) {
        self.counts[(2.0 * points) as usize] += 1;
    }

    /// The pairs so far.
    pub fn pairs(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The log-likelihood ratio of H1 to H0, in the normal approximation.
    pub fn llr(&self) -> f64 {
        let outcomes =
            || (0..5).zip(self.counts).map(|(quarters, count)| (f64::from(quarters) / 4.0, count as f64));
        let (pairs, total) =
            (self.pairs() as f64, outcomes().map(|(score, count)| score * count).sum::<f64>());
        let mean = total / pairs.max(1.0);
        let squares: f64 =
            outcomes().map(|(score, count)| (count + PRIOR_PAIRS) * (score - mean).powi(2)).sum();
        let [low, high] = self.sprt.elo.map(|elo| expected_score(elo / ELO_PER_LOGIT));
        (high - low) * (total - pairs * (low + high) / 2.0) / (squares / (pairs + 5.0 * PRIOR_PAIRS))
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        let Sprt { alpha, beta, .. } = self.sprt;
        [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()]
    }

    /// The accepted hypothesis, once there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        let (llr, [lower, upper]) = (self.llr(), self.bounds());
        (llr >= upper).then_some(Verdict::H1).or((llr <= lower).then_some(Verdict::H0))
    }
}
