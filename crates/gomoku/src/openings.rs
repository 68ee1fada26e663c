//! Even openings. Black wins from the empty board, so matches and self-play start from these.

use rand::Rng;
use tengen_game::{Game, Limits, Player, Point, Random, Request};

use crate::{Board, Engine, Rule, Settings};

/// After this many uneven openings, the next is taken as it is.
const MAX_TRIES: usize = 500;

/// The built-in openings for these settings, if there are any: 3 to 8 random stones on 15x15, kept where
/// Rapfi's classical evaluation found them even.
pub fn balanced(settings: Settings) -> Option<Vec<Vec<Point>>> {
    let list = match settings.rule() {
        _ if (settings.size(), settings.row()) != (15, 5) => return None,
        Rule::Standard => include_str!("../openings/standard.txt"),
        Rule::Freestyle => include_str!("../openings/freestyle.txt"),
        Rule::Renju => include_str!("../openings/renju.txt"),
    };
    Some(
        list.lines()
            .map(|line| Point::parse_list(line).expect("the built-in openings are well formed"))
            .collect(),
    )
}

/// A few random stones round a random point, which a short search by `judge` scores within `lead` of even.
/// With no judge there are just two stones, which is too few to be very uneven.
pub fn generate(settings: Settings, judge: Option<&mut Engine>, lead: i32, random: &mut Random) -> Board {
    let Some(judge) = judge else { return scatter_stones(settings, 2, random) };
    let mut is_even = |board: &Board, nodes, lead| {
        let decision = judge.choose(board, &Request::new(Limits::nodes(nodes)));
        decision.is_ok_and(|decision| decision.report.lines[0].evaluation.score().abs() <= lead)
    };
    let even = (0..MAX_TRIES)
        .map(|_| scatter_stones(settings, 8, random))
        .find(|board| is_even(board, 500, 2 * lead) && is_even(board, 5000, lead));
    even.unwrap_or_else(|| scatter_stones(settings, 2, random))
}

/// The empty board now and then, and otherwise a few random stones, which may be far from even.
pub fn any(settings: Settings, random: &mut Random) -> Board {
    let most = (settings.size() / 2).min(2 * settings.row() - 2).min(8);
    if random.random_ratio(1, 10) {
        Board::start(settings)
    } else {
        scatter_stones(settings, most.into(), random)
    }
}

/// From two to `most` stones. Four of each colour cannot make five, and two cannot make three.
pub fn scatter_stones(settings: Settings, most: usize, random: &mut Random) -> Board {
    let size = settings.size();
    let middle = Point::new(random.random_range(1..size - 1), random.random_range(1..size - 1));
    let (stones, spread) = (random.random_range(2..=most), random.random_range(2..=5));
    let mut board = Board::start(settings);
    while board.stones().len() < stones {
        let [right, up] = [(); 2].map(|()| random.random_range(-spread..=spread));
        if let Some(point) = middle.offset(right, up, size).filter(|&point| board.stone(point).is_none()) {
            board.play(point).expect("the point is empty, and too few stones are down to end the game");
        }
    }
    board
}
