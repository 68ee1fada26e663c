//! The search's graph, in which a position has one node however many orders of moves reach it.
//!
//! A position at another ply is another node, so there are no cycles.

use std::collections::HashMap;

use tengen_game::{Encode, Evaluation, Line, MoveStats, Outcome, Random};

use super::estimate::{Estimate, Proof};
use super::node::{Node, NodeId, Puct};
use crate::policy;

pub(super) const ROOT: NodeId = 0;
/// A graph is reused for a position within this many plies of its root.
const REUSED_PLIES: usize = 2;

/// A position, and all that the search has seen from it.
pub struct Graph<G: Encode> {
    pub(super) position: G,
    /// The root's moves, until a descent takes them to the net.
    pub(super) allowed: Option<Vec<G::Move>>,
    /// Whether to use the game's [`forced`](Encode::forced).
    pub(super) checks: bool,
    pub(super) puct: Puct,
    pub(super) nodes: Vec<Node<G::Move>>,
    pub(super) by_key: HashMap<u64, NodeId>,
    /// How far the root lies from that of the first graph that this one grew from.
    pub(super) ply: usize,
}

impl<G: Encode> Graph<G> {
    /// A graph that tries only the `allowed` moves at its root. One of them that wins at once is never missed.
    pub fn new(position: G, allowed: Vec<G::Move>, checks: bool) -> Self {
        let (mut root, won) = (Node::new(0, position.to_move()), Outcome::Win(position.to_move()));
        let wins = |&&candidate: &&G::Move| after(&position, candidate).outcome() == Some(won);
        if let Some(&winning) = allowed.iter().find(wins) {
            root.judge(vec![(winning, 1.0)], Estimate::proven(Proof(won, 1), None));
        }
        let (puct, by_key) = Default::default();
        Self { position, allowed: Some(allowed), checks, puct, nodes: vec![root], by_key, ply: 0 }
    }

    /// Takes over what `old` has seen of this position, if that lies near its root and neither graph leaves out a
    /// move that the other tries.
    pub fn reuse(&mut self, mut old: Self) {
        let allowed = self.allowed.as_deref().unwrap_or_default();
        let fits = |&(found, _): &(NodeId, usize)| {
            let moves = &old.nodes[found].moves;
            !moves.is_empty()
                && moves.iter().all(|choice| allowed.contains(&choice.0))
                && self.position.candidates().iter().all(|candidate| allowed.contains(candidate))
        };
        let found = old.find(self.position.hash(), ROOT, &old.position, 0);
        let Some((root, plies)) = found.filter(fits).filter(|_| !self.is_proven()) else { return };

        let mut take =
            |id: NodeId| std::mem::replace(&mut old.nodes[id], Node::new(0, old.position.to_move()));
        let (mut nodes, mut moved, mut next) = (vec![take(root)], HashMap::new(), ROOT);
        while next < nodes.len() {
            let mut edges = std::mem::take(&mut nodes[next].edges);
            for child in edges.iter_mut().flat_map(|edge| &mut edge.child) {
                *child = *moved.entry(*child).or_insert_with(|| {
                    nodes.push(take(*child));
                    nodes.len() - 1
                });
            }
            nodes[next].edges = edges;
            next += 1;
        }
        // A proof that was found above it has left no mark here.
        nodes[ROOT].asked_at = 0;
        self.by_key = nodes.iter().zip(ROOT..).skip(1).map(|(node, id)| (node.key, id)).collect();
        (self.nodes, self.ply) = (nodes, old.ply + plies);
    }

    /// The node of the position with this hash, and its ply, among those from `id`, which is `position` at `ply`.
    fn find(&self, hash: u64, id: NodeId, position: &G, ply: usize) -> Option<(NodeId, usize)> {
        if position.hash() == hash {
            return Some((id, ply));
        }
        let node = &self.nodes[id];
        node.edges.iter().zip(&node.moves).filter(|_| ply < REUSED_PLIES).find_map(|(edge, &(played, _))| {
            let mut next = position.clone();
            next.play(played).ok()?;
            self.find(hash, edge.child?, &next, ply + 1)
        })
    }

    /// The position at the root.
    pub fn position(&self) -> &G {
        &self.position
    }

    pub(super) fn root(&self) -> &Node<G::Move> {
        &self.nodes[ROOT]
    }

    /// Whether the root's result is certain.
    pub fn is_proven(&self) -> bool {
        self.root().estimate.proof.is_some()
    }

    /// A move that is drawn by its visits, unless the temperature is 0 or the root is proven. It never loses for sure.
    pub(super) fn draw(&self, temperature: f32, random: &mut Random) -> Option<G::Move> {
        let root = self.root();
        let visited = |index: usize| {
            let edge = root.edges.get(index).filter(|edge| !edge.estimate.is_lost_for(root.mover))?;
            Some((root.moves[index].0, edge.visits as f32))
        };
        let ranked: Vec<_> = root.ranking().into_iter().filter_map(visited).collect();
        (temperature > 0.0 && !self.is_proven() && !ranked.is_empty())
            .then(|| policy::draw(&ranked, temperature, random))
    }

    /// The best lines, best first. There are none until the root has been judged.
    pub fn lines(&self, count: usize) -> Vec<Line<G::Move>> {
        let root = self.root();
        let line = |index: usize| {
            let edge = root.edges.get(index).copied().unwrap_or_default();
            let estimate = if edge.visits > 0 { edge.estimate } else { root.estimate };
            let evaluation = match (edge.estimate.proof, root.estimate.proof) {
                (Some(proof), _) => proof.before(root.mover),
                (None, Some(Proof(_, plies))) if root.moves.len() == 1 => Evaluation::Win(plies),
                _ => Evaluation::expected(estimate.value().to(root.mover)),
            };
            let lead = estimate.lead.or(root.estimate.lead).map(|lead| root.mover.sign() * lead);
            let stats = MoveStats { visits: edge.visits, prior: root.moves[index].1, lead };
            Line { moves: self.variation(index), evaluation, stats: Some(stats) }
        };
        root.ranking_by_lcb(self.puct.lcb).into_iter().take(count).map(line).collect()
    }

    /// The root's move at `first`, and the best moves after it for as long as they are legal in that order.
    fn variation(&self, first: usize) -> Vec<G::Move> {
        let steps = std::iter::successors(Some((self.root(), first)), |&(node, index)| {
            let child = &self.nodes[node.edges.get(index)?.child?];
            (!child.edges.is_empty()).then(|| (child, child.ranking()[0]))
        });
        let mut position = self.position.clone();
        steps
            .map(|(node, index)| node.moves[index].0)
            .take_while(|&next| position.play(next).is_ok())
            .collect()
    }
}

/// The position after a legal move.
pub(crate) fn after<G: Encode>(position: &G, played: G::Move) -> G {
    let mut next = position.clone();
    next.play(played).expect("the move is legal");
    next
}
