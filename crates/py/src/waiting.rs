//! Long work that leaves the GIL free, obeys Ctrl-C, and can call back into Python.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use tengen_game::Stop;

/// How often the waiting thread looks for a signal.
const POLL: Duration = Duration::from_millis(20);

type Callback = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// Runs Python code on the thread that is waiting. Only there does Ctrl-C reach it, and it keeps that thread's state.
#[derive(Clone)]
pub struct Caller(Sender<Option<Callback>>);

impl Caller {
    /// What `call` returns. None if it fails, which ends the work and is raised from [`wait_for`].
    pub fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        self.0.send(Some(Box::new(move |py| call(py).map(|value| _ = sender.send(value))))).ok()?;
        answer.recv().ok()
    }
}

/// Does `work` on another thread. An exception, Ctrl-C's included, raises `stop` and then propagates.
pub fn wait_for<T: Send>(py: Python, stop: &Stop, work: impl FnOnce(Caller) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (sender, errands) = mpsc::channel();
        thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let done = work(Caller(sender.clone()));
                let _ = sender.send(None);
                done
            });
            let mut outcome = Ok(());
            while outcome.is_ok() && !worker.is_finished() {
                outcome = match errands.recv_timeout(POLL) {
                    Ok(Some(errand)) => Python::attach(errand),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals()),
                    Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                };
            }
            if outcome.is_err() {
                stop.raise();
            }
            drop(errands);
            let done = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            outcome.map(|()| done)
        })
    })
}

/// Works on each share at once, the first on this thread, and gives the results in their order.
pub fn on_threads<S: Send, T: Send>(
    py: Python,
    shares: impl Iterator<Item = S>,
    work: impl Fn(S) -> T + Sync,
) -> Vec<T> {
    let (mut shares, work) = (Vec::from_iter(shares).into_iter(), &work);
    py.detach(|| {
        thread::scope(|scope| {
            let first = shares.next();
            let others: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
            let others = others.into_iter().map(|other| other.join().expect("a thread panicked"));
            first.map(work).into_iter().chain(others).collect()
        })
    })
}
