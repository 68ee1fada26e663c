//! Puts a position to a player, and describes what its search finds.

use std::any::Any;

use serde::Serialize;
use tengen_analysis::Reviewable;
use tengen_game::{
    BoardError, BoardGame, Decision, Evaluation, Game, Limits, Line, Mirrors, Player, PlayerError, Point,
    Report, Request, Resources, Seat, Stop,
};
use tengen_games::{Position, for_position};
use tengen_gomoku::Board;
use tengen_gomoku::balance::{Aim, balance};
use tengen_players::Spec;

use crate::ApiError;
use crate::json::{names, rounded};
use crate::subject::check_in_play;

/// What is asked about a position.
pub struct Question<'a> {
    /// How long the player may think, within the limits of its spec.
    pub limits: Limits,
    /// How many of its best lines are wanted.
    pub lines: usize,
    /// Whether the Gomoku engine's lines are to have their odds.
    pub odds: bool,
    /// Moves that it must leave out, in the game's notation.
    pub excluded: &'a str,
    /// Whether to give only one of each set of mirror moves.
    pub distinct: bool,
    /// In place of the best moves, the one move or the two that leave the game most even.
    pub balance: Option<u8>,
    /// The threads and memory that it may use.
    pub resources: Resources,
    /// Raised when the answer is wanted at once.
    pub stop: Stop,
    /// Hears of the search as it goes.
    pub progress: &'a dyn Fn(SearchReply),
}

impl Default for Question<'_> {
    fn default() -> Self {
        let (limits, resources, stop) = Default::default();
        Self {
            limits,
            lines: 1,
            odds: false,
            excluded: "",
            distinct: false,
            balance: None,
            resources,
            stop,
            progress: &|_| {},
        }
    }
}

/// The best lines, scored for the side to move, and the effort behind them.
#[derive(Serialize)]
pub struct SearchReply {
    /// The best comes first.
    pub lines: Vec<LineReply>,
    /// In plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

/// A move, the play that is expected to follow it, and their worth.
#[derive(Serialize)]
pub struct LineReply {
    /// Never empty.
    pub moves: Vec<String>,
    /// What `score` and `mate` spell out.
    #[serde(skip)]
    pub evaluation: Evaluation,
    score: i32,
    mate: Option<i32>,
    /// The chances to win, to draw and to lose, where the score stands for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<[f64; 3]>,
    /// The mover's expected share of the result, from the engine or from a search that samples.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    /// What a search that samples has counted.
    #[serde(flatten)]
    pub stats: Option<StatsReply>,
}

/// The statistics of a line's first move.
#[derive(Serialize)]
pub struct StatsReply {
    prior: f64,
    visits: u32,
    /// How many points its player is expected to finish ahead, in a game that is scored.
    pub lead: Option<f64>,
}

/// A finished search, with the move that was chosen.
#[derive(Serialize)]
pub struct MoveReply {
    /// None is a resignation.
    #[serde(serialize_with = "move_or_resign")]
    pub best: Option<String>,
    /// The search.
    #[serde(flatten)]
    pub search: SearchReply,
}

fn move_or_resign<S: serde::Serializer>(best: &Option<String>, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(best.as_deref().unwrap_or("resign"))
}

/// Checks that a list names moves on the position's board.
pub fn check_moves(position: &Position, list: &str) -> Result<(), BoardError> {
    for_position!(position, |board| board.parse_inside(list).map(drop))
}

/// A player of any game, which keeps its table from one question to the next.
pub struct Analyst {
    spec: Spec,
    /// A [`Seat`] for the game that was last asked about.
    seat: Box<dyn Any + Send>,
}

impl Analyst {
    /// The player that `spec` describes. It is made when it is first asked.
    pub fn new(spec: Spec) -> Self {
        Self { spec, seat: Box::new(()) }
    }

    /// The player's move, and the search behind it.
    pub fn choose(&mut self, position: &Position, question: &Question) -> Result<MoveReply, ApiError> {
        check_in_play(position)?;
        if question.distinct || question.balance.is_some() {
            let Position::Gomoku(board) = position else { return Err(ApiError::NoMirrors) };
            let decision = self.choose_distinct(board, question)?;
            return Ok(self.reply(board, question, &decision));
        }
        for_position!(position, |board| {
            let decision =
                self.ask(board, question, |player, board, request| player.choose(board, request))?;
            Ok(self.reply(board, question, &decision))
        })
    }

    fn choose_distinct(&mut self, board: &Board, question: &Question) -> Result<Decision<Point>, ApiError> {
        let limits = question.limits.and(self.spec.limits());
        self.ask(board, question, |player, board, request| {
            if let Some(moves) = question.balance {
                // The spec's limits are for all the short searches together.
                let report = balance(
                    player,
                    board,
                    Aim { with_reply: moves > 1, lead: 0 },
                    &Request { limits, ..request.clone() },
                )?;
                return Ok(Decision { chosen: report.lines.first().map(|line| line.moves[0]), report });
            }
            let distinct =
                Mirrors::of(board.stones(), board.settings().size()).distinct(&request.allowed_moves(board)?);
            let mut excluded = board.legal_moves();
            excluded.retain(|point| !distinct.contains(point));
            player.choose(board, &Request { excluded: &excluded, ..request.clone() })
        })
    }

    fn reply<B: Reviewable>(
        &self,
        board: &B,
        question: &Question,
        decision: &Decision<B::Move>,
    ) -> MoveReply {
        MoveReply {
            best: decision.chosen.map(|chosen| chosen.to_string()),
            search: self.describe(board, question, &decision.report),
        }
    }

    /// Gives `task` the player and the question, both in terms of the board's own game.
    pub(crate) fn ask<B: Reviewable, T>(
        &mut self,
        board: &B,
        question: &Question,
        task: impl FnOnce(&mut dyn Player<B>, &B, &Request<B::Move>) -> Result<T, PlayerError>,
    ) -> Result<T, ApiError> {
        let mut seat =
            std::mem::replace(&mut self.seat, Box::new(())).downcast::<Seat<B>>().unwrap_or_default();
        let request = Request {
            lines: question.lines,
            excluded: &board.parse_inside(question.excluded)?,
            stop: question.stop.clone(),
            progress: &|report| (question.progress)(self.describe(board, question, report)),
            ..Request::new(question.limits)
        };
        let answer = task(seat.fill(&self.spec, board.settings(), question.resources)?, board, &request)?;
        self.seat = seat;
        Ok(answer)
    }

    pub(crate) fn describe<B: Reviewable>(
        &self,
        board: &B,
        question: &Question,
        report: &Report<B::Move>,
    ) -> SearchReply {
        let describe = |&Line { ref moves, evaluation, stats }: &Line<B::Move>| LineReply {
            moves: names(moves),
            evaluation,
            score: evaluation.score(),
            mate: evaluation.plies_to_end(),
            // Only the engine's scores stand for odds.
            odds: board
                .odds(evaluation, report.drawishness)
                .filter(|_| question.odds && self.spec.is_engine())
                .map(|odds| odds.map(rounded)),
            chance: (stats.is_some() || self.spec.is_engine()).then(|| rounded(evaluation.chance())),
            stats: stats.map(|stats| StatsReply {
                prior: rounded(stats.prior),
                visits: stats.visits,
                lead: stats.lead.map(rounded),
            }),
        };
        let &Report { ref lines, depth, nodes, elapsed, .. } = report;
        SearchReply {
            lines: lines.iter().map(describe).collect(),
            depth,
            nodes,
            seconds: elapsed.as_secs_f64(),
        }
    }
}
