//! The first design of net, which users may still have.
//!
//! Each point has a code for each colour. A code adds one row of weights to its own point, another to the four
//! next to it, and a third to the four diagonally. The head sees each channel's sum of squares and greatest value.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

use std::array::from_fn;

use super::grid::{Grid, MAX_SIZE, POINT_BITS, POOL_SHIFT, Place, SPAN, STRIDE, Squares, Squaring, relu};
use super::head::{Head, Hidden, total};
use super::{MAX_SLICES, width};
use crate::NetError;
use crate::file::TensorReader;
use crate::simd::{I16_LANES, I16Kernel, I16Vector, Row, SimdLevel};

/// The codes that a point can have for one colour. Code 0 adds nothing to its neighbours.
pub const CODES: usize = 2380;
/// The point itself, its neighbours along the lines, and those on the diagonals.
const RINGS: usize = 3;
/// For the two outer rings, how far the neighbours lie before the point and after it.
const NEIGHBOURS: [[usize; 2]; 2] = [[1, STRIDE], [STRIDE - 1, STRIDE + 1]];

/// Thirty-two of the channels, by colour and then by code.
type Slice = [Box<[[Row; RINGS]]>; 2];

/// The weights of such a net.
pub struct Rings {
    slices: Vec<Slice>,
    /// With Black to move, and with White.
    heads: [Head; 2],
}

impl Rings {
    pub(super) fn take(parts: &mut TensorReader) -> Result<Self, NetError> {
        let width = width(parts.length("points"), 2 * CODES * RINGS);
        let points = parts.integers("points", &[2, CODES, RINGS, width])?;
        let slice = |slice: usize| {
            let row = |row: usize| Row(from_fn(|lane| points[row * width + slice * I16_LANES + lane]));
            let rings = |code: usize| from_fn(|ring| row(code * RINGS + ring));
            from_fn(|color| (color * CODES..(color + 1) * CODES).map(rings).collect())
        };
        let slices = (0..width / I16_LANES).map(slice).collect();
        let mut head = |name| Head::take(parts, name, 2 * width, width);
        Ok(Self { slices, heads: [head("black")?, head("white")?] })
    }
}

/// What to add to the pooled squares, so that a board of another size looks like the one that a net knows.
#[derive(Clone, Copy, Default)]
pub struct Baseline([Squares; MAX_SLICES]);

/// A point whose codes, Black's and then White's, have changed.
#[derive(Clone, Copy)]
pub struct Change {
    /// The point.
    pub place: Place,
    /// Its codes before.
    pub old: [u16; 2],
    /// Its codes now.
    pub new: [u16; 2],
}

/// A net's view of one board, which starts with code 0 everywhere.
pub struct Accumulator<'a> {
    net: &'a Rings,
    simd: SimdLevel,
    size: usize,
    baseline: Baseline,
    grids: Vec<Grid>,
    pending: Vec<Change>,
    /// What the last value was made from.
    squares: [Squares; MAX_SLICES],
    hidden: Hidden,
    mover: usize,
}

impl<'a> Accumulator<'a> {
    /// A board of `size` lines each way.
    pub fn new(net: &'a Rings, size: usize, baseline: Baseline, simd: SimdLevel) -> Self {
        assert!(size <= MAX_SIZE, "the board is too large");
        let grids = net.slices.iter().map(|[black, white]| [black[0][0].add(white[0][0]); _]).collect();
        let (pending, squares, hidden, mover) = Default::default();
        Self { net, simd, size, baseline, grids, pending, squares, hidden, mover }
    }

    /// Notes changes, which are applied when a value is next wanted.
    #[inline]
    pub fn change(&mut self, changes: impl Iterator<Item = Change>) {
        self.pending.extend(changes);
    }

    /// The value to the mover, 0 for Black and 1 for White, in [`LOGIT`](super::LOGIT)s.
    #[inline]
    pub fn value(&mut self, mover: usize) -> i32 {
        self.mover = mover;
        self.simd.run_i16(Evaluate(self))
    }

    /// Scores moves in the position whose value was taken last, in [`LOGIT`](super::LOGIT)s.
    #[inline]
    pub fn score<'s>(&self, moves: impl Iterator<Item = (Place, &'s mut i32)>) {
        self.simd.run_i16(Score(self, moves));
    }

    /// The baseline under which this board's last position would have pooled as `other`'s did.
    pub fn baseline_like(&self, other: &Self) -> Baseline {
        Baseline(from_fn(|slice| other.squares[slice].zip(&self.squares[slice], i32::wrapping_sub)))
    }
}

#[inline(always)]
fn update<W: I16Vector>(slice: &Slice, grid: &mut Grid, changes: &[Change]) {
    let [black, white] = slice;
    for &Change { place, old, new } in changes {
        let old = [&black[usize::from(old[0])], &white[usize::from(old[1])]];
        let new = [&black[usize::from(new[0])], &white[usize::from(new[1])]];
        let around: &mut [Row; 2 * SPAN + 1] =
            grid[place.index() - SPAN..].first_chunk_mut().expect("the point is on the board");
        for ring in 0..RINGS {
            let difference = sum::<W>(&new[0][ring], &new[1][ring]).sub(sum(&old[0][ring], &old[1][ring]));
            if ring == 0 {
                add(&mut around[SPAN], difference);
                continue;
            }
            for apart in NEIGHBOURS[ring - 1] {
                add(&mut around[SPAN - apart], difference);
                add(&mut around[SPAN + apart], difference);
            }
        }
    }
}

#[inline(always)]
fn sum<W: I16Vector>(first: &Row, second: &Row) -> W {
    W::load(first).add(W::load(second))
}

#[inline(always)]
fn add<W: I16Vector>(row: &mut Row, amount: W) {
    *row = W::load(row).add(amount).store();
}

/// Each channel's sum of squares, and its greatest activation.
#[inline(always)]
fn pool<W: I16Vector>(grid: &Grid, size: usize) -> (Squares, Row) {
    let zero = W::splat([0; 2]);
    let (mut squares, mut greatest) = (Squaring::<W>::load(&Squares::default()), zero);
    for line in 0..size {
        let (pairs, odd) = grid[SPAN + line * STRIDE..][..size].as_chunks();
        for [first, second] in pairs {
            let (first, second) = (relu(W::load(first)), relu(W::load(second)));
            (squares, greatest) = (squares.add(first, second), greatest.max(first.max(second)));
        }
        if let [last] = odd {
            (squares, greatest) = (squares.add(relu(W::load(last)), zero), greatest.max(W::load(last)));
        }
    }
    (squares.store(), greatest.store())
}

struct Evaluate<'b, 'a>(&'b mut Accumulator<'a>);

impl I16Kernel for Evaluate<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run<W: I16Vector>(self) -> i32 {
        let Self(board) = self;
        let (slices, head) = (board.grids.len(), &board.net.heads[board.mover]);
        let mut pooled = [Row::default(); 2 * MAX_SLICES];
        for slice in 0..slices {
            update::<W>(&board.net.slices[slice], &mut board.grids[slice], &board.pending);
            let (squares, greatest) = pool::<W>(&board.grids[slice], board.size);
            for channel in 0..I16_LANES {
                let sum =
                    squares.of_channel(channel).saturating_add(board.baseline.0[slice].of_channel(channel));
                pooled[slice].0[channel] = (sum >> POOL_SHIFT).clamp(0, i16::MAX.into()) as i16;
                pooled[slices + slice].0[channel] = greatest.0[channel] >> (POINT_BITS - 8);
            }
            board.squares[slice] = squares;
        }
        board.pending.clear();
        board.hidden = head.hidden::<W>(&pooled[..2 * slices], &Hidden::default());
        head.value.read(head.narrow::<W>(&board.hidden))
    }
}

struct Score<'b, 'a, I>(&'b Accumulator<'a>, I);

impl<'s, I: Iterator<Item = (Place, &'s mut i32)>> I16Kernel for Score<'_, '_, I> {
    type Output = ();

    #[inline(always)]
    fn run<W: I16Vector>(self) {
        let Self(board, moves) = self;
        let query = board.net.heads[board.mover].query::<W>(&board.hidden);
        for (place, score) in moves {
            let mut sums = W::load_sums(&[0; I16_LANES / 2]);
            for (grid, query) in board.grids.iter().zip(&query) {
                sums = relu(W::load(&grid[place.index()])).dot(W::load(query), sums);
            }
            *score = total::<W>(sums) >> POINT_BITS;
        }
    }
}
