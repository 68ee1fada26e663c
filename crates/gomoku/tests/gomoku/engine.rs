//! The engine's promises. How strong and how fast it is, matches and benchmarks show.

use std::cell::RefCell;
use std::time::Duration;

use proptest::prelude::*;
use tengen_game::Color::{Black, White};
use tengen_game::{
    Evaluation, Game, Limits, Outcome, Player, PlayerError, Point, Report, Request, Resources,
};
use tengen_gomoku::Rule::{Freestyle, Renju, Standard};
use tengen_gomoku::threats::{FastBoard, RuleType};
use tengen_gomoku::{Board, Engine, Rule, Settings, bench, for_rule};

use crate::support::*;
use crate::tactics::{loses_within, wins_within};

const MIDDLEGAME: &str = "j14g10h11i10h10h9g8j11";

/// The mover's five if it has one, or else the fair blocks of the opponent's.
pub fn musts(board: &Board) -> Vec<Point> {
    let fives = |color| {
        let board = Board::from_stones(board.settings(), board.stones(), color).unwrap();
        empty_points(&board)
            .filter(|&point| after(&board, point).outcome() == Some(Outcome::Win(color)))
            .collect()
    };
    let (own, mut blocks): (Vec<_>, Vec<_>) = (fives(board.to_move()), fives(!board.to_move()));
    blocks.retain(|point| board.legal_moves().contains(point));
    if own.is_empty() { blocks } else { own }
}

/// Short results are exact: the shortest win, and the longest loss.
fn check_distance<R: RuleType>(board: &Board) {
    let line = search(board, 30_000).report.lines.remove(0);
    let fast = &mut FastBoard::<R>::new(board);
    let expected = (1..=5).find_map(|plies| match plies % 2 {
        1 => wins_within(fast, plies).then_some(Evaluation::Win(plies)),
        _ => loses_within(fast, plies).then_some(Evaluation::Loss(plies)),
    });
    match expected {
        Some(expected) => assert_eq!(line.evaluation, expected, "\n{board}"),
        None => {
            assert!(line.evaluation.plies_to_end().is_none_or(|plies| plies.abs() > 5), "{line:?}\n{board}")
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_limit_is_too_tight_for_a_five_or_a_block(
        rule in proptest::sample::select(&Rule::ALL[..]), size in 5..=22_u8, moves in 0..70_usize, nodes in 0..400_u64, seed: u64,
    ) {
        let board = crowded(settings(rule, size), seed, moves);
        let musts = musts(&board);
        for limits in [Limits::nodes(nodes), Limits::time(Duration::ZERO)] {
            let decision = engine(board.settings(), 1).choose(&board, &Request::new(limits)).unwrap();
            let chosen = decision.chosen.unwrap();
            prop_assert!(board.legal_moves().contains(&chosen) && (musts.is_empty() || musts.contains(&chosen)), "{}\n{}", chosen, board);
            prop_assert!(decision.report.nodes <= nodes);
        }
    }

    #[test]
    fn short_wins_and_losses_have_their_true_length(
        rule in proptest::sample::select(&Rule::ALL[..]), size in 6..=8_u8, moves in 6..24_usize, seed: u64,
    ) {
        for_rule!(rule, check_distance(&crowded(settings(rule, size), seed, moves)));
    }

    #[test]
    fn best_lines_are_distinct_ordered_and_playable(
        rule in proptest::sample::select(&Rule::ALL[..]), size in 5..=22_u8, moves in 0..40_usize,
        lines in 1..6_usize, nodes in 1..8000_u64, threads in 1..=2_usize, seed: u64,
    ) {
        let board = crowded(settings(rule, size), seed, moves);
        let request = Request { lines, ..Request::new(Limits::nodes(nodes)) };
        let found = engine(board.settings(), threads).choose(&board, &request).unwrap().report.lines;
        prop_assert_eq!(found.len(), lines.min(board.legal_moves().len()));
        prop_assert!(found.is_sorted_by_key(|line| -line.evaluation.score()), "{:?}", found);
        for (rank, line) in found.iter().enumerate() {
            prop_assert!(found[..rank].iter().all(|better| better.moves[0] != line.moves[0]));
            line.moves.iter().fold(board.clone(), |board, &point| after(&board, point));
        }
    }
}

#[test]
fn a_seen_win_is_converted_no_later_than_announced() {
    let mut wins = 0;
    for (seed, rule) in (0..45).zip(Rule::ALL.into_iter().cycle()) {
        let mut board = crowded(settings(rule, 15), seed, 10);
        let mut engines = [engine(board.settings(), 1), engine(board.settings(), 1)];
        let mut promise = None;
        while board.outcome().is_none() && board.stones().len() < 60 {
            let decision =
                engines[board.to_move()].choose(&board, &Request::new(Limits::nodes(8000))).unwrap();
            if let (None, Evaluation::Win(plies)) = (promise, decision.report.lines[0].evaluation) {
                promise = Some((board.to_move(), board.stones().len() + plies as usize));
            }
            board.play(decision.chosen.unwrap()).unwrap();
        }
        if let Some((winner, by)) = promise.filter(|&(_, by)| by <= 60) {
            assert!(
                board.outcome() == Some(Outcome::Win(winner)) && board.stones().len() <= by,
                "seed {seed}\n{board}"
            );
            wins += 1;
        }
    }
    assert!(wins >= 30);
}

#[test]
fn black_whose_only_block_is_a_foul_plays_on_and_knows_it_has_lost() {
    let board = played(Renju, "h8g6f6g5f7g4h7g3g2a1");
    let decision = engine(board.settings(), 1).choose(&board, &Request::new(Limits::ENDLESS)).unwrap();
    assert!(board.foul(point("g7")).is_some() && board.legal_moves().contains(&decision.chosen.unwrap()));
    assert_eq!(decision.report.lines[0].evaluation, Evaluation::Loss(2));
}

#[test]
fn white_sets_a_foul_trap() {
    let decision = search(&set_up(Renju, "h8 f6 f7 h7 g2", "g3 g5 g4 a1 a3", White), 10_000);
    assert_eq!(decision.report.lines[0].evaluation, Evaluation::Win(3));
    assert_eq!(decision.chosen, Some(point("g6")));
}

#[test]
fn it_finds_the_one_defence_that_others_missed() {
    let board = played(Freestyle, "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10");
    assert_eq!(search(&board, 200_000).chosen, Some(point("e7")));
}

#[test]
fn with_its_best_moves_excluded_it_plays_the_best_of_the_rest() {
    let board = played(Freestyle, "h8h7i9k7i8f9g7f6i10i11g10f10h10f8f7k11h9f11f12g11h11h12e9k6");
    let excluded = points("j10 g8 i7");
    let analyse = |lines, excluded| {
        let request = Request { lines, excluded, ..Request::new(Limits::nodes(400_000)) };
        engine(board.settings(), 1).choose(&board, &request).unwrap().report.lines
    };
    let best = analyse(1, &excluded).remove(0);
    let rest = analyse(4, &[]).into_iter().find(|line| !excluded.contains(&line.moves[0])).unwrap();
    assert!(!excluded.contains(&best.moves[0]));
    assert_eq!(best.evaluation, rest.evaluation);
    assert!((3..12).contains(&best.moves[0].column()) && (3..13).contains(&best.moves[0].row()), "{best:?}");
}

#[test]
fn it_looks_further_afield_when_all_that_is_near_is_excluded() {
    let board = played(Standard, "a1");
    let mut excluded = board.legal_moves();
    let left = excluded.pop();
    let choose = |excluded| {
        engine(board.settings(), 1).choose(&board, &Request { excluded, ..Request::new(Limits::nodes(99)) })
    };
    assert_eq!(choose(&excluded).unwrap().chosen, left);
    assert_eq!(choose(&board.legal_moves()), Err(PlayerError::AllExcluded));
}

#[test]
fn a_lost_position_gets_a_block_and_not_an_idle_move() {
    let two_threes = set_up(Standard, "a1 o1 a15 o15", "d8 e8 f8 k4 k5 k6", Black);
    let open_four = set_up(Standard, "a1 o1 a15 o15", "d8 e8 f8 g8", Black);
    for nodes in [1, 100, 20_000] {
        assert!(points("b8 c8 g8 h8 k2 k3 k7 k8").contains(&search(&two_threes, nodes).chosen.unwrap()));
        assert!(points("c8 h8").contains(&search(&open_four, nodes).chosen.unwrap()));
    }
    let with_a_four_in_hand = set_up(Standard, "a1 b1 c1 o15", "d8 e8 f8 k4 k5 k6", Black);
    assert_eq!(search(&with_a_four_in_hand, 20_000).report.lines[0].evaluation, Evaluation::Loss(6));
}

#[test]
fn a_win_is_shown_up_to_its_five() {
    let board = set_up(Standard, "g8 i8 h7 h9", "a1 a3 o1 o3", Black);
    let line = search(&board, 20_000).report.lines.remove(0);
    let end = line.moves.iter().fold(board, |board, &point| after(&board, point));
    assert_eq!(
        (line.evaluation, line.moves.len(), end.outcome()),
        (Evaluation::Win(5), 5, Some(Outcome::Win(Black)))
    );
}

#[test]
fn an_endless_search_streams_its_lines_and_stops_when_told() {
    let board = played(Standard, MIDDLEGAME);
    for threads in [1, 3] {
        let (request, depths) = (Request::new(Limits::ENDLESS), RefCell::new(Vec::new()));
        let progress = |report: &Report<Point>| {
            depths.borrow_mut().push(report.depth);
            if report.depth == 5 {
                request.stop.raise();
            }
        };
        let decision = engine(board.settings(), threads)
            .choose(&board, &Request { progress: &progress, ..request.clone() });
        assert!(board.legal_moves().contains(&decision.unwrap().chosen.unwrap()));
        assert_eq!(depths.borrow()[..5], [1, 2, 3, 4, 5]);
    }
}

#[test]
fn a_finished_game_or_another_games_position_is_refused() {
    let mut engine = engine(Settings::default(), 1);
    let request = Request::new(Limits::nodes(9));
    assert_eq!(engine.choose(&played(Standard, "a1b1a2b2a3b3a4b4a5"), &request), Err(PlayerError::GameOver));
    assert!(matches!(engine.choose(&played(Renju, "h8"), &request), Err(PlayerError::Unsupported(_))));
}

#[test]
fn it_opens_in_the_centre_and_can_fill_a_board() {
    assert_eq!(search(&played(Standard, ""), 1000).chosen, Some(point("h8")));
    for rule in Rule::ALL {
        let mut board = Board::start(settings(rule, 6));
        while board.outcome().is_none() {
            board = after(&board, search(&board, 3000).chosen.unwrap());
        }
        assert_eq!(board.outcome(), Some(Outcome::Draw));
    }
}

/// The same on every processor. A change to the search or the weights changes it, and should say so.
#[test]
fn the_bench_has_its_signature() {
    assert_eq!(Rule::ALL.map(|rule| bench::run(rule, 7).unwrap().nodes), [25360, 20792, 27161]);
    // Singular extensions start at about eight plies.
    assert_eq!(Rule::ALL.map(|rule| bench::run(rule, 10).unwrap().nodes), [110_673, 106_722, 154_554]);
}

/// The levels' strengths, and the ratings of stored runs, rest on this search.
#[test]
fn the_linear_search_has_its_signature() {
    let board = Board::from_moves(Settings::default(), &points("h8 i9 j9 i7 g7")).unwrap();
    let mut engine = Engine::linear(board.settings(), Resources::default()).unwrap();
    let request = Request::new(Limits { depth: Some(12), ..Limits::default() });
    assert_eq!(engine.choose(&board, &request).unwrap().report.nodes, 21_526);
}

#[test]
fn an_impartial_engine_on_the_smallest_board_has_no_contempt() {
    let board = Board::from_moves(settings(Rule::Freestyle, 5), &points("c3 a2 d3")).unwrap();
    let score = |mut engine: Engine| {
        let request = Request::new(Limits { depth: Some(1), ..Limits::default() });
        engine.choose(&board, &request).unwrap().report.evaluation().score()
    };
    let linear = || Engine::linear(board.settings(), Resources::default()).unwrap();
    assert_eq!(score(linear().impartial().with_shipped_net()), score(linear().impartial()));
    assert_ne!(score(linear().impartial()), score(linear()));
}
