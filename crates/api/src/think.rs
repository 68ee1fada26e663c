//! The page's questions to a player: a move, a step of an opening, an endless analysis, or the worth of every point.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen_game::{Clock, Color, Game, Limits};
use tengen_games::{Position, for_position};
use tengen_gomoku::contest::{self, Action, Contest, Refusal};
use tengen_gomoku::{Level, swap2};
use tengen_players::Spec;

use crate::ApiError;
use crate::contest::{Taken, take};
use crate::job::{Job, Turn};
use crate::json::names;
use crate::kept::KeptPlayer;
use crate::move_values::MoveValues;
use crate::search::{Analyst, Question, SearchReply, check_moves};
use crate::subject::{Subject, check_in_play};

/// The time for a move when the request gives neither a time nor a clock, and the most for any move.
const USUAL_TIME: Duration = Duration::from_secs(3);
const MAX_TIME: Duration = Duration::from_secs(60);
const MAX_LINES: usize = 64;
/// The players that a request may name. Options could name a file or a command, so none is taken.
const NAMED: [&str; 5] = ["policy", "zero", "qstar", "uct", "rave"];

/// Who is to think, for how long, and about what. docs/page.md describes each key.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ThinkRequest {
    level: Option<u8>,
    random: bool,
    player: Option<String>,
    /// The name of a checkpoint, whose file the host finds.
    pub net: Option<String>,
    time_ms: Option<u64>,
    clock_ms: Option<u64>,
    increment_ms: u64,
    swap2: bool,
    cleanup: bool,
    play_out: bool,
    values: bool,
    visits: Option<u64>,
    endless: bool,
    lines: Option<usize>,
    exclude: String,
    distinct: bool,
    balance: Option<u8>,
    /// Names the tab that asks, if it wants its player kept from one request to the next.
    pub tab: Option<u64>,
}

impl ThinkRequest {
    fn limits(&self) -> Limits {
        let increment = Duration::from_millis(self.increment_ms);
        let clock = self.clock_ms.map(|millis| Clock { remaining: Duration::from_millis(millis), increment });
        let time =
            self.time_ms.map_or(if clock.is_some() { MAX_TIME } else { USUAL_TIME }, Duration::from_millis);
        if self.endless { Limits::ENDLESS } else { Limits { clock, ..Limits::time(time.min(MAX_TIME)) } }
    }

    fn player(&self) -> Result<Spec, ApiError> {
        let level = self.level.map_or(Ok(Level::FULL), Level::new)?;
        let player = match self.player.as_deref() {
            None if self.random => Spec::random(),
            None => Spec::engine(level),
            Some(name) => {
                NAMED.contains(&name).then(|| name.parse().ok()).flatten().ok_or(ApiError::PlayerName)?
            }
        };
        let player = if self.play_out { player.never_resigning() } else { player };
        Ok(if self.endless { player.impartial() } else { player }.cleaning_up(self.cleanup))
    }
}

/// All that makes one request's player differ from another's.
#[derive(PartialEq, Eq)]
pub(crate) struct Role {
    tab: Option<u64>,
    level: Option<u8>,
    names: [Option<String>; 2],
    switches: [bool; 3],
    /// None in an analysis. A player with contempt scores for its own side, so its table is of no use to the other.
    side: Option<Color>,
}

/// The search so far, or at the end what the player does.
#[derive(Default, Serialize)]
pub struct ThinkReply {
    /// The stones or the pass that it plays. None at all is a resignation.
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<Vec<String>>,
    /// In a contest, all that it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Taken>>,
    #[serde(flatten)]
    swap2: Option<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<SearchReply>,
}

impl ThinkReply {
    fn playing(moves: Vec<String>, report: Option<SearchReply>) -> Self {
        Self { play: Some(moves), report, ..Self::default() }
    }
}

/// The colour that a turn of Swap2 takes, if it takes one.
#[derive(Serialize)]
struct Choice {
    take: Option<Color>,
}

/// A checked request to think.
pub struct Think {
    position: Position,
    contest: Option<Contest>,
    player: Spec,
    /// A checkpoint to play with, in place of the shipped net.
    net: Option<PathBuf>,
    request: ThinkRequest,
    values: MoveValues,
    kept: Option<KeptPlayer>,
}

impl Think {
    /// Checks a request. `net` is the file of the checkpoint that it names.
    pub fn new(subject: &Subject, request: ThinkRequest, net: Option<PathBuf>) -> Result<Self, ApiError> {
        let (position, contest) =
            (subject.position().clone(), subject.contest().filter(|_| !request.endless).cloned());
        check_moves(&position, &request.exclude)?;
        if request.lines.is_some_and(|lines| !(1..=MAX_LINES).contains(&lines)) {
            return Err(ApiError::Lines(MAX_LINES));
        }
        check_in_play(&position)?;
        match &position {
            _ if request.endless && (request.swap2 || request.values) => return Err(ApiError::Endless),
            _ if request.balance.is_some_and(|moves| request.endless || !(1..=2).contains(&moves)) => {
                return Err(ApiError::Balance);
            }
            _ if contest.as_ref().is_some_and(|contest| contest.turn().is_none()) => {
                return Err(Refusal::Over.into());
            }
            Position::Gomoku(board) if request.swap2 => drop(swap2::contest(board)?),
            _ if request.swap2 => return Err(ApiError::NoSwap2),
            _ => {}
        }
        let values = MoveValues::new(request.visits);
        Ok(Self { position, contest, player: request.player()?, net, request, values, kept: None })
    }

    /// The same request, with the player of the last one if that suits it.
    #[must_use]
    pub fn keeping(self, kept: Option<KeptPlayer>) -> Self {
        Self { kept, ..self }
    }

    fn role(&self) -> Role {
        let request = &self.request;
        Role {
            tab: request.tab,
            level: request.level,
            names: [request.player.clone(), request.net.clone()],
            switches: [request.random, request.play_out, request.cleanup],
            side: (!request.endless).then(|| for_position!(&self.position, |board| board.to_move())),
        }
    }

    fn analyst(&self) -> Result<Analyst, ApiError> {
        Ok(match (self.kept.as_ref().and_then(|kept| kept.take(&self.role())), &self.net) {
            (Some(analyst), _) => analyst,
            (None, Some(path)) => Analyst::new(self.player.clone().with_net_from(path)?),
            (None, None) => Analyst::new(self.player.clone()),
        })
    }
}

impl Job for Think {
    type Reply = ThinkReply;

    fn work(&mut self, turn: &Turn<ThinkReply>) -> Result<Option<ThinkReply>, ApiError> {
        let mut analyst = self.analyst()?;
        let question = Question {
            limits: self.request.limits(),
            lines: self.request.lines.unwrap_or(1),
            odds: true,
            excluded: &self.request.exclude,
            distinct: self.request.distinct,
            balance: self.request.balance,
            resources: turn.resources,
            stop: turn.over.clone(),
            progress: &|report| (turn.progress)(ThinkReply { report: Some(report), ..ThinkReply::default() }),
        };
        let mut random = tengen_game::random(None);
        let reply = match (&self.position, &self.contest) {
            (Position::Gomoku(board), _) if self.request.swap2 => {
                let stones = analyst.ask(board, &question, |player, board, request| {
                    swap2::decide(player, board, false, request, &mut random)
                })?;
                let take = [Color::Black, Color::White].get(stones.len()).copied();
                ThinkReply { swap2: Some(Choice { take }), ..ThinkReply::playing(names(stones), None) }
            }
            (Position::Gomoku(board), Some(game)) => {
                let taken = analyst.ask(board, &question, |player, _, request| {
                    contest::decide(player, game, request, &mut random)
                })?;
                let report = taken.search.map(|search| analyst.describe(board, &question, &search.report));
                let moves =
                    taken.actions.iter().filter(|action| matches!(action, Action::Point(_) | Action::Pass));
                ThinkReply {
                    steps: Some(take(game, &taken.actions)?),
                    ..ThinkReply::playing(names(moves), report)
                }
            }
            (Position::Go(board), _) if self.request.values => {
                let found = analyst.ask(board, &question, |player, board, request| {
                    self.values.extend(player, board, request, &turn.cancelled)
                })?;
                let Some(report) = found else { return Ok(None) };
                ThinkReply::playing(Vec::new(), Some(analyst.describe(board, &question, &report)))
            }
            (position, _) => {
                let reply = analyst.choose(position, &question)?;
                ThinkReply::playing(names(reply.best), Some(reply.search))
            }
        };
        if let Some(kept) = &self.kept {
            kept.put(self.role(), analyst);
        }
        // Where any other search answers early, an endless one starts again.
        let gives_way = self.request.endless && turn.over.is_raised();
        Ok((!gives_way).then_some(reply))
    }
}
