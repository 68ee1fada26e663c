//! A slice of channels at every point of a board, and the sums of their squares.

use crate::simd::{I16_LANES, I16Vector, Row};

/// A point's activations count in units of one over two to the power of this.
pub(super) const POINT_BITS: u32 = 9;
/// From a sum of squares to the head's units, where it is divided by 16.
pub(super) const POOL_SHIFT: u32 = 2 * POINT_BITS + 4 - 8;

pub(super) const MAX_SIZE: usize = 22;
/// Every point has eight neighbours, since a margin runs round the board.
pub(super) const STRIDE: usize = MAX_SIZE + 1;
/// How far the last neighbour lies from the point, in memory.
pub(super) const SPAN: usize = STRIDE + 1;

pub(super) type Grid = [Row; MAX_SIZE * STRIDE + 2 * SPAN];

/// A point of the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(u16);

impl Place {
    /// The point in this column and row, each below 22.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Self {
        Self((SPAN + row * STRIDE + column) as u16)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn row(self) -> usize {
        (self.index() - SPAN) / STRIDE
    }
}

/// A sum for each channel: those of the first four channels of every eight, and then of the last four.
#[derive(Clone, Copy, Default)]
pub(super) struct Squares([[i32; I16_LANES / 2]; 2]);

impl Squares {
    #[inline(always)]
    pub fn of_channel(&self, channel: usize) -> i32 {
        self.0[channel / 4 % 2][channel / 8 * 4 + channel % 4]
    }

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        for (own, &other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own = combine(*own, other);
        }
        self
    }
}

/// [`Squares`] in registers.
#[derive(Clone, Copy)]
pub(super) struct Squaring<W: I16Vector>([W::Sums; 2]);

impl<W: I16Vector> Squaring<W> {
    #[inline(always)]
    pub fn load(squares: &Squares) -> Self {
        Self([W::load_sums(&squares.0[0]), W::load_sums(&squares.0[1])])
    }

    #[inline(always)]
    pub fn store(self) -> Squares {
        Squares([W::store_sums(self.0[0]), W::store_sums(self.0[1])])
    }

    /// Adds the squares of two points. They are interleaved, so that each sum takes the same channel from both.
    #[inline(always)]
    pub fn add(self, first: W, second: W) -> Self {
        let [lows, highs] = first.interleave(second);
        Self([lows.dot(lows, self.0[0]), highs.dot(highs, self.0[1])])
    }

    /// Takes away the squares of `old`, and adds those of `new`.
    #[inline(always)]
    pub fn replace(self, old: W, new: W) -> Self {
        let ([lows, highs], signed) = (new.interleave(old), new.interleave(W::splat([0; 2]).sub(old)));
        Self([lows.dot(signed[0], self.0[0]), highs.dot(signed[1], self.0[1])])
    }
}

#[inline(always)]
pub(super) fn relu<W: I16Vector>(sums: W) -> W {
    sums.max(W::splat([0; 2]))
}
