//! `GET /api/think`: what a request to think asks for, and the search that answers it.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use axum::http::{StatusCode, Uri};
use serde::Deserialize;
use serde_json::{Value, json};
use tengen_analysis::Reviewable;
use tengen_game::{Clock, Color, Encode, Game, Limits, Player, PlayerError, PlayerFactory, Report, Request};
use tengen_go::Move;
use tengen_gomoku::Level;
use tengen_gomoku::swap2::{self, Action};
use tengen_players::Spec;
use tengen_records::{RecordError, Tabletop};

use crate::guard::Refusal;
use crate::position::{self, Position};
use crate::socket::{Answer, Job, Turn};
use crate::{Host, json, runs};

/// The time for a move when the request gives neither a time nor a clock, and the most for any move.
const USUAL_TIME: Duration = Duration::from_secs(3);
const MAX_TIME: Duration = Duration::from_secs(60);
const MAX_LINES: usize = 64;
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
    #[serde(default)]
    endless: bool,
    lines: Option<usize>,
    #[serde(default)]
    exclude: String,
}

struct Question {
    position: Position,
    player: Spec,
    /// A checkpoint to play with, in place of the shipped net.
    net: Option<PathBuf>,
    limits: Limits,
    lines: usize,
    excluded: String,
    swap2: bool,
    values: bool,
}

pub(crate) fn job(uri: &Uri, host: &Host) -> Result<Job, Refusal> {
    let question = Question::read(uri, host)?;
    Ok(Box::new(move |turn| question.answer(turn)))
}

/// The moves that a list names, which must be on the board.
fn listed<B: Tabletop>(board: &B, list: &str) -> Result<Vec<B::Move>, RecordError> {
    let moves = B::parse(list)?;
    let mut points = moves.iter().filter_map(|&named| B::point(named));
    points.try_for_each(|point| board.check_inside(point)).map_err(Into::into)?;
    Ok(moves)
}

impl Question {
    fn read(uri: &Uri, host: &Host) -> Result<Self, Refusal> {
        let (position, query) = (position::read(uri)?, position::query::<ThinkQuery>(uri)?);
        let (outcome, excluded) = match &position {
            Position::Gomoku(board) => (board.outcome(), listed(board, &query.exclude).map(drop)),
            Position::Go(board, _) => (board.outcome(), listed(&**board, &query.exclude).map(drop)),
        };
        excluded.map_err(Refusal::bad_request)?;
        let lines = query.lines.unwrap_or(1);
        if !(1..=MAX_LINES).contains(&lines) {
            return Err(Refusal::bad_request(format!("lines runs from 1 to {MAX_LINES}")));
        }
        match &position {
            _ if outcome.is_some() => return Err(Refusal::bad_request(PlayerError::GameOver)),
            _ if query.endless && (query.swap2 || query.values) => {
                return Err(Refusal::bad_request("an endless search takes neither swap2 nor values"));
            }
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
        let limits = if query.endless {
            Limits::ENDLESS
        } else {
            Limits { clock, ..Limits::time(time.min(MAX_TIME)) }
        };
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
        let player = if query.endless { player.impartial() } else { player };
        Ok(Self {
            position,
            player: player.cleaning_up(query.cleanup),
            net,
            limits,
            lines,
            excluded: query.exclude,
            swap2: query.swap2,
            values: query.values,
        })
    }

    fn answer(&self, turn: &Turn) -> Answer {
        let mut spec = self.player.clone();
        if let Some(path) = &self.net {
            spec = spec.with_net_from(path)?;
        }
        let message = match &self.position {
            Position::Gomoku(board) => self.ask(&spec, board, turn, if self.swap2 { open } else { play })?,
            Position::Go(board, _) => {
                self.ask(&spec, &**board, turn, if self.values { value_each_point } else { play })?
            }
        };
        // Where any other search answers early, an endless one starts again.
        Ok(Some(message).filter(|_| self.limits != Limits::ENDLESS || !turn.over.is_raised()))
    }

    fn ask<B: Reviewable>(
        &self,
        spec: &Spec,
        board: &B,
        turn: &Turn,
        task: Task<B>,
    ) -> Result<Value, PlayerError>
    where
        Spec: PlayerFactory<B>,
    {
        let describe = |report: &Report<B::Move>| {
            let mut object = json::report(report);
            // The odds are fitted to the engine's scores, and to no other player's.
            for (index, line) in report.lines.iter().enumerate().filter(|_| spec.is_engine()) {
                if let Some(odds) = board.odds(line.evaluation) {
                    object["lines"][index]["odds"] = json!(odds.map(json::rounded));
                }
            }
            object
        };
        let request = Request {
            lines: self.lines,
            excluded: &listed(board, &self.excluded).expect("the list was checked"),
            stop: turn.over.clone(),
            progress: &|report| turn.tell(json!({ "report": describe(report) })),
            ..Request::new(self.limits)
        };
        let (mut message, report) =
            task(&mut *spec.create(&board.settings(), turn.resources)?, board, &request)?;
        report.iter().for_each(|report| message["report"] = describe(report));
        Ok(message)
    }
}

/// The last message, and the search behind it if that is worth showing.
type Reply<M> = Result<(Value, Option<Report<M>>), PlayerError>;
type Task<B> = fn(&mut dyn Player<B>, &B, &Request<<B as Game>::Move>) -> Reply<<B as Game>::Move>;

fn play<B: Tabletop>(player: &mut dyn Player<B>, board: &B, request: &Request<B::Move>) -> Reply<B::Move> {
    let decision = player.choose(board, request)?;
    Ok((json!({ "play": json::points(decision.chosen) }), Some(decision.report)))
}

/// A turn of Swap2.
fn open(
    player: &mut dyn Player<tengen_gomoku::Board>,
    board: &tengen_gomoku::Board,
    request: &Request<tengen_game::Point>,
) -> Reply<tengen_game::Point> {
    let action = swap2::decide(player, board, request, &mut tengen_game::random(None))?;
    let take = match action {
        Action::Propose(_) => None,
        Action::TakeBlack => Some(Color::Black.name()),
        Action::TakeWhite(_) => Some(Color::White.name()),
    };
    Ok((json!({ "take": take, "play": json::points(action.stones()) }), None))
}

/// A line for every point, from a short search of its own. One search would learn nothing of the bad ones.
fn value_each_point(
    player: &mut dyn Player<tengen_go::Board>,
    board: &tengen_go::Board,
    request: &Request<Move>,
) -> Reply<Move> {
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
    Ok((json!({ "play": [] }), Some(report)))
}
