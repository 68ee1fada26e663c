//! `GET /api/think`: one search, streamed over a WebSocket, which ends when either side is done with it.
//!
//! Browsers allow six HTTP connections to a host, so ten tabs could not stream their searches that way.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tengen_game::{Clock, Color, Game, Limits, PlayerError, PlayerFactory, Request, Resources, Stop};
use tengen_gomoku::swap2::{self, Action};
use tengen_gomoku::{Board, Level};
use tengen_players::Spec;
use tokio::sync::watch;

use crate::guard::Refusal;
use crate::pool::Pool;
use crate::{Host, json, position, runs};

/// The time for a move when the request gives neither a time nor a clock, and the most for any move.
const USUAL_TIME: Duration = Duration::from_secs(3);
const MAX_TIME: Duration = Duration::from_secs(60);
/// The most searches that may wait for a thread.
const MAX_BACKLOG: usize = 64;
/// The page has nothing to say on the socket, so anything longer than a close frame is refused.
const MAX_MESSAGE: usize = 128;
/// The players that a request may name. Options could name a file or a command, so none is taken.
const LEARNED: [&str; 3] = ["policy", "zero", "qstar"];

#[derive(Deserialize)]
struct ThinkQuery {
    level: Option<u8>,
    #[serde(default)]
    random: bool,
    player: Option<String>,
    net: Option<String>,
    time_ms: Option<u64>,
    clock_ms: Option<u64>,
    #[serde(default)]
    increment_ms: u64,
    #[serde(default)]
    swap2: bool,
}

struct Question {
    board: Board,
    player: Spec,
    /// A checkpoint to play with, in place of the shipped net.
    net: Option<PathBuf>,
    limits: Limits,
    swap2: bool,
}

impl Question {
    fn read(uri: &Uri, host: &Host) -> Result<Self, Refusal> {
        let board = position::board(uri)?;
        if board.outcome().is_some() {
            return Err(Refusal::bad_request(PlayerError::GameOver));
        }
        let query: ThinkQuery = position::query(uri)?;
        if query.swap2 {
            swap2::check(&board).map_err(Refusal::bad_request)?;
        }
        let level = query.level.map_or(Ok(Level::FULL), Level::new).map_err(Refusal::bad_request)?;
        let increment = Duration::from_millis(query.increment_ms);
        let clock =
            query.clock_ms.map(|millis| Clock { remaining: Duration::from_millis(millis), increment });
        let time =
            query.time_ms.map_or(if clock.is_some() { MAX_TIME } else { USUAL_TIME }, Duration::from_millis);
        let limits = Limits { clock, ..Limits::time(time.min(MAX_TIME)) };
        let player = match query.player {
            None if query.random => Spec::random(),
            None => Spec::engine(level),
            Some(name) if LEARNED.contains(&name.as_str()) => name.parse().map_err(Refusal::bad_request)?,
            Some(_) => {
                return Err(Refusal::bad_request("the player is policy, zero or qstar, with no options"));
            }
        };
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such checkpoint");
        let net = query
            .net
            .map(|name| runs::checkpoint(host.runs.as_deref(), &name).ok_or_else(missing))
            .transpose()?;
        Ok(Self { board, player, net, limits, swap2: query.swap2 })
    }

    /// Searches on this thread, and gives the last message.
    fn answer(
        &self,
        resources: Resources,
        stop: Stop,
        progress: &watch::Sender<Value>,
    ) -> Result<Value, PlayerError> {
        let mut spec = self.player.clone();
        if let Some(path) = &self.net {
            spec =
                spec.with_net(Arc::new(tengen_players::read_net(path).map_err(PlayerError::Unsupported)?))?;
        }
        let mut player = spec.create(&self.board.settings(), resources)?;
        let progress = |report: &_| drop(progress.send_replace(json!({ "report": json::report(report) })));
        let request = Request { stop, progress: &progress, ..Request::new(self.limits) };
        if !self.swap2 {
            let decision = player.choose(&self.board, &request)?;
            return Ok(
                json!({ "play": json::points(decision.chosen), "report": json::report(&decision.report) }),
            );
        }
        let action = swap2::decide(player.as_mut(), &self.board, &request, &mut tengen_game::random(None))?;
        let take = match action {
            Action::Propose(_) => None,
            Action::TakeBlack => Some(Color::Black.name()),
            Action::TakeWhite(_) => Some(Color::White.name()),
        };
        Ok(json!({ "take": take, "play": json::points(action.stones().iter().copied()) }))
    }
}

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
        let answer = question.answer(lease.resources, signal, &sender);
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
