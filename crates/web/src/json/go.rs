//! Positions of Go as JSON.

use serde_json::{Map, Value, json};
use tengen_game::{Color, Game, Outcome, Point};
use tengen_go::{Board, Count, Move, Survey};
use tengen_records::{Record, Replay, Tabletop};

use super::{by_color, points, rounded};

fn vertices(stones: impl IntoIterator<Item = Point>) -> Value {
    points(stones.into_iter().map(Move::from))
}

/// The stones, the moves that would be refused, and after two passes the count.
pub fn position(board: &Board) -> Value {
    counted(board, board.outcome().map(|_| Count::new(board)))
}

pub(crate) fn counted(board: &Board, count: Option<Count>) -> Value {
    let (settings, empty) = (board.settings(), |&point: &Point| board.stone(point).is_none());
    let refusal = |point| Some((Move::from(point).to_string(), board.refusal(point)?.to_string().into()));
    let in_atari = board.chains().into_iter().filter(|chain| chain.liberties.len() == 1);
    let describe = |count: &Count| {
        let owned = |color| {
            Point::all(settings.size()).zip(&count.owners).filter(move |owned| *owned.1 == Some(color))
        };
        let area = by_color(|color| vertices(owned(color).map(|owned| owned.0)));
        json!({ "score": count.to_string(), "lead": rounded(count.lead), "dead": vertices(count.dead.clone()), "area": area })
    };
    json!({
        "game": "go",
        "size": settings.size(),
        "komi": rounded(settings.komi()),
        "moves": points(board.played()),
        "stones": by_color(|color| vertices(board.stones().filter(|stone| stone.1 == color).map(|stone| stone.0))),
        "to_move": board.to_move().name(),
        "captures": by_color(|color| board.prisoners()[color].into()),
        "fouls": {},
        "refused": Point::all(settings.size()).filter(empty).filter_map(refusal).collect::<Map<_, _>>(),
        "atari": vertices(in_atari.flat_map(|chain| chain.stones)),
        "raw_area": rounded(board.raw_lead() + settings.komi()),
        "count": count.as_ref().map(describe),
        "result": Outcome::name(count.map(|count| count.outcome())),
    })
}

/// A record's [`position`], with its players and the result that it declares.
pub fn replay(record: &Record, replay: &Replay<Board>) -> Value {
    let mut object = position(&replay.board);
    let (stones, turns) = (replay.board.set_up(), replay.board.turns());
    let order = Color::BOTH.into_iter().cycle().skip(usize::from(!stones.is_empty()));
    let is_in_turn =
        turns.len() == replay.moves.len() && turns.iter().zip(order).all(|(turn, color)| turn.1 == color);
    object["plain"] = (is_in_turn && stones.iter().all(|stone| stone.1 == Color::Black)).into();
    object["placed"] = vertices(stones.iter().map(|stone| stone.0));
    object["moves"] = points(replay.moves.iter().map(|stone| stone.map_or(Move::Pass, Move::Play)));
    object["players"] = by_color(|color| record.name(color).into());
    object["declared"] = replay.declared.is_some().into();
    if let Some((outcome, how)) = replay.declared {
        (object["result"], object["ending"]) = (Outcome::name(Some(outcome)).into(), how.into());
    }
    object
}

/// Who is likely to own each point, from 1 for Black to -1, and how far Black is expected to finish ahead.
pub fn ownership(board: &Board) -> Value {
    let survey = Survey::new(board);
    let owned = |point| (Move::from(point).to_string(), rounded(survey.ownership(point)).into());
    json!({ "points": Point::all(board.settings().size()).map(owned).collect::<Map<_, _>>(), "lead": rounded(survey.lead()) })
}
