//! The net's losses and their gradients, in floats. python/tengen/_learn/engine.py has them in PyTorch, for a GPU.
//!
//! Here a board goes forwards and backwards while it is in the processor's cache, which is many times as fast.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

mod lanes;
mod outputs;
mod trunk;

use std::ops::Range;

use self::lanes::Lanes;
pub use self::outputs::LossWeights;
use self::trunk::{ROWS, Trunk};
use super::{Features, TERMS};
use crate::simd::{F32Kernel, F32Vector, I16_LANES, SimdLevel};

const POOLED_OVER: f32 = 16.0;
const HIDDEN: usize = 2 * I16_LANES;

/// A position, and what to learn of it.
pub struct Sample<'a> {
    /// Each point's.
    pub features: &'a [Features],
    /// For each point, 1 if a move there is to be scored.
    pub is_asked: &'a [u8],
    /// The rule and the size.
    pub terms: [f32; TERMS],
    /// Whether White is to move.
    pub is_white: bool,
    /// For each point, the square root of its weight as a move.
    pub policy: &'a [u8],
    /// The mover's expected result, from 0 to 1.
    pub chance: f32,
    /// Whether the game was drawn, if one was played from here.
    pub is_draw: Option<bool>,
}

/// A layer's place among the weights. It has a row for each input, and then one for its bias.
#[derive(Clone)]
struct Dense {
    weights: Range<usize>,
    /// The outputs, in slices.
    slices: usize,
}

impl Dense {
    #[inline(always)]
    fn forward(&self, weights: &[Lanes], inputs: &[f32]) -> Vec<Lanes> {
        let (weights, mut outputs) = (&weights[self.weights.clone()], Vec::with_capacity(self.slices));
        for slice in 0..self.slices {
            let mut sum = weights[inputs.len() * self.slices + slice];
            for (row, &input) in inputs.iter().enumerate() {
                sum += weights[row * self.slices + slice].times(input);
            }
            outputs.push(sum);
        }
        outputs
    }

    /// Adds to the weights' `gradients`, and gives those of the inputs.
    #[inline(always)]
    fn backward(
        &self,
        weights: &[Lanes],
        inputs: &[f32],
        deltas: &[Lanes],
        gradients: &mut [Lanes],
    ) -> Vec<f32> {
        let mut of_inputs = Vec::with_capacity(inputs.len() + 1);
        for (row, &input) in inputs.iter().chain(&[1.0]).enumerate() {
            let (first, mut sum) = (self.weights.start + row * self.slices, Lanes::default());
            for (slice, &delta) in deltas.iter().enumerate() {
                gradients[first + slice] += delta.times(input);
                sum += weights[first + slice] * delta;
            }
            of_inputs.push(sum.total());
        }
        of_inputs
    }
}

fn lanes(numbers: &[f32]) -> Vec<Lanes> {
    numbers.as_chunks().0.iter().map(|&numbers| Lanes(numbers)).collect()
}

fn numbers(lanes: impl IntoIterator<Item = Lanes>) -> Vec<f32> {
    lanes.into_iter().map(|lanes| lanes.0).collect::<Vec<_>>().into_flattened()
}

/// A net in floats, and how much each of its losses counts.
pub struct Model {
    slices: usize,
    /// Each slice's trunk, and then the layers.
    weights: Vec<Lanes>,
    /// The first hidden layer, the second, the query, and the readout of the other outputs.
    layers: [Dense; 4],
    loss_weights: LossWeights,
}

impl Model {
    /// A net of `width` channels.
    pub fn new(width: usize, weights: &[f32], loss_weights: LossWeights) -> Self {
        let (slices, mut end) = (width / I16_LANES, width / I16_LANES * ROWS);
        let shapes =
            [(2 * width + TERMS, HIDDEN), (HIDDEN, I16_LANES), (HIDDEN, 2 * width), (I16_LANES, I16_LANES)];
        let layers = shapes.map(|(inputs, outputs)| {
            let (start, slices) = (end, outputs / I16_LANES);
            end += (inputs + 1) * slices;
            Dense { weights: start..end, slices }
        });
        assert_eq!(weights.len(), end * I16_LANES, "the weights are of another shape");
        Self { slices, weights: lanes(weights), layers, loss_weights }
    }
}

/// Adds up the losses and the gradients of some samples on boards of one size.
pub struct Backpropagation<'a> {
    model: &'a Model,
    trunks: Vec<Trunk>,
    gradients: Vec<Lanes>,
    /// The empty board, whose pooled squares are taken from every other's, and their gradients.
    empty: &'a [Features],
    baseline: Vec<Lanes>,
    of_baseline: Vec<Lanes>,
    /// The losses of the policy, the value, the draw and the uncertainty, and the best moves that were found.
    totals: [f32; 5],
}

impl<'a> Backpropagation<'a> {
    /// No samples yet. `empty` has the features of the empty board.
    pub fn new(model: &'a Model, empty: &'a [Features]) -> Self {
        let zeros = |count| vec![Lanes::default(); count];
        let mut pass = Self {
            model,
            trunks: vec![Trunk::new(empty.len().isqrt()); model.slices],
            gradients: zeros(model.weights.len()),
            empty,
            baseline: Vec::new(),
            of_baseline: zeros(2 * model.slices),
            totals: [0.0; 5],
        };
        pass.baseline = pass.pool(empty);
        pass
    }

    /// Adds one sample.
    pub fn add(&mut self, sample: &Sample) {
        struct Kernel<'k, 'a>(&'k mut Backpropagation<'a>, &'k Sample<'k>);
        impl F32Kernel for Kernel<'_, '_> {
            #[inline(always)]
            fn run<V: F32Vector>(self) {
                self.0.learn(self.1);
            }
        }
        SimdLevel::best().run_f32(Kernel(self, sample));
    }

    /// The sums over the samples: the losses of the policy, the value, the draw and the uncertainty, the best moves
    /// that were found, and then the gradient of each weight.
    pub fn finish(mut self) -> ([f32; 5], Vec<f32>) {
        let (of_baseline, no_query) =
            (self.of_baseline.clone(), vec![Lanes::default(); 2 * self.model.slices]);
        self.pool(self.empty);
        self.unpool(self.empty, &of_baseline, &no_query, &vec![0.0; self.empty.len()]);
        (self.totals, numbers(self.gradients))
    }

    /// Each slice's sums of squares before the convolution, and then each one's after it.
    #[inline(always)]
    fn pool(&mut self, features: &[Features]) -> Vec<Lanes> {
        let (slices, mut pooled) = (self.model.slices, vec![Lanes::default(); 2 * self.model.slices]);
        for (slice, (trunk, weights)) in
            self.trunks.iter_mut().zip(self.model.weights.as_chunks().0).enumerate()
        {
            [pooled[slice], pooled[slices + slice]] = trunk.forward(weights, features);
        }
        pooled
    }

    #[inline(always)]
    fn unpool(&mut self, features: &[Features], of_pooled: &[Lanes], query: &[Lanes], of_scores: &[f32]) {
        let (slices, weights, gradients) =
            (self.model.slices, self.model.weights.as_chunks().0, self.gradients.as_chunks_mut().0);
        for slice in 0..slices {
            let pulls =
                [[of_pooled[slice], of_pooled[slices + slice]], [query[slice], query[slices + slice]]];
            self.trunks[slice].backward(&weights[slice], features, pulls, of_scores, &mut gradients[slice]);
        }
    }

    #[inline(always)]
    fn learn(&mut self, sample: &Sample) {
        let (weights, [first, second, to_query, readout]) = (&self.model.weights, &self.model.layers);
        let turned = |lanes: Lanes| if sample.is_white { lanes.swapped() } else { lanes };
        let pooled = self.pool(sample.features);
        let gains = pooled.iter().zip(&self.baseline).map(|(&sum, empty)| turned(sum + empty.times(-1.0)));
        let mut inputs = numbers(gains.map(|gain| gain.times(1.0 / POOLED_OVER)));
        inputs.extend(sample.terms);
        let hidden = numbers(first.forward(weights, &inputs).into_iter().map(Lanes::relu));
        let narrow = second.forward(weights, &hidden)[0].relu();
        let query: Vec<_> = to_query.forward(weights, &hidden).into_iter().map(turned).collect();

        let of_outputs = self.judge_result(sample, readout.forward(weights, &narrow.0)[0]);
        let (of_scores, of_query) = self.judge_moves(sample, &query);

        let gradients = &mut self.gradients;
        let of_narrow =
            lanes(&readout.backward(weights, &narrow.0, &[of_outputs], gradients))[0].gated(narrow);
        let of_query: Vec<_> = of_query.into_iter().map(turned).collect();
        let mut of_hidden = lanes(&to_query.backward(weights, &hidden, &of_query, gradients));
        let by_value = lanes(&second.backward(weights, &hidden, &[of_narrow], gradients));
        for ((delta, by_value), hidden) in of_hidden.iter_mut().zip(by_value).zip(lanes(&hidden)) {
            *delta = (*delta + by_value).gated(hidden);
        }
        let mut of_pooled = lanes(&first.backward(weights, &inputs, &of_hidden, gradients));
        for (delta, of_baseline) in of_pooled.iter_mut().zip(&mut self.of_baseline) {
            *delta = turned(*delta).times(1.0 / POOLED_OVER);
            *of_baseline += delta.times(-1.0);
        }
        self.unpool(sample.features, &of_pooled, &query, &of_scores);
    }

    /// Counts the losses of the readout's outputs, and gives the gradients of their logits.
    fn judge_result(&mut self, sample: &Sample, Lanes([lead, drawishness, up, down, ..]): Lanes) -> Lanes {
        let (weights, mut deltas) = (self.model.loss_weights, Lanes::default());
        let value = outputs::divergence(sample.chance, lead);
        let draw =
            sample.is_draw.map(|is_draw| outputs::draw(is_draw, lead, drawishness)).unwrap_or_default();
        let [up, down] = outputs::uncertainty(sample.chance, lead, [up, down]);
        self.totals[1] += value.amount;
        self.totals[2] += draw.amount;
        self.totals[3] += up.amount + down.amount;
        deltas.0[..4].copy_from_slice(&[
            value.slope,
            weights.draw * draw.slope,
            weights.uncertainty * up.slope,
            weights.uncertainty * down.slope,
        ]);
        deltas
    }

    /// Counts the policy's loss, and gives the gradients of each point's score and of the query.
    #[inline(always)]
    fn judge_moves(&mut self, sample: &Sample, query: &[Lanes]) -> (Vec<f32>, Vec<Lanes>) {
        let (slices, area) = (self.model.slices, sample.features.len());
        let mut moves = Vec::with_capacity(area);
        for point in (0..area).filter(|&point| sample.is_asked[point] != 0) {
            let mut products = Lanes::default();
            for slice in 0..slices {
                let [own, convolved] = self.trunks[slice].at(point);
                products += own * query[slice] + convolved * query[slices + slice];
            }
            moves.push((point, products.total(), f32::from(sample.policy[point]).powi(2)));
        }
        let (mut of_scores, mut of_query) = (vec![0.0; area], vec![Lanes::default(); 2 * slices]);
        let Some(&(_, top, found)) = moves.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return (of_scores, of_query);
        };
        moves.iter().for_each(|&(point, score, _)| of_scores[point] = (score - top).exp());
        let (total, mass) = (of_scores.iter().sum::<f32>(), moves.iter().map(|scored| scored.2).sum::<f32>());
        self.totals[4] += f32::from(moves.iter().all(|scored| scored.2 <= found));
        for (point, score, weight) in moves {
            let wanted = weight / mass.max(1.0);
            if wanted > 0.0 {
                self.totals[0] += wanted * (wanted.ln() - score + top + total.ln());
            }
            of_scores[point] =
                self.model.loss_weights.policy * (mass.min(1.0) * of_scores[point] / total - wanted);
            for slice in 0..slices {
                let [own, convolved] = self.trunks[slice].at(point);
                of_query[slice] += own.times(of_scores[point]);
                of_query[slices + slice] += convolved.times(of_scores[point]);
            }
        }
        (of_scores, of_query)
    }
}
