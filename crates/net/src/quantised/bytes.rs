//! A 3x3 convolution in 8 bits, by the direct method.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

use super::greatest;
use crate::Tensor;
use crate::kernels::Convolve;
use crate::simd::{Block, F32Vector, I8Kernel, I8Sums, LANES, Quad, QuadWeights};

/// The quads in a block of channels.
const QUADS: usize = LANES / 4;
/// The points whose sums are kept in registers together.
const POINTS: usize = 8;

/// A convolution's weights as bytes.
pub(crate) struct ByteFilters {
    /// By block of outputs, then by row and column of the filter, then by quad of inputs.
    weights: Vec<QuadWeights>,
    /// What a weight of 1 stands for, in each output.
    scales: Vec<Block>,
}

impl ByteFilters {
    /// From PyTorch's layout: outputs by inputs by 3 by 3.
    pub fn new(filters: &Tensor) -> Self {
        let (width, inputs) = (filters.shape[0].div_ceil(LANES), filters.shape[1]);
        let quads = inputs.div_ceil(LANES) * QUADS;
        let (mut weights, mut scales) =
            (vec![QuadWeights::default(); 9 * quads * width], vec![Block::default(); width]);
        for (output, filter) in filters.values.chunks_exact(9 * inputs).enumerate() {
            let (block, lane) = (output / LANES, output % LANES);
            let scale = filter.iter().fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs() / 127.0));
            scales[block].0[lane] = scale;
            for (index, weight) in filter.iter().enumerate() {
                let (input, tap) = (index / 9, index % 9);
                weights[(9 * block + tap) * quads + input / 4].0[lane][input % 4] =
                    (weight / scale).round() as i8;
            }
        }
        Self { weights, scales }
    }
}

/// An image as bytes, with a margin of zeros round each board.
#[derive(Default)]
pub(crate) struct ByteImage {
    quads: Vec<Quad>,
    /// For each point: where the patch round it starts, and what a byte of 1 stands for there.
    patches: Vec<(usize, f32)>,
    /// The quads in one point, and in one row.
    point: usize,
    row: usize,
}

impl ByteImage {
    /// Takes the input of a convolution, which must have no negative number.
    #[inline(always)]
    fn fill<S: I8Sums>(&mut self, job: &Convolve) {
        let (size, width) = (job.input.size, job.input.width);
        (self.point, self.row) = (width * QUADS, (size + 2) * width * QUADS);
        self.patches.clear();
        self.quads.clear();
        self.quads.resize((job.input.boards * (size + 1) + 1) * self.row, Quad::default());
        let boards = job.input.blocks.chunks_exact(size * size * width).take(job.input.boards);
        for (number, board) in boards.enumerate() {
            let scale = greatest::<S::Floats>(board) / 255.0;
            let (factor, zero) = (S::Floats::splat(1.0 / scale), S::Floats::splat(0.0));
            for (row, blocks) in board.chunks_exact(size * width).enumerate() {
                let above = (number * (size + 1) + row) * self.row;
                let bytes = self.quads[above + self.row + self.point..].as_chunks_mut().0;
                for (bytes, block) in bytes.iter_mut().zip(blocks) {
                    *bytes = S::to_bytes(S::Floats::load(block).mul_add(factor, zero).store());
                }
                self.patches.extend((0..size).map(|column| (above + column * self.point, scale)));
            }
        }
        self.patches.resize(self.patches.len().next_multiple_of(POINTS), (0, 0.0));
    }
}

/// The same work as the [`Convolve`], with room for its input as bytes.
pub(crate) struct ConvolveBytes<'a>(pub Convolve<'a>, pub &'a mut ByteImage);

impl I8Kernel for ConvolveBytes<'_> {
    #[inline(always)]
    fn run<S: I8Sums>(mut self) {
        self.1.fill::<S>(&self.0);
        let (filters, width) = (self.0.layer.bytes(), self.0.output.width);
        for first in (0..self.1.patches.len()).step_by(POINTS) {
            let mut column = 0;
            while column < width {
                column += match width - column {
                    3 | 6 => self.panel::<S, 3>(filters, first, column),
                    2.. => self.panel::<S, 2>(filters, first, column),
                    _ => self.panel::<S, 1>(filters, first, column),
                };
            }
        }
    }
}

impl ConvolveBytes<'_> {
    /// `C` blocks of outputs for the points from `first` on, summed in registers. Returns `C`.
    #[inline(always)]
    fn panel<S: I8Sums, const C: usize>(
        &mut self,
        filters: &ByteFilters,
        first: usize,
        column: usize,
    ) -> usize {
        let Self(Convolve { layer, output, is_residual, .. }, input) = self;
        let (patches, width, run) = (&input.patches[first..][..POINTS], output.width, 3 * input.point);
        let mut sums = [[S::zero(); C]; POINTS];
        // One row of a patch lies together in memory.
        for row in 0..3 {
            let (mut quads, mut weights) = ([&input.quads[..run]; POINTS], [&filters.weights[..run]; C]);
            for p in 0..POINTS {
                quads[p] = &input.quads[patches[p].0 + row * input.row..][..run];
            }
            for c in 0..C {
                weights[c] = &filters.weights[(3 * (column + c) + row) * run..][..run];
            }
            for index in 0..run {
                for p in 0..POINTS {
                    for c in 0..C {
                        sums[p][c] = sums[p][c].dot(quads[p][index], &weights[c][index]);
                    }
                }
            }
        }
        let (zero, points) = (S::Floats::splat(0.0), output.points() - first);
        let (scales, bias) = (&filters.scales[column..][..C], &layer.bias[column..][..C]);
        for p in 0..POINTS {
            if p < points {
                let blocks = &mut output.blocks[(first + p) * width + column..][..C];
                for c in 0..C {
                    let load = S::Floats::load;
                    let scale = load(&scales[c]).mul_add(S::Floats::splat(patches[p].1), zero);
                    let sum = load(&sums[p][c].to_floats()).mul_add(scale, load(&bias[c]));
                    blocks[c] = if *is_residual { sum.add(load(&blocks[c])) } else { sum }.max(zero).store();
                }
            }
        }
        C
    }
}
