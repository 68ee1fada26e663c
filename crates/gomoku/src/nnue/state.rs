//! Follows a search's board from one judged position to the next. Positions that are never judged cost nothing.

use tengen_game::Color;
use tengen_net::nnue::{Accumulator, Features, LOGIT, Output};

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
    /// Recent values, each in the low half of a word whose high half is part of the hash.
    cache: Box<[u32]>,
    scores: Vec<i32>,
}

impl<'a> AccumulatorState<'a> {
    const CACHE: usize = 1 << 15;

    pub(super) fn new(follower: Follower<'a>) -> Self {
        Self { follower, position: None, cache: vec![0; Self::CACHE].into(), scores: Vec::new() }
    }

    /// The position's value to the side to move, in [`VALUE_UNIT`]s.
    #[inline]
    pub fn value<R: RuleType>(&mut self, board: &FastBoard<R>) -> i32 {
        let (slot, key) = (board.hash() as usize % Self::CACHE, (board.hash() >> 48).max(1) as u32);
        if self.cache[slot] >> 16 != key {
            let value = self.follow(board).0.clamp(i16::MIN.into(), i16::MAX.into());
            self.cache[slot] = key << 16 | u32::from(value as u16);
        }
        i32::from(self.cache[slot] as i16) * VALUE_UNIT / LOGIT
    }

    /// The share of the underdog's expected result that comes from draws, if the net knows it.
    pub fn drawishness<R: RuleType>(&mut self, board: &FastBoard<R>) -> Option<f32> {
        self.follow(board).1.map(|logit| 1.0 / (1.0 + (-logit as f32 / LOGIT as f32).exp()))
    }

    /// Brings the accumulator to this position, and gives the logits of its value and its drawishness.
    fn follow<R: RuleType>(&mut self, board: &FastBoard<R>) -> (i32, Option<i32>) {
        let last = self.position.replace((board.layout(), board.hash())).map(|(last, _)| last);
        match &mut self.follower {
            Follower::Convolved(state) => {
                let Output { value, drawishness } = state.follow(board, last.as_ref());
                (value, Some(drawishness))
            }
            Follower::Rings(state) => (state.follow(board, last.as_ref()), None),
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
