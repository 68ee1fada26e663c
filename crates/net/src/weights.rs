//! Each layer's weights, laid out for the kernels.

use std::sync::OnceLock;

use crate::Tensor;
use crate::kernels::Square;
use crate::quantised::{ByteFilters, WordFilters};
use crate::simd::{Block, LANES};
use crate::winograd::spread_filters;

/// A 1x1 convolution, or a dense layer.
pub(crate) struct Dense {
    pub name: String,
    /// Its outputs and its inputs.
    pub shape: [usize; 2],
    /// By block of inputs, then by block of outputs.
    pub weights: Vec<Square>,
    pub bias: Vec<Block>,
}

/// A 3x3 convolution.
pub(crate) struct Conv {
    pub name: String,
    filters: Tensor,
    /// For tiles of 4 and of 5, once they are needed.
    transformed: [OnceLock<Vec<Square>>; 2],
    words: [OnceLock<WordFilters>; 2],
    bytes: OnceLock<ByteFilters>,
    pub bias: Vec<Block>,
}

pub(crate) fn padded(values: &[f32]) -> Vec<Block> {
    let block = |values: &[f32]| Block(std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0)));
    values.chunks(LANES).map(block).collect()
}

/// A matrix as a [`Dense`] has it, from the weight of each output and input.
fn squares([outputs, inputs]: [usize; 2], weight: impl Fn(usize, usize) -> f32) -> Vec<Square> {
    let width = outputs.div_ceil(LANES);
    let mut squares = vec![Square::default(); inputs.div_ceil(LANES) * width];
    for output in 0..outputs {
        for input in 0..inputs {
            squares[input / LANES * width + output / LANES][input % LANES].0[output % LANES] =
                weight(output, input);
        }
    }
    squares
}

impl Dense {
    /// From PyTorch's layout: outputs by inputs.
    pub fn new(name: &str, weight: &Tensor, bias: &[f32]) -> Self {
        let shape = [weight.shape[0], weight.shape[1]];
        let weights = squares(shape, |output, input| weight.values[output * shape[1] + input]);
        Self { name: name.into(), shape, weights, bias: padded(bias) }
    }

    /// The layer that takes a gradient back from this one's outputs to its inputs.
    pub fn transposed(&self) -> Self {
        let (shape, width) = ([self.shape[1], self.shape[0]], self.bias.len());
        let weights = squares(shape, |input, output| {
            self.weights[input / LANES * width + output / LANES][input % LANES].0[output % LANES]
        });
        Self { name: self.name.clone(), shape, weights, bias: padded(&vec![0.0; shape[0]]) }
    }
}

impl Conv {
    /// From PyTorch's layout: outputs by inputs by 3 by 3.
    pub fn new(name: &str, filters: Tensor, bias: &[f32]) -> Self {
        let (transformed, words, bytes) = Default::default();
        Self { name: name.into(), filters, transformed, words, bytes, bias: padded(bias) }
    }

    /// Its outputs and its inputs.
    #[inline]
    pub fn shape(&self) -> [usize; 2] {
        [self.filters.shape[0], self.filters.shape[1]]
    }

    /// The layer that takes a gradient back from this one's outputs to its inputs.
    pub fn transposed(&self) -> Self {
        let ([outputs, inputs], filters) = (self.shape(), self.filters.values.as_chunks::<9>().0);
        let mut values = Vec::with_capacity(self.filters.values.len());
        for input in 0..inputs {
            (0..outputs).for_each(|output| values.extend(filters[output * inputs + input].iter().rev()));
        }
        Self::new(&self.name, Tensor { shape: vec![inputs, outputs, 3, 3], values }, &vec![0.0; inputs])
    }

    pub fn bytes(&self) -> &ByteFilters {
        self.bytes.get_or_init(|| ByteFilters::new(&self.filters))
    }

    pub fn words(&self, tile: usize) -> &WordFilters {
        self.words[tile - 4].get_or_init(|| WordFilters::new(tile, &self.transform(tile), self.bias.len()))
    }

    /// The weights for this size of tile: by place in the transformed patch, then as in [`Dense`].
    pub fn weights(&self, tile: usize) -> &[Square] {
        self.transformed[tile - 4].get_or_init(|| self.transform(tile))
    }

    fn transform(&self, tile: usize) -> Vec<Square> {
        let (shape, filters) = (self.shape(), self.filters.values.as_chunks::<9>().0);
        let matrix = |tap: usize| squares(shape, |output, input| filters[output * shape[1] + input][tap]);
        spread_filters(tile, &std::array::from_fn::<_, 9, _>(matrix).concat())
    }
}
