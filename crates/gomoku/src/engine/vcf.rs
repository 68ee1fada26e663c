//! The leaves: stand on the evaluation, unless there is a victory by continuous fours (VCF).

use std::collections::HashSet;

use super::search::{Kind, Node};
use super::table::{Bound, Entry};
use super::units::{Depth, MAX_PLY, Score};
use super::worker::{Halted, Worker};
use crate::threats::{Cell, RuleType, Threat, Verdict};

/// The most fours in a run from a leaf. Longer wins are found as the main search deepens.
const LEAF_FOURS: usize = 12;
/// The most positions that the root's run may start a four from.
const ROOT_POSITIONS: usize = 3000;

/// How hard to look for a run of fours.
struct Run {
    /// No four and block may go past this ply.
    horizon: usize,
    /// The positions visited, in a run that tries every four. Without them it tries only the promising.
    visited: Option<HashSet<u64>>,
}

impl<R: RuleType> Worker<'_, R> {
    /// Scores an open position that is searched no deeper, and whose evaluation is `eval`.
    pub(super) fn leaf(&mut self, node: Node, eval: Score) -> Result<Score, Halted> {
        if eval >= node.beta || !self.has_promising_four() {
            return Ok(eval);
        }
        let hash = self.board.hash();
        let usable =
            |entry: &Entry| entry.bound == Bound::Exact || entry.settles(node.alpha, node.beta, Depth::ZERO);
        let known = self.shared.table.probe(hash, node.ply).filter(usable).map(|entry| entry.score);
        // On the principal variation a known win is looked for again, for the sake of its moves.
        if let Some(score) = known.filter(|score| node.kind != Kind::Principal || !score.is_win()) {
            return Ok(score);
        }
        let mut run = Run { horizon: (node.ply + 2 * LEAF_FOURS).min(MAX_PLY), visited: None };
        let entry = match (self.attack(node.ply, None, &mut run)?, known) {
            (None, Some(win)) => return Ok(win),
            (None, None) => Entry { best: None, score: eval, bound: Bound::Exact, depth: Depth::ZERO },
            (Some(score), _) => {
                let best = self.steps[node.ply].line.first().copied();
                Entry { best, score, bound: Bound::AtLeast, depth: Depth::ZERO }
            }
        };
        self.shared.table.store(hash, node.ply, entry);
        Ok(entry.score)
    }

    /// Tries every run of fours from the root, within reason, and leaves the shortest win as the root's line.
    pub(super) fn full_vcf(&mut self) -> Result<Option<Score>, Halted> {
        let (mut shortest, mut horizon) = (None, MAX_PLY);
        while self.board.verdict() == Verdict::Open
            && let Some(win) = self.attack(0, None, &mut Run { horizon, visited: Some(HashSet::new()) })?
        {
            shortest = Some(win);
            horizon = self.steps[0].line.len() - 1;
        }
        Ok(shortest)
    }

    #[inline]
    fn has_promising_four(&self) -> bool {
        let mover = self.board.to_move();
        self.board.has(mover, Threat::SupportedFour) || self.board.has(mover, Threat::FourThree)
    }

    /// Tries the mover's fours. A promising one builds something else as well and, after the first, uses
    /// the `previous` four's stone, which saves trying unrelated fours in every order.
    fn attack(&mut self, ply: usize, previous: Option<Cell>, run: &mut Run) -> Result<Option<Score>, Halted> {
        let worth_trying = match &mut run.visited {
            Some(visited) => visited.len() < ROOT_POSITIONS && visited.insert(self.board.hash()),
            None => self.has_promising_four(),
        };
        if !worth_trying {
            return Ok(None);
        }
        let attacker = self.board.to_move();
        let fours = *self.board.fours(attacker);
        for cell in fours.iter() {
            let promising = self.board.threat(cell, attacker) >= Threat::SupportedFour
                && previous.is_none_or(|previous| cell.shares_row_with(previous));
            if (promising || run.visited.is_some())
                && !self.board.is_foul(cell, attacker)
                && let Some(win) = self.play_four(ply, cell, run)?
            {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// Plays a four and its forced block, and carries on. No evaluation is needed, so none is kept up.
    fn play_four(&mut self, ply: usize, four: Cell, run: &mut Run) -> Result<Option<Score>, Halted> {
        if ply + 2 > run.horizon {
            return Ok(None);
        }
        self.count_node()?;
        self.board.play(four, &mut ());
        self.steps[ply + 1].line.clear();
        let win = match self.board.verdict() {
            Verdict::Loss => Some(Score::win_at(ply + 3)),
            Verdict::Block(block) => {
                self.count_node()?;
                self.board.play(block, &mut ());
                self.steps[ply + 2].line.clear();
                let win = self.carry_on(ply + 2, Some(four), run)?;
                self.board.undo();
                win.inspect(|_| self.adopt_line(ply + 1, block))
            }
            _ => None,
        };
        self.board.undo();
        Ok(win.inspect(|_| self.adopt_line(ply, four)))
    }

    fn carry_on(
        &mut self,
        ply: usize,
        previous: Option<Cell>,
        run: &mut Run,
    ) -> Result<Option<Score>, Halted> {
        let attacker = self.board.to_move();
        match self.board.verdict() {
            Verdict::Win(plies) => Ok(Some(Score::win_at(ply + usize::from(plies)))),
            // The block made a four in return. The run goes on only if stopping that is a four too.
            Verdict::Block(cell) if self.board.threat(cell, attacker) >= Threat::Four => {
                self.play_four(ply, cell, run)
            }
            Verdict::Open => self.attack(ply, previous, run),
            _ => Ok(None),
        }
    }
}
