//! The weaker levels, and Swap2.

use proptest::prelude::*;
use tengen_game::{Color, Game, Limits, Outcome, Player, Request};
use tengen_gomoku::{Board, Level, Rule, Skill, swap2};

use crate::engine::musts;
use crate::support::*;

fn skill(board: &Board, level: u8, seed: u64) -> Skill {
    Skill::new(engine(board.settings(), 1), Level::new(level).unwrap(), Some(seed))
}

fn reply(board: &Board, level: u8, seed: u64) -> tengen_game::Point {
    skill(board, level, seed).choose(board, &Request::new(Limits::nodes(2000))).unwrap().chosen.unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_level_plays_legally_and_sees_a_five(
        rule in proptest::sample::select(&Rule::ALL[..]), size in 5..=22_u8, moves in 0..50_usize, level in 1..=8_u8, seed: u64,
    ) {
        let board = crowded(settings(rule, size), seed, moves);
        let (chosen, musts) = (reply(&board, level, seed), musts(&board));
        prop_assert!(board.legal_moves().contains(&chosen) && (musts.is_empty() || musts.contains(&chosen)));
        prop_assert_eq!(reply(&board, level, seed), chosen);
    }
}

#[test]
fn a_beginner_often_overlooks_a_three_and_a_strong_level_never_does() {
    let board = played(Rule::Standard, "h8c3i8d4j8");
    let misses =
        |level| (0..60).filter(|&seed| !points("f8 g8 k8 l8").contains(&reply(&board, level, seed))).count();
    assert!((15..50).contains(&misses(1)));
    assert_eq!(misses(5), 0);
}

#[test]
fn a_higher_level_beats_a_lower() {
    for (lower, higher) in [(1, 3), (3, 6)] {
        let won = |&seed: &u64| {
            let (mut board, strong) = (played(Rule::Standard, "j14g10h11"), Color::BOTH[seed as usize % 2]);
            while board.outcome().is_none() {
                let level = if board.to_move() == strong { higher } else { lower };
                board = after(&board, reply(&board, level, seed * 1000 + board.stones().len() as u64));
            }
            board.outcome() == Some(Outcome::Win(strong))
        };
        assert!((0..20).filter(won).count() >= 15, "level {higher} against {lower}");
    }
}

fn swap2(board: &Board, seed: u64) -> Result<Vec<tengen_game::Point>, tengen_game::PlayerError> {
    let request = Request::new(Limits { time: Some(std::time::Duration::MAX), ..Limits::nodes(240_000) });
    swap2::decide(
        &mut engine(board.settings(), 1),
        board,
        false,
        &request,
        &mut tengen_game::random(Some(seed)),
    )
}

#[test]
fn swap2_takes_the_better_colour() {
    assert_eq!(swap2(&played(Rule::Standard, "h8a1i9"), 1), Ok(Vec::new()));
    assert_eq!(swap2(&played(Rule::Standard, "a1h8o1i9a15"), 1).unwrap().len(), 1);
    assert!(swap2(&played(Rule::Standard, "h8a1"), 1).is_err());
}

#[test]
fn swap2_proposes_an_even_opening_on_any_board() {
    for size in [5, 15, 22] {
        let settings = settings(Rule::Standard, size);
        // A short search misjudges an opening now and then, so the mean of several is judged.
        let leads = [1, 2, 3, 4, 5, 6].map(|seed| {
            let opening =
                Board::from_moves(settings, &swap2(&Board::start(settings), seed).unwrap()).unwrap();
            assert_eq!(opening.stones().len(), 3);
            search(&opening, 50_000).report.lines[0].evaluation.score().abs()
        });
        assert!(leads.iter().sum::<i32>() / 6 < 150, "{leads:?} on {size}x{size}");
    }
}
