//! The transforms of Winograd's convolution along one line, for tiles of `T` = 4 or 5 outputs.
//!
//! A tile of 4 interpolates at 0, ±1, ±2 and infinity. A tile of 5 adds ½, last; a tile of 4 leaves that place unused.

use std::array::from_fn;

use crate::kernels::Square;
use crate::simd::{Block, F32Vector};

/// The numbers in a transformed line of the larger tile.
pub(crate) const LINE: usize = 7;

/// The tile that covers a board of `size` with fewer multiplications.
pub(crate) const fn tile_for(size: usize) -> usize {
    if size.div_ceil(5) * 7 < size.div_ceil(4) * 6 { 5 } else { 4 }
}

/// The input's transform. The sixth root multiplies each of the other polynomials by x - ½.
#[inline(always)]
pub(crate) fn spread<V: F32Vector, const T: usize>(line: [V; LINE]) -> [V; LINE] {
    let (four, minus_four, minus_five) = (V::splat(4.0), V::splat(-4.0), V::splat(-5.0));
    let mut shifted = line;
    for n in 0..6 * (T - 4) {
        shifted[n] = line[n].mul_add(V::splat(-0.5), line[n + 1]);
    }
    let [a, b, c, d, e, f, _] = shifted;
    let (even_one, odd_one) = (c.mul_add(minus_four, e), b.mul_add(minus_four, d));
    let (even_two, odd_two) = (e.sub(c), d.sub(b));
    [
        a.mul_add(four, c.mul_add(minus_five, e)),
        even_one.add(odd_one),
        even_one.sub(odd_one),
        odd_two.mul_add(V::splat(2.0), even_two),
        odd_two.mul_add(V::splat(-2.0), even_two),
        b.mul_add(four, d.mul_add(minus_five, f)),
        line[1].mul_add(four, line[3].mul_add(minus_five, line[5])),
    ]
}

/// For each place in a transformed patch, the greatest size that it can have when the inputs lie from 0 to 1.
pub(crate) fn gains(tile: usize) -> impl Iterator<Item = f32> {
    let impulses = from_fn(|place| Block(from_fn(|lane| f32::from(lane == place))));
    let weights = if tile == 4 { spread::<Block, 4>(impulses) } else { spread::<Block, 5>(impulses) };
    let sums = weights
        .map(|row| [1.0, -1.0].map(|sign| row.0.iter().map(|weight| (sign * weight).max(0.0)).sum::<f32>()));
    (0..(tile + 2).pow(2)).map(move |place| {
        let ([up, down], [left, right]) = (sums[place / (tile + 2)], sums[place % (tile + 2)]);
        f32::max(up * left + down * right, up * right + down * left)
    })
}

/// The output's transform.
#[inline(always)]
pub(crate) fn fold<V: F32Vector, const T: usize>([a, b, c, d, e, f, half]: [V; LINE]) -> [V; 5] {
    let (even_one, odd_one, even_two, odd_two) = (b.add(c), b.sub(c), d.add(e), d.sub(e));
    let mut outputs = [
        a.add(even_one).add(even_two),
        odd_two.mul_add(V::splat(2.0), odd_one),
        even_two.mul_add(V::splat(4.0), even_one),
        odd_two.mul_add(V::splat(8.0), odd_one),
        even_two.mul_add(V::splat(16.0), even_one),
    ];
    outputs[T - 1] = outputs[T - 1].add(f);
    for (power, output) in outputs.iter_mut().enumerate().take(5 * (T - 4)) {
        *output = half.mul_add(V::splat(1.0 / (1 << power) as f32), *output);
    }
    outputs
}

/// The transpose of [`fold`]: the line's value, as a polynomial, at each root. A tile of 4 must end in a zero.
#[inline(always)]
pub(crate) fn unfold<V: F32Vector, const T: usize>(line: [V; 5]) -> [V; LINE] {
    let ([a, b, c, d, e], four, half) = (line, V::splat(4.0), V::splat(0.5));
    let (even_one, odd_one) = (a.add(c).add(e), b.add(d));
    let (even_two, odd_two) = (e.mul_add(four, c).mul_add(four, a), d.mul_add(four, b));
    [
        a,
        even_one.add(odd_one),
        even_one.sub(odd_one),
        odd_two.mul_add(V::splat(2.0), even_two),
        odd_two.mul_add(V::splat(-2.0), even_two),
        line[T - 1],
        e.mul_add(half, d).mul_add(half, c).mul_add(half, b).mul_add(half, a),
    ]
}

/// The filter's transform: its value at each root, over the product of that root's distances from the others.
fn spread_filter(tile: usize, [a, b, c]: [f32; 3]) -> [f32; LINE] {
    let roots = &[0.0, 1.0, -1.0, 2.0, -2.0, 0.5][..=tile];
    let at = |x: f32| {
        (a + b * x + c * x * x)
            / roots.iter().filter(|&&root| root != x).map(|root| x - root).product::<f32>()
    };
    [at(0.0), at(1.0), at(-1.0), at(2.0), at(-2.0), c, at(0.5)]
}

/// For each place in a transformed filter, the share that each of the nine taps has in it.
fn shares(tile: usize) -> impl Iterator<Item = [f32; 9]> {
    let lines: [_; 3] = from_fn(|tap| spread_filter(tile, from_fn(|other| f32::from(other == tap))));
    let side = tile + 2;
    (0..side * side)
        .map(move |place| from_fn(|tap| lines[tap / 3][place / side] * lines[tap % 3][place % side]))
}

fn add_share(sums: &mut [Square], matrix: &[Square], share: f32) {
    if share != 0.0 {
        for (sum, block) in sums.as_flattened_mut().iter_mut().zip(matrix.as_flattened()) {
            *sum = block.mul_add(Block::splat(share), *sum);
        }
    }
}

/// From a matrix for each of a filter's taps to one for each place in a transformed patch.
pub(crate) fn spread_filters(tile: usize, taps: &[Square]) -> Vec<Square> {
    let length = taps.len() / 9;
    let mut places = vec![Square::default(); (tile + 2).pow(2) * length];
    for (place, shares) in places.chunks_exact_mut(length).zip(shares(tile)) {
        taps.chunks_exact(length).zip(shares).for_each(|(tap, share)| add_share(place, tap, share));
    }
    places
}

/// The transpose of [`spread_filters`], which brings gradients back to the taps.
pub(crate) fn fold_filters(tile: usize, places: &[Square]) -> [Vec<Square>; 9] {
    let length = places.len() / (tile + 2).pow(2);
    let mut taps = from_fn(|_| vec![Square::default(); length]);
    for (place, shares) in places.chunks_exact(length).zip(shares(tile)) {
        taps.iter_mut().zip(shares).for_each(|(tap, share)| add_share(tap, place, share));
    }
    taps
}
