//! The two hot loops in floats: a matrix product, and a 3x3 convolution by Winograd's F(4x4, 3x3) or F(5x5, 3x3).
//!
//! Winograd's method turns each 6x6 patch into 36 numbers, multiplies those by 36 matrices of weights, and
//! turns the products back into a 4x4 tile of outputs. That takes a quarter of the direct method's multiplications.
//! Tiles of 5 take fewer still where they fit the board, as on 9x9 and 15x15.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

use std::ops::Range;

use crate::layers::Image;
use crate::simd::{Block, F32Kernel, F32Vector, LANES};
use crate::tiles::{Outputs, Tiling, gather};
use crate::weights::{Conv, Dense};
use crate::winograd::tile_for;

/// Products are taken this many rows at a time, so every buffer has room for a multiple of it.
pub(crate) const ROWS: usize = 4;
/// The tiles that are transformed together: few enough to stay in the cache, and enough to repay loading the weights.
pub(crate) const GROUP: usize = 16;

/// The weights from one block of inputs to one block of outputs, by input.
pub(crate) type Square = [Block; LANES];

/// A matrix of blocks. Those of one row lie `step` apart, and the rows lie `stride` apart.
pub(crate) struct Rows<T> {
    pub blocks: T,
    pub step: usize,
    pub stride: usize,
}

impl Rows<&[Block]> {
    /// Its columns from this one on.
    #[inline(always)]
    pub fn from(&self, column: usize) -> Self {
        Self { blocks: &self.blocks[column * self.step..], ..*self }
    }
}

/// `output = input x weights` for the first `rows` rows. Each row of `weights` has `width` squares.
#[inline(always)]
fn multiply<V: F32Vector>(
    input: &Rows<&[Block]>,
    weights: &[Square],
    width: usize,
    output: &mut Rows<&mut [Block]>,
    rows: usize,
) {
    let mut row = 0;
    while row < rows {
        let is_tall = V::HAS_32_REGISTERS && rows - row > ROWS;
        let mut column = 0;
        while column < width {
            let at = (row, column);
            column += match (is_tall, if V::HAS_32_REGISTERS { width - column } else { 1 }) {
                (true, 3 | 6) => panel::<V, 8, 3>(input, weights, width, output, at),
                (true, 2..) => panel::<V, 8, 2>(input, weights, width, output, at),
                (true, _) => panel::<V, 8, 1>(input, weights, width, output, at),
                (false, 4..) => panel::<V, ROWS, 4>(input, weights, width, output, at),
                (false, 2..) => panel::<V, ROWS, 2>(input, weights, width, output, at),
                (false, _) => panel::<V, ROWS, 1>(input, weights, width, output, at),
            };
        }
        row += if is_tall { 8 } else { ROWS };
    }
}

/// `R` rows by `C` blocks of a product, summed in registers. Returns `C`.
#[inline(always)]
fn panel<V: F32Vector, const R: usize, const C: usize>(
    input: &Rows<&[Block]>,
    weights: &[Square],
    width: usize,
    output: &mut Rows<&mut [Block]>,
    (row, column): (usize, usize),
) -> usize {
    let mut sums = [[V::splat(0.0); C]; R];
    for (index, squares) in weights.chunks_exact(width).enumerate() {
        let squares = &squares[column..][..C];
        let mut inputs = [&input.blocks[0]; R];
        for r in 0..R {
            inputs[r] = &input.blocks[(row + r) * input.stride + index * input.step];
        }
        for lane in 0..LANES {
            for r in 0..R {
                let factor = V::splat(inputs[r].0[lane]);
                for c in 0..C {
                    sums[r][c] = factor.mul_add(V::load(&squares[c][lane]), sums[r][c]);
                }
            }
        }
    }
    for r in 0..R {
        for c in 0..C {
            output.blocks[(row + r) * output.stride + (column + c) * output.step] = sums[r][c].store();
        }
    }
    C
}

/// A dense layer at every point.
pub(crate) struct Project<'a> {
    pub layer: &'a Dense,
    pub input: &'a Image,
    pub output: &'a mut Image,
    /// The least output: zero rectifies.
    pub floor: f32,
}

impl F32Kernel for Project<'_> {
    #[inline(always)]
    fn run<V: F32Vector>(self) {
        let (width, rows) = (self.output.width, self.input.points());
        let input = Rows { blocks: &self.input.blocks[..], step: 1, stride: self.input.width };
        multiply::<V>(
            &input,
            &self.layer.weights,
            width,
            &mut Rows { blocks: &mut self.output.blocks[..], step: 1, stride: width },
            rows,
        );
        for point in self.output.blocks.chunks_exact_mut(width).take(rows) {
            for (block, bias) in point.iter_mut().zip(&self.layer.bias) {
                *block = V::load(block).add(V::load(bias)).max(V::splat(self.floor)).store();
            }
        }
    }
}

/// `output = relu(conv(input))`, or as a residual, `relu(output + conv(input))`.
pub(crate) struct Convolve<'a> {
    pub layer: &'a Conv,
    pub input: &'a Image,
    pub output: &'a mut Image,
    pub is_residual: bool,
    pub scratch: &'a mut Vec<Block>,
}

impl F32Kernel for Convolve<'_> {
    #[inline(always)]
    fn run<V: F32Vector>(self) {
        if tile_for(self.input.size) == 4 { self.tile::<V, 4, 36>() } else { self.tile::<V, 5, 49>() }
    }
}

impl Convolve<'_> {
    /// With tiles of `T` by `T` outputs, whose transformed patches hold `PATCH` numbers.
    #[inline(always)]
    fn tile<V: F32Vector, const T: usize, const PATCH: usize>(self) {
        let Self { layer, input, output, is_residual, scratch } = self;
        let (from, to) = (input.width, output.width);
        let mut outputs = Outputs { image: output, bias: &layer.bias, is_residual, floor: 0.0 };
        scratch.resize(scratch.len().max(PATCH * (1 + GROUP * (from + to))), Block::default());
        let (scratch, rest) = scratch.split_at_mut(PATCH);
        let (patches, products) = rest.split_at_mut(GROUP * PATCH * from);
        for tiles in Tiling::<T>::of(input).groups(GROUP) {
            gather_group::<V, T, PATCH>(input, tiles.clone(), scratch, patches);
            multiply_group::<V, T, PATCH>(layer, patches, tiles, products, &mut outputs);
        }
    }
}

/// Transforms the patches round some tiles. They lie by tile, then by block of channels, then by place.
#[inline(always)]
pub(crate) fn gather_group<V: F32Vector, const T: usize, const PATCH: usize>(
    input: &Image,
    tiles: Range<usize>,
    scratch: &mut [Block],
    patches: &mut [Block],
) {
    let tiling = Tiling::<T>::of(input);
    for (tile, patches) in tiles.zip(patches.chunks_exact_mut(PATCH * input.width)) {
        let corner = tiling.corner(tile);
        for (block, patch) in patches.as_chunks_mut::<PATCH>().0.iter_mut().enumerate() {
            gather::<V, T>(input, corner, block, scratch, |place, values| patch[place] = values.store());
        }
    }
}

/// Multiplies those patches by a layer's weights, and turns the products into the tiles' outputs.
#[inline(always)]
pub(crate) fn multiply_group<V: F32Vector, const T: usize, const PATCH: usize>(
    layer: &Conv,
    patches: &[Block],
    tiles: Range<usize>,
    products: &mut [Block],
    outputs: &mut Outputs,
) {
    let ([to, from], tiling) =
        (layer.shape().map(|side| side.div_ceil(LANES)), Tiling::<T>::of(outputs.image));
    for (place, weights) in layer.weights(T).chunks_exact(from * to).enumerate() {
        let input = Rows { blocks: &patches[place..], step: PATCH, stride: PATCH * from };
        let mut output = Rows { blocks: &mut products[place..], step: PATCH, stride: PATCH * to };
        multiply::<V>(&input, weights, to, &mut output, tiles.len());
    }
    for (tile, products) in tiles.zip(products.chunks_exact_mut(PATCH * to)) {
        outputs.scatter::<V, T, PATCH>(tiling.corner(tile), products.as_chunks_mut().0, 1.0);
    }
}
