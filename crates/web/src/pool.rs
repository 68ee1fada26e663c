//! The one budget of threads and memory that all tabs share.
//!
//! Searches take turns in the order in which they came. Each has a table of its own, so that no game can
//! colour another, and one that keeps others waiting is asked to answer early.

use std::sync::Arc;
use std::time::Duration;

use tengen_game::Resources;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

/// A search may always run this long, however many others wait.
const FAIR_SHARE: Duration = Duration::from_millis(300);

pub(crate) struct Pool {
    threads: Arc<Semaphore>,
    /// No search takes more than half, so that a second tab need not wait.
    most_threads: usize,
    memory_per_thread: usize,
    waiting: watch::Sender<usize>,
}

/// A share of the budget, which returns to the pool when it is dropped.
pub(crate) struct Lease {
    pub resources: Resources,
    _threads: OwnedSemaphorePermit,
}

/// Counts a search as waiting for as long as it lives, even if its tab closes meanwhile.
struct Waiting<'a>(&'a watch::Sender<usize>);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count -= 1);
    }
}

impl Pool {
    pub fn new(threads: usize, memory: usize) -> Self {
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            most_threads: (threads / 2).max(1),
            memory_per_thread: memory / threads,
            waiting: watch::Sender::new(0),
        }
    }

    /// The number of searches that wait for a thread.
    pub fn backlog(&self) -> usize {
        *self.waiting.borrow()
    }

    pub async fn lease(&self) -> Lease {
        let spare = || self.threads.clone().try_acquire_owned().ok();
        let mut threads = match spare() {
            Some(thread) => thread,
            None => {
                self.waiting.send_modify(|count| *count += 1);
                let _waiting = Waiting(&self.waiting);
                self.threads.clone().acquire_owned().await.expect("the semaphore is never closed")
            }
        };
        std::iter::from_fn(spare).take(self.most_threads - 1).for_each(|thread| threads.merge(thread));
        let count = threads.num_permits();
        Lease {
            resources: Resources { threads: Some(count), memory: Some(count * self.memory_per_thread) },
            _threads: threads,
        }
    }

    /// Resolves once a search that starts now has had its fair share, and another is waiting.
    pub async fn wanted_back(&self) {
        tokio::time::sleep(FAIR_SHARE).await;
        // The pool holds the sender, so this cannot fail.
        let _ = self.waiting.subscribe().wait_for(|&count| count > 0).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn leases_never_add_up_to_more_than_the_budget() {
        let pool = Pool::new(5, 500);
        let leases = [pool.lease().await, pool.lease().await, pool.lease().await];
        let shares = leases
            .each_ref()
            .map(|lease| (lease.resources.threads.unwrap(), lease.resources.memory.unwrap()));
        assert_eq!(shares, [(2, 200), (2, 200), (1, 100)]);

        tokio::select! {
            _ = pool.lease() => panic!("the budget is spent"),
            () = pool.wanted_back() => {}
        }
        assert_eq!(pool.backlog(), 0, "a search that gave up no longer waits");
        drop(leases);
        assert_eq!(pool.lease().await.resources.threads, Some(2));
    }
}
