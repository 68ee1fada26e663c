//! Serves the application layer's routes to one tab, a call at a time.

use std::sync::LazyLock;
use std::time::Duration;

use tengen_api::job::Turn;
use tengen_api::kept::KeptPlayer;
use tengen_api::routes::{Allowance, Call, Handler, Host, ROUTES, Reply, RouteError, Stream, last_message};
use tengen_api::shelf::Shelves;
use tengen_game::{Instant, Resources, Stop};

use crate::bench::bench;
use crate::script::{self, Message};

/// A search's memory, and the most that the settings may ask for. A module never hands any back, so both suit a phone.
const USUAL_MEMORY: usize = 32 << 20;
const MOST_MEMORY: usize = 128 << 20;

struct Tab;

impl Host for Tab {
    fn budget(&self) -> Allowance {
        Allowance::new(1, MOST_MEMORY)
    }

    fn shelves(&self) -> &Shelves {
        static SHELVES: LazyLock<Shelves> = LazyLock::new(Shelves::default);
        &SHELVES
    }

    fn kept_player(&self, _: Option<u64>) -> Option<KeptPlayer> {
        static KEPT: LazyLock<KeptPlayer> = LazyLock::new(KeptPlayer::default);
        Some(KEPT.clone())
    }
}

/// The text of the reply, or for a job its last message. `method` is `GET`, `POST` or `JOB`.
pub(crate) fn answer(method: &str, route: &str, query: &str, body: &[u8]) -> Result<String, RouteError> {
    let call = Call { query, body, host: &Tab };
    for &(name, handler) in ROUTES.iter().chain(&[("bench", Handler::Get(bench))]) {
        match (method, handler) {
            _ if name != route => {}
            ("GET", Handler::Get(question))
            | ("POST", Handler::Post(question) | Handler::Upload(question)) => {
                let (Reply::Json(text) | Reply::Text(text) | Reply::File { text, .. }) = question(&call)?;
                return Ok(text);
            }
            ("JOB", Handler::Job(read)) => return Ok(run(read(&call)?, call.wish()?)),
            _ => {}
        }
    }
    Err(RouteError::NoRoute)
}

/// Does a job in one turn, since no other waits for this thread. Nobody reads the reply of one that was cancelled.
fn run(mut job: Stream, wish: Resources) -> String {
    let (started, stop) = (Instant::now(), Stop::polling(script::is_cancelled));
    let outcome = job.work(&Turn {
        resources: Resources { threads: Some(1), memory: wish.memory.or(Some(USUAL_MEMORY)) },
        spent: Duration::ZERO,
        over: stop.clone(),
        cancelled: stop,
        progress: &|message| script::send(Message::Progress, &message.to_string()),
    });
    outcome
        .transpose()
        .map(|outcome| last_message(outcome, started.elapsed()).to_string())
        .unwrap_or_default()
}
