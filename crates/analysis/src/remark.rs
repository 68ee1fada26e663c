//! What is said of each move, and of the game.

use std::fmt::{self, Display};

use tengen_game::Color;
use tengen_records::{Record, Tabletop};

/// A side with less of a chance than this is taken to be losing.
const LOSING: f32 = 0.3;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// It gives up 10 points of winning chance or more.
    Inaccuracy,
    /// 20 or more.
    Mistake,
    /// 30 or more.
    Blunder,
}

impl Slip {
    /// The slip that giving up this much of a chance is, if any.
    pub fn of(loss: f32) -> Option<Self> {
        let scale = [(0.3, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
        scale.into_iter().find(|step| loss >= step.0).map(|step| step.1)
    }

    /// The lower-case name, as JSON spells it.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// The verdict on one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark<M> {
    /// Who made it.
    pub color: Color,
    /// The move.
    pub played: M,
    /// The reviewer's move.
    pub best: M,
    /// Black's chance to win after it. A draw counts as half.
    pub chance: f32,
    /// How much more of a chance its player would have had with the best.
    pub loss: f32,
    /// A win that was there and has been let go, as the main line of its checked proof. Otherwise empty.
    pub missed_win: Vec<M>,
}

impl<M> Remark<M> {
    /// How bad the move is, if it is bad.
    pub fn slip(&self) -> Option<Slip> {
        Slip::of(self.loss)
    }
}

impl<M: Copy + Display> Remark<M> {
    /// Writes it into its move's node, and adds the better line as a variation from the node before.
    pub fn annotate<B: Tabletop<Move = M>>(
        &self,
        record: &mut Record,
        (before, node): (Option<usize>, usize),
        size: u8,
        lost_the_game: bool,
    ) {
        let verdict = if lost_the_game { "\nThis move lost the game." } else { "" };
        let notes = &mut record.nodes_mut()[node];
        let earlier = notes.text("C").map(|comment| comment + "\n\n").unwrap_or_default();
        notes.set("C", &format!("{earlier}{self}{verdict}"));
        notes.set("SBKV", &format!("{:.1}", 100.0 * self.chance));
        // SGF allows a move only one such mark, and the record's own comes first.
        let is_marked = ["DO", "BM", "IT", "TE"].iter().any(|mark| notes.text(mark).is_some());
        match self.slip().map(|slip| [("DO", ""), ("BM", "1"), ("BM", "2")][slip as usize]) {
            Some((id, value)) if !is_marked => notes.set(id, value),
            None if self.missed_win.is_empty() => return,
            _ => {}
        }
        let better = if self.missed_win.is_empty() { &[self.best][..] } else { &self.missed_win };
        if let Some(before) = before {
            record.add_variation(before, self.color, better.iter().map(|&next| B::point(next)), size);
        }
    }
}

/// The chance, and any criticism.
impl<M: Display> Display for Remark<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Black {:.0}%.", 100.0 * self.chance)?;
        if let Some(slip) = self.slip() {
            let article = if slip == Slip::Inaccuracy { "An" } else { "A" };
            write!(
                f,
                " {article} {}: {} was {:.0} points better.",
                slip.name(),
                self.best,
                100.0 * self.loss
            )?;
        }
        if !self.missed_win.is_empty() {
            write!(f, " {} had a forced win:", self.color)?;
            self.missed_win.iter().try_for_each(|next| write!(f, " {next}"))?;
        }
        Ok(())
    }
}

/// The index of the move that lost the game: the loser's worst slip since it was last in the game.
pub(crate) fn losing_move<M>(remarks: &[Remark<M>], loser: Color) -> Option<usize> {
    let own = || remarks.iter().enumerate().filter(|(_, remark)| remark.color == loser);
    let last_hope = own()
        .rfind(|(_, remark)| loser.view(remark.chance) + remark.loss >= LOSING)
        .map_or(0, |found| found.0);
    let slips = own().filter(|&(index, remark)| index >= last_hope && remark.slip().is_some());
    slips.max_by(|a, b| a.1.loss.total_cmp(&b.1.loss)).map(|found| found.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_losing_move_is_not_a_blunder_that_was_handed_back() {
        let game = [(0.1, 0.5), (0.6, 0.5), (0.25, 0.35), (0.25, 0.0), (0.1, 0.15), (0.1, 0.0)];
        let remark = |((chance, loss), color)| Remark {
            color,
            played: 0,
            best: 1,
            chance,
            loss,
            missed_win: Vec::new(),
        };
        let remarks: Vec<_> = game.into_iter().zip(Color::BOTH.into_iter().cycle()).map(remark).collect();
        assert_eq!(Color::BOTH.map(|loser| losing_move(&remarks, loser)), [Some(2), None]);
    }
}
