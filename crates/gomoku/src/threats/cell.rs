//! Points as indices into a 32x32 grid, and sets of them.
//!
//! The board sits in one corner and the rest is wall. Lines wrap round, so even the largest board has
//! ten cells of wall between its edges, and no lookup needs a bounds test.

use std::ops::{BitAndAssign, BitOrAssign};

use tengen_game::Point;

use super::shape::{REACH, places};

/// The rows of the largest board.
pub(super) const ROWS: usize = 22;

/// A point of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u16);

/// One of the four directions in which a row can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];
}

/// The steps from a stone to itself, and to the cells whose shapes it can change.
const STAR: [Cell; 1 + 8 * REACH as usize] = {
    let (mut steps, mut index) = ([Cell(0); _], 0);
    while index < 8 * REACH as usize {
        let count = (1 + index / 8) as isize * if index % 2 == 0 { 1 } else { -1 };
        steps[1 + index] = Cell(0).step(Direction::ALL[index / 2 % 4], count);
        index += 1;
    }
    steps
};

impl Cell {
    /// The number of cells in the grid.
    pub const COUNT: usize = 1024;

    /// The cell with this [`index`](Self::index), taken modulo [`Self::COUNT`].
    #[inline]
    pub const fn at(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// An index below [`Self::COUNT`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The same place as a point.
    #[inline]
    pub const fn point(self) -> Point {
        Point::new(self.column() as u8, self.row() as u8)
    }

    /// Where this cell lies as seen from `origin`: the same index wherever the pair stands.
    #[inline]
    pub const fn relative_to(self, origin: Self) -> Self {
        Self::at(self.index().wrapping_sub(origin.index()))
    }

    /// The cell `right` columns and `up` rows away.
    #[inline]
    pub const fn offset(self, right: isize, up: isize) -> Self {
        Self::at(self.index().wrapping_add_signed(right + 32 * up))
    }

    /// This cell, and those whose shapes a stone on it can change. Some may be off the board.
    #[inline]
    pub(crate) fn star(self) -> impl Iterator<Item = Self> {
        STAR.iter().map(move |step| Self::at(self.index() + step.index()))
    }

    /// Whether one row of five can hold both cells.
    #[inline]
    pub fn shares_row_with(self, other: Self) -> bool {
        let (across, up) = (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        across.max(up) <= 4 && (across == 0 || up == 0 || across == up)
    }

    #[inline]
    pub(super) const fn column(self) -> usize {
        self.index() % 32
    }

    #[inline]
    pub(super) const fn row(self) -> usize {
        self.index() / 32
    }

    #[inline]
    pub(super) const fn step(self, direction: Direction, count: isize) -> Self {
        const STRIDES: [isize; 4] = [1, 32, 33, 31];
        Self::at(self.index().wrapping_add_signed(count * STRIDES[direction as usize]))
    }

    /// Which of the 32 lines in `direction` holds this cell, and how far along it the cell lies.
    #[inline]
    pub(super) const fn on_line(self, direction: Direction) -> (usize, u32) {
        let (column, row) = (self.column(), self.row());
        match direction {
            Direction::Across => (row, column as u32),
            Direction::Up => (column, row as u32),
            Direction::Rising => ((32 + column - row) % 32, row as u32),
            Direction::Falling => ((column + row) % 32, row as u32),
        }
    }
}

impl From<Point> for Cell {
    #[inline]
    fn from(point: Point) -> Self {
        Self::at(usize::from(point.row()) * 32 + usize::from(point.column()))
    }
}

/// What stands on each cell, at two bits a cell and a word a row.
#[derive(Clone, Copy)]
pub(crate) struct Layout(pub(super) [u64; ROWS]);

impl Layout {
    /// The cells on which the two differ.
    #[inline]
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        let rows = self.0.iter().zip(&other.0).rev().fold(0, |rows, (a, b)| rows << 1 | u32::from(a != b));
        places(rows).flat_map(|row| {
            let bits = self.0[row as usize] ^ other.0[row as usize];
            let mut cells = (bits | bits >> 1) & 0x5555_5555_5555_5555;
            std::iter::from_fn(move || {
                let column = (cells != 0).then_some(cells.trailing_zeros() / 2)?;
                cells &= cells - 1;
                Some(Cell::at((32 * row + column) as usize))
            })
        })
    }
}

/// A set of cells on the board, two rows to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; ROWS / 2]);

impl CellSet {
    /// Every cell of a board of this size.
    pub(super) fn square(size: u8) -> Self {
        let row = |row: usize| if row < size.into() { (1 << size) - 1 } else { 0 };
        Self(std::array::from_fn(|word| row(2 * word) | row(2 * word + 1) << 32))
    }

    /// How many cells it holds.
    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells of this set that are not in `other`.
    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    /// Puts `cell` in the set or takes it out.
    #[inline]
    pub fn set(&mut self, cell: Cell, member: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64], cell.index() % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    /// The cells in order of their index.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        // Most sets are sparse, so the words worth visiting are found first, without a branch.
        let mut words_left = self.0.iter().rev().fold(0_u32, |mask, &word| mask << 1 | u32::from(word != 0));
        let (mut index, mut word) = (0, 0_u64);
        std::iter::from_fn(move || {
            if word == 0 {
                index = words_left.trailing_zeros() as usize;
                word = *self.0.get(index)?;
                words_left &= words_left - 1;
            }
            let cell = Cell::at(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
            Some(cell)
        })
    }

    /// Adds the cells whose shapes a stone on `centre` can change. Some may be off the board.
    #[inline]
    pub(crate) fn add_star(&mut self, centre: Cell) {
        static STARS: [CellSet; 32 * ROWS] = {
            let (mut stars, mut index) = ([CellSet([0; _]); _], 0);
            while index < 32 * ROWS * STAR.len() {
                let cell = (index / STAR.len() + STAR[index % STAR.len()].index()) % Cell::COUNT;
                if cell < 32 * ROWS {
                    stars[index / STAR.len()].0[cell / 64] |= 1 << (cell % 64);
                }
                index += 1;
            }
            stars
        };
        *self |= &STARS[centre.index()];
    }

    /// The cells of `within` that are not in this set, but lie within two of a member or three along a line.
    pub(super) fn surroundings(&self, within: &Self) -> Self {
        const MARGIN: usize = 3;
        let mut rows = [0_u32; ROWS + 2 * MARGIN];
        for (pair, word) in rows[MARGIN..].chunks_exact_mut(2).zip(self.0) {
            pair.copy_from_slice(&[word as u32, (word >> 32) as u32]);
        }
        let near: [u32; ROWS] = std::array::from_fn(|row| {
            let square = rows[row + 1] | rows[row + 2] | rows[row + 3] | rows[row + 4] | rows[row + 5];
            let far = rows[row] | rows[row + 6];
            let three_across = far | rows[row + MARGIN];
            let sideways = |bits: u32, by: u32| bits << by | bits >> by;
            square | far | sideways(square, 1) | sideways(square, 2) | sideways(three_across, 3)
        });
        Self(std::array::from_fn(|word| {
            (u64::from(near[2 * word]) | u64::from(near[2 * word + 1]) << 32) & within.0[word] & !self.0[word]
        }))
    }
}

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.set(cell, true));
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}

impl BitAndAssign<&Self> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }
}

impl BitOrAssign<&Self> for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }
}
