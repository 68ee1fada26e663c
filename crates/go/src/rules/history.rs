//! The positions that a game has been through, which the ko rules look back on.

use tengen_game::{Color, scatter};

use super::KoRule;

/// A position in which a turn was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Situation {
    /// The key of the stones.
    pub stones: u64,
    pub mover: Color,
    /// Black's prisoners less White's.
    pub prisoner_lead: isize,
}

/// One situation for each turn so far, a pass included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct History(Vec<Situation>);

impl KoRule {
    /// A key that is equal for two positions if the second would repeat the first.
    pub(crate) fn key(self, stones: u64, mover: Color) -> u64 {
        if self == Self::Positional { stones } else { stones ^ scatter(mover as u64) }
    }
}

impl History {
    pub fn push(&mut self, situation: Situation) {
        self.0.push(situation);
    }

    /// The situation before the last turn.
    pub fn last(&self) -> Option<&Situation> {
        self.0.last()
    }

    /// The key of its stones.
    pub fn previous(&self) -> Option<u64> {
        self.last().map(|situation| situation.stones)
    }

    /// The [keys](KoRule::key) of the positions that `rule` forbids to come back, the oldest first.
    pub fn forbidden(&self, rule: KoRule) -> impl Iterator<Item = u64> {
        let oldest = if rule == KoRule::Simple { self.0.len().saturating_sub(1) } else { 0 };
        self.0[oldest..].iter().map(move |situation| rule.key(situation.stones, situation.mover))
    }

    /// How often a turn has been taken in this very situation.
    pub fn occurrences(&self, situation: Situation) -> usize {
        self.0.iter().filter(|&&earlier| earlier == situation).count()
    }
}
