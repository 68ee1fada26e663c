//! Recorded games as episodes to learn from. An error says why a game cannot be one.

use tengen_game::{Color, Game, Point};
use tengen_go::Survey;
use tengen_records::{GameName, Hints, Record, Tabletop};

use crate::Episode;

/// A game whose komi is further than this from the run's might have had another winner.
const KOMI_TOLERANCE: f32 = 2.0;
/// At a game's end, a point goes to the side that a survey favours by more than this.
const OWNED: f32 = 0.2;

/// A game of Gomoku, replayed under `settings`.
pub fn gomoku(
    record: &Record,
    settings: tengen_gomoku::Settings,
) -> Result<Episode<tengen_gomoku::Board>, String> {
    let (rule, size) = (settings.rule(), Some(settings.size().into()));
    let hints = Hints { rule: Some(rule), size, row: Some(settings.row()), ..Hints::default() };
    let replay = record.replay(hints, None).map_err(|error| error.to_string())?;
    let outcome = replay.outcome().filter(|_| replay.is_plain);
    let outcome = outcome
        .ok_or_else(|| format!("it has no result under the {rule} rule, or has a set-up or a pass"))?;
    Ok(Episode::of_record(Game::start(settings), replay.board.moves(), outcome))
}

/// An even game of Go. Its points go to whoever would probably own them if it were played out.
pub fn go(record: &Record, settings: tengen_go::Settings) -> Result<Episode<tengen_go::Board>, String> {
    let hints = Hints { game: Some(GameName::Go), size: Some(settings.size().into()), ..Hints::default() };
    let replay = record.replay_go(hints, None).map_err(|error| error.to_string())?;
    let is_even =
        replay.is_plain && (replay.board.settings().komi() - settings.komi()).abs() <= KOMI_TOLERANCE;
    let outcome =
        replay.outcome().filter(|_| is_even).ok_or("it has no result, or has a set-up or another komi")?;
    let mut board = tengen_go::Board::start(settings);
    let moves: Vec<_> =
        replay.board.played().into_iter().take_while(|&played| board.play(played).is_ok()).collect();

    let (survey, size) = (Survey::new(&replay.board), settings.size());
    let mut owners = vec![None; settings.area()];
    for point in Point::all(size) {
        owners[point.index(size)] =
            Color::BOTH.into_iter().find(|color| color.sign() * survey.ownership(point) > OWNED);
    }
    Ok(Episode { owners, ..Episode::of_record(Game::start(settings), moves, outcome) })
}
