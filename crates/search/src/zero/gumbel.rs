//! Gumbel search at the root (Danihelka and others, 2022), which improves on the policy with very few simulations.
//!
//! It draws some moves without replacement, and halves them round by round (sequential halving).

use rand::Rng;
use tengen_game::{Encode, Random, softmax};

use super::Graph;
use super::estimate::{Estimate, Value};
use super::graph::ROOT;
use super::node::{Edge, Node};

/// The most moves that are drawn.
const MAX_DRAWN: usize = 16;
/// The best value beats the worst by this many logits for each visit of the most visited move,
const C_SCALE: f32 = 0.12;
/// counted from this many.
const C_VISIT: f32 = 50.0;
/// Values that lie closer together than this are not stretched apart, since their order is mostly noise.
const LEAST_SPREAD: f32 = 0.5;
/// What a move that is proven to lose gives up besides.
const LOSS_PENALTY: f32 = 20.0;
/// The root's logits are divided by this when moves are drawn, so that those which would correct it are tried,
const DRAWING_TEMPERATURE: f32 = 1.4;
/// and by this in the improved policy, so that it does not grow sure of itself on noise alone.
const LEARNING_TEMPERATURE: f32 = 1.06;
/// The least prior of a move that is borrowed from the opponent.
const BORROWED_PRIOR: f32 = 0.01;

/// The choice of one move.
pub struct Gumbel {
    /// The net's own value of the root to its mover, and what its lead adds to that.
    prior_value: f32,
    prior_bonus: f32,
    /// Each move's noise, in the root's order.
    noise: Vec<f32>,
    /// The moves that are still in the running, and the descents that are left in this round.
    remaining: Vec<usize>,
    queue: Vec<usize>,
    per_round: usize,
    has_borrowed: bool,
}

/// What the search has concluded.
pub struct Target<M> {
    /// The move to play.
    pub chosen: M,
    /// The improved policy, which the net should learn.
    pub policy: Vec<(M, f32)>,
    /// The root's value under that policy.
    pub value: Value,
}

impl Gumbel {
    /// Starts on a graph whose root has been judged or proven, and nothing more.
    pub fn new<G: Encode>(graph: &mut Graph<G>, simulations: usize, random: &mut Random) -> Self {
        let root = &mut graph.nodes[ROOT];
        let mut noisy = |(choice, prior): (G::Move, f32)| {
            let noise = -(-random.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
            (logit(prior) / DRAWING_TEMPERATURE + noise, noise, (choice, prior))
        };
        let mut drawn: Vec<_> = root.moves.drain(..).map(&mut noisy).collect();
        drawn.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let noise;
        (noise, root.moves) = drawn.into_iter().map(|(_, noise, choice)| (noise, choice)).unzip();
        let count = (simulations / 3).clamp(2, MAX_DRAWN).min(root.moves.len());
        let per_round = simulations / count.next_power_of_two().ilog2().max(1) as usize;
        let mut search = Self {
            prior_value: root.estimate.value().to(root.mover),
            prior_bonus: root.estimate.utility(root.mover) - root.estimate.value().to(root.mover),
            noise,
            remaining: (0..count).collect(),
            queue: Vec::new(),
            per_round,
            has_borrowed: false,
        };
        search.start_round();
        search
    }

    fn start_round(&mut self) {
        let each = if self.remaining.len() > 1 { (self.per_round / self.remaining.len()).max(1) } else { 0 };
        self.queue = self.remaining.repeat(each);
        self.queue.reverse();
    }

    /// The root's move to descend through next, once the last descent has been counted. None at the end.
    pub fn next<G: Encode>(&mut self, graph: &mut Graph<G>) -> Option<usize> {
        if self.queue.is_empty() && !std::mem::replace(&mut self.has_borrowed, true) {
            self.borrow_reply(graph);
        }
        if self.queue.is_empty() && self.remaining.len() > 1 {
            let logits = self.improved_logits(graph);
            self.remaining
                .sort_by(|&a, &b| (logits[b] + self.noise[b]).total_cmp(&(logits[a] + self.noise[a])));
            self.remaining.truncate(self.remaining.len().div_ceil(2));
            self.start_round();
        }
        self.queue.pop().filter(|_| !graph.is_proven())
    }

    /// After the first round, also tries the opponent's likeliest reply as a move of one's own. A net learns
    /// to attack before it learns to defend, and this shows it the defence with no knowledge of the game.
    fn borrow_reply<G: Encode>(&mut self, graph: &mut Graph<G>) {
        let reply = |edge: &Edge| graph.nodes[edge.child?].moves.first().copied();
        let replies: Vec<_> = graph.root().edges.iter().filter_map(reply).collect();
        let root = &mut graph.nodes[ROOT];
        let votes =
            |choice| replies.iter().filter(|reply| reply.0 == choice).map(|reply| reply.1).sum::<f32>();
        let likeliest = replies.iter().map(|reply| reply.0).max_by(|&a, &b| votes(a).total_cmp(&votes(b)));
        let (index, drawn) =
            (root.moves.iter().position(|choice| Some(choice.0) == likeliest), self.remaining.len());
        if let Some(index) = index.filter(|&index| index >= drawn) {
            root.moves.swap(drawn, index);
            self.noise.swap(drawn, index);
            root.moves[drawn].1 = root.moves[drawn].1.max(BORROWED_PRIOR);
            self.remaining.push(drawn);
            self.queue.push(drawn);
        }
    }

    /// What `worth` makes of each move. An untried one gets a blend of the others and of the root's `own` worth.
    fn completed_values<M>(root: &Node<M>, own: f32, worth: impl Fn(&Estimate) -> f32) -> Vec<f32> {
        let tried = || root.edges.iter().zip(&root.moves).filter(|(edge, _)| edge.visits > 0);
        let weight: f32 = tried().map(|(_, choice)| choice.1).sum();
        let mean =
            tried().map(|(edge, choice)| choice.1 * worth(&edge.estimate)).sum::<f32>() / weight.max(1e-30);
        let visits = tried().map(|(edge, _)| edge.visits).sum::<u32>() as f32;
        let mut values = vec![(own + visits * mean) / (1.0 + visits); root.moves.len()];
        for (value, edge) in values.iter_mut().zip(&root.edges).filter(|(_, edge)| edge.visits > 0) {
            *value = worth(&edge.estimate);
        }
        values
    }

    /// Each move's logit plus its scaled utility.
    fn improved_logits<G: Encode>(&self, graph: &Graph<G>) -> Vec<f32> {
        let root = graph.root();
        let values = Self::completed_values(root, self.prior_value + self.prior_bonus, |child| {
            child.utility(root.mover)
        });
        let (least, most) = values
            .iter()
            .fold((f32::MAX, f32::MIN), |(least, most), &value| (least.min(value), most.max(value)));
        let most_visits = root.edges.iter().map(|edge| edge.visits).max().unwrap_or(0) as f32;
        let scale = C_SCALE * (C_VISIT + most_visits) / (most - least).max(LEAST_SPREAD);
        let mut logits: Vec<_> = root
            .moves
            .iter()
            .zip(&values)
            .map(|(choice, value)| logit(choice.1) / LEARNING_TEMPERATURE + scale * value)
            .collect();
        for (logit, _) in
            logits.iter_mut().zip(&root.edges).filter(|(_, edge)| edge.estimate.is_lost_for(root.mover))
        {
            *logit -= LOSS_PENALTY;
        }
        logits
    }

    /// The conclusion, once [`next`](Self::next) has run out.
    pub fn target<G: Encode>(&self, graph: &Graph<G>) -> Target<G::Move> {
        let root = graph.root();
        if graph.is_proven() {
            let chosen = root.moves[root.ranking()[0]].0;
            return Target { chosen, policy: vec![(chosen, 1.0)], value: root.estimate.value() };
        }
        let mut policy = self.improved_logits(graph);
        let values = Self::completed_values(root, self.prior_value, |child| child.value().to(root.mover));
        let noisy = |&index: &usize| policy[index] + self.noise[index];
        let survivor = Some(self.remaining[0])
            .filter(|&index| root.edges.get(index).is_none_or(|edge| !edge.estimate.is_lost_for(root.mover)));
        let chosen =
            survivor.or_else(|| (0..policy.len()).max_by(|a, b| noisy(a).total_cmp(&noisy(b)))).unwrap_or(0);
        softmax(&mut policy);
        Target {
            chosen: root.moves[chosen].0,
            value: Value::new(
                root.mover,
                policy.iter().zip(values).map(|(share, value)| share * value).sum(),
            ),
            policy: root.moves.iter().map(|choice| choice.0).zip(policy).collect(),
        }
    }
}

fn logit(prior: f32) -> f32 {
    prior.max(f32::MIN_POSITIVE).ln()
}
