//! What a stone would make on all four lines together.

use tengen_game::Color;

use super::Shape;
use crate::Rule;

/// The tactical force of a move, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Nothing that the tactics need to count.
    None,
    /// Two open threes.
    DoubleThree,
    /// A four and little else.
    Four,
    /// A four that also builds an open two or a three on another line.
    SupportedFour,
    /// A four and an open three.
    FourThree,
    /// Two ways to five: an open four, or two fours.
    OpenFour,
    /// A winning row.
    Five,
}

/// A cell's four shapes for one colour, in no particular order, with the threat that they add up to.
///
/// The low 12 bits number the combination, the next is the foul flag, and the top three are the threat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(u16);

impl Code {
    /// The number of combinations of four shapes.
    pub const COUNT: usize = 2380;
    /// A power of two above every index, so that a table of this length needs no bounds test.
    pub const TABLE: usize = 4096;

    /// The number of combinations of the nine shapes below an open three, which come first.
    pub(crate) const FIRST_WITH_OPEN_THREE: usize = 495;

    const THREAT_SHIFT: u32 = 13;

    /// Every combination, strongest shape first, in the order of their indices.
    pub fn combinations() -> impl Iterator<Item = [Shape; 4]> {
        let up_to = |most: Shape| Shape::ALL.into_iter().filter(move |&shape| shape <= most);
        up_to(Shape::Five).flat_map(move |a| {
            up_to(a).flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }

    fn new(index: usize, shapes: [Shape; 4], fouls: bool) -> Self {
        let [first, second, ..] = shapes;
        let double_four = second >= Shape::Four;
        let double_three = shapes.iter().filter(|shape| shape.is_open_three()).count() > 1;
        let certain_foul = fouls && (double_four || shapes.contains(&Shape::Foul));
        let threat = match first {
            Shape::Five => Threat::Five,
            _ if certain_foul => Threat::None,
            Shape::OpenFour => Threat::OpenFour,
            Shape::Four if double_four => Threat::OpenFour,
            Shape::Four if second.is_open_three() => Threat::FourThree,
            Shape::Four if second >= Shape::OpenTwo => Threat::SupportedFour,
            Shape::Four => Threat::Four,
            _ if double_three && !fouls => Threat::DoubleThree,
            _ => Threat::None,
        };
        let may_foul = threat != Threat::Five && (certain_foul || (fouls && double_three));
        Self(index as u16 | u16::from(may_foul) << 12 | (threat as u16) << Self::THREAT_SHIFT)
    }

    /// The combination's number, below [`Self::COUNT`]. Four dead shapes, as under a stone, are 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::TABLE
    }

    /// The threat that a stone here would make.
    #[inline]
    pub const fn threat(self) -> Threat {
        match self.0 >> Self::THREAT_SHIFT {
            0 => Threat::None,
            1 => Threat::DoubleThree,
            2 => Threat::Four,
            3 => Threat::SupportedFour,
            4 => Threat::FourThree,
            5 => Threat::OpenFour,
            _ => Threat::Five,
        }
    }

    /// Whether the shapes look like a renju foul. Only the whole board can tell if two threes are real.
    #[inline]
    pub(crate) const fn may_foul(self) -> bool {
        self.0 >> 12 & 1 != 0
    }

    /// Whether either colour's threat differs between two pairs of codes.
    #[inline]
    pub(super) fn threats_differ(old: [Self; 2], new: [Self; 2]) -> bool {
        ((old[0].0 ^ new[0].0) | (old[1].0 ^ new[1].0)) >> Self::THREAT_SHIFT != 0
    }
}

/// The code for each ordered set of four shapes, packed four bits apiece.
pub(super) type CodeTable = [Code; 1 << 16];

pub(super) fn code_table(rule: Rule, color: Color) -> Box<CodeTable> {
    let pack = |shapes: [usize; 4]| shapes.iter().fold(0, |packed, shape| packed << 4 | shape);
    let mut table = vec![Code::default(); 1 << 16];
    for (index, shapes) in Code::combinations().enumerate() {
        table[pack(shapes.map(|shape| shape as usize))] = Code::new(index, shapes, rule.has_fouls(color));
    }
    for packed in 0..table.len() {
        let mut shapes = [0, 4, 8, 12].map(|shift| packed >> shift & 15);
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        table[packed] = table[pack(shapes)];
    }
    table.try_into().expect("the table was made with this length")
}
