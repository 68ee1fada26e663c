//! From the pooled points to a value and a query. Activations count in 256ths, and weights in 4,096ths.

use std::array::from_fn;

use super::MAX_SLICES;
use super::grid::relu;
use crate::NetError;
use crate::file::TensorReader;
use crate::simd::{I16_LANES, I16Vector, Row};

const WEIGHT_BITS: u32 = 12;
const HALF: usize = I16_LANES / 2;
/// The width of the first hidden layer, in rows. The second has one.
const HIDDEN: usize = 2;

/// Some inputs to 32 outputs.
struct Layer {
    /// For each pair of inputs and each half of the outputs: the pair's weights, side by side.
    weights: Vec<[Row; 2]>,
    bias: [[i32; HALF]; 2],
}

impl Layer {
    /// One layer for every 32 of the outputs.
    fn take(
        parts: &mut TensorReader,
        name: &str,
        inputs: usize,
        outputs: usize,
    ) -> Result<Vec<Self>, NetError> {
        let weights = parts.integers(&format!("{name}.weight"), &[outputs, inputs])?;
        let bias = parts.integers(&format!("{name}.bias"), &[outputs])?;
        let layer = |first: usize| {
            let output = |half: usize, place: usize| first + half * HALF + place;
            let weight = |pair: usize, half, lane: usize| {
                weights[output(half, lane / 2) * inputs + 2 * pair + lane % 2]
            };
            Self {
                weights: (0..inputs / 2)
                    .map(|pair| from_fn(|half| Row(from_fn(|lane| weight(pair, half, lane)))))
                    .collect(),
                bias: from_fn(|half| from_fn(|place| i32::from(bias[output(half, place)]) << WEIGHT_BITS)),
            }
        };
        Ok((0..outputs).step_by(I16_LANES).map(layer).collect())
    }

    #[inline(always)]
    fn apply<W: I16Vector>(&self, inputs: &[Row]) -> W {
        let (mut low, mut high) = (W::load_sums(&self.bias[0]), W::load_sums(&self.bias[1]));
        for (input, weights) in inputs.iter().zip(self.weights.as_chunks::<HALF>().0) {
            for (&pair, weights) in input.0.as_chunks().0.iter().zip(weights) {
                low = W::splat(pair).dot(W::load(&weights[0]), low);
                high = W::splat(pair).dot(W::load(&weights[1]), high);
            }
        }
        let (sums, mut outputs) = ([W::store_sums(low), W::store_sums(high)], Row::default());
        for (output, sum) in outputs.0.iter_mut().zip(sums.as_flattened()) {
            *output = (sum.wrapping_add(1 << (WEIGHT_BITS - 1)) >> WEIGHT_BITS)
                .clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        W::load(&outputs)
    }
}

/// The first hidden layer's activations, from which both the value and the query follow.
pub(super) type Hidden = [Row; HIDDEN];

/// One output, from the second hidden layer.
#[derive(Default)]
pub(super) struct Readout(Row, i16);

impl Readout {
    pub fn take(parts: &mut TensorReader, name: &str) -> Result<Self, NetError> {
        Self::take_several(parts, name).map(|[only]| only)
    }

    pub fn take_several<const N: usize>(parts: &mut TensorReader, name: &str) -> Result<[Self; N], NetError> {
        let weights = parts.integers(&format!("{name}.weight"), &[N, I16_LANES])?;
        let bias = parts.integers(&format!("{name}.bias"), &[N])?;
        Ok(from_fn(|output| Self(Row(weights.as_chunks().0[output]), bias[output])))
    }

    #[inline(always)]
    pub fn read<W: I16Vector>(&self, narrow: W) -> i32 {
        let sum = total::<W>(narrow.dot(W::load(&self.0), W::load_sums(&[0; HALF])));
        (sum >> WEIGHT_BITS) + i32::from(self.1)
    }
}

/// Two hidden layers. The first also gives the query.
pub(super) struct Head {
    first: Vec<Layer>,
    second: Layer,
    query: Vec<Layer>,
    pub value: Readout,
}

impl Head {
    pub fn take(parts: &mut TensorReader, name: &str, inputs: usize, query: usize) -> Result<Self, NetError> {
        Ok(Self {
            first: Layer::take(parts, &format!("{name}.first"), inputs, HIDDEN * I16_LANES)?,
            second: Layer::take(parts, &format!("{name}.second"), HIDDEN * I16_LANES, I16_LANES)?.remove(0),
            query: Layer::take(parts, &format!("{name}.query"), HIDDEN * I16_LANES, query)?,
            value: Readout::take(parts, &format!("{name}.value"))?,
        })
    }

    /// What some small inputs add to one unit.
    pub fn weigh(weights: &[i16], inputs: &[i32]) -> i16 {
        let products = weights.iter().zip(inputs).map(|(&weight, input)| i32::from(weight) * input);
        (products.sum::<i32>() >> WEIGHT_BITS) as i16
    }

    #[inline(always)]
    pub fn hidden<W: I16Vector>(&self, pooled: &[Row], offsets: &Hidden) -> Hidden {
        let mut hidden = Hidden::default();
        for ((row, layer), offset) in hidden.iter_mut().zip(&self.first).zip(offsets) {
            *row = relu(layer.apply::<W>(pooled).add(W::load(offset))).store();
        }
        hidden
    }

    /// The second hidden layer.
    #[inline(always)]
    pub fn narrow<W: I16Vector>(&self, hidden: &Hidden) -> W {
        relu(self.second.apply::<W>(hidden))
    }

    #[inline(always)]
    pub fn query<W: I16Vector>(&self, hidden: &Hidden) -> [Row; 2 * MAX_SLICES] {
        let mut query = [Row::default(); 2 * MAX_SLICES];
        for (row, layer) in query.iter_mut().zip(&self.query) {
            *row = layer.apply::<W>(hidden).store();
        }
        query
    }
}

#[inline(always)]
pub(super) fn total<W: I16Vector>(sums: W::Sums) -> i32 {
    W::store_sums(sums).into_iter().fold(0, i32::wrapping_add)
}
