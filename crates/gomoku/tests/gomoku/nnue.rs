//! The engine's net. Its agreement with PyTorch is tested in Python, and its strength by matches.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use rand::Rng;
use rand::seq::IteratorRandom;
use tengen_game::Color::{Black, White};
use tengen_game::{Encode, Evaluation, Game, Point};
use tengen_gomoku::Rule::{Freestyle, Renju, Standard};
use tengen_gomoku::nnue::{AccumulatorState, Network};
use tengen_gomoku::threats::{FastBoard, RuleType};
use tengen_gomoku::{Board, Rule, for_rule, odds, planes, random_branch};
use tengen_net::SimdLevel;
use tengen_net::nnue::{Nnue, Uncertainty};

use crate::support::*;

/// A net of the first design.
static RELEASED: LazyLock<Arc<Nnue>> = LazyLock::new(|| {
    Arc::new(Nnue::read(include_bytes!("../../../../tests/python/nnue-v1/net.safetensors")).unwrap())
});

fn opinion<R: RuleType>(
    tracker: &mut AccumulatorState,
    board: &FastBoard<R>,
) -> (Vec<i32>, (i32, Uncertainty)) {
    (tracker.policy(board, &board.empty_cells()).collect(), tracker.value(board))
}

/// Plays and takes back moves at random, and asks only now and then, as a search does.
fn check_walk<R: RuleType>(start: &Board, is_released: bool, seed: u64) {
    let settings = start.settings();
    let shipped = if is_released {
        Network::new(RELEASED.clone(), settings, true).unwrap()
    } else {
        Network::shipped(settings)
    };
    let nets: Vec<_> = SimdLevel::available().map(|simd| shipped.clone().using(simd)).collect();
    let mut trackers: Vec<_> = nets.iter().map(Network::tracker).collect();
    let (mut board, mut plies, mut random) = (FastBoard::<R>::new(start), 0, tengen_game::random(Some(seed)));
    for _ in 0..60 {
        match board.empty_cells().iter().choose(&mut random) {
            Some(cell) if plies == 0 || random.random_ratio(3, 5) => (board.play(cell, &mut ()), plies += 1),
            _ if plies > 0 => (board.undo(), plies -= 1),
            _ => break,
        };
        if random.random_ratio(1, 3) {
            let fresh = opinion(&mut shipped.tracker(), &board);
            trackers.iter_mut().for_each(|tracker| assert_eq!(opinion(tracker, &board), fresh));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_kernel_follows_a_search_to_the_bit(
        rule in proptest::sample::select(&Rule::ALL[..]), size in 5..=22_u8, moves in 0..40_usize,
        is_released: bool, seed: u64,
    ) {
        for_rule!(rule, check_walk(&crowded(settings(rule, size), seed, moves), is_released, seed));
    }

    #[test]
    fn a_mirror_or_an_exchange_of_colours_changes_nothing(size in 5..=22_u8, moves in 0..40_usize, seed: u64) {
        let board = crowded(settings(Standard, size), seed, moves);
        let mirrored = |point: Point| Point::new(point.row(), size - 1 - point.column());
        let stones: Vec<_> = board.stones().iter().map(|&(point, color)| (mirrored(point), !color)).collect();
        let other = Board::from_stones(board.settings(), &stones, !board.to_move()).unwrap();
        let [one, other] = [&board, &other].map(|board| Network::shipped(board.settings()).judge(board));
        prop_assert_eq!((one.value, one.drawishness), (other.value, other.drawishness));
        prop_assert_eq!(one.uncertainty, other.uncertainty);
        for point in Point::all(size) {
            prop_assert_eq!(one.moves[point.index(size)], other.moves[mirrored(point).index(size)]);
        }
    }

    #[test]
    fn a_random_branch_is_legal_and_leaves_the_game_open(
        rule in proptest::sample::select(&Rule::ALL[..]), size in 5..=15_u8, moves in 1..40_usize, seed: u64,
    ) {
        let board = crowded(settings(rule, size), seed, moves);
        let line = random_branch(&board, 12, &mut tengen_game::random(Some(seed)));
        prop_assert_eq!(line.iter().fold(board, |board, &point| after(&board, point)).outcome(), None);
    }

    #[test]
    fn a_sample_gives_back_its_position(
        rule in proptest::sample::select(&Rule::ALL[..]), size in 5..=22_u8, moves in 0..40_usize, seed: u64,
    ) {
        let (board, mut points, mut again) = (crowded(settings(rule, size), seed, moves), Vec::new(), Vec::new());
        board.encode(true, &mut points);
        planes::decode(board.settings(), &points).unwrap().encode(true, &mut again);
        prop_assert_eq!(points, again);
        prop_assert_eq!(board.candidates(), board.legal_moves());
    }
}

#[test]
fn it_knows_who_is_ahead_under_every_rule_and_size() {
    for (rule, size) in [(Standard, 15), (Freestyle, 20), (Renju, 15), (Freestyle, 12)] {
        let stones = [("g7 h8 g8 f9", White), ("a1 a5 e1 l1", Black)]
            .into_iter()
            .flat_map(|(names, color)| points(names).into_iter().map(move |point| (point, color)));
        let board = Board::from_stones(settings(rule, size), &stones.collect::<Vec<_>>(), Black).unwrap();
        assert!(Network::shipped(board.settings()).judge(&board).value < -1.0, "{rule} {size}");
    }
}

#[test]
fn a_net_for_another_game_is_refused_unless_it_may_transfer() {
    let refusal = |rule, size, transfer| Network::new(RELEASED.clone(), settings(rule, size), transfer).err();
    assert_eq!(refusal(Renju, 15, false).unwrap().to_string(), "expected rule renju, found standard");
    assert_eq!(refusal(Standard, 20, false).unwrap().to_string(), "expected size 20, found 15");
    assert_eq!(refusal(Renju, 20, true), None);
}

#[test]
fn the_odds_add_up_and_follow_the_score() {
    for board in [played(Standard, ""), nearly_full(settings(Standard, 7), 1, 9).unwrap()] {
        for drawishness in [None, Some(0.3), Some(1.0)] {
            let odds = |evaluation| odds(&board, evaluation, drawishness);
            let chances: Vec<_> = (-60..=60).map(|step| odds(Evaluation::Estimate(100 * step))).collect();
            assert!(chances.iter().all(|odds| (odds.iter().sum::<f32>() - 1.0).abs() < 1e-5));
            assert!(chances.is_sorted_by(|a, b| a[0] <= b[0] + 1e-6 && a[2] + 1e-6 >= b[2]));
            assert_eq!(odds(Evaluation::Win(9)), [1.0, 0.0, 0.0]);
        }
    }
    assert_eq!(odds(&played(Standard, ""), Evaluation::Estimate(0), Some(0.5)), [0.25, 0.5, 0.25]);
}

#[test]
fn the_net_expects_a_draw_and_no_surprise_on_a_blocked_board_but_not_in_a_fight() {
    // Pairs of stones that shift by two from row to row leave no room for five.
    let color = |point: Point| if (point.column() + 2 * point.row()) % 4 < 2 { Black } else { White };
    let stones: Vec<_> =
        Point::all(10).filter(|point| point.index(10) % 7 > 0).map(|point| (point, color(point))).collect();
    let blocked = Board::from_stones(settings(Freestyle, 10), &stones, Black).unwrap();
    let [dead, lively] =
        [blocked, played(Standard, "h8h9i7")].map(|board| Network::shipped(board.settings()).judge(&board));
    assert!(dead.drawishness > Some(0.8) && lively.drawishness < Some(0.4), "{dead:?} {lively:?}");
    assert!((0..2).all(|side| dead.uncertainty[side] < lively.uncertainty[side]), "{dead:?} {lively:?}");
}
