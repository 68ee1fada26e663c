//! What a request to think asks for, and the search that answers it.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::{StatusCode, Uri};
use serde::Deserialize;
use serde_json::{Value, json};
use tengen_game::{
    Clock, Color, Encode, Game, Limits, Player, PlayerError, PlayerFactory, Report, Request, Resources, Stop,
};
use tengen_go::Move;
use tengen_gomoku::Level;
use tengen_gomoku::swap2::{self, Action};
use tengen_players::Spec;
use tengen_records::Tabletop;

use crate::guard::Refusal;
use crate::position::{self, Position};
use crate::{Host, json, runs};

/// The time for a move when the request gives neither a time nor a clock, and the most for any move.
const USUAL_TIME: Duration = Duration::from_secs(3);
const MAX_TIME: Duration = Duration::from_secs(60);
/// The players that a request may name. Options could name a file or a command, so none is taken.
const NAMED: [&str; 5] = ["policy", "zero", "qstar", "uct", "rave"];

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
    #[serde(default)]
    cleanup: bool,
    #[serde(default)]
    values: bool,
}

pub(crate) struct Question {
    position: Position,
    player: Spec,
    /// A checkpoint to play with, in place of the shipped net.
    net: Option<PathBuf>,
    limits: Limits,
    swap2: bool,
    values: bool,
}

impl Question {
    pub fn read(uri: &Uri, host: &Host) -> Result<Self, Refusal> {
        let (position, query) = (position::read(uri)?, position::query::<ThinkQuery>(uri)?);
        let outcome = match &position {
            Position::Gomoku(board) => board.outcome(),
            Position::Go(board, _) => board.outcome(),
        };
        match &position {
            _ if outcome.is_some() => return Err(Refusal::bad_request(PlayerError::GameOver)),
            Position::Gomoku(board) if query.swap2 => swap2::check(board).map_err(Refusal::bad_request)?,
            Position::Go(..) if query.swap2 => return Err(Refusal::bad_request("Go has no Swap2")),
            _ => {}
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
            Some(name) if NAMED.contains(&name.as_str()) => name.parse().map_err(Refusal::bad_request)?,
            Some(_) => {
                return Err(Refusal::bad_request(
                    "the player is policy, zero, qstar, uct or rave, with no options",
                ));
            }
        };
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such checkpoint");
        let net = query
            .net
            .map(|name| runs::checkpoint(host.runs.as_deref(), &name).ok_or_else(missing))
            .transpose()?;
        Ok(Self {
            position,
            player: player.cleaning_up(query.cleanup),
            net,
            limits,
            swap2: query.swap2,
            values: query.values,
        })
    }

    /// Searches on this thread, and gives the last message. `tell` gets the earlier ones.
    pub fn answer(
        &self,
        resources: Resources,
        stop: Stop,
        tell: &dyn Fn(Value),
    ) -> Result<Value, PlayerError> {
        let mut spec = self.player.clone();
        if let Some(path) = &self.net {
            spec =
                spec.with_net(Arc::new(tengen_players::read_net(path).map_err(PlayerError::Unsupported)?))?;
        }
        match &self.position {
            Position::Gomoku(board) => {
                self.ask(&spec, board, resources, stop, tell, if self.swap2 { open } else { play })
            }
            Position::Go(board, _) => self.ask(
                &spec,
                &**board,
                resources,
                stop,
                tell,
                if self.values { value_each_point } else { play },
            ),
        }
    }

    fn ask<B: Tabletop>(
        &self,
        spec: &Spec,
        board: &B,
        resources: Resources,
        stop: Stop,
        tell: &dyn Fn(Value),
        task: Task<B>,
    ) -> Result<Value, PlayerError>
    where
        Spec: PlayerFactory<B>,
    {
        let progress = |report: &_| tell(json!({ "report": json::report(report) }));
        let request = Request { stop, progress: &progress, ..Request::new(self.limits) };
        task(&mut *spec.create(&board.settings(), resources)?, board, &request)
    }
}

type Task<B> = fn(&mut dyn Player<B>, &B, &Request<<B as Game>::Move>) -> Result<Value, PlayerError>;

fn play<B: Tabletop>(
    player: &mut dyn Player<B>,
    board: &B,
    request: &Request<B::Move>,
) -> Result<Value, PlayerError> {
    let decision = player.choose(board, request)?;
    Ok(json!({ "play": json::points(decision.chosen), "report": json::report(&decision.report) }))
}

/// A turn of Swap2.
fn open(
    player: &mut dyn Player<tengen_gomoku::Board>,
    board: &tengen_gomoku::Board,
    request: &Request<tengen_game::Point>,
) -> Result<Value, PlayerError> {
    let action = swap2::decide(player, board, request, &mut tengen_game::random(None))?;
    let take = match action {
        Action::Propose(_) => None,
        Action::TakeBlack => Some(Color::Black.name()),
        Action::TakeWhite(_) => Some(Color::White.name()),
    };
    Ok(json!({ "take": take, "play": json::points(action.stones()) }))
}

/// A line for every point, from a short search of its own. One search would learn nothing of the bad ones.
fn value_each_point(
    player: &mut dyn Player<tengen_go::Board>,
    board: &tengen_go::Board,
    request: &Request<Move>,
) -> Result<Value, PlayerError> {
    let (started, legal, mut report) = (Instant::now(), board.legal_moves(), Report::default());
    let points: Vec<_> =
        board.candidates().into_iter().filter(|&candidate| candidate != Move::Pass).collect();
    for &point in points.iter().take_while(|_| !request.stop.is_raised()) {
        let limits = Limits::time(request.limits.time.unwrap_or(USUAL_TIME) / points.len() as u32);
        let excluded: Vec<_> = legal.iter().copied().filter(|&other| other != point).collect();
        let found =
            player.choose(board, &Request { excluded: &excluded, lines: 2, ..Request::new(limits) })?.report;
        report.lines.extend(found.lines);
        report.lines.sort_by_key(|line| Reverse(line.evaluation.score()));
        (report.nodes, report.depth, report.elapsed) =
            (report.nodes + found.nodes, report.depth.max(found.depth), started.elapsed());
        (request.progress)(&report);
    }
    Ok(json!({ "play": [], "report": json::report(&report) }))
}
