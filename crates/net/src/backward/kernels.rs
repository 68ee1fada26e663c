//! The hot loops of backpropagation.
//!
//! The gradient of a convolution's input is its output's gradient, convolved with the transposed filters. By
//! Winograd's method that is linear in the transformed filters, so the same transformed patches give their gradient.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

use crate::kernels::{GROUP, Rows, Square, gather_group, multiply_group};
use crate::layers::{Image, UNRECTIFIED};
use crate::simd::{Block, F32Kernel, F32Vector, LANES};
use crate::tiles::{Outputs, Tiling, collect};
use crate::weights::Conv;
use crate::winograd::tile_for;

/// The points of a dense layer that are summed together, few enough to stay in the cache.
const POINTS: usize = 64;

/// A layer's gradients so far. Those of its weights are laid out as its transpose has them.
pub(super) struct Sums {
    pub weights: Vec<Square>,
    pub bias: Vec<Block>,
}

impl Sums {
    /// For so many matrices, each with these numbers of blocks.
    pub fn new(matrices: usize, outputs: usize, inputs: usize) -> Self {
        let weights = vec![Square::default(); matrices * outputs * inputs];
        Self { weights, bias: vec![Block::default(); outputs] }
    }

    #[inline(always)]
    fn add_bias<V: F32Vector>(&mut self, gradient: &Image) {
        for point in gradient.blocks.chunks_exact(gradient.width).take(gradient.points()) {
            for (sum, block) in self.bias.iter_mut().zip(point) {
                *sum = V::load(sum).add(V::load(block)).store();
            }
        }
    }
}

/// `sums += transpose(left) x right` for the first `rows` rows. Each row of `sums` has `width` squares.
#[inline(always)]
fn add_products<V: F32Vector>(
    left: &Rows<&[Block]>,
    right: &Rows<&[Block]>,
    rows: usize,
    sums: &mut [Square],
    width: usize,
) {
    for (index, squares) in sums.chunks_exact_mut(width).enumerate() {
        let (left, mut column) = (left.from(index), 0);
        while column < width {
            let (right, squares) = (right.from(column), &mut squares[column..]);
            column += match (V::HAS_32_REGISTERS, squares.len()) {
                (true, 2..) => panels::<V, 8, 2>(&left, &right, rows, squares),
                (true, _) => panels::<V, LANES, 1>(&left, &right, rows, squares),
                (false, _) => panels::<V, 4, 1>(&left, &right, rows, squares),
            };
        }
    }
}

/// The first `C` squares of a product, summed in registers `R` lanes at a time. Returns `C`.
#[inline(always)]
fn panels<V: F32Vector, const R: usize, const C: usize>(
    left: &Rows<&[Block]>,
    right: &Rows<&[Block]>,
    rows: usize,
    squares: &mut [Square],
) -> usize {
    for first in (0..LANES).step_by(R) {
        let mut sums = [[V::splat(0.0); C]; R];
        for row in 0..rows {
            let (factors, mut blocks) = (&left.blocks[row * left.stride].0[first..][..R], [V::splat(0.0); C]);
            for c in 0..C {
                blocks[c] = V::load(&right.blocks[row * right.stride + c * right.step]);
            }
            for r in 0..R {
                for c in 0..C {
                    sums[r][c] = V::splat(factors[r]).mul_add(blocks[c], sums[r][c]);
                }
            }
        }
        for c in 0..C {
            let totals = &mut squares[c][first..][..R];
            for r in 0..R {
                totals[r] = V::load(&totals[r]).add(sums[r][c]).store();
            }
        }
    }
    C
}

/// `values` where `gate` is positive, and zero where it is zero. It must not be negative.
#[inline(always)]
pub(super) fn gated<V: F32Vector>(values: V, gate: V) -> V {
    let (zero, one) = (V::splat(0.0), V::splat(1.0));
    let is_shut = gate.mul_add(V::splat(f32::MIN), one).max(zero);
    values.mul_add(one.sub(is_shut), zero)
}

/// Zeroes a gradient wherever its rectified image is zero.
pub(super) struct Gate<'a> {
    pub input: &'a Image,
    pub gradient: &'a mut Image,
}

impl F32Kernel for Gate<'_> {
    #[inline(always)]
    fn run<V: F32Vector>(self) {
        let inputs = &self.input.blocks[..self.input.points() * self.input.width];
        for (gradient, input) in self.gradient.blocks.iter_mut().zip(inputs) {
            *gradient = gated(V::load(gradient), V::load(input)).store();
        }
    }
}

/// Adds to the gradients of a dense layer's weights.
pub(super) struct ProjectBack<'a> {
    pub input: &'a Image,
    pub gradient: &'a Image,
    pub sums: &'a mut Sums,
}

impl F32Kernel for ProjectBack<'_> {
    #[inline(always)]
    fn run<V: F32Vector>(self) {
        let Self { input, gradient, sums } = self;
        sums.add_bias::<V>(gradient);
        for first in (0..input.points()).step_by(POINTS) {
            let [left, right] = [gradient, input].map(|image| Rows {
                blocks: &image.blocks[first * image.width..],
                step: 1,
                stride: image.width,
            });
            let rows = POINTS.min(input.points() - first);
            add_products::<V>(&left, &right, rows, &mut sums.weights, input.width);
        }
    }
}

/// Adds to the gradients of a convolution's weights, and to `earlier` that of its input.
pub(super) struct ConvolveBack<'a> {
    pub transposed: &'a Conv,
    pub input: &'a Image,
    pub gradient: &'a Image,
    pub earlier: Option<&'a mut Image>,
    pub sums: &'a mut Sums,
    pub scratch: &'a mut Vec<Block>,
}

impl F32Kernel for ConvolveBack<'_> {
    #[inline(always)]
    fn run<V: F32Vector>(self) {
        self.sums.add_bias::<V>(self.gradient);
        if tile_for(self.input.size) == 4 { self.tile::<V, 4, 36>() } else { self.tile::<V, 5, 49>() }
    }
}

impl ConvolveBack<'_> {
    #[inline(always)]
    fn tile<V: F32Vector, const T: usize, const PATCH: usize>(self) {
        let Self { transposed, input, gradient, earlier, sums, scratch } = self;
        let (from, to, tiling) = (gradient.width, input.width, Tiling::<T>::of(input));
        let mut outputs = earlier.map(|image| Outputs {
            image,
            bias: &transposed.bias,
            is_residual: true,
            floor: UNRECTIFIED,
        });
        scratch.resize(scratch.len().max(PATCH * (1 + GROUP * (from + to))), Block::default());
        let (scratch, rest) = scratch.split_at_mut(PATCH);
        let (patches, products) = rest.split_at_mut(GROUP * PATCH * from);
        for tiles in tiling.groups(GROUP) {
            gather_group::<V, T, PATCH>(gradient, tiles.clone(), scratch, patches);
            for (tile, tiled) in tiles.clone().zip(products.chunks_exact_mut(PATCH * to)) {
                collect::<V, T, PATCH>(input, tiling.corner(tile), tiled.as_chunks_mut().0);
            }
            for (place, sums) in sums.weights.chunks_exact_mut(from * to).enumerate() {
                let left = Rows { blocks: &patches[place..], step: PATCH, stride: PATCH * from };
                let right = Rows { blocks: &products[place..], step: PATCH, stride: PATCH * to };
                add_products::<V>(&left, &right, tiles.len(), sums, to);
            }
            if let Some(outputs) = &mut outputs {
                multiply_group::<V, T, PATCH>(transposed, patches, tiles, products, outputs);
            }
        }
    }
}
