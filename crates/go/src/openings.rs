//! Varied starts for matches and for self-play.

use rand::Rng;
use tengen_game::{Game, Point, Random};

use crate::{Board, Settings};

/// Two or four stones on the third line or higher, none beside another. Such a start leaves a game to play.
pub fn generate(settings: Settings, random: &mut Random) -> Board {
    let stones = if settings.size() >= 9 { 2 * random.random_range(1..=2) } else { 2 };
    scatter_stones(settings, stones, if settings.size() >= 9 { 2 } else { 1 }, random)
}

/// The empty board now and then, and otherwise a few stones off the edge, which may be far from even.
pub fn any(settings: Settings, random: &mut Random) -> Board {
    let margin = if settings.size() >= 9 { random.random_range(1..=2) } else { 1 };
    scatter_stones(settings, random.random_range(0..=settings.size() / 2), margin, random)
}

fn scatter_stones(settings: Settings, stones: u8, margin: u8, random: &mut Random) -> Board {
    let mut board = Board::start(settings);
    // A large handicap may leave no room, so the tries are counted.
    for _ in 0..100 {
        let [column, row] = [(); 2].map(|()| random.random_range(margin..settings.size() - margin));
        let point = Point::new(column, row);
        let is_clear = board.grid.neighbours(point).chain([point]).all(|near| board.stone(near).is_none());
        if is_clear && board.turns().len() < stones.into() {
            board.play(point.into()).expect("a stone with four liberties is legal");
        }
    }
    board
}
