//! The nodes, by their keys. All threads share it, and it never outgrows its memory.

use std::sync::{Mutex, MutexGuard};

use super::node::{Edge, Node};

/// The nodes that compete for one place.
const WAYS: usize = 4;
/// What the allocator may add to each node's list of moves.
const OVERHEAD: usize = 48;
/// The buckets are made before the search starts, so a huge cap does not get more than these.
const MOST_BUCKETS: usize = 1 << 20;
/// How often a busy lock is tried before the thread sleeps.
const SPINS: usize = 1000;

/// A node is held for about a microsecond, which is far less than it takes to sleep and be woken.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let spin = |_| mutex.try_lock().map_err(|_| std::hint::spin_loop()).ok();
    (0..SPINS).find_map(spin).unwrap_or_else(|| mutex.lock().expect("a search thread panicked"))
}

struct Entry {
    key: u64,
    /// The search that last used it.
    search: u32,
    node: Node,
}

type Bucket = [Option<Entry>; WAYS];

pub(super) struct Table {
    buckets: Box<[Mutex<Bucket>]>,
    search: u32,
}

impl Table {
    /// A table that stays within `bytes` even if every node has `most_edges`.
    pub fn new(bytes: usize, most_edges: usize) -> Self {
        let bucket = size_of::<Mutex<Bucket>>() + WAYS * (most_edges * size_of::<Edge>() + OVERHEAD);
        Self {
            buckets: (0..(bytes / bucket).clamp(1, MOST_BUCKETS)).map(|_| Mutex::default()).collect(),
            search: 0,
        }
    }

    /// Marks every node as left over, until it is used again.
    pub fn start_search(&mut self) {
        self.search += 1;
    }

    fn bucket(&self, key: u64) -> MutexGuard<'_, Bucket> {
        let index = (u128::from(key) * self.buckets.len() as u128) >> 64;
        lock(&self.buckets[index as usize])
    }

    /// Works on the node of `key`, if there is one. No other thread can meanwhile.
    pub fn with<T>(&self, key: u64, work: impl FnOnce(&mut Node) -> T) -> Option<T> {
        let mut bucket = self.bucket(key);
        let entry = bucket.iter_mut().flatten().find(|entry| entry.key == key)?;
        entry.search = self.search;
        Some(work(&mut entry.node))
    }

    /// Takes the node of `key` out.
    pub fn remove(&self, key: u64) -> Option<Node> {
        let mut bucket = self.bucket(key);
        bucket.iter_mut().find_map(|way| way.take_if(|entry| entry.key == key)).map(|entry| entry.node)
    }

    /// Stores a node in a free place, or else over a left-over one, or else over the least visited.
    pub fn insert(&self, key: u64, node: Node) {
        let mut bucket = self.bucket(key);
        if bucket.iter().flatten().all(|entry| entry.key != key) {
            let worth =
                |way: &&mut Option<Entry>| way.as_ref().map(|entry| (entry.search, entry.node.visits));
            *bucket.iter_mut().min_by_key(worth).expect("a bucket has ways") =
                Some(Entry { key, search: self.search, node });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_drops_left_over_nodes_first_and_then_the_least_visited() {
        let mut table = Table::new(0, 1);
        let insert = |table: &Table, key, visits| table.insert(key, Node { visits, ..Node::new(Vec::new()) });
        [(1, 900), (2, 800), (3, 7), (4, 50)]
            .into_iter()
            .for_each(|(key, visits)| insert(&table, key, visits));
        table.start_search();
        [2, 3, 4].into_iter().for_each(|key| _ = table.with(key, |_| ()));
        [(5, 20), (6, 0)].into_iter().for_each(|(key, visits)| insert(&table, key, visits));
        assert_eq!((1..=6).filter(|&key| table.remove(key).is_some()).collect::<Vec<_>>(), [2, 4, 5, 6]);
    }
}
