//! Q*: best-first search over a net's likeliest moves. It knows only the rules. docs/nets.md is the reference.

mod improved;
mod published;

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::sync::Arc;

use tengen_game::{
    Budget, Decision, Encode, Evaluator, Instant, Limits, Line, Player, PlayerError, Report, Request, Stop,
};

use crate::zero::{Value, after};

/// The most evaluations of one search, which bounds its memory.
const MAX_NODES: u64 = 200_000;

/// The shape of a Q* search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QStarOptions {
    /// How many of its own moves it tries in each position.
    pub vertices: usize,
    /// How many turns it looks ahead, each a move and the reply.
    pub depth: u32,
    /// How many replies it weighs. With none given, it is the published search.
    pub replies: Option<usize>,
}

impl Default for QStarOptions {
    fn default() -> Self {
        Self { vertices: 3, depth: 5, replies: None }
    }
}

/// The player.
pub struct QStar {
    evaluator: Arc<dyn Evaluator>,
    options: QStarOptions,
}

/// A position with the net's value, or with its result once the game is over.
struct Evaluated<G: Encode> {
    position: G,
    value: Value,
    /// Its few likeliest moves, with their priors.
    moves: Vec<(G::Move, f32)>,
}

/// One move's search: its net, its limits and its count of evaluations.
struct Search<'a> {
    evaluator: &'a dyn Evaluator,
    options: QStarOptions,
    budget: Budget,
    stop: &'a Stop,
    evaluations: u64,
}

impl Search<'_> {
    fn is_spent(&self) -> bool {
        let is_late =
            self.budget.is_out_of_time() || self.budget.has_spent_enough(2, 0) || self.stop.is_raised();
        is_late || self.evaluations >= self.budget.nodes.min(MAX_NODES)
    }

    /// Where each of `moves` leads.
    fn expand<G: Encode>(
        &mut self,
        from: &G,
        moves: &[(G::Move, f32)],
    ) -> Result<Vec<Evaluated<G>>, PlayerError> {
        self.evaluate(moves.iter().map(|choice| after(from, choice.0)).collect(), None)
    }

    fn evaluate<G: Encode>(
        &mut self,
        positions: Vec<G>,
        allowed: Option<&[G::Move]>,
    ) -> Result<Vec<Evaluated<G>>, PlayerError> {
        let mut outputs = self
            .evaluator
            .judge(positions.iter().filter(|position| position.outcome().is_none()))?
            .into_iter();
        self.evaluations += outputs.len() as u64;
        let evaluate = |position: G| match position.outcome() {
            Some(outcome) => Evaluated { position, value: outcome.into(), moves: Vec::new() },
            None => {
                let output = outputs.next().expect("each open position is judged");
                let moves = allowed.map_or_else(|| position.candidates(), <[_]>::to_vec);
                let likeliest = output.rank(&position, &moves).into_iter();
                let moves =
                    likeliest.take(self.options.vertices.max(self.options.replies.unwrap_or(1))).collect();
                Evaluated { value: Value::new(position.to_move(), output.value()), position, moves }
            }
        };
        Ok(positions.into_iter().map(evaluate).collect())
    }
}

/// The open list: the cheapest entry comes out first, and of equals the oldest.
struct OpenList<T> {
    heap: BinaryHeap<Reverse<(Cost, usize)>>,
    entries: Vec<Option<T>>,
}

#[derive(PartialEq)]
struct Cost(f32);

impl Eq for Cost {}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> OpenList<T> {
    fn new() -> Self {
        Self { heap: BinaryHeap::new(), entries: Vec::new() }
    }

    fn push(&mut self, cost: f32, entry: T) {
        self.heap.push(Reverse((Cost(cost), self.entries.len())));
        self.entries.push(Some(entry));
    }

    fn pop(&mut self) -> Option<T> {
        self.entries[self.heap.pop()?.0.1].take()
    }
}

impl QStar {
    /// A player that searches with `evaluator`.
    pub fn new(evaluator: Arc<dyn Evaluator>, options: QStarOptions) -> Self {
        Self { evaluator, options }
    }
}

impl<G: Encode> Player<G> for QStar {
    fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Result<Decision<G::Move>, PlayerError> {
        let allowed = request.allowed_moves(position)?;
        let QStarOptions { vertices, depth, replies } = self.options;
        // With no limit, either search gets the most evaluations that the published one can use.
        let entries = (1..=depth.min(64))
            .fold(0u64, |sum, turn| sum.saturating_add((vertices as u64).saturating_pow(turn)));
        let limits =
            Some(Limits { depth: None, ..request.limits }).filter(|&limits| limits != Limits::default());
        let budget = Budget::new(limits.unwrap_or(Limits::nodes(entries.saturating_mul(2))), Instant::now());
        let mut search = Search {
            evaluator: &*self.evaluator,
            options: self.options,
            budget,
            stop: &request.stop,
            evaluations: 0,
        };
        let root = search.evaluate(vec![position.clone()], Some(&allowed))?.remove(0);
        let mut lines: Vec<Line<_>> = match replies {
            None => vec![published::search(&mut search, &root)?],
            Some(replies) => improved::search(&mut search, root, replies)?,
        };
        lines.truncate(request.lines.max(1));
        let (chosen, depth) = (Some(lines[0].moves[0]), lines[0].moves.len() as u32);
        Ok(Decision {
            chosen,
            report: Report {
                lines,
                depth,
                nodes: search.evaluations,
                elapsed: search.budget.elapsed(),
                drawishness: None,
            },
        })
    }
}
