//! A net with no search at all, not even a check for a win in one.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use tengen_game::{
    Decision, Encode, Evaluation, Evaluator, Instant, Line, MoveStats, Player, PlayerError, Random, Report,
    Request,
};

/// How [`Policy`] draws. With neither option it plays the likeliest move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PolicyOptions {
    /// Among how many of its likeliest moves; with a temperature, all of them.
    pub among: Option<usize>,
    /// The probabilities are raised to one over this, which is 1 unless it is given.
    pub temperature: Option<f32>,
}

/// One of some things with their weights, the heaviest first, drawn at a temperature. At 0 it is the first.
pub(crate) fn draw<T: Copy>(ranked: &[(T, f32)], temperature: f32, random: &mut Random) -> T {
    let weight = |choice: &(T, f32)| (choice.1 / ranked[0].1).powf(1.0 / temperature);
    let drawn = (temperature > 0.0).then(|| ranked.choose_weighted(random, weight).ok());
    drawn.flatten().unwrap_or(&ranked[0]).0
}

/// Plays the policy's likeliest move, or draws one of its few likeliest by their probabilities.
pub struct Policy {
    evaluator: Arc<dyn Evaluator>,
    options: PolicyOptions,
    random: Random,
}

impl Policy {
    /// A player that repeats its draws if it has a seed.
    pub fn new(evaluator: Arc<dyn Evaluator>, options: PolicyOptions, seed: Option<u64>) -> Self {
        Self { evaluator, options, random: tengen_game::random(seed) }
    }
}

impl<G: Encode> Player<G> for Policy {
    /// Every line has the position's value, since no move is judged apart.
    fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Result<Decision<G::Move>, PlayerError> {
        let (started, allowed) = (Instant::now(), request.allowed_moves(position)?);
        let output = &self.evaluator.judge([position])?[0];
        let ranked = output.rank(position, &allowed);
        let PolicyOptions { among, temperature } = self.options;
        let among = among.unwrap_or(if temperature.is_some() { usize::MAX } else { 1 });
        let drawn = draw(&ranked[..among.min(ranked.len())], temperature.unwrap_or(1.0), &mut self.random);
        let line = |&(first, prior): &(G::Move, f32)| Line {
            moves: vec![first],
            evaluation: Evaluation::expected(output.value()),
            stats: Some(MoveStats { visits: 1, prior, lead: output.lead(position) }),
        };
        let lines = ranked.iter().take(request.lines.max(1)).map(line).collect();
        Ok(Decision {
            chosen: Some(drawn),
            report: Report { lines, depth: 0, nodes: 1, elapsed: started.elapsed(), drawishness: None },
        })
    }
}
