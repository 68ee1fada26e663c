//! Cuts an image into the tiles of Winograd's convolution, and puts its outputs back together.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

use std::ops::Range;

use crate::layers::Image;
use crate::simd::{Block, F32Vector};
use crate::winograd::{LINE, fold, spread, unfold};

/// The tiles of `T` by `T` points that cover an image.
pub(crate) struct Tiling<const T: usize> {
    across: usize,
    pub count: usize,
}

/// A tile's first point.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub board: usize,
    top: usize,
    left: usize,
}

impl<const T: usize> Tiling<T> {
    pub fn of(image: &Image) -> Self {
        let across = image.size.div_ceil(T);
        Self { across, count: image.boards * across * across }
    }

    /// The tiles' numbers, so many at a time.
    #[inline(always)]
    pub fn groups(&self, length: usize) -> impl Iterator<Item = Range<usize>> + use<T> {
        let count = self.count;
        (0..count).step_by(length).map(move |first| first..count.min(first + length))
    }

    #[inline(always)]
    pub fn corner(&self, tile: usize) -> Corner {
        let (band, left) = (tile / self.across, tile % self.across * T);
        Corner { board: band / self.across, top: band % self.across * T, left }
    }
}

/// Where `N` rows and `N` columns start in an image, from `before` points ahead of a corner. Those off the
/// board are far past its end, so that clamping an index sends them to the image's margin with no branch.
#[inline(always)]
fn offsets<const N: usize>(
    image: &Image,
    Corner { board, top, left }: Corner,
    before: usize,
) -> [[usize; N]; 2] {
    let mut offsets = [[usize::MAX / 4; N]; 2];
    for n in 0..N {
        let (row, column) = ((top + n).wrapping_sub(before), (left + n).wrapping_sub(before));
        if row < image.size {
            offsets[0][n] = image.start(board, row, 0);
        }
        if column < image.size {
            offsets[1][n] = column * image.width;
        }
    }
    offsets
}

/// Transforms the patch round a tile, in one block of channels, and gives each place's number to `put`.
#[inline(always)]
pub(crate) fn gather<V: F32Vector, const T: usize>(
    image: &Image,
    corner: Corner,
    block: usize,
    scratch: &mut [Block],
    mut put: impl FnMut(usize, V),
) {
    let ([rows, columns], margin) = (offsets::<LINE>(image, corner, 1), image.margin());
    let blocks = &image.blocks[..=margin];
    for y in 0..T + 2 {
        let mut line = [V::splat(0.0); LINE];
        if rows[y] < margin {
            for x in 0..T + 2 {
                line[x] = V::load(&blocks[(rows[y] + block + columns[x]).min(margin)]);
            }
            line = spread::<V, T>(line);
        }
        for x in 0..T + 2 {
            scratch[y * (T + 2) + x] = line[x].store();
        }
    }
    for x in 0..T + 2 {
        let line = spread::<V, T>(column::<V, T>(scratch, x));
        for y in 0..T + 2 {
            put(y * (T + 2) + x, line[y]);
        }
    }
}

/// Where a convolution's tiles go.
pub(crate) struct Outputs<'a> {
    pub image: &'a mut Image,
    pub bias: &'a [Block],
    pub is_residual: bool,
    /// The least output: zero rectifies.
    pub floor: f32,
}

impl Outputs<'_> {
    /// Turns a tile's products, one for each block, into its outputs times `scale`. Those off the board land in the
    /// margin.
    #[inline(always)]
    pub fn scatter<V: F32Vector, const T: usize, const PATCH: usize>(
        &mut self,
        corner: Corner,
        products: &mut [[Block; PATCH]],
        scale: f32,
    ) {
        let ([rows, columns], margin, zero) =
            (offsets::<T>(self.image, corner, 0), self.image.margin(), V::splat(0.0));
        let (blocks, is_residual, floor) =
            (&mut self.image.blocks[..=margin], self.is_residual, V::splat(self.floor));
        for (block, (bias, product)) in self.bias.iter().zip(products).enumerate() {
            for x in 0..T + 2 {
                let line = fold::<V, T>(column::<V, T>(product, x));
                for y in 0..T {
                    product[y * (T + 2) + x] = line[y].store();
                }
            }
            for y in (0..T).take_while(|&y| rows[y] < margin) {
                let mut line = [zero; LINE];
                for x in 0..T + 2 {
                    line[x] = V::load(&product[y * (T + 2) + x]);
                }
                let line = fold::<V, T>(line);
                for x in 0..T {
                    let output = &mut blocks[(rows[y] + block + columns[x]).min(margin)];
                    let sum = line[x].mul_add(V::splat(scale), V::load(bias));
                    *output = if is_residual { sum.add(V::load(output)) } else { sum }.max(floor).store();
                }
            }
        }
        blocks[margin] = Block::default();
    }
}

/// The transpose of [`Outputs::scatter`]: from a tile's own points to a patch for each block of channels.
#[inline(always)]
pub(crate) fn collect<V: F32Vector, const T: usize, const PATCH: usize>(
    image: &Image,
    corner: Corner,
    patches: &mut [[Block; PATCH]],
) {
    let ([rows, columns], margin) = (offsets::<T>(image, corner, 0), image.margin());
    let blocks = &image.blocks[..=margin];
    for (block, patch) in patches.iter_mut().enumerate() {
        let mut line = [V::splat(0.0); 5];
        for y in 0..T {
            for x in 0..T {
                line[x] = V::load(&blocks[(rows[y] + block + columns[x]).min(margin)]);
            }
            let line = unfold::<V, T>(line);
            for x in 0..T + 2 {
                patch[y * (T + 2) + x] = line[x].store();
            }
        }
        for x in 0..T + 2 {
            for y in 0..T {
                line[y] = V::load(&patch[y * (T + 2) + x]);
            }
            let line = unfold::<V, T>(line);
            for y in 0..T + 2 {
                patch[y * (T + 2) + x] = line[y].store();
            }
        }
    }
}

#[inline(always)]
fn column<V: F32Vector, const T: usize>(patch: &[Block], x: usize) -> [V; LINE] {
    let mut line = [V::splat(0.0); LINE];
    for y in 0..T + 2 {
        line[y] = V::load(&patch[y * (T + 2) + x]);
    }
    line
}
