//! One simulation: down the graph to a leaf, and back up with its value.
//!
//! Its steps are separate, so that the caller can batch the net's work, and play moves out with the graph unlocked.

use std::collections::hash_map::Entry;

use tengen_game::{Encode, Forced, NetOutput, Outcome, scatter};

use super::estimate::{Estimate, Proof, Value};
use super::graph::{Graph, ROOT};
use super::node::{Node, NodeId};

/// Where a descent ended.
pub enum Descent<T> {
    /// At a new position, whose value is awaited.
    Leaf(T),
    /// At a position that is proven, or better known by another route. Its value has been counted.
    Known,
    /// At a position that is already being judged. Nothing has been counted.
    Collision,
}

/// One move of a descent.
#[derive(Clone, Copy)]
pub(super) struct Step<M> {
    pub from: NodeId,
    edge: usize,
    pub played: M,
}

/// The position after these steps from the root, or else the place of the first that is illegal.
pub(super) fn replay<G: Encode>(root: &G, steps: &[Step<G::Move>]) -> Result<G, usize> {
    let mut position = root.clone();
    steps.iter().position(|step| position.play(step.played).is_err()).map_or(Ok(position), Err)
}

/// The way to an edge that has no node yet, or with no steps to the root.
pub(super) struct Route<M> {
    steps: Vec<Step<M>>,
    /// The moves to try there, if they are not the game's candidates.
    allowed: Option<Vec<M>>,
    checks: bool,
}

/// A route that has been played out.
pub(super) enum Arrival<G: Encode> {
    /// The net must judge the position, and rank these moves.
    Open(G, Vec<G::Move>),
    /// It takes no net to see how the game ends, perhaps by this move.
    Decided(G, Proof, Option<G::Move>),
    /// The step at this place repeats a position. It was legal by the route that made its node.
    Illegal(usize),
}

/// A position that awaits the net's evaluation, and must be handed to [`Graph::expand`].
pub struct Leaf<G: Encode> {
    /// The position.
    pub position: G,
    moves: Vec<G::Move>,
    pub(super) id: NodeId,
    pub(super) steps: Vec<Step<G::Move>>,
}

/// What a net makes of a leaf.
pub struct Judgement<M> {
    priors: Vec<(M, f32)>,
    estimate: Estimate,
}

impl<G: Encode> Leaf<G> {
    /// What the net's output says of it.
    pub fn judgement(&self, output: &NetOutput) -> Judgement<G::Move> {
        let mover = self.position.to_move();
        let lead = output.lead(&self.position).map(|lead| mover.sign() * lead);
        Judgement {
            priors: output.rank(&self.position, &self.moves),
            estimate: Estimate::new(Value::new(mover, output.value()), lead),
        }
    }
}

impl<M: Copy + Eq> Route<M> {
    /// Plays it from the root. With checks, the moves at its end are narrowed to those that may not lose.
    pub fn follow<G: Encode<Move = M>>(&self, root: &G) -> Arrival<G> {
        let position = match replay(root, &self.steps) {
            Ok(position) => position,
            Err(place) => return Arrival::Illegal(place),
        };
        if let Some(outcome) = position.outcome() {
            return Arrival::Decided(position, Proof(outcome, 0), None);
        }
        let mut moves = self.allowed.clone().unwrap_or_else(|| position.candidates());
        match if self.checks { position.forced() } else { Forced::Nothing } {
            Forced::Wins(winning, plies) if moves.contains(&winning) => {
                let proof = Proof(Outcome::Win(position.to_move()), plies);
                return Arrival::Decided(position, proof, Some(winning));
            }
            Forced::Among(replies) if replies.iter().any(|reply| moves.contains(reply)) => {
                moves.retain(|candidate| replies.contains(candidate));
            }
            _ => {}
        }
        Arrival::Open(position, moves)
    }
}

impl<G: Encode> Graph<G> {
    /// Follows PUCT to a leaf, starting with the root's move of index `first` if that is given.
    pub fn descend(&mut self, first: Option<usize>) -> Descent<Leaf<G>> {
        match self.trace(first) {
            Descent::Leaf(route) => {
                let arrival = route.follow(&self.position);
                self.link(route, arrival)
            }
            Descent::Known => Descent::Known,
            Descent::Collision => Descent::Collision,
        }
    }

    /// The first part of a descent, which plays no move. A route must be handed to [`link`](Self::link).
    pub(super) fn trace(&mut self, mut first: Option<usize>) -> Descent<Route<G::Move>> {
        let (mut steps, mut from, checks) = (Vec::new(), ROOT, self.checks);
        if self.is_proven() {
            return Descent::Known;
        } else if self.root().visits == 0 {
            let route = |allowed| Descent::Leaf(Route { steps, allowed: Some(allowed), checks });
            return self.allowed.take().map_or(Descent::Collision, route);
        }
        loop {
            let node = &mut self.nodes[from];
            let index = first.take().unwrap_or_else(|| node.select(self.puct));
            steps.push(Step { from, edge: index, played: node.moves[index].0 });
            let edge = *node.edge(index);
            let is_known = |child: &Node<G::Move>| {
                child.estimate.proof.is_some() || child.visits > edge.visits + edge.virtual_loss
            };
            if edge.estimate.proof.is_some() || edge.child.is_some_and(|child| is_known(&self.nodes[child])) {
                self.back_up(&steps, 1);
                return Descent::Known;
            }
            match edge.child {
                Some(child) if self.nodes[child].visits > 0 => from = child,
                None if edge.virtual_loss == 0 => {
                    self.add_virtual_loss(&steps, 1);
                    return Descent::Leaf(Route { steps, allowed: None, checks });
                }
                _ => return Descent::Collision,
            }
        }
    }

    /// Joins a route's last edge to the node of its position, which is made if it is new.
    pub(super) fn link(
        &mut self,
        Route { steps, .. }: Route<G::Move>,
        arrival: Arrival<G>,
    ) -> Descent<Leaf<G>> {
        match arrival {
            Arrival::Open(position, moves) => match self.node_after(&steps, &position) {
                (id, true) => Descent::Leaf(Leaf { position, moves, id, steps }),
                (id, false) if self.nodes[id].visits > 0 => self.count_known(&steps, steps.len()),
                _ => {
                    self.add_virtual_loss(&steps, -1);
                    Descent::Collision
                }
            },
            Arrival::Decided(position, proof, winning) => {
                if let (id, true) = self.node_after(&steps, &position) {
                    let moves = winning.map(|winning| (winning, 1.0)).into_iter().collect();
                    self.nodes[id].judge(moves, Estimate::proven(proof, position.lead()));
                }
                self.count_known(&steps, steps.len())
            }
            Arrival::Illegal(place) => {
                let node = &mut self.nodes[steps[place].from];
                node.adopt(steps[place].played, Proof(Outcome::Win(!node.mover), 0));
                self.count_known(&steps, place + 1)
            }
        }
    }

    /// Ends a descent that needs no net, and counts a visit on so many of its steps.
    fn count_known(&mut self, steps: &[Step<G::Move>], counted: usize) -> Descent<Leaf<G>> {
        self.add_virtual_loss(steps, -1);
        self.back_up(&steps[..counted], 1);
        Descent::Known
    }

    /// The node of the `position` that these steps reach, and whether it is new.
    fn node_after(&mut self, steps: &[Step<G::Move>], position: &G) -> (NodeId, bool) {
        let Some(last) = steps.last() else { return (ROOT, true) };
        let key = position.transposition_key() ^ scatter((self.ply + steps.len()) as u64);
        let (id, is_new) = match self.by_key.entry(key) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => (*place.insert(self.nodes.len()), true),
        };
        self.nodes.extend(is_new.then(|| Node::new(key, position.to_move())));
        self.nodes[last.from].edges[last.edge].child = Some(id);
        (id, is_new)
    }

    /// Gives a leaf its priors, and counts its value all the way up.
    pub fn expand(&mut self, leaf: &Leaf<G>, judgement: Judgement<G::Move>) {
        self.nodes[leaf.id].judge(judgement.priors, judgement.estimate);
        self.add_virtual_loss(&leaf.steps, -1);
        self.back_up(&leaf.steps, 1);
    }

    fn add_virtual_loss(&mut self, steps: &[Step<G::Move>], amount: i32) {
        for step in steps {
            let loss = &mut self.nodes[step.from].edges[step.edge].virtual_loss;
            *loss = loss.saturating_add_signed(amount);
        }
    }

    /// Adds `visits` to each step's edge, and brings its node up to date, the deepest first.
    pub(super) fn back_up(&mut self, steps: &[Step<G::Move>], visits: u32) {
        for step in steps.iter().rev() {
            let mut edges = std::mem::take(&mut self.nodes[step.from].edges);
            edges[step.edge].visits += visits;
            for edge in edges.iter_mut().filter(|edge| edge.estimate.proof.is_none()) {
                edge.estimate = edge.child.map_or(edge.estimate, |child| self.nodes[child].estimate);
            }
            self.nodes[step.from].edges = edges;
            self.nodes[step.from].recompute();
        }
    }
}
