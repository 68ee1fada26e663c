//! A 3x3 convolution by Winograd's method, with its transforms in floats and its products in 16 bits.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

use std::array::from_fn;

use super::greatest;
use crate::kernels::{Convolve, ROWS, Square};
use crate::simd::{Block, F32Vector, I16Kernel, I16Vector, LANES, Row};
use crate::tiles::{Outputs, Tiling, gather};
use crate::winograd::{gains, tile_for};

/// A block of channels as words, two by two.
type Pairs = [[i16; 2]; LANES / 2];

/// The tiles that are transformed together. Their weights load twice as fast as floats, so fewer repay it.
const GROUP: usize = 8;
/// The greatest word, less some room for the rounding of floats.
const FULL_SCALE: f32 = 32_700.0;
/// Added to a smaller number, this leaves the nearest integer in the low bits of the float.
const ROUNDER: f32 = (3 << 22) as f32;

/// A convolution's transformed weights as words.
pub(crate) struct WordFilters {
    /// For each place in a patch, the word that stands for 1 there if the board's activations reach 1.
    factors: Vec<f32>,
    /// By place, then by block of outputs, then by block of inputs: each pair's weights, side by side.
    weights: Vec<[Row; LANES / 2]>,
    /// By place and block of outputs, what a sum of 1 stands for.
    scales: Vec<Block>,
}

impl WordFilters {
    /// From the weights for this size of `tile`, which have `to` blocks of outputs.
    pub fn new(tile: usize, transformed: &[Square], to: usize) -> Self {
        let factors: Vec<_> = gains(tile).map(|gain| FULL_SCALE / gain).collect();
        let (mut weights, mut scales) = (Vec::new(), Vec::new());
        for (matrix, factor) in transformed.chunks_exact(transformed.len() / factors.len()).zip(&factors) {
            for block in 0..to {
                let squares = || matrix[block..].iter().step_by(to);
                // An output's weights add up to less than 2^16, so its sum cannot overflow.
                let units: [f32; LANES] = from_fn(|output| {
                    let sizes = || squares().flatten().map(|input| input.0[output].abs());
                    sizes().fold(sizes().sum::<f32>() / 2.0, f32::max).max(1e-20) / FULL_SCALE
                });
                let word =
                    |weights: &Block, output: usize| (weights.0[output] / units[output]).round() as i16;
                weights.extend(squares().map(|square| {
                    from_fn(|pair| Row(from_fn(|lane| word(&square[2 * pair + lane % 2], lane / 2))))
                }));
                scales.push(Block(units.map(|unit| unit / factor)));
            }
        }
        Self { factors, weights, scales }
    }
}

/// Room for the transformed patches of a group of tiles.
#[derive(Default)]
pub(crate) struct WordPatches {
    /// By tile, then by place, then by block of channels.
    words: Vec<Pairs>,
    /// Each board's greatest activation.
    scales: Vec<f32>,
}

/// The same work as the [`Convolve`], whose input must have no negative number.
pub(crate) struct ConvolveWords<'a>(pub Convolve<'a>, pub &'a mut WordPatches);

impl I16Kernel for ConvolveWords<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: I16Vector>(self) {
        if tile_for(self.0.input.size) == 4 { self.tile::<W, 4, 36>() } else { self.tile::<W, 5, 49>() }
    }
}

impl ConvolveWords<'_> {
    #[inline(always)]
    fn tile<W: I16Vector, const T: usize, const PATCH: usize>(self) {
        let Self(Convolve { layer, input, output, is_residual, scratch }, WordPatches { words, scales }) =
            self;
        let (from, to, filters, tiling) = (input.width, output.width, layer.words(T), Tiling::<T>::of(input));
        let mut outputs = Outputs { image: output, bias: &layer.bias, is_residual, floor: 0.0 };
        scratch.resize(scratch.len().max(PATCH * (1 + GROUP * to)), Block::default());
        words.resize(words.len().max(GROUP * PATCH * from), Pairs::default());
        scales.clear();
        for board in input.blocks.chunks_exact(input.size.pow(2) * from).take(input.boards) {
            scales.push(greatest::<W::Floats>(board));
        }
        let (patch, products) = scratch.as_chunks_mut::<PATCH>().0.split_first_mut().expect("there is room");
        let mut factors = [0.0; PATCH];

        for first in (0..tiling.count).step_by(GROUP) {
            let count = GROUP.min(tiling.count - first);
            for (index, words) in words.chunks_exact_mut(PATCH * from).take(count).enumerate() {
                let corner = tiling.corner(first + index);
                let shrink = 1.0 / scales[corner.board];
                for (scaled, factor) in factors.iter_mut().zip(&filters.factors) {
                    *scaled = factor * shrink;
                }
                for block in 0..from {
                    gather::<W::Floats, T>(input, corner, block, patch, |place, values| {
                        words[place * from + block] = rounded(values, factors[place]);
                    });
                }
            }
            for (place, weights) in filters.weights.chunks_exact(from * to).enumerate().take(PATCH) {
                for row in (0..count).step_by(ROWS) {
                    let inputs = rows(&words[(row * PATCH + place) * from..], PATCH * from, from);
                    let scales = &filters.scales[place * to..][..to];
                    for block in 0..to {
                        let sums = panel::<W>(inputs, weights[block * from..][..from].as_flattened());
                        for r in 0..ROWS {
                            products[(row + r) * to + block][place] = scaled::<W>(sums[r], &scales[block]);
                        }
                    }
                }
            }
            for (index, products) in products.chunks_exact_mut(to).take(count).enumerate() {
                let corner = tiling.corner(first + index);
                outputs.scatter::<W::Floats, T, PATCH>(corner, products, scales[corner.board]);
            }
        }
    }
}

#[inline(always)]
fn rounded<V: F32Vector>(values: V, factor: f32) -> Pairs {
    let (floats, mut words) = (values.mul_add(V::splat(factor), V::splat(ROUNDER)).store(), Pairs::default());
    for (word, float) in words.as_flattened_mut().iter_mut().zip(floats.0) {
        *word = float.to_bits() as i16;
    }
    words
}

#[inline(always)]
fn scaled<W: I16Vector>(sums: W::Sums, scale: &Block) -> Block {
    let floats = Block(W::store_sums(sums).map(|sum| sum as f32));
    W::Floats::load(&floats).mul_add(W::Floats::load(scale), W::Floats::splat(-0.0)).store()
}

/// Some rows of so many blocks, which lie `stride` apart.
#[inline(always)]
fn rows(words: &[Pairs], stride: usize, blocks: usize) -> [&[[i16; 2]]; ROWS] {
    from_fn(|row| words[row * stride..][..blocks].as_flattened())
}

/// One block of outputs for each of the rows. Its loop is left rolled, since unrolled sums spill out of the registers.
#[inline(always)]
fn panel<W: I16Vector>(rows: [&[[i16; 2]]; ROWS], weights: &[Row]) -> [W::Sums; ROWS] {
    let mut sums = [W::load_sums(&[0; LANES]); ROWS];
    for pair in 0..weights.len() {
        for r in 0..ROWS {
            sums[r] = W::splat(rows[r][pair]).dot(W::load(&weights[pair]), sums[r]);
        }
    }
    sums
}
