//! Which positions of the graph a prover is asked about, and how long it may take: the more visits, the longer.

use tengen_game::{Encode, Outcome};

use super::descent::replay;
use super::estimate::Proof;
use super::node::NodeId;
use super::{Graph, Leaf};

/// The prover's nodes for any position, and for each of its visits.
const LEAST_NODES: u64 = 100;
const NODES_PER_VISIT: u64 = 40;
/// A position is asked about again once it has more than this many times the visits.
const GROWTH: u32 = 4;

/// Whether the mover wins by force, in a position on the way to a leaf.
pub(super) struct ProofQuery {
    id: NodeId,
    ply: usize,
    /// What the prover may spend on it.
    pub nodes: u64,
}

impl ProofQuery {
    pub fn position<G: Encode>(&self, root: &G, leaf: &Leaf<G>) -> G {
        replay(root, &leaf.steps[..self.ply]).expect("the leaf was reached by these moves")
    }
}

impl<G: Encode> Graph<G> {
    /// The queries that are due on the way to an expanded leaf. The deepest is first, since it helps the rest.
    pub(super) fn proof_queries(&mut self, leaf: &Leaf<G>) -> Vec<ProofQuery> {
        let mut queries = Vec::new();
        for (ply, id) in leaf.steps.iter().map(|step| step.from).chain([leaf.id]).enumerate() {
            let node = &mut self.nodes[id];
            if node.estimate.proof.is_some() {
                break;
            }
            if node.visits > node.asked_at.saturating_mul(GROWTH) {
                node.asked_at = node.visits;
                queries.push(ProofQuery {
                    id,
                    ply,
                    nodes: LEAST_NODES + NODES_PER_VISIT * u64::from(node.visits),
                });
            }
        }
        queries.reverse();
        queries
    }

    /// Takes note that a query's position is won by this move, within so many plies.
    pub(super) fn answer(&mut self, leaf: &Leaf<G>, query: &ProofQuery, (winning, plies): (G::Move, u32)) {
        let node = &mut self.nodes[query.id];
        node.adopt(winning, Proof(Outcome::Win(node.mover), plies - 1));
        node.recompute();
        self.back_up(&leaf.steps[..query.ply], 0);
    }
}
