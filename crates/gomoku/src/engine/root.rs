//! Iterative deepening over the root's moves, for one or several best lines.

use std::cmp::Reverse;

use tengen_game::Point;

use super::search::Node;
use super::units::{Depth, Score};
use super::worker::{Halted, Worker};
use crate::threats::{Cell, Replies, RuleType, Threat, Verdict};

/// A decided score that has stood for this many iterations is taken to be the shortest win or longest loss.
const ITERATIONS_TO_CONFIRM: u32 = 10;
/// Waiting for this iteration keeps the full VCF from using up a very short search.
const DEPTH_FOR_FULL_VCF: u32 = 6;
/// The only move that does not lose is played after this depth, which gives it a score worth reporting.
const DEPTH_FOR_ONLY_MOVE: u32 = 8;

/// One of the root's moves, with the latest that is known of it.
#[derive(Clone)]
pub(super) struct RootMove {
    /// The move, and the play expected after it.
    pub line: Vec<Cell>,
    /// Exact for the best lines. Whatever the move's rank, a win or a loss here has been seen to the end.
    pub score: Score,
    /// Its place before any search, which breaks ties in favour of the natural move.
    policy_rank: usize,
}

/// One thread's root moves. The best lines come first, in order, whenever the search is cut off.
#[derive(Clone)]
pub(super) struct RootMoves {
    pub moves: Vec<RootMove>,
    /// The deepest finished iteration.
    pub depth: u32,
}

impl RootMoves {
    /// Whether a helper's moves should replace `other`: a shorter win does, and else a deeper search.
    pub fn outranks(&self, other: &Self) -> bool {
        let (own, theirs) = (self.moves[0].score, other.moves[0].score);
        if own.is_win() || theirs.is_win() { own > theirs } else { self.depth > other.depth.max(1) }
    }
}

/// For how many iterations the result has stood.
#[derive(Default)]
struct Stability {
    of_move: u32,
    of_score: u32,
}

impl<R: RuleType> Worker<'_, R> {
    /// The `allowed` moves that are worth a search, in an order that is safe to play without one.
    pub(super) fn root_moves(&mut self, allowed: &[Point], at_least: usize) -> RootMoves {
        let (mover, replies) = (self.board.to_move(), self.board.replies());
        let mut near = self.board.candidates();
        near |= &replies.cells;
        let mut cells: Vec<Cell> = allowed.iter().map(|&point| point.into()).collect();
        if cells.iter().filter(|&&cell| near.contains(cell)).count() >= at_least {
            cells.retain(|&cell| near.contains(cell));
        }

        self.stack[0].eval = self.evaluate(0);
        let mut scored: Vec<_> =
            cells.into_iter().map(|cell| (self.first_score(cell, &replies), cell)).collect();
        let (mut policy, every) = ([0; Cell::COUNT], Replies { cells: self.board.empty_cells(), ..replies });
        self.score_moves(0, &every, |_, cell, score| policy[cell.index()] = score);
        scored.sort_by_cached_key(|&(score, cell)| {
            // Among moves that lose anyway, the natural one stands in the way of the worst threat.
            let blocked = score.is_loss().then(|| self.board.threat(cell, !mover));
            Reverse((score, blocked, policy[cell.index()]))
        });
        let moves = scored.into_iter().enumerate();
        RootMoves {
            moves: moves
                .map(|(policy_rank, (score, cell))| RootMove { line: vec![cell], score, policy_rank })
                .collect(),
            depth: 0,
        }
    }

    /// What the threats alone say of a root move, or else the evaluation.
    fn first_score(&mut self, cell: Cell, replies: &Replies) -> Score {
        let mover = self.board.to_move();
        let fives_left = self.board.count(!mover, Threat::Five)
            - usize::from(self.board.threat(cell, !mover) == Threat::Five);
        match (self.board.verdict(), replies.others_lose_in) {
            _ if self.board.threat(cell, mover) == Threat::Five => Score::win_at(1),
            _ if self.board.is_foul(cell, mover) => Score::loss_at(1),
            _ if fives_left > 0 => Score::loss_at(2),
            (Verdict::Win(plies), _) if self.board.winning_move() == Some(cell) => {
                Score::win_at(plies.into())
            }
            (Verdict::Open, Some(plies)) if !replies.cells.contains(cell) => Score::loss_at(plies.into()),
            _ => self.stack[0].eval,
        }
    }

    /// Searches deeper and deeper, telling `progress` of each iteration, until it is halted or has its answer.
    pub(super) fn deepen(
        &mut self,
        root: &mut RootMoves,
        lines: usize,
        mut progress: impl FnMut(&RootMoves, u64),
    ) {
        let mut stability = Stability::default();
        while root.depth < self.shared.budget.depth {
            let (last_move, last_score) = (root.moves[0].line[0], root.moves[0].score);
            if self.iterate(root, lines).is_err() {
                break;
            }
            progress(root, self.nodes.total());

            let best = &root.moves[0];
            stability.of_move = if best.line[0] == last_move { stability.of_move + 1 } else { 0 };
            stability.of_score = if best.score == last_score { stability.of_score + 1 } else { 0 };
            let spent = self.shared.budget.has_spent_enough(stability.of_move, last_score.0 - best.score.0);
            if spent || self.is_settled(root, lines, &stability) {
                break;
            }
        }
        self.nodes.total();
    }

    fn is_settled(&self, root: &RootMoves, lines: usize, stability: &Stability) -> bool {
        let (best_lines, others) = root.moves.split_at(lines);
        let confirmed = |score: Score| {
            let immediate = score >= Score::win_at(3) || score <= Score::loss_at(2);
            immediate || (score.is_decided() && stability.of_score >= ITERATIONS_TO_CONFIRM)
        };
        let only_move = lines == 1
            && !best_lines[0].score.is_decided()
            && others.iter().all(|other| other.score.is_loss());
        // Under a limit of nodes, the search is the same with a clock as without.
        let saves_time = self.shared.budget.is_timed() && self.shared.budget.nodes == u64::MAX;
        best_lines.iter().all(|line| confirmed(line.score))
            || (only_move && saves_time && root.depth >= DEPTH_FOR_ONLY_MOVE)
    }

    /// Searches one ply deeper: first for the best line, then for the best of the rest, and so on.
    fn iterate(&mut self, root: &mut RootMoves, lines: usize) -> Result<(), Halted> {
        let depth = Depth::plies(root.depth + 1);
        if root.depth + 1 == DEPTH_FOR_FULL_VCF {
            self.look_for_vcf(&mut root.moves)?;
        }
        if lines == 1 {
            self.aspiration_search(&mut root.moves, depth)?;
        } else {
            // Scores from different depths cannot be ranked, so a half-done iteration is thrown away.
            let mut moves = root.moves.clone();
            (0..lines).try_for_each(|rank| self.aspiration_search(&mut moves[rank..], depth))?;
            moves[..lines].sort_by_key(|line| Reverse(line.score));
            root.moves = moves;
        }
        root.depth += 1;
        Ok(())
    }

    /// Makes sure of a win by fours that the pruned search might pass over.
    fn look_for_vcf(&mut self, moves: &mut [RootMove]) -> Result<(), Halted> {
        if !moves[0].score.is_decided()
            && let Some(score) = self.full_vcf()?
            && let Some(index) = moves.iter().position(|found| found.line[0] == self.stack[0].line[0])
        {
            self.promote(moves, index, score);
        }
        Ok(())
    }

    /// Brings the move at `index` to the front, with the root's best line and its score.
    fn promote(&self, moves: &mut [RootMove], index: usize, score: Score) {
        moves[index].line.clone_from(&self.stack[0].line);
        moves[index].score = score;
        moves[..=index].rotate_right(1);
    }

    /// Brings the best of `moves` to the front, starting from a narrow window round the last score.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: Depth) -> Result<(), Halted> {
        let expected = moves[0].score;
        if expected.is_loss() {
            return self.search_longest_loss(moves, depth);
        }
        if expected.is_win() {
            // A win once seen is kept, and only a shorter one is looked for.
            return self.search_root(moves, Node::root(expected, Score::INFINITE, depth)).map(drop);
        }
        let mut margin = self.params.aspiration.max(1);
        let (mut alpha, mut beta) = (-Score::INFINITE, Score::INFINITE);
        if depth > Depth::plies(3) {
            (alpha, beta) = (expected - margin, expected + margin);
        }
        loop {
            let score = self.search_root(moves, Node::root(alpha, beta, depth))?;
            margin *= 2;
            let widened = |score: Score| {
                if score.is_decided() || margin > 1000 { Score::INFINITE } else { score + margin }
            };
            if score.is_win() && score > alpha {
                return Ok(());
            } else if score <= alpha {
                alpha = -widened(-score);
            } else if score >= beta {
                beta = widened(score);
            } else if score.is_loss() {
                return self.search_longest_loss(moves, depth);
            } else {
                return Ok(());
            }
        }
    }

    /// In a lost position, finds the longest loss, and among equals the most natural move. It works on a
    /// copy, since a search that was cut off may not have reached the longest.
    fn search_longest_loss(&mut self, moves: &mut [RootMove], depth: Depth) -> Result<(), Halted> {
        let mut natural = moves.to_vec();
        natural.sort_by_key(|line| line.policy_rank);
        self.search_root(&mut natural, Node::root(-Score::INFINITE, Score::INFINITE, depth))?;
        moves.clone_from_slice(&natural);
        Ok(())
    }

    /// One pass over the root's moves. Each that beats alpha goes to the front at once.
    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Result<Score, Halted> {
        let mut best = -Score::INFINITE;
        let limit = if self.net.is_some() { self.params.root_move_limit(node.depth) } else { usize::MAX };
        for index in 0..moves.len() {
            if index >= limit && !best.is_loss() {
                break;
            }
            if index > 0 && moves[index].score.is_loss() && moves[index].score <= node.alpha {
                best = best.max(moves[index].score);
                continue;
            }
            let cell = moves[index].line[0];
            let score = self.score_root_move(node, cell, index).inspect_err(|_| avoid_known_loss(moves))?;
            // A shallow search may not see the loss that the threats or an earlier search have shown.
            let score = if moves[index].score.is_loss() { score.min(moves[index].score) } else { score };
            best = best.max(score);
            if score > node.alpha {
                self.update_pv(0, cell);
                self.promote(moves, index, score);
                node.alpha = score;
                if score >= node.beta {
                    break;
                }
            } else if score.is_loss() {
                moves[index].score = score;
            }
        }
        avoid_known_loss(moves);
        Ok(best)
    }

    fn score_root_move(&mut self, node: Node, cell: Cell, index: usize) -> Result<Score, Halted> {
        let mover = self.board.to_move();
        self.stack[1].line.clear();
        if self.board.threat(cell, mover) == Threat::Five {
            self.nodes.count().map(|()| Score::win_at(1))
        } else if self.board.is_foul(cell, mover) {
            self.nodes.count().map(|()| Score::loss_at(1))
        } else {
            let reduction = (index > 0).then(|| self.params.root_reduction(node.depth, index as u32));
            self.score_move(node, cell, node.depth - Depth::PLY.0, reduction)
        }
    }
}

/// If the first move has turned out to lose, puts one in its place that is not known to.
fn avoid_known_loss(moves: &mut [RootMove]) {
    if moves[0].score.is_loss()
        && let Some(index) = moves.iter().position(|other| !other.score.is_loss())
    {
        moves[..=index].rotate_right(1);
    }
}
