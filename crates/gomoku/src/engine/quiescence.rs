//! Quiescence search: stand pat on the evaluation, unless there is a victory by continuous fours (VCF).

use std::collections::HashSet;

use super::search::{Node, NodeType};
use super::table::{Bound, Entry};
use super::units::{Depth, MAX_PLY, Score};
use super::worker::{Halted, Worker};
use crate::threats::{Fours, RuleType, Vcf, Verdict};

/// The most fours in a run from a leaf. Longer wins are found as the main search deepens.
const LEAF_FOURS: usize = 12;

impl<R: RuleType> Worker<'_, R> {
    /// Scores an open position that is searched no deeper, and whose evaluation is `eval`.
    pub(super) fn quiescence(&mut self, node: Node, eval: Score) -> Result<Score, Halted> {
        if eval >= node.beta || !self.board.has_promising_four() {
            return Ok(eval);
        }
        let hash = self.board.hash();
        let usable = |entry: &Entry| {
            entry.bound == Bound::Exact || entry.causes_cutoff(node.alpha, node.beta, Depth::ZERO)
        };
        let known = self.shared.table.probe(hash, node.ply).filter(usable).map(|entry| entry.score);
        // On the principal variation a known win is looked for again, for the sake of its moves.
        if let Some(score) = known.filter(|score| node.kind != NodeType::Pv || !score.is_win()) {
            return Ok(score);
        }
        if let Some(win) = self.short_vcf(node.ply)?.or(known) {
            return Ok(win);
        }
        let entry = Entry { best: None, score: eval, bound: Bound::Exact, depth: Depth::ZERO };
        self.shared.table.store(hash, node.ply, entry);
        Ok(eval)
    }

    /// Tries the likely runs of fours from the open position at `ply`, and stores a win in the table.
    pub(super) fn short_vcf(&mut self, ply: usize) -> Result<Option<Score>, Halted> {
        let win = self.vcf(ply, Fours::Linked, 2 * LEAF_FOURS)?;
        if let Some(score) = win {
            let best = self.stack[ply].line.first().copied();
            let entry = Entry { best, score, bound: Bound::Lower, depth: Depth::ZERO };
            self.shared.table.store(self.board.hash(), ply, entry);
        }
        Ok(win)
    }

    /// Tries every run of fours from the root, within reason, and leaves the shortest win as the root's line.
    pub(super) fn full_vcf(&mut self) -> Result<Option<Score>, Halted> {
        let (mut shortest, mut horizon) = (None, MAX_PLY);
        while self.board.verdict() == Verdict::Open
            && let Some(win) = self.vcf(0, Fours::Every(HashSet::new()), horizon)?
        {
            shortest = Some(win);
            horizon = self.stack[0].line.len() - 1;
        }
        Ok(shortest)
    }

    /// Looks for a VCF from the open position at `ply`, and makes it the best line there.
    fn vcf(&mut self, ply: usize, fours: Fours, plies: usize) -> Result<Option<Score>, Halted> {
        let (horizon, count_node) = (plies.min(MAX_PLY - ply), || self.nodes.count());
        let win = Vcf { board: &mut self.board, fours, horizon, tries: u32::MAX, count_node }
            .search(Verdict::Open)?;
        Ok(win.map(|win| {
            self.stack[ply].line.clone_from(&win.line);
            Score::win_at(ply + win.plies)
        }))
    }
}
