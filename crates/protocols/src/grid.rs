//! Points as the two courses index their arrays: a row from 0 at the top, then a column from 0 on the left.

use tengen_game::{Fault, PlayerError, Point};

/// The row and the column of `point`.
pub fn indices(point: Point, size: u8) -> (u8, u8) {
    (size - 1 - point.row(), point.column())
}

/// The point at these indices, if it is on the board.
pub fn point((row, column): (i64, i64), size: u8) -> Option<Point> {
    let [row, column] = [row, column].map(|index| index.clamp(-1, size.into()) as i32);
    Point::on_board(column, i32::from(size) - 1 - row, size)
}

/// `point` as a line of text, such as `0 9`.
pub(crate) fn format(point: Point, size: u8) -> String {
    let (row, column) = indices(point, size);
    format!("{row} {column}")
}

/// Two whole numbers, set apart by spaces or a comma.
pub(crate) fn parse(line: &str) -> Option<(i64, i64)> {
    let mut words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let indices = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    words.next().is_none().then_some(indices)
}

/// The point that a player has named, or its forfeit.
pub fn answer(indices: (i64, i64), size: u8) -> Result<Point, PlayerError> {
    let off_board =
        || PlayerError::Forfeit(Fault::OffBoard, format!("{indices:?} is off the {size}x{size} board"));
    point(indices, size).ok_or_else(off_board)
}
