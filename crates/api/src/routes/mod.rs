//! The page's routes. The server and the browser's Worker both serve this one table, which docs/page.md describes.

mod call;
mod host;
mod shelved;
mod stream;

pub use self::call::{Call, Reply, RouteError};
pub use self::host::{Allowance, Host};
pub use self::stream::{Stream, last_message};
use crate::library::JudgeJob;
use crate::puzzles::{MissedWins, PuzzleList, Trial};
use crate::review::ReviewRequest;
use crate::solve::Solve;
use crate::think::{Think, ThinkRequest};
use crate::{ApiError, contest, position, record, review, tree};

/// How a route is asked, and what answers it.
#[derive(Clone, Copy)]
pub enum Handler {
    /// A question.
    Get(fn(&Call) -> Result<Reply, RouteError>),
    /// A question about the call's body.
    Post(fn(&Call) -> Result<Reply, RouteError>),
    /// The same, about a body that may be as large as a database.
    Upload(fn(&Call) -> Result<Reply, RouteError>),
    /// Long work, which reports as it goes and can be cancelled.
    Job(fn(&Call) -> Result<Stream, RouteError>),
}

/// Every route, by its name under `/api`.
pub const ROUTES: &[(&str, Handler)] = &[
    ("attempt", Handler::Job(|call| Ok(stream::of(Box::new(Trial::new(&call.subject()?, &call.query()?)?))))),
    ("budget", Handler::Get(|call| Reply::json(&call.host.budget()))),
    ("collection", Handler::Upload(shelved::add_games)),
    ("collection", Handler::Get(shelved::explore)),
    ("collection-game", Handler::Get(shelved::turned_game)),
    (
        "judge",
        Handler::Job(|call| Ok(stream::of(Box::new(JudgeJob::new(&call.subject()?, &call.query()?)?)))),
    ),
    ("library", Handler::Upload(shelved::open_library)),
    ("library", Handler::Get(shelved::view)),
    ("library-edits", Handler::Upload(shelved::edit)),
    ("library-file", Handler::Get(shelved::file)),
    ("library-task", Handler::Get(shelved::next_task)),
    (
        "missed",
        Handler::Job(|call| Ok(stream::of(Box::new(MissedWins::new(&call.subject()?, &call.query()?)?)))),
    ),
    ("position", Handler::Get(describe_position)),
    ("puzzles", Handler::Get(|_| Reply::json(&PuzzleList::shipped()))),
    ("record", Handler::Get(write_record)),
    ("record", Handler::Post(read_record)),
    ("review", Handler::Job(review_game)),
    ("runs", Handler::Get(|call| Reply::json(&serde_json::json!({ "runs": call.host.runs() })))),
    ("sgf", Handler::Post(write_tree)),
    ("solve", Handler::Job(solve)),
    ("step", Handler::Get(take_step)),
    ("think", Handler::Job(think)),
];

fn describe_position(call: &Call) -> Result<Reply, RouteError> {
    let subject = call.subject()?;
    Reply::json(
        &position::describe(&subject, &call.query()?)?.with_overlay(subject.position(), &call.query()?),
    )
}

fn take_step(call: &Call) -> Result<Reply, RouteError> {
    let subject = call.subject()?;
    let game = subject.contest().ok_or(ApiError::NoContest)?;
    let actions = game.read(&call.text("next")).map_err(ApiError::from)?;
    Reply::json(&serde_json::json!({ "steps": contest::take(game, &actions)? }))
}

fn read_record(call: &Call) -> Result<Reply, RouteError> {
    Reply::json(&record::read(call.body, call.query()?, &call.query()?)?)
}

fn write_record(call: &Call) -> Result<Reply, RouteError> {
    let saved = record::write(&call.subject()?, &call.query()?, &call.query()?)?;
    Ok(Reply::File { name: format!("tengen.{}", saved.format.name()), text: saved.text })
}

fn write_tree(call: &Call) -> Result<Reply, RouteError> {
    Ok(Reply::Text(tree::write(call.subject()?.position(), &serde_json::from_slice(call.body)?)?))
}

fn think(call: &Call) -> Result<Stream, RouteError> {
    let (subject, request) = (call.subject()?, call.query::<ThinkRequest>()?);
    let find = |name| call.host.checkpoint(name).ok_or(RouteError::NoCheckpoint);
    let net = request.net.as_deref().map(find).transpose()?;
    let kept = call.host.kept_player(request.tab);
    let job = Think::new(&subject, request, net)?.keeping(kept);
    Ok(stream::of(Box::new(job)))
}

fn review_game(call: &Call) -> Result<Stream, RouteError> {
    Ok(stream::of(review::review(&call.subject()?, call.query::<ReviewRequest>()?.into())?))
}

fn solve(call: &Call) -> Result<Stream, RouteError> {
    Ok(stream::of(Box::new(Solve::requested(call.subject()?.position(), &call.query()?)?)))
}
