//! Where the search spends its effort: the formulas for pruning, reducing and extending.

use tengen_net::nnue::LOGIT;

use super::Params;
use super::search::{Best, Node, NodeType, StaticEval};
use super::table::{Bound, Entry};
use super::units::{Depth, Score, doubled, log2};
use crate::eval::features::POLICY_UNIT;

/// A reduced move that beats alpha by more than this is a surprise.
const SURPRISE: i32 = 60;
/// Two evaluations in a row that differ by more than this do so for a reason, and the rest is not damped.
const MAX_NOISE: i32 = 400;
/// No two scores are further apart.
const MAX_MARGIN: i32 = 2 * Score::INFINITE.0;

fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

/// A margin that doubles `rate` 64ths of a time for each logit of the net's `uncertainty`.
fn widened(margin: i32, uncertainty: i32, rate: i32) -> i32 {
    doubled(margin.clamp(0, MAX_MARGIN), uncertainty * rate / LOGIT)
}

impl Params {
    /// Reverse futility pruning: the evaluation is so far above beta that the depth left is unlikely to bring it down.
    pub(super) fn is_futile(&self, node: Node, eval: StaticEval) -> bool {
        let margin = self.futility_base + node.depth.times(self.futility_per_ply)
            - when(eval.improving, self.futility_improving)
            + when(eval.threatened, self.futility_threatened);
        let margin = widened(margin, eval.uncertainty.downside, self.futility_downside);
        !node.beta.is_decided() && eval.score - margin >= node.beta
    }

    /// Razoring: the evaluation is so far below alpha that only a VCF could help.
    pub(super) fn should_razor(&self, node: Node, eval: StaticEval) -> bool {
        let margin = self.razor_base + node.depth.times(node.depth.times(self.razor_per_ply));
        let margin = widened(margin, eval.uncertainty.upside, self.razor_upside);
        !node.alpha.is_decided() && eval.score + margin <= node.alpha
    }

    /// The depth of a node with no table move. No earlier search has found one, so it is unlikely to matter.
    pub(super) fn internal_iterative_reduction(&self, node: Node) -> Depth {
        node.depth - when(node.depth >= Depth::plies(4) && node.kind != NodeType::All, self.reduce_unknown)
    }

    /// The depth left after an ordinary move.
    pub(super) fn next_depth(&self, node: Node, eval: StaticEval) -> Depth {
        node.depth - Depth::PLY.0 + when(eval.threatened, self.extend_defence)
    }

    /// The depth at which a reduced move is searched again, once its `score` has beaten alpha.
    pub(super) fn research_depth(&self, node: Node, depth: Depth, score: Score) -> Depth {
        depth + when(!node.alpha.is_decided() && score > node.alpha + SURPRISE, self.extend_surprise)
    }

    /// What draws an evaluation towards the one that was `expected` a ply earlier.
    pub(super) fn eval_damping(&self, eval: Score, expected: Score) -> i32 {
        (expected.0 - eval.0).clamp(-MAX_NOISE, MAX_NOISE) * self.damp_eval / 64
    }

    /// A node's best score, drawn towards beta if it is an estimate that lies beyond.
    pub(super) fn damped_cut(&self, node: Node, score: Score) -> Score {
        let is_estimate = !score.is_decided() && !node.beta.is_decided();
        score - when(is_estimate, (score.0 - node.beta.0).max(0) * self.damp_cut / 64)
    }

    /// The score that the other moves must miss for the table's move to be singular, if that is worth testing.
    pub(super) fn singular_beta(&self, node: Node, entry: Entry) -> Option<Score> {
        let trusted = entry.bound != Bound::Upper && entry.depth >= node.depth - Depth::plies(3).0;
        (node.depth.0 >= self.singular_depth && trusted && !entry.score.is_decided())
            .then(|| entry.score - node.depth.times(self.singular_per_ply))
    }

    /// Move-count pruning: how many moves to try.
    pub(super) fn move_count_limit(&self, node: Node, eval: StaticEval) -> u32 {
        let per_ply = self.moves_per_ply + when(eval.improving, self.moves_improving);
        ((self.moves_base + node.depth.times(per_ply)) / 16).max(1) as u32
    }

    /// The same at the root, where every move is tried once the search is deep. About 120 Elo at 500 nodes.
    pub(super) fn root_move_limit(&self, depth: Depth) -> usize {
        (4 + depth.times(depth.times(self.root_moves)) / 16) as usize
    }

    /// How far a move's policy score may trail the best before it is pruned.
    pub(super) fn policy_pruning_margin(&self, node: Node) -> i32 {
        self.gap_base + node.depth.times(self.gap_per_ply)
    }

    /// The part of a reduction that grows with the depth and with the number of moves already tried.
    fn late_move_reduction(&self, depth: Depth, tried: u32) -> i32 {
        let log_depth = (log2(depth.max(Depth::PLY).0 as u32) - log2(Depth::PLY.0 as u32)).max(0);
        log_depth * log2(tried + 1) * self.reduce_late / (64 * 64)
    }

    /// How much less deeply to search a root move.
    pub(super) fn root_reduction(&self, depth: Depth, tried: u32) -> i32 {
        (self.late_move_reduction(depth, tried) * self.reduce_root / 64 - self.relieve_pv).max(0)
    }

    /// How much less deeply to search the next move, whose policy score trails the best by `gap`.
    pub(super) fn reduction(&self, node: Node, eval: StaticEval, best: &Best, gap: i32, four: bool) -> i32 {
        let reduction = self.late_move_reduction(node.depth, best.tried)
            + gap * self.reduce_gap / POLICY_UNIT
            + when(node.kind == NodeType::Cut, self.reduce_cut)
            + when(!eval.improving, self.reduce_worsening)
            + when(best.cell.is_some(), self.reduce_settled)
            + when(four, self.reduce_four)
            - when(node.kind == NodeType::Pv, self.relieve_pv)
            - when(eval.threatened, self.relieve_defence);
        reduction.max(0)
    }
}
