use std::collections::HashMap;

use rand::seq::IndexedRandom;
use tengen_game::{Color, Encode, Game, Limits, Outcome, Point, Stop};
use tengen_gomoku::proof::{Flaw, Proof, Step};
use tengen_gomoku::solver::{Finding, Means, solve};
use tengen_gomoku::{Board, Rule, Settings};

fn find(board: &Board, means: Means, nodes: u64) -> Finding {
    solve(board, means, Limits::nodes(nodes), 1 << 20, &Stop::default()).unwrap().finding
}

fn proved(board: &Board, means: Means) -> Proof {
    let Finding::Win(proof) = find(board, means, 1_000_000) else { panic!("no win on\n{board}") };
    proof
}

fn set_up(rule: Rule, black: &str, white: &str, to_move: Color) -> Board {
    let stones =
        |points, color| Point::parse_list(points).unwrap().into_iter().map(move |point| (point, color));
    let stones: Vec<_> = stones(black, Color::Black).chain(stones(white, Color::White)).collect();
    Board::from_stones(Settings::new(rule, 15).unwrap(), &stones, to_move).unwrap()
}

/// Random stones, with neither side a move from winning.
fn tense_position(settings: Settings, stones: usize, seed: u64) -> Board {
    let (mut board, mut random) = (Board::start(settings), tengen_game::random(Some(seed)));
    for _ in 0..20 * stones {
        if board.stones().len() < stones {
            let mover = board.to_move();
            board.play(*board.legal_moves().choose(&mut random).unwrap()).unwrap();
            if board.outcome().is_some() || !board.winning_points(mover, None).is_empty() {
                board.undo();
            }
        }
    }
    board
}

/// Whether `attacker` wins with best play, by trying everything.
fn wins(board: &mut Board, attacker: Color, known: &mut HashMap<u64, bool>) -> bool {
    if let Some(outcome) = board.outcome() {
        return outcome == Outcome::Win(attacker);
    } else if let Some(&won) = known.get(&board.hash()) {
        return won;
    }
    let (is_attack, moves) = (board.to_move() == attacker, board.legal_moves());
    let suits_mover = |point| {
        board.play(point).unwrap();
        let won = wins(board, attacker, known);
        board.undo();
        won == is_attack
    };
    let won = moves.into_iter().any(suits_mover) == is_attack;
    known.insert(board.hash(), won);
    won
}

#[test]
fn it_agrees_with_exhaustive_search_on_small_boards() {
    for rule in Rule::ALL {
        let mut won = 0;
        for seed in 0..60 {
            let mut board = tense_position(Settings::new(rule, 7).unwrap(), 38 + seed as usize % 2, seed);
            let (found, attacker) = (find(&board, Means::Threats, 1_000_000), board.to_move());
            let expected = wins(&mut board, attacker, &mut HashMap::new());
            // Renju's Black cannot pass, and so may lose to no threat at all, by running out of fair moves.
            let may_miss = rule == Rule::Renju && attacker == Color::White;
            match found {
                Finding::Win(_) => assert!(expected, "{rule}\n{board}"),
                other => assert!(other == Finding::NoWin && (may_miss || !expected), "{rule}\n{board}"),
            }
            won += usize::from(expected);
        }
        assert!(won >= 3, "{rule}: {won} wins test too little");
    }
}

#[test]
fn a_players_prover_claims_only_true_wins_whoever_attacks() {
    for rule in Rule::ALL {
        let settings = Settings::new(rule, 7).unwrap();
        let (mut prover, mut claims) = (Board::start(settings).prover().unwrap(), 0);
        for seed in 0..60 {
            let mut board = tense_position(settings, 38 + seed as usize % 2, seed);
            let attacker = board.to_move();
            if let Some((winning, plies)) = prover.win(&board, 10_000, &|| false) {
                assert!(plies % 2 == 1 && plies <= 11, "{plies} plies on\n{board}");
                board.play(winning).unwrap();
                assert!(wins(&mut board, attacker, &mut HashMap::new()), "{rule}\n{board}");
                claims += 1;
            }
        }
        assert!(claims >= 3, "{rule}: {claims} wins test too little");
    }
}

#[test]
fn every_proof_passes_its_check_and_its_line_ends_in_a_win() {
    for rule in Rule::ALL {
        let mut won = 0;
        for board in
            (0..50).map(|seed| tense_position(Settings::new(rule, 10).unwrap(), 26 + seed as usize % 9, seed))
        {
            if let Finding::Win(proof) = find(&board, Means::Threats, 20_000) {
                let mut end = board.clone();
                proof.line(&board).into_iter().for_each(|point| end.play(point).unwrap());
                assert_eq!(end.outcome(), Some(Outcome::Win(board.to_move())));
                won += 1;
            }
        }
        assert!(won >= 15, "{rule}: {won} wins test too little");
    }
}

#[test]
fn a_double_three_wins_by_threats_but_not_by_fours_and_not_as_a_foul() {
    let board = |rule| set_up(rule, "g8 h8 i9 i10", "a1 a15 o1 o15", Color::Black);
    assert_eq!(find(&board(Rule::Standard), Means::Fours, 1000), Finding::NoWin);
    assert_eq!(find(&board(Rule::Standard), Means::Threats, 1), Finding::Unknown);
    let fork = "i8".parse().unwrap();
    let four = |attack: &str| Step { attack: attack.parse().unwrap(), defences: Vec::new(), otherwise: None };
    let across = Point::parse_list("e8 f8 j8 k8").unwrap().into_iter().map(|defence| (defence, 1));
    let by_hand = Proof {
        steps: vec![
            four("j8"),
            four("i11"),
            Step { attack: fork, defences: across.collect(), otherwise: Some(0) },
        ],
    };
    assert_eq!(by_hand.verify(&board(Rule::Standard), &|_| true), Ok(216));
    assert!(
        by_hand
            .verify(&board(Rule::Renju), &|_| true)
            .unwrap_err()
            .to_string()
            .starts_with("after i8, the game is over")
    );
    assert_ne!(proved(&board(Rule::Renju), Means::Threats).steps.last().unwrap().attack, fork);
}

#[test]
fn white_wins_by_making_black_block_on_a_foul() {
    let board = |rule| set_up(rule, "g8 h8 i9 i10 d3", "e4 f5 g6", Color::White);
    let line = proved(&board(Rule::Renju), Means::Fours).line(&board(Rule::Renju));
    assert_eq!(Point::format_list(&line), "h7 i8");
    assert_eq!(find(&board(Rule::Standard), Means::Fours, 1000), Finding::NoWin);
}

#[test]
fn a_block_that_makes_a_four_stops_a_four_three() {
    let board = |white| set_up(Rule::Freestyle, "e8 f8 g8 h9 h10", white, Color::Black);
    let proof = proved(&board("d8"), Means::Fours);
    let countered = board("d8 i5 i6 i7");
    assert_eq!(find(&countered, Means::Fours, 1000), Finding::NoWin);
    assert!(proof.verify(&countered, &|_| true).unwrap_err().to_string().contains("White wins at"));
}

#[test]
fn a_proof_fails_once_a_part_that_it_needs_is_changed() {
    let board = set_up(Rule::Standard, "g8 h8 i9 i10", "f9 h9 k8", Color::Black);
    let proof = proved(&board, Means::Threats);
    let first = proof.steps.len() - 1;
    let edits: [fn(&mut Step); 3] =
        [|step| step.attack = Point::new(0, 0), |step| step.defences.clear(), |step| step.otherwise = None];
    for edit in edits {
        let mut tampered = proof.clone();
        edit(&mut tampered.steps[first]);
        assert!(matches!(tampered.verify(&board, &|_| true), Err(Flaw::Gap { .. })));
    }
    assert!(Proof::default().verify(&board, &|_| true).is_err());
}

#[test]
fn a_table_that_forgets_nearly_everything_still_gives_a_proof() {
    let board = set_up(Rule::Standard, "g8 h8 i9 i10", "f9 h9 k8", Color::Black);
    let solution = solve(&board, Means::Threats, Limits::nodes(10_000_000), 256, &Stop::default()).unwrap();
    assert!(matches!(solution.finding, Finding::Win(_)));
}

#[test]
fn a_forced_block_wins_if_nothing_can_stop_the_threats_after_it() {
    let board = set_up(Rule::Freestyle, "a1 c12 d12 e13 e14 k4 l4 m5 m6", "a2 a3 a4 a5", Color::Black);
    assert_eq!(proved(&board, Means::Threats).line(&board)[0].to_string(), "a6");
}
