//! Follows a search's board from one judged position to the next. Positions that are never judged cost nothing.

use tengen_game::Color;
use tengen_net::nnue::{Accumulator, Features, LOGIT, Output, Uncertainty};

use super::features::{code_feature, features, place, window_feature};
use super::rings::RingState;
use crate::eval::features::{POLICY_UNIT, VALUE_UNIT};
use crate::threats::{Cell, CellSet, FastBoard, Layout, RuleType};

/// Only the differences between moves' scores are trained, so all of them may drift far from zero together.
const MAX_SCORE: i32 = 8192 * LOGIT;

/// An accumulator, and the features that it has been given.
pub(super) struct FeatureState<'a> {
    accumulator: Accumulator<'a>,
    features: Box<[Features; Cell::COUNT]>,
}

impl<'a> FeatureState<'a> {
    pub fn new(accumulator: Accumulator<'a>) -> Self {
        Self { accumulator, features: Box::new([Features::default(); Cell::COUNT]) }
    }

    /// Brings the accumulator from the `last` position to this one. A stone changes one window of each cell near it.
    #[inline]
    fn follow<R: RuleType>(&mut self, board: &FastBoard<R>, last: Option<&Layout>) -> Output {
        let (mut changed, known) = (board.empty_cells(), &mut *self.features);
        if let Some(last) = last {
            let mut near = CellSet::default();
            for stone in last.differences(&board.layout()) {
                near.add_star(stone);
                board.windows_round(stone, |cell, line, windows| {
                    for color in Color::BOTH {
                        known[cell.index()][color][1 + line] = window_feature(line, windows[color]);
                    }
                });
                if !board.is_empty(stone) {
                    self.accumulator.set([(place(stone), Features::default())].into_iter());
                }
            }
            changed &= &near;
        } else {
            changed.iter().for_each(|cell| known[cell.index()] = features(board, cell));
        }
        self.accumulator.set(changed.iter().map(|cell| {
            let mut features = known[cell.index()];
            Color::BOTH.into_iter().for_each(|color| features[color][0] = code_feature(board, cell, color));
            (place(cell), features)
        }));
        self.accumulator.evaluate(board.to_move() as usize)
    }
}

/// An accumulator of either design.
#[allow(clippy::large_enum_variant, reason = "a thread has one")]
pub(super) enum Follower<'a> {
    Convolved(FeatureState<'a>),
    Rings(RingState<'a>),
}

/// One search thread's view through a net.
pub struct AccumulatorState<'a> {
    follower: Follower<'a>,
    /// The stones and the hash of the position that the accumulator holds.
    position: Option<(Layout, u64)>,
    /// Recent positions: part of the hash, the value, the upside and the downside.
    cache: Box<[[i16; 4]]>,
    scores: Vec<i32>,
}

impl<'a> AccumulatorState<'a> {
    const CACHE: usize = 1 << 15;

    pub(super) fn new(follower: Follower<'a>) -> Self {
        Self { follower, position: None, cache: vec![[0; 4]; Self::CACHE].into(), scores: Vec::new() }
    }

    /// The position's value to the side to move, in [`VALUE_UNIT`]s, and how far out that may be.
    #[inline]
    pub fn value<R: RuleType>(&mut self, board: &FastBoard<R>) -> (i32, Uncertainty) {
        let (slot, key) = (board.hash() as usize % Self::CACHE, (board.hash() >> 48).max(1) as i16);
        if self.cache[slot][0] != key {
            let Output { value, uncertainty: Uncertainty { upside, downside }, .. } = self.follow(board);
            let narrow = |logit: i32| logit.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            self.cache[slot] = [key, narrow(value), narrow(upside), narrow(downside)];
        }
        let [_, value, upside, downside] = self.cache[slot].map(i32::from);
        (value * VALUE_UNIT / LOGIT, Uncertainty { upside, downside })
    }

    /// The share of the underdog's expected result that comes from draws, if the net knows it.
    pub fn drawishness<R: RuleType>(&mut self, board: &FastBoard<R>) -> Option<f32> {
        let logit = self.follow(board).drawishness as f32 / LOGIT as f32;
        matches!(self.follower, Follower::Convolved(_)).then(|| 1.0 / (1.0 + (-logit).exp()))
    }

    /// Brings the accumulator to this position. A net of the first design gives only a value.
    fn follow<R: RuleType>(&mut self, board: &FastBoard<R>) -> Output {
        let last = self.position.replace((board.layout(), board.hash())).map(|(last, _)| last);
        match &mut self.follower {
            Follower::Convolved(state) => state.follow(board, last.as_ref()),
            Follower::Rings(state) => {
                Output { value: state.follow(board, last.as_ref()), ..Output::default() }
            }
        }
    }

    /// The scores of the mover's stone on each of `cells`, in their order and in [`POLICY_UNIT`]s.
    pub fn policy<R: RuleType>(
        &mut self,
        board: &FastBoard<R>,
        cells: &CellSet,
    ) -> impl Iterator<Item = i32> {
        if self.position.as_ref().is_none_or(|(_, hash)| *hash != board.hash()) {
            self.follow(board);
        }
        self.scores.resize(cells.count(), 0);
        let moves = cells.iter().map(place).zip(&mut self.scores);
        match &self.follower {
            Follower::Convolved(state) => state.accumulator.score(moves),
            Follower::Rings(state) => state.accumulator.score(moves),
        }
        self.scores.iter().map(|&score| score.clamp(-MAX_SCORE, MAX_SCORE) / (LOGIT / POLICY_UNIT))
    }
}
