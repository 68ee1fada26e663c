//! The activations at every point of one board, and the kernels that update and read them.
#![allow(clippy::needless_range_loop, reason = "fixed ranges unroll into registers, and need no closures")]

use std::array::from_fn;
use std::ops::Range;

use super::grid::{Grid, MAX_SIZE, POINT_BITS, POOL_SHIFT, Place, SPAN, STRIDE, Squares, Squaring, relu};
use super::head::{Head, Hidden, Readout, total};
use super::{FEATURES, Features, LOGIT, MAX_SLICES, TERMS, width};
use crate::NetError;
use crate::file::TensorReader;
use crate::simd::{I16_LANES, I16Kernel, I16Vector, Row, SimdLevel};

/// The weights of a net.
pub struct Convolved {
    slices: Vec<Slice>,
    /// It sees every position as if Black were to move.
    head: Head,
    draw: Readout,
    /// The upside and the downside. A file may have neither, and then both are always 0.
    uncertainty: [Readout; 2],
    /// For each unit of the first hidden layer, the weight of each term.
    terms: Vec<[i16; TERMS]>,
}

/// Thirty-two of the channels. Half of them are Black's, and the other half are the same for White.
struct Slice {
    /// By colour and feature.
    rows: [Box<[Row; FEATURES]>; 2],
    /// The convolution's weights for the point, for its neighbours along the lines, and for those on the diagonals.
    kernel: [Row; 3],
    bias: Row,
}

/// The same channels as the other colour sees them.
#[inline(always)]
fn swapped(row: Row) -> Row {
    Row(from_fn(|lane| row.0[(lane + I16_LANES / 2) % I16_LANES]))
}

impl Convolved {
    pub(super) fn take(parts: &mut TensorReader) -> Result<Self, NetError> {
        let width = width(parts.length("features"), FEATURES);
        let features = parts.integers("features", &[FEATURES, width])?;
        let (kernel, bias) = (parts.integers("kernel", &[3, width])?, parts.integers("offset", &[width])?);
        let slice = |first: usize| {
            let row = |numbers: &[i16], row: usize| Row(from_fn(|lane| numbers[row * width + first + lane]));
            let table = |view: fn(Row) -> Row| {
                let rows: Vec<_> = (0..FEATURES).map(|feature| view(row(&features, feature))).collect();
                rows.try_into().expect("there is a row for each feature")
            };
            Slice {
                rows: [table(|row| row), table(swapped)],
                kernel: from_fn(|ring| Row(row(&kernel, ring).0.map(|weight| weight.max(-i16::MAX)))),
                bias: row(&bias, 0),
            }
        };
        let terms = parts.integers("head.terms.weight", &[size_of::<Hidden>() / 2, TERMS])?;
        Ok(Self {
            slices: (0..width).step_by(I16_LANES).map(slice).collect(),
            head: Head::take(parts, "head", 2 * width, 2 * width)?,
            draw: Readout::take(parts, "head.draw")?,
            uncertainty: if parts.has("head.uncertainty.weight") {
                Readout::take_several(parts, "head.uncertainty")?
            } else {
                Default::default()
            },
            terms: terms.as_chunks().0.into(),
        })
    }

    /// What the net must know to play on the `empty` board, which has these terms for each side to move.
    pub fn setting(&self, size: usize, empty: &[(Place, Features)], terms: [[i32; TERMS]; 2]) -> Setting {
        let offsets = terms.map(|terms| {
            from_fn(|row| Row(from_fn(|lane| Head::weigh(&self.terms[row * I16_LANES + lane], &terms))))
        });
        let setting = Setting { size, empty: Default::default(), offsets };
        let mut accumulator = Accumulator::new(self, &setting, SimdLevel::best());
        accumulator.pending.extend(empty);
        accumulator.evaluate(0);
        Setting {
            empty: from_fn(|slice| accumulator.planes.get(slice).map(Plane::sums).unwrap_or_default()),
            ..setting
        }
    }
}

/// What a net knows of one rule and size.
#[derive(Clone)]
pub struct Setting {
    size: usize,
    /// The empty board's pooled sums. The head sees how a position differs from them, so empty space adds nothing.
    empty: [[Squares; 2]; MAX_SLICES],
    /// What the terms add to the first hidden layer, for each side to move.
    offsets: [Hidden; 2],
}

/// The net's opinion of a position, in [`LOGIT`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The mover's expected result.
    pub value: i32,
    /// How much of the underdog's expected result comes from draws.
    pub drawishness: i32,
    /// How far out the value may be.
    pub uncertainty: Uncertainty,
}

/// How far a search is expected to move a value, in [`LOGIT`]s. Each is 0 for a usual position, and a logit more
/// is nearly e times as far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uncertainty {
    /// In the mover's favour.
    pub upside: i32,
    /// Against it.
    pub downside: i32,
}

/// One slice of the channels, over the board.
struct Plane {
    points: Grid,
    squares: Squares,
    /// The convolution's outputs, and their squares for each row of the board.
    convolved: Grid,
    row_squares: [Squares; MAX_SIZE],
}

impl Plane {
    #[inline(always)]
    fn sums(&self) -> [Squares; 2] {
        let mut convolved = Squares::default();
        for row in &self.row_squares {
            convolved = convolved.zip(row, i32::wrapping_add);
        }
        [self.squares, convolved]
    }

    #[inline(always)]
    fn update<W: I16Vector>(&mut self, slice: &Slice, changes: &[(Place, Features)]) {
        let mut squares = Squaring::<W>::load(&self.squares);
        for (place, features) in changes {
            let mut sum = W::splat([0; 2]);
            for color in 0..2 {
                for feature in features[color] {
                    sum = sum.add(W::load(&slice.rows[color][usize::from(feature)]));
                }
            }
            let point = &mut self.points[place.index()];
            squares = squares.replace(W::load(point), relu(sum));
            *point = relu(sum).store();
        }
        self.squares = squares.store();
    }

    /// Convolves one row of the board. Each column is read once, for its own point and for those beside it.
    #[inline(always)]
    fn convolve<W: I16Vector>(&mut self, slice: &Slice, row: usize, size: usize) {
        let zero = W::splat([0; 2]);
        let rows: &[Row; 3 * STRIDE] =
            self.points[SPAN + row * STRIDE - STRIDE..].first_chunk().expect("a margin follows");
        let outputs: &mut [Row; STRIDE] =
            self.convolved[SPAN + row * STRIDE..].first_chunk_mut().expect("a margin follows");
        let mut squares = Squaring::<W>::load(&Squares::default());
        let mut left = Column { middle: zero, ends: zero };
        let mut here = Column::at(rows, 0);
        for pair in 0..size.min(MAX_SIZE) / 2 {
            let (next, after) = (Column::at(rows, 2 * pair + 1), Column::at(rows, 2 * pair + 2));
            let (first, second) = (here.between(left, next, slice), next.between(here, after, slice));
            (outputs[2 * pair], outputs[2 * pair + 1]) = (first.store(), second.store());
            squares = squares.add(first, second);
            (left, here) = (next, after);
        }
        if size % 2 == 1 {
            let last = here.between(left, Column::at(rows, size), slice);
            outputs[size - 1] = last.store();
            squares = squares.add(last, zero);
        }
        self.row_squares[row] = squares.store();
    }
}

/// Three points, one above another: the middle one, and the sum of the other two.
#[derive(Clone, Copy)]
struct Column<W> {
    middle: W,
    ends: W,
}

impl<W: I16Vector> Column<W> {
    #[inline(always)]
    fn at(rows: &[Row; 3 * STRIDE], column: usize) -> Self {
        let ends = W::load(&rows[column]).add(W::load(&rows[2 * STRIDE + column]));
        Self { middle: W::load(&rows[STRIDE + column]), ends }
    }

    /// The convolution at its middle. Each ring is added up before it is weighed, so a mirror image rounds alike.
    #[inline(always)]
    fn between(self, left: Self, right: Self, slice: &Slice) -> W {
        let rings = [self.middle, self.ends.add(left.middle).add(right.middle), left.ends.add(right.ends)];
        let mut sum = W::load(&slice.bias);
        for ring in 0..3 {
            sum = sum.add(rings[ring].scale(W::load(&slice.kernel[ring])));
        }
        relu(sum)
    }
}

/// A net's view of one board, which starts with no features anywhere.
pub struct Accumulator<'a> {
    net: &'a Convolved,
    setting: &'a Setting,
    simd: SimdLevel,
    planes: Vec<Plane>,
    pending: Vec<(Place, Features)>,
    is_new: bool,
    /// What the last output was made from.
    hidden: Hidden,
    mover: usize,
}

impl<'a> Accumulator<'a> {
    /// A board in this setting.
    pub fn new(net: &'a Convolved, setting: &'a Setting, simd: SimdLevel) -> Self {
        assert!(setting.size <= MAX_SIZE, "the board is too large");
        let plane = |_| Plane {
            points: [Row::default(); _],
            squares: Squares::default(),
            convolved: [Row::default(); _],
            row_squares: Default::default(),
        };
        let (pending, hidden, mover) = Default::default();
        Self {
            net,
            setting,
            simd,
            planes: net.slices.iter().map(plane).collect(),
            pending,
            is_new: true,
            hidden,
            mover,
        }
    }

    /// Notes points' new features, which are applied when an output is next wanted.
    #[inline]
    pub fn set(&mut self, points: impl Iterator<Item = (Place, Features)>) {
        points.for_each(|point| self.pending.push(point));
    }

    /// The output for the mover, 0 for Black and 1 for White.
    #[inline]
    pub fn evaluate(&mut self, mover: usize) -> Output {
        self.mover = mover;
        self.simd.run_i16(Evaluate(self))
    }

    /// Scores moves in the position that was evaluated last, in [`LOGIT`]s.
    #[inline]
    pub fn score<'s>(&self, moves: impl Iterator<Item = (Place, &'s mut i32)>) {
        self.simd.run_i16(Score(self, moves));
    }

    /// The rows whose convolution the pending changes reach. At first that is all of them.
    #[inline(always)]
    fn stale_rows(&mut self) -> Range<usize> {
        if std::mem::take(&mut self.is_new) {
            return 0..self.setting.size;
        }
        let bounds = self.pending.iter().fold(None, |bounds, &(place, _)| match bounds {
            Some((first, last)) => Some((place.min(first), place.max(last))),
            None => Some((place, place)),
        });
        bounds.map_or(0..0, |(first, last)| {
            first.row().saturating_sub(1)..self.setting.size.min(last.row() + 2)
        })
    }

    /// Turns channels from the board's view to the mover's, or back.
    #[inline(always)]
    fn turned(&self, row: Row) -> Row {
        if self.mover == 0 { row } else { swapped(row) }
    }
}

struct Evaluate<'b, 'a>(&'b mut Accumulator<'a>);

impl I16Kernel for Evaluate<'_, '_> {
    type Output = Output;

    #[inline(always)]
    fn run<W: I16Vector>(self) -> Output {
        let Self(board) = self;
        let (net, size, slices) = (board.net, board.setting.size, board.planes.len());
        let (mut pooled, rows) = ([Row::default(); 2 * MAX_SLICES], board.stale_rows());
        for slice in 0..slices {
            let plane = &mut board.planes[slice];
            plane.update::<W>(&net.slices[slice], &board.pending);
            for row in rows.clone() {
                plane.convolve::<W>(&net.slices[slice], row, size);
            }
            let sums = plane.sums();
            for stage in 0..2 {
                let gains = sums[stage].zip(&board.setting.empty[slice][stage], |sum, empty| {
                    (sum.wrapping_sub(empty) >> POOL_SHIFT).clamp(i16::MIN.into(), i16::MAX.into())
                });
                pooled[stage * slices + slice] =
                    board.turned(Row(from_fn(|lane| gains.of_channel(lane) as i16)));
            }
        }
        board.pending.clear();
        board.hidden = net.head.hidden::<W>(&pooled[..2 * slices], &board.setting.offsets[board.mover]);
        let narrow = net.head.narrow::<W>(&board.hidden);
        let [upside, downside] = &net.uncertainty;
        Output {
            value: net.head.value.read(narrow),
            drawishness: net.draw.read(narrow),
            uncertainty: Uncertainty { upside: upside.read(narrow), downside: downside.read(narrow) },
        }
    }
}

struct Score<'b, 'a, I>(&'b Accumulator<'a>, I);

impl<'s, I: Iterator<Item = (Place, &'s mut i32)>> I16Kernel for Score<'_, '_, I> {
    type Output = ();

    #[inline(always)]
    fn run<W: I16Vector>(self) {
        const _: () = assert!(LOGIT == 1 << 8, "a query counts in 256ths");
        let Self(board, moves) = self;
        let (mut query, slices) = (board.net.head.query::<W>(&board.hidden), board.planes.len());
        for row in &mut query[..2 * slices] {
            *row = board.turned(*row);
        }
        for (place, score) in moves {
            let mut sums = W::load_sums(&[0; I16_LANES / 2]);
            for slice in 0..slices {
                let plane = &board.planes[slice];
                let (own, convolved) =
                    (W::load(&plane.points[place.index()]), W::load(&plane.convolved[place.index()]));
                sums = own.dot(W::load(&query[slice]), convolved.dot(W::load(&query[slices + slice]), sums));
            }
            *score = total::<W>(sums) >> POINT_BITS;
        }
    }
}
