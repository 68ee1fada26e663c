//! One thread's simulations: down through the table, out to the end of the game, and back up.

use std::sync::Mutex;

use tengen_game::{Color, Playout, Random, Slot, Style, below};

use super::MonteCarloOptions;
use super::node::{Backup, Node};
use super::table::{Table, lock};

/// A position gets a node once the move to it has been tried this often.
const UCT_EXPAND_AFTER: u32 = 2;
const RAVE_EXPAND_AFTER: u32 = 4;

/// What all the threads of a search work on.
pub(super) struct Graph<'a, P> {
    pub start: P,
    /// The root stays outside the table, since some of its moves may be excluded.
    pub root: Mutex<Node>,
    pub table: &'a Table,
    pub options: MonteCarloOptions,
}

impl<P> Graph<'_, P> {
    /// Works on the node of a key, or with none on the root.
    pub fn with<T>(&self, key: Option<u64>, work: impl FnOnce(&mut Node) -> T) -> Option<T> {
        match key {
            Some(key) => self.table.with(key, work),
            None => Some(work(&mut lock(&self.root))),
        }
    }
}

pub(super) struct Worker<P> {
    position: P,
    random: Random,
    /// The nodes that this simulation has left, with their movers.
    path: Vec<(Option<u64>, Color)>,
    /// Its moves, in the graph and beyond.
    moves: Vec<Slot>,
    first: Vec<u32>,
}

impl<P: Playout> Worker<P> {
    pub fn new(start: &P, random: Random) -> Self {
        Self {
            position: start.clone(),
            random,
            path: Vec::new(),
            moves: Vec::new(),
            first: vec![0; P::SLOTS],
        }
    }

    pub fn simulate(&mut self, graph: &Graph<P>) {
        self.position.reset(&graph.start);
        self.path.clear();
        self.moves.clear();
        self.descend(graph);
        let ending = self.position.finish(&mut self.random, &mut self.moves);

        self.first.fill(u32::MAX);
        for (ply, &slot) in self.moves.iter().enumerate().rev() {
            self.first[usize::from(slot)] = ply as u32;
            if let Some(&(key, mover)) = self.path.get(ply) {
                let backup = Backup {
                    ending,
                    options: graph.options,
                    plies: ply..self.moves.len(),
                    first: &self.first,
                };
                graph.with(key, |node| node.update(mover, slot, &backup));
            }
        }
    }

    /// Follows the best moves until a position has no node. It gets one if it has been reached often enough.
    fn descend(&mut self, graph: &Graph<P>) {
        let expand_after =
            if graph.options.style == Style::Uniform { UCT_EXPAND_AFTER } else { RAVE_EXPAND_AFTER };
        let (mut key, mut visits) = (None, 0);
        loop {
            match graph.with(key, |node| self.play_best(node, key, graph.options)) {
                Some(Some((child, count))) => (key, visits) = (Some(child), count),
                None if std::mem::take(&mut visits) >= expand_after => {
                    graph.table.insert(self.position.key(), Node::new(self.position.candidates()));
                }
                _ => return,
            }
        }
    }

    /// Plays a node's best move, and gives its key and its visits. A move that this path forbids is only passed
    /// over, since another path may allow it.
    fn play_best(
        &mut self,
        node: &mut Node,
        key: Option<u64>,
        options: MonteCarloOptions,
    ) -> Option<(u64, u32)> {
        let (mover, mut forbidden) = (self.position.mover(), Vec::new());
        let start = below(&mut self.random, node.edges.len() as u32) as usize;
        let edge = loop {
            let index = node.select(options, &forbidden, start)?;
            if self.position.play(node.edges[index].slot) {
                break &mut node.edges[index];
            }
            forbidden.push(index);
        };
        if edge.child == 0 {
            edge.child = self.position.key();
        }
        (node.visits, edge.visits) = (node.visits.saturating_add(1), edge.visits.saturating_add(1));
        self.path.push((key, mover));
        self.moves.push(edge.slot);
        Some((edge.child, edge.visits))
    }
}
