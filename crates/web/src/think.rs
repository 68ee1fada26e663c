//! `GET /api/think`: one search, streamed over a WebSocket, which ends when either side is done with it.
//!
//! Browsers allow six HTTP connections to a host, so ten tabs could not stream their searches that way.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use serde_json::{Value, json};
use tengen_game::Stop;
use tokio::sync::watch;

use crate::Host;
use crate::guard::Refusal;
use crate::pool::Pool;
use crate::question::Question;

/// The most searches that may wait for a thread.
const MAX_BACKLOG: usize = 64;
/// The page has nothing to say on the socket, so anything longer than a close frame is refused.
const MAX_MESSAGE: usize = 128;

pub(crate) async fn start(
    State(host): State<Arc<Host>>,
    uri: Uri,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let question = Question::read(&uri, &host)?;
    let upgrade =
        upgrade.map_err(|_| Refusal::new(StatusCode::UPGRADE_REQUIRED, "this route is a WebSocket"))?;
    if host.pool.backlog() >= MAX_BACKLOG {
        return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too many searches are waiting"));
    }
    let upgrade = upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    Ok(upgrade.on_upgrade(async move |mut socket| {
        let stop = Stop::default();
        converse(&mut socket, &host.pool, question, &stop).await;
        stop.raise();
        // The other side may be gone already.
        let _ = socket.send(Message::Close(None)).await;
    }))
}

/// Returns when the answer is sent, or as soon as the socket closes.
async fn converse(socket: &mut WebSocket, pool: &Pool, question: Question, stop: &Stop) -> Option<()> {
    let lease = tokio::select! {
        lease = pool.lease() => lease,
        () = closed(socket) => return None,
    };
    let started = tokio::time::Instant::now();
    let (sender, mut progress) = watch::channel(Value::Null);
    let signal = stop.clone();
    let mut search = tokio::task::spawn_blocking(move || {
        let answer = question.answer(lease.resources, signal, &|message| drop(sender.send_replace(message)));
        drop(lease);
        answer
    });

    let mut wanted_back = std::pin::pin!(pool.wanted_back());
    let answer = loop {
        tokio::select! {
            answer = &mut search => break answer.ok()?,
            Ok(()) = progress.changed() => {
                let message = progress.borrow_and_update().clone();
                send(socket, &message).await?;
            }
            () = &mut wanted_back, if !stop.is_raised() => stop.raise(),
            () = closed(socket) => return None,
        }
    };
    let mut message = answer.unwrap_or_else(|error| json!({ "error": error.to_string() }));
    message["seconds"] = started.elapsed().as_secs_f64().into();
    send(socket, &message).await
}

async fn send(socket: &mut WebSocket, message: &Value) -> Option<()> {
    socket.send(Message::text(message.to_string())).await.ok()
}

async fn closed(socket: &mut WebSocket) {
    while let Some(Ok(message)) = socket.recv().await
        && !matches!(message, Message::Close(_))
    {}
}
