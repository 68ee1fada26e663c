//! What a stone would make along one line. The tables are generated from the definitions of the shapes.

use tengen_game::Color;

use crate::Rule;

/// What a stone makes along one line, weakest first. Each is defined by what one more stone can make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    /// It can never be part of a five.
    Dead,
    /// Renju's Black only: an overline, or two fours on this one line.
    Foul,
    /// A way to a [`Two`](Self::Two).
    One,
    /// A way to an open two.
    OpenOne,
    /// A way to a [`Three`](Self::Three).
    Two,
    /// One or two ways to an open three.
    OpenTwo,
    /// Three ways to an open three.
    WideTwo,
    /// Four or more ways to an open three.
    WidestTwo,
    /// A way to a [`Four`](Self::Four).
    Three,
    /// One way to an open four.
    OpenThree,
    /// Two or more ways to an open four.
    WideThree,
    /// One way to five.
    Four,
    /// Two ways to five.
    OpenFour,
    /// A winning row.
    Five,
}

impl Shape {
    /// Every shape, weakest first.
    pub const ALL: [Self; 14] = {
        use Shape::*;
        [
            Dead, Foul, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree, WideThree, Four,
            OpenFour, Five,
        ]
    };

    /// Whether this is an open three of either width.
    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    /// The shape whose discriminant is in the low four bits.
    #[inline]
    pub(super) fn from_nibble(bits: u32) -> Self {
        Self::ALL[bits as usize & 15]
    }
}

/// How many cells on each side can bear on a shape. The fifth tells a five from an overline.
pub(super) const REACH: u32 = 5;

/// One side of a cell as one colour sees it: a bit for each own stone, nearest lowest, and above them a
/// marker bit where the first enemy stone or wall stands. Nothing past that can matter.
#[derive(Clone, Copy)]
struct Arm(u8);

impl Arm {
    /// Reads five cells, given nearest first in the board's two-bit encoding.
    fn seen_by(color: Color, cells: impl Iterator<Item = usize>) -> Self {
        let own = color as usize + 1;
        let open = cells.take_while(|&cell| cell == 0 || cell == own);
        Self(
            open.fold((1, 1), |(bits, marker), cell| {
                (bits + marker * (1 + u8::from(cell == own)), marker << 1)
            })
            .0,
        )
    }

    fn stones(self) -> u8 {
        self.0 ^ 1 << self.0.ilog2()
    }

    fn gaps(self) -> impl Iterator<Item = u32> {
        (0..self.0.ilog2()).filter(move |gap| self.0 >> gap & 1 == 0)
    }

    fn with_stone(self, gap: u32) -> Self {
        Self(self.0 | 1 << gap)
    }

    fn blocked_at(self, gap: u32) -> Self {
        Self(self.0 & ((1 << gap) - 1) | 1 << gap)
    }
}

/// The arms behind and ahead of a cell.
#[derive(Clone, Copy)]
struct Window(Arm, Arm);

impl Window {
    const COUNT: usize = 64 * 64;

    fn index(self) -> usize {
        usize::from(self.0.0) * 64 + usize::from(self.1.0)
    }

    /// The length of the unbroken row through the middle.
    fn row(self) -> u32 {
        self.0.stones().trailing_ones() + 1 + self.1.stones().trailing_ones()
    }

    /// This window with each gap changed in turn, beside the gap's place from 0 to `2 * REACH`.
    fn vary(self, change: fn(Arm, u32) -> Arm) -> impl Iterator<Item = (u32, Self)> {
        let behind = self.0.gaps().map(move |gap| (REACH - 1 - gap, Self(change(self.0, gap), self.1)));
        behind.chain(self.1.gaps().map(move |gap| (REACH + 1 + gap, Self(self.0, change(self.1, gap)))))
    }

    /// The shape, given the shapes of all windows with one more stone.
    fn classify(self, rule: Rule, color: Color, known: &[Shape]) -> Shape {
        use Shape::*;
        let ways = |least: Shape, most: Shape| {
            let reached = self.vary(Arm::with_stone).map(|(_, next)| known[next.index()]);
            reached.filter(|shape| (least..=most).contains(shape)).count()
        };
        let fouls = rule.has_fouls(color);
        match self.row() {
            5 => return Five,
            6.. if rule.overline_wins(color) => return Five,
            6.. => return if fouls { Foul } else { Dead },
            _ => {}
        }
        let best = self.vary(Arm::with_stone).map(|(_, next)| known[next.index()]).max();
        match best.unwrap_or(Dead) {
            Five if ways(Five, Five) == 1 => Four,
            Five if fouls && self.row() != 4 => Foul,
            Five => OpenFour,
            OpenFour if ways(OpenFour, OpenFour) == 1 => OpenThree,
            OpenFour => WideThree,
            Four => Three,
            OpenThree | WideThree => match ways(OpenThree, WideThree) {
                ..=2 => OpenTwo,
                3 => WideTwo,
                _ => WidestTwo,
            },
            Three => Two,
            OpenTwo | WideTwo | WidestTwo => OpenOne,
            Two => One,
            Dead | Foul | One | OpenOne => Dead,
        }
    }

    /// A bit for each place where an enemy stone would lower the shape by a whole grade.
    fn defusers(self, known: &[Shape]) -> u16 {
        let grade = match known[self.index()] {
            Shape::WideThree => Shape::OpenThree,
            shape => shape,
        };
        let lowered = self.vary(Arm::blocked_at).filter(|(_, next)| known[next.index()] < grade);
        lowered.fold(0, |mask, (place, _)| mask | 1 << place)
    }
}

/// One rule's shapes for both colours. A key is eleven cells of a line at two bits each, the middle ignored.
pub(super) struct ShapeTable {
    /// For five cells: Black's part of a window's index in the low half, and White's in the high half.
    behind: [u32; 1024],
    ahead: [u32; 1024],
    shapes: [[Shape; Window::COUNT]; 2],
    defusers: [[u16; Window::COUNT]; 2],
}

impl ShapeTable {
    pub fn new(rule: Rule) -> Self {
        let arms = |key: usize, order: [usize; 5]| {
            let [black, white] =
                Color::BOTH.map(|color| Arm::seen_by(color, order.iter().map(|cell| key >> (2 * cell) & 3)));
            u32::from(black.0) | u32::from(white.0) << 16
        };
        let mut table = Self {
            behind: std::array::from_fn(|key| arms(key, [4, 3, 2, 1, 0]) * 64),
            ahead: std::array::from_fn(|key| arms(key, [0, 1, 2, 3, 4])),
            shapes: [[Shape::Dead; Window::COUNT]; 2],
            defusers: [[0; Window::COUNT]; 2],
        };
        // One more stone always raises the index, so counting down meets every window after those it needs.
        let windows =
            (1..64).rev().flat_map(|behind| (1..64).rev().map(move |ahead| Window(Arm(behind), Arm(ahead))));
        for color in Color::BOTH {
            for window in windows.clone() {
                table.shapes[color][window.index()] = window.classify(rule, color, &table.shapes[color]);
            }
            for window in windows.clone() {
                table.defusers[color][window.index()] = window.defusers(&table.shapes[color]);
            }
        }
        table
    }

    /// The index of each colour's window: 64 times the arm behind the middle, plus the arm ahead.
    #[inline]
    pub fn windows(&self, key: u64) -> [usize; 2] {
        let both = self.behind[key as usize & 1023] + self.ahead[(key >> 12) as usize & 1023];
        [both as usize % Window::COUNT, (both >> 16) as usize % Window::COUNT]
    }

    /// The shape that Black makes in the window with this index.
    pub fn shape_of(&self, window: usize) -> Shape {
        self.shapes[0][window]
    }

    /// Black's shape in the low half, and White's in the high half.
    #[inline]
    pub fn shapes(&self, key: u64) -> u32 {
        let [black, white] = self.windows(key);
        self.shapes[0][black] as u32 | (self.shapes[1][white] as u32) << 16
    }

    /// The steps from the middle at which an enemy stone would lower `color`'s shape by a whole grade.
    #[inline]
    pub fn defusers(&self, key: u64, color: Color) -> impl Iterator<Item = isize> + use<> {
        places(self.defusers[color][self.windows(key)[color]].into())
            .map(|place| place as isize - REACH as isize)
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn places(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(place)
    })
}
