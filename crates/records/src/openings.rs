//! Lists of openings, one to a line: pos, or offsets from the centre such as `0,0, 1,-1`.

use tengen_game::{Game, Point};
use tengen_gomoku::{Board, Settings};

use crate::text::{self, excerpt, lines, numbers};
use crate::{RecordError, pos};

/// The most openings in a file.
const MAX_OPENINGS: usize = 100_000;
/// The most bad lines that one error lists.
const MAX_LISTED: usize = 10;

/// Reads every opening, and checks that each can be played and leaves a game to play. `#` starts a comment.
pub fn read(bytes: &[u8], settings: Settings) -> Result<Vec<Vec<Point>>, RecordError> {
    let text = text::read(bytes)?;
    let uncommented =
        lines(&text).map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()));
    let (mut openings, mut problems) = (Vec::new(), Vec::new());
    for (number, line) in uncommented.filter(|(_, line)| !line.is_empty()) {
        if openings.len() == MAX_OPENINGS {
            return Err(RecordError::Line(
                number,
                format!("a file may hold {MAX_OPENINGS} openings at most"),
            ));
        }
        match opening(number, line, settings) {
            Ok(moves) => openings.push(moves),
            Err(problem) if problems.len() < MAX_LISTED => problems.push(problem),
            Err(_) => break,
        }
    }
    if !problems.is_empty() {
        Err(RecordError::Several(problems))
    } else if openings.is_empty() {
        Err(RecordError::Empty)
    } else {
        Ok(openings)
    }
}

fn opening(number: usize, line: &str, settings: Settings) -> Result<Vec<Point>, RecordError> {
    let problem = |problem: String| RecordError::Line(number, problem);
    let moves = if pos::resembles(line) {
        pos::points(number, line)?
    } else {
        offsets(line, settings.size()).map_err(problem)?
    };
    match Board::from_moves(settings, &moves) {
        Ok(board) if board.outcome().is_some() => Err(problem("the opening ends the game".into())),
        Ok(_) => Ok(moves),
        Err(illegal) => Err(problem(illegal.to_string())),
    }
}

/// Offsets run right and **down** from the middle. Files space them unevenly, so only the commas count.
fn offsets(line: &str, size: u8) -> Result<Vec<Point>, String> {
    let numbers =
        numbers(line).ok_or_else(|| format!("{:?} is neither pos nor a list of offsets", excerpt(line)))?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err(format!("offsets come in pairs, but there are {} numbers", numbers.len()));
    };
    let (middle, top) = (i32::from(size / 2), i32::from(size - 1));
    let point = |&[right, down]: &[i32; 2]| {
        let point = Point::on_board(middle.saturating_add(right), (top - middle).saturating_sub(down), size);
        point.ok_or_else(|| format!("the offset {right},{down} is off the {size}x{size} board"))
    };
    pairs.iter().map(point).collect()
}
