//! How a net of the first design follows the board. It sees only the codes.

use tengen_game::Game;
use tengen_net::SimdLevel;
use tengen_net::nnue::rings::{Accumulator, Baseline, CODES, Change, Rings};

use super::features::place;
use crate::threats::{Cell, Code, FastBoard, Layout, RuleType};
use crate::{Board, Settings};

const _: () = assert!(CODES == Code::COUNT);

/// An accumulator, and the codes that it holds.
pub(super) struct RingState<'a> {
    pub accumulator: Accumulator<'a>,
    codes: Box<[[Code; 2]; Cell::COUNT]>,
}

impl<'a> RingState<'a> {
    pub fn new(net: &'a Rings, size: u8, baseline: Baseline, simd: SimdLevel) -> Self {
        let accumulator = Accumulator::new(net, size.into(), baseline, simd);
        Self { accumulator, codes: Box::new([Default::default(); Cell::COUNT]) }
    }

    /// Brings the accumulator from the `last` position to this one, and gives its value.
    pub fn follow<R: RuleType>(&mut self, board: &FastBoard<R>, last: Option<&Layout>) -> i32 {
        match last {
            Some(last) => {
                last.differences(&board.layout()).for_each(|stone| self.update(board, stone.star()))
            }
            None => board.empty_cells().iter().for_each(|cell| self.update(board, [cell].into_iter())),
        }
        self.accumulator.value(board.to_move() as usize)
    }

    /// Tells the accumulator which of at most 64 cells have changed. They are sifted first, without a branch.
    #[inline]
    fn update<R: RuleType>(&mut self, board: &FastBoard<R>, cells: impl Iterator<Item = Cell>) {
        let (mut changed, mut count) = ([Cell::default(); 64], 0);
        for cell in cells {
            changed[count % 64] = cell;
            count += usize::from(board.codes(cell) != self.codes[cell.index()]);
        }
        let indices = |codes: [Code; 2]| codes.map(|code| code.index() as u16);
        self.accumulator.change(changed[..count].iter().map(|&cell| {
            let (new, old) = (board.codes(cell), &mut self.codes[cell.index()]);
            Change { place: place(cell), old: indices(std::mem::replace(old, new)), new: indices(new) }
        }));
    }
}

/// Empty space adds to the pooled sums, so the difference between the two empty boards is made up.
pub(super) fn baseline<R: RuleType>(net: &Rings, here: Settings, trained: Settings) -> Baseline {
    let [here, trained] = [here, trained].map(|settings| {
        let mut state = RingState::new(net, settings.size(), Baseline::default(), SimdLevel::best());
        state.follow(&FastBoard::<R>::new(&Board::start(settings)), None);
        state.accumulator
    });
    here.baseline_like(&trained)
}
