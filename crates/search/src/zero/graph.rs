//! The search tree. Finding a leaf and learning its value are separate steps, so batching is the caller's business.

use tengen_game::{Encode, Evaluation, Forced, Line, MoveStats, NetOutput, Outcome, Random};

use super::node::{Node, Proof, Puct, Value};
use crate::policy;

/// A position that awaits the net's evaluation.
pub struct Leaf<G: Encode> {
    /// The position.
    pub position: G,
    moves: Vec<G::Move>,
    pub(super) path: Vec<usize>,
}

/// Where a descent ended.
pub enum Descent<G: Encode> {
    /// At a new position, which must be handed to [`Tree::expand`].
    Leaf(Leaf<G>),
    /// At a proven position, whose value has been counted.
    Proven,
    /// At a position that is already being judged. Nothing has changed.
    Collision,
}

/// A position, and all that the search has seen from it.
pub struct Tree<G: Encode> {
    position: G,
    /// The root's moves, until the net has judged it.
    allowed: Vec<G::Move>,
    /// Whether to use the game's [`forced`](Encode::forced).
    checks: bool,
    pub(super) puct: Puct,
    pub(super) root: Node<G::Move>,
}

impl<G: Encode> Tree<G> {
    /// A tree that tries only the `allowed` moves at its root. One of them that wins at once is never missed.
    pub fn new(position: G, allowed: Vec<G::Move>, checks: bool) -> Self {
        let mut root = Node::default();
        root.mover = position.to_move();
        let won = Outcome::Win(root.mover);
        let wins = |&&candidate: &&G::Move| after(&position, candidate).outcome() == Some(won);
        if let Some(&winning) = allowed.iter().find(wins) {
            (root.moves, root.proof) = (vec![(winning, 1.0)], Some(Proof(won, 1)));
        }
        Self { position, allowed, checks, puct: Puct::default(), root }
    }

    /// Takes over what `old` has seen of this position, if that lies within two plies of its root and
    /// neither tree leaves out a move that the other tries.
    pub fn reuse(&mut self, old: Self) {
        fn find<G: Encode>(
            node: Node<G::Move>,
            position: &G,
            hash: u64,
            plies: u32,
        ) -> Option<Node<G::Move>> {
            if position.hash() == hash {
                return Some(node);
            }
            let mut children = node.children.into_iter().zip(node.moves).filter(|_| plies > 0);
            children.find_map(|(child, (played, _))| find(child, &after(position, played), hash, plies - 1))
        }
        let found = find(old.root, &old.position, self.position.hash(), 2);
        let has_the_same_moves = |node: &Node<G::Move>| {
            node.moves.iter().all(|choice| self.allowed.contains(&choice.0))
                && self.position.candidates().iter().all(|candidate| self.allowed.contains(candidate))
        };
        if let Some(node) =
            found.filter(|node| !node.moves.is_empty() && !self.is_proven() && has_the_same_moves(node))
        {
            self.root = node;
            // A proof that was found above it has left no mark here.
            self.root.asked_at = 0;
        }
    }

    /// The position at the root.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// Whether the root's result is certain.
    pub fn is_proven(&self) -> bool {
        self.root.proof.is_some()
    }

    /// Follows PUCT to a leaf, starting with the root's move of index `first` if that is given.
    pub fn descend(&mut self, mut first: Option<usize>) -> Descent<G> {
        let (mut position, mut path, mut node) = (self.position.clone(), Vec::new(), &mut self.root);
        while node.proof.is_none() && !node.moves.is_empty() {
            let index = first.take().unwrap_or_else(|| node.select(self.puct));
            position.play(node.moves[index].0).expect("the tree holds legal moves");
            node.children.resize_with(node.children.len().max(index + 1), Node::default);
            path.push(index);
            node = &mut node.children[index];
        }
        if node.proof.is_none() && node.virtual_loss > 0 {
            return Descent::Collision;
        }
        let mut moves = Vec::new();
        if node.proof.is_none() {
            moves = if path.is_empty() { self.allowed.clone() } else { position.candidates() };
            open(node, &position, &mut moves, self.checks);
        }
        if node.proof.is_some() {
            let (value, lead) = (node.value(), node.lead);
            self.root.back_up(&path, &mut |node| node.count(value, lead));
            return Descent::Proven;
        }
        self.root.back_up(&path, &mut |node| node.virtual_loss += 1);
        Descent::Leaf(Leaf { position, moves, path })
    }

    /// Gives a leaf its priors, and counts its value all the way up.
    pub fn expand(&mut self, leaf: &Leaf<G>, output: &NetOutput) {
        let value = Value::new(leaf.position.to_move(), output.value());
        let lead = output.lead(&leaf.position).map(|lead| leaf.position.to_move().sign() * lead);
        let mut priors = Some(output.rank(&leaf.position, &leaf.moves));
        self.root.back_up(&leaf.path, &mut |node| {
            priors.take().into_iter().for_each(|priors| node.moves = priors);
            node.virtual_loss -= 1;
            node.count(value, lead);
        });
    }

    /// A move that is drawn by its visits, unless the temperature is 0 or the root is proven. It never loses for sure.
    pub(super) fn draw(&self, temperature: f32, random: &mut Random) -> Option<G::Move> {
        let root = &self.root;
        let visited = |index: usize| {
            let child = root.children.get(index).filter(|child| !child.is_lost_for(root.mover))?;
            Some((root.moves[index].0, child.visits as f32))
        };
        let ranked: Vec<_> = root.ranking().into_iter().filter_map(visited).collect();
        (temperature > 0.0 && !self.is_proven() && !ranked.is_empty())
            .then(|| policy::draw(&ranked, temperature, random))
    }

    /// The best lines, best first. There are none until the root has been judged.
    pub fn lines(&self, count: usize) -> Vec<Line<G::Move>> {
        let root = &self.root;
        let line = |index: usize| {
            let (mut moves, mut next) = (vec![root.moves[index].0], root.children.get(index));
            let evaluation = match (next.and_then(|child| child.proof), root.proof) {
                (Some(proof), _) => proof.before(root.mover),
                (None, Some(Proof(_, plies))) if root.moves.len() == 1 => Evaluation::Win(plies),
                _ => Evaluation::expected(
                    next.filter(|child| child.visits > 0).unwrap_or(root).value().to(root.mover),
                ),
            };
            let (visits, lead) = next.map_or((0, None), |child| (child.visits, child.lead));
            let lead = lead.or(root.lead).map(|lead| root.mover.sign() * lead);
            while let Some(node) = next.filter(|node| !node.children.is_empty()) {
                let best = node.ranking()[0];
                moves.push(node.moves[best].0);
                next = node.children.get(best);
            }
            Line { moves, evaluation, stats: Some(MoveStats { visits, prior: root.moves[index].1, lead }) }
        };
        root.ranking_by_lcb(self.puct.lcb).into_iter().take(count).map(line).collect()
    }
}

/// The position after a legal move.
pub(crate) fn after<G: Encode>(position: &G, played: G::Move) -> G {
    let mut next = position.clone();
    next.play(played).expect("the move is legal");
    next
}

/// Proves a new node if that takes no net, and otherwise narrows its `moves` to those that may not lose.
fn open<G: Encode>(node: &mut Node<G::Move>, position: &G, moves: &mut Vec<G::Move>, checks: bool) {
    node.mover = position.to_move();
    node.proof = position.outcome().map(|outcome| Proof(outcome, 0));
    node.lead = node.proof.and_then(|_| position.lead());
    match if checks && node.proof.is_none() { position.forced() } else { Forced::Nothing } {
        Forced::Wins(winning, plies) if moves.contains(&winning) => {
            (node.moves, node.proof) = (vec![(winning, 1.0)], Some(Proof(Outcome::Win(node.mover), plies)));
        }
        Forced::Among(replies) if replies.iter().any(|reply| moves.contains(reply)) => {
            moves.retain(|candidate| replies.contains(candidate));
        }
        _ => {}
    }
}
