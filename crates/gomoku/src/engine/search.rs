//! Principal variation search: what happens at one node below the root.

use tengen_net::nnue::Uncertainty;

use super::table::{Bound, Entry};
use super::units::{Depth, MAX_PLY, Score};
use super::worker::{Halted, Worker};
use crate::threats::{Cell, RuleType, Threat, Verdict};

/// What a node is expected to turn out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    /// On the principal variation: its exact score is wanted.
    Pv,
    /// One move will refute the last.
    Cut,
    /// No move will reach alpha.
    All,
}

/// The window, depth and type with which the position on the board is searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub ply: usize,
    pub kind: NodeType,
}

impl Node {
    pub fn root(alpha: Score, beta: Score, depth: Depth) -> Self {
        Self { alpha, beta, depth, ply: 0, kind: NodeType::Pv }
    }

    /// The node after a move, with the window negated.
    fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, kind }
    }

    /// The child with a null window, which only tests whether its move beats alpha.
    fn null_window(self, depth: Depth) -> Self {
        Self { beta: self.alpha + 1, kind: NodeType::All, ..self }.child(depth)
    }

    fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

/// A node's static evaluation, and what else the pruning asks before any move is tried.
#[derive(Clone, Copy)]
pub(super) struct StaticEval {
    /// The static evaluation, corrected by the table where that can.
    pub score: Score,
    /// Whether the mover stands better than it did two plies ago.
    pub improving: bool,
    /// Whether the opponent has an open three, or something as strong.
    pub threatened: bool,
    pub uncertainty: Uncertainty,
}

/// The best of the moves tried so far at a node.
pub(super) struct Best {
    pub score: Score,
    /// The move, if any has beaten alpha.
    pub cell: Option<Cell>,
    pub tried: u32,
}

impl<R: RuleType> Worker<'_, R> {
    /// The score of the position on the board: exact inside the window, and a bound outside it.
    pub(super) fn search(&mut self, node: Node) -> Result<Score, Halted> {
        self.nodes.count()?;
        match self.board.verdict() {
            Verdict::Win(plies) => Ok(Score::win_at(node.ply + usize::from(plies))),
            Verdict::Loss => Ok(Score::loss_at(node.ply + 2)),
            Verdict::Draw => Ok(Score::DRAW),
            _ if node.ply >= MAX_PLY => Ok(self.evaluate(node.ply)),
            Verdict::Block(cell) => self.block(node, cell),
            Verdict::Open if self.is_leaf(node) => {
                let eval = self.corrected_eval(node.ply);
                self.quiescence(node, eval)
            }
            Verdict::Open => self.search_moves(node),
        }
    }

    fn is_threatened(&self) -> bool {
        self.board.has(!self.board.to_move(), Threat::OpenFour)
    }

    /// Whether the depth has run out. Under a threat it lasts a little longer.
    fn is_leaf(&self, node: Node) -> bool {
        node.depth <= Depth::ZERO
            && (node.depth + self.params.extend_horizon <= Depth::ZERO || !self.is_threatened())
    }

    /// Plays the one answer to a four. There is no choice, so it costs no depth.
    fn block(&mut self, node: Node, cell: Cell) -> Result<Score, Halted> {
        self.stack[node.ply].eval = -self.stack[node.ply - 1].eval;
        self.play(node.ply, cell);
        let score = -self.search(node.child(node.depth + self.params.extend_block))?;
        self.board.undo();
        if node.kind == NodeType::Pv {
            self.update_pv(node.ply, cell);
        }
        Ok(score)
    }

    /// Searches a position that offers a real choice.
    fn search_moves(&mut self, mut node: Node) -> Result<Score, Halted> {
        // Mate distance pruning: the verdict was open, so the game cannot end sooner than this.
        let (worst_case, best_case) = (Score::loss_at(node.ply + 4), Score::win_at(node.ply + 3));
        if worst_case >= node.beta || best_case <= node.alpha {
            return Ok(node.alpha.clamp(worst_case, best_case));
        }

        let entry = self.shared.table.probe(self.board.hash(), node.ply);
        let causes_cutoff = |entry: &Entry| {
            node.kind != NodeType::Pv && entry.causes_cutoff(node.alpha, node.beta, node.depth)
        };
        if let Some(entry) = entry.filter(causes_cutoff) {
            return Ok(entry.score);
        }
        let eval = self.static_eval(node.ply, entry);
        if node.kind != NodeType::Pv {
            if self.params.is_futile(node, eval) {
                return Ok(eval.score);
            }
            if self.params.should_razor(node, eval) {
                return self.quiescence(node, eval.score);
            }
        }

        // The net's policy prunes fours that a leaf would try, so a new node tries them first.
        if entry.is_none()
            && self.net.is_some()
            && let Some(win) = self.short_vcf(node.ply)?.filter(|&win| win >= node.beta)
        {
            return Ok(win);
        }

        let mut best = Best { score: -Score::INFINITE, cell: None, tried: 0 };
        let first = entry.and_then(|entry| entry.best).filter(|&cell| self.is_playable(cell));
        match first.zip(entry) {
            Some((cell, entry)) => {
                let extension = self.singular_extension(node, eval, entry)?;
                let depth = self.params.next_depth(node, eval) + extension;
                self.try_move(node, cell, depth, 0, &mut best)?;
            }
            None => node.depth = self.params.internal_iterative_reduction(node),
        }
        if best.score < node.beta {
            self.try_moves(node, eval, first, &mut best)?;
        } else if let Some(cell) = best.cell {
            self.update_history(node.ply, node.depth, cell, None);
        }

        let (score, here) = (self.params.damped_cut(node, best.score), &self.stack[node.ply]);
        let entry = Entry { best: best.cell, score, bound: node.bound(score), depth: node.depth };
        self.corrections.learn(here.last, self.board.to_move(), here.eval, entry);
        self.shared.table.store(self.board.hash(), node.ply, entry);
        Ok(score)
    }

    fn static_eval(&mut self, ply: usize, entry: Option<Entry>) -> StaticEval {
        let eval = self.corrected_eval(ply);
        self.stack[ply].eval = eval;
        let corrects =
            |entry: &Entry| !entry.score.is_decided() && (entry.at_least(eval) || entry.at_most(eval));
        StaticEval {
            score: entry.filter(corrects).map_or(eval, |entry| entry.score),
            improving: ply >= 2 && eval > self.stack[ply - 2].eval,
            threatened: self.is_threatened(),
            uncertainty: self.stack[ply].uncertainty,
        }
    }

    /// A table move may belong to another position with the same key, so it is checked before it is played.
    fn is_playable(&mut self, cell: Cell) -> bool {
        self.board.is_empty(cell) && !self.board.is_foul(cell, self.board.to_move())
    }

    /// Extends the table's move when, in a shallow search, every other falls well short of it.
    fn singular_extension(&mut self, node: Node, eval: StaticEval, entry: Entry) -> Result<i32, Halted> {
        let Some(singular_beta) = self.params.singular_beta(node, entry) else { return Ok(0) };
        let others = Node {
            alpha: singular_beta - 1,
            beta: singular_beta,
            depth: Depth(node.depth.0 / 2),
            kind: NodeType::All,
            ..node
        };
        let mut best = Best { score: -Score::INFINITE, cell: None, tried: 0 };
        self.try_moves(others, eval, entry.best, &mut best)?;
        Ok(if best.score < singular_beta { self.params.extend_singular } else { 0 })
    }

    /// Tries the moves other than `skipped`, best first, until one reaches beta or the rest are pruned.
    fn try_moves(
        &mut self,
        node: Node,
        eval: StaticEval,
        skipped: Option<Cell>,
        best: &mut Best,
    ) -> Result<(), Halted> {
        let replies = self.board.replies();
        let mut list = self.list_moves(node.ply, &replies, self.params.policy_pruning_margin(node));
        let (move_limit, depth) =
            (self.params.move_count_limit(node, eval), self.params.next_depth(node, eval));
        let mover = self.board.to_move();

        // Nothing is pruned until a move is known not to lose, so a loss is never claimed on a guess.
        while best.score < node.beta && (best.score.is_loss() || best.tried < move_limit) {
            let Some((cell, gap)) = list.next(!best.score.is_loss()) else { break };
            if Some(cell) != skipped && !self.board.is_foul(cell, mover) {
                let four = self.board.threat(cell, mover) >= Threat::Four;
                let reduction = self.params.reduction(node, eval, best, gap, four);
                self.try_move(node, cell, depth, reduction, best)?;
            }
        }

        match replies.others_lose_in {
            Some(plies) => best.score = best.score.max(Score::loss_at(node.ply + usize::from(plies))),
            None if best.tried == 0 => best.score = eval.score,
            None => {}
        }
        if let Some(cell) = best.cell.filter(|_| best.score >= node.beta) {
            self.update_history(node.ply, node.depth, cell, Some(&list));
        }
        self.recycle(node.ply, list);
        Ok(())
    }

    fn try_move(
        &mut self,
        node: Node,
        cell: Cell,
        depth: Depth,
        reduction: i32,
        best: &mut Best,
    ) -> Result<(), Halted> {
        let node = Node { alpha: node.alpha.max(best.score), ..node };
        let score = self.score_move(node, cell, depth, (best.tried > 0).then_some(reduction))?;
        best.tried += 1;
        best.score = best.score.max(score);
        if score > node.alpha {
            best.cell = Some(cell);
            if node.kind == NodeType::Pv {
                self.update_pv(node.ply, cell);
            }
        }
        Ok(())
    }

    /// Scores one move. A node's first move has no `reduction`, and gets the full window and depth at once;
    /// a later one gets them only after it has beaten alpha in cheaper searches.
    #[inline]
    pub(super) fn score_move(
        &mut self,
        node: Node,
        cell: Cell,
        depth: Depth,
        reduction: Option<i32>,
    ) -> Result<Score, Halted> {
        self.play(node.ply, cell);
        let score = match reduction {
            None => -self.search(node.child(depth))?,
            Some(reduction) => {
                let reduced = (depth - reduction).max(depth.min(Depth(1)));
                let mut score = -self.search(node.null_window(reduced))?;
                if score > node.alpha && reduced < depth && !score.is_win() {
                    score = -self.search(node.null_window(self.params.research_depth(node, depth, score)))?;
                }
                if score > node.alpha && node.kind == NodeType::Pv {
                    let (null_window_score, exact) = (score, -self.search(node.child(depth))?);
                    // The null window may have read a win from the table that a search this shallow cannot find again.
                    score = if null_window_score.is_win() { null_window_score.max(exact) } else { exact };
                    if score > exact {
                        self.stack[node.ply + 1].line.clear();
                    }
                }
                score
            }
        };
        self.board.undo();
        Ok(score)
    }
}
