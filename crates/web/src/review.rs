//! `GET /api/review`: a verdict on each of a position's moves, as they come.

use std::time::Duration;

use axum::http::Uri;
use serde::Deserialize;
use tengen_analysis::{Review, Reviewable, Reviewer, USUAL_TIME};
use tengen_game::{Limits, Outcome, PlayerFactory};
use tengen_gomoku::Level;
use tengen_players::Spec;

use crate::guard::Refusal;
use crate::position::{self, Position, Side};
use crate::socket::Job;
use crate::{Host, json};

/// The most time for a position. A review gives way to other searches only between moves.
const MAX_TIME: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
struct ReviewQuery {
    time_ms: Option<u64>,
    winner: Option<Side>,
}

pub(crate) fn job(uri: &Uri, _: &Host) -> Result<Job, Refusal> {
    let query = position::query(uri)?;
    match position::read(uri)? {
        Position::Gomoku(board) => review(board, &query),
        Position::Go(board, _) => review(*board, &query),
    }
}

fn review<B: Reviewable>(board: B, query: &ReviewQuery) -> Result<Job, Refusal>
where
    Spec: PlayerFactory<B>,
{
    let limits = Limits::time(query.time_ms.map_or(USUAL_TIME, Duration::from_millis).min(MAX_TIME));
    let outcome = query.winner.map(|winner| Outcome::Win(winner.into())).or_else(|| board.judged());
    let mut review = Review::<B>::new(&board.record(), board.settings(), board.played().len(), outcome)
        .map_err(Refusal::bad_request)?;
    Ok(Box::new(move |turn| {
        let player = Spec::engine(Level::FULL).impartial().create(&board.settings(), turn.resources)?;
        let mut reviewer = Reviewer::new(player, limits, turn.closed.clone());
        while review.advance(&mut reviewer)?.is_some() && !turn.over.is_raised() {
            turn.tell(json::review(&review));
        }
        Ok(review.is_finished().then(|| json::review(&review)))
    }))
}
