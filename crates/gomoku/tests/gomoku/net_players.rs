//! The searches that a net guides, with evaluators whose answers are known.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use tengen_game::{
    Color, Decision, Encode, Evaluation, Evaluator, Forced, Game, Limits, NetInput, NetOutput, Outcome,
    Player, PlayerError, Point, Request, Resources, Stop,
};
use tengen_gomoku::{Board, Engine, Rule, planes};
use tengen_net::SimdLevel;
use tengen_net::backward::Backpropagation;
use tengen_search::qstar::{QStar, QStarOptions};
use tengen_search::zero::{Zero, ZeroOptions};
use tengen_search::{Policy, PolicyOptions};
use tengen_selfplay::{Actor, Episode, Recipe, Samples};

use crate::support::{after, crowded, nearly_full, played, point, points, seeded, set_up, settings, solve};

/// Thinks every position even, likes its `favourites` in their order, and keeps what it is asked.
#[derive(Default)]
struct Blind {
    favourites: Vec<usize>,
    asked: Mutex<Vec<Vec<u16>>>,
}

impl Blind {
    fn liking(names: &str) -> Arc<Self> {
        let board = played(Rule::Standard, "");
        Arc::new(Self {
            favourites: points(names).into_iter().map(|point| board.index(point)).collect(),
            ..Self::default()
        })
    }
}

impl Evaluator for Blind {
    fn sees_threats(&self) -> bool {
        false
    }

    fn evaluate(&self, NetInput { size, points, .. }: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
        let mut logits = vec![0.0; size * size + 1];
        self.favourites.iter().zip(0..).for_each(|(&index, rank)| logits[index] = 9.0 - 0.2 * rank as f32);
        self.asked.lock().unwrap().extend(points.chunks(size * size).map(Vec::from));
        Ok(vec![
            NetOutput { logits, chances: [0.5, 0.0, 0.5], ownership: Vec::new() };
            points.len() / size / size
        ])
    }
}

/// It does not turn the board, since a blind evaluator's favourites would not turn with it.
fn zero(evaluator: Arc<dyn Evaluator>, checks: bool, threads: usize) -> Zero<Board> {
    Zero::new(
        evaluator,
        ZeroOptions { checks, symmetries: false, ..ZeroOptions::default() },
        Resources { threads: Some(threads), memory: None },
        None,
    )
}

fn decide(mut player: impl Player<Board>, board: &Board, nodes: u64) -> Decision<Point> {
    player.choose(board, &Request::new(Limits::nodes(nodes))).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn zero_proves_the_true_result_on_a_nearly_full_board(rule in 0..3usize, row in 4..=5u8, seed: u64, checks: bool, threads in 1..=3usize) {
        let usual = settings(Rule::ALL[rule], 6);
        let Some(board) = nearly_full(usual.with_row(row).unwrap_or(usual), seed, 6) else { return Ok(()) };
        let decision = decide(zero(Blind::liking(""), checks, threads), &board, u64::MAX);
        let expected = solve(&board);
        let sign = decision.report.lines[0].evaluation.score().signum();
        prop_assert_eq!(sign, match expected { Outcome::Win(side) => if side == board.to_move() { 1 } else { -1 }, Outcome::Draw => 0 });
        prop_assert_eq!(solve(&after(&board, decision.chosen.unwrap())), expected);
    }

    #[test]
    fn a_foreseen_win_survives_every_reply(rule in 0..3usize, seed: u64, stones in 12..40usize) {
        let board = crowded(settings(Rule::ALL[rule], 9), seed, stones);
        if let Forced::Wins(winning, _) = board.forced() {
            let next = after(&board, winning);
            prop_assert_ne!(next.outcome(), Some(Outcome::Win(next.to_move())));
            for reply in next.legal_moves().into_iter().map(|reply| after(&next, reply)) {
                let is_won = |outcome| outcome == Outcome::Win(board.to_move());
                let is_still_winning = || matches!(reply.forced(), Forced::Wins(..) | Forced::Among(_));
                prop_assert!(reply.outcome().map_or_else(is_still_winning, is_won), "{}", reply);
            }
        }
    }
}

#[test]
fn the_planes_take_the_movers_view() {
    let board = set_up(Rule::Renju, "a15 b15 c15 d15", "a1", Color::White);
    let mut points = Vec::new();
    board.encode(true, &mut points);
    board.encode(false, &mut points);
    after(&board, point("o1")).encode(false, &mut points);
    assert_eq!([points[0], points[210], points[100]], [0b110, 0b101, 0b100]);
    assert_eq!((points[4] >> 10 & 1, points[225 + 4]), (1, 0b100), "the opponent makes five on e15");
    assert_eq!([points[450], points[450 + 224]], [0b1101, 0b1110]);
}

#[test]
fn zero_blocks_what_its_search_finds_and_never_misses_a_five() {
    let threatened = set_up(Rule::Standard, "h8 i8 j8 k8", "g8", Color::White);
    assert_eq!(decide(zero(Blind::liking("a1 a2 l8"), false, 1), &threatened, 200).chosen, Some(point("l8")));
    assert_eq!(decide(zero(Blind::liking("a1 a2"), true, 1), &threatened, 1).chosen, Some(point("l8")));
    let won = decide(zero(Blind::liking("a1"), false, 1), &after(&threatened, point("a2")), 1);
    assert_eq!((won.chosen, won.report.lines[0].evaluation), (Some(point("l8")), Evaluation::Win(1)));
}

#[test]
fn with_checks_zero_sees_a_win_by_threats_and_plays_it_out() {
    for threads in [1, 3] {
        let mut board = set_up(Rule::Standard, "h8 i8 h9 k11", "a1 o1 a15 o15", Color::Black);
        assert_eq!(board.forced(), Forced::Nothing);
        let mut attacker = zero(Blind::liking(""), true, threads);
        let mut defender = Engine::linear(board.settings(), Resources::default()).unwrap();
        let request = Request::new(Limits::nodes(2000));
        while board.outcome().is_none() {
            let chosen = if board.to_move() == Color::Black {
                let decision = attacker.choose(&board, &request).unwrap();
                assert!(matches!(decision.report.lines[0].evaluation, Evaluation::Win(_)), "{board}");
                decision.chosen
            } else {
                defender.choose(&board, &request).unwrap().chosen
            };
            board = after(&board, chosen.unwrap());
        }
        assert_eq!(board.outcome(), Some(Outcome::Win(Color::Black)));
    }
}

#[test]
fn zero_keeps_its_graph_its_limits_and_its_exclusions() {
    let (net, board) = (Blind::liking("a1 a3 a5 a7 a9"), played(Rule::Standard, "h8"));
    let mut player = zero(net.clone(), false, 2);
    let line = player.choose(&board, &Request::new(Limits::nodes(300))).unwrap().report.lines.remove(0).moves;
    assert!((100..=300).contains(&net.asked.lock().unwrap().len()));
    let later =
        player.choose(&after(&after(&board, line[0]), line[1]), &Request::new(Limits::nodes(1))).unwrap();
    assert!(later.report.nodes == 1 && later.report.depth > 1);

    let request = Request { excluded: &points("a1 a3"), lines: 2, ..Request::new(Limits::ENDLESS) };
    request.stop.raise();
    let firsts: Vec<_> =
        player.choose(&board, &request).unwrap().report.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts, points("a5 a7"));
    let small =
        Zero::new(net, ZeroOptions::default(), Resources { threads: None, memory: Some(1 << 20) }, None);
    assert!(decide(small, &board, u64::MAX).report.nodes < 1000);
}

#[test]
fn zero_judges_a_position_once_however_it_is_reached() {
    for threads in [1, 3] {
        let (net, mut board) = (Blind::liking("a1 a3 a5 a7 a9 c1"), played(Rule::Standard, "h8"));
        let (mut player, request) =
            (zero(net.clone(), false, threads), Request { lines: 225, ..Request::new(Limits::nodes(500)) });
        let lines = player.choose(&board, &request).unwrap().report.lines;
        assert_eq!(lines.iter().map(|line| line.stats.unwrap().visits).sum::<u32>(), 499);
        let asked = std::mem::take(&mut *net.asked.lock().unwrap());
        assert!(asked.len() < 450 && BTreeSet::from_iter(&asked).len() == asked.len());

        board.play(lines[0].moves[0]).unwrap();
        player.choose(&board, &request).unwrap();
        let later = net.asked.lock().unwrap();
        assert_eq!(BTreeSet::from_iter(&*later).len(), later.len());
    }
}

#[test]
fn the_published_qstar_trusts_one_reply_and_the_improved_one_does_not() {
    let qstar = |depth, replies| {
        QStar::new(Blind::liking("a1 a3 l8 m8"), QStarOptions { vertices: 4, depth, replies })
    };
    // White's predicted reply is a1 or a3, so a four on l8 seems to win.
    let hopeful = set_up(Rule::Standard, "i8 j8 k8", "h8", Color::Black);
    assert_eq!(decide(qstar(1, None), &hopeful, 999).chosen, Some(point("a1")));
    assert_eq!(decide(qstar(2, None), &hopeful, 999).report.lines[0].moves, points("l8 a1 m8"));
    assert_eq!(decide(qstar(2, Some(4)), &hopeful, 999).report.lines[0].evaluation, Evaluation::Estimate(0));

    let threatened = set_up(Rule::Standard, "h8 i8 j8 k8", "g8", Color::White);
    assert_eq!(decide(qstar(2, None), &threatened, 999).chosen, Some(point("a1")));
    assert_eq!(decide(qstar(2, Some(3)), &threatened, 999).chosen, Some(point("l8")));
}

#[test]
fn policy_draws_only_among_its_best() {
    let board = played(Rule::Standard, "a1");
    let drawn = |among| {
        (0..40)
            .map(|seed| {
                decide(
                    Policy::new(
                        Blind::liking("a1 b1 c1 d1"),
                        PolicyOptions { among: Some(among), temperature: None },
                        Some(seed),
                    ),
                    &board,
                    1,
                )
                .chosen
                .unwrap()
            })
            .collect::<BTreeSet<_>>()
    };
    assert_eq!([drawn(1), drawn(2)].map(Vec::from_iter), [points("b1"), points("b1 c1")]);
}

#[test]
fn self_play_repeats_and_its_targets_take_the_movers_view() {
    let small = settings(Rule::Standard, 5).with_row(3).unwrap();
    let play = |brief| {
        let mut actor = Actor::<Board>::new(
            small,
            Recipe { parallel: 4, simulations: 24, brief, checks: false, varied: false },
            7,
        );
        let (episodes, mut samples) =
            (actor.play(&Blind::default(), 400, &Stop::default()).unwrap(), Samples::default());
        episodes.iter().for_each(|episode| samples.add(episode, false));
        (episodes, samples)
    };
    let (episodes, samples) = play(0.0);
    assert_eq!(samples, play(0.0).1);
    assert!(episodes.iter().all(|episode| episode.end().outcome() == Some(episode.outcome)));
    assert!((100..300).contains(&play(0.5).1.value.len()));
    for ((points, policy), reply) in
        samples.points.chunks(25).zip(samples.policy.chunks(26)).zip(&samples.reply)
    {
        let total: f32 = policy.iter().map(|&root| (f32::from(root) / 255.0).powi(2)).sum();
        assert!(
            (total - 1.0).abs() < 0.02
                && points.iter().zip(policy).all(|(point, &root)| point & 3 == 0 || root == 0)
        );
        assert!(*reply < 0 || points[*reply as usize] & 3 == 0);
    }

    let mut record = Samples::default();
    record.add(
        &Episode::of_record(Board::start(small), points("a5 a1 b5 b1 c5"), Outcome::Win(Color::Black)),
        false,
    );
    assert_eq!((record.result, record.reply), (vec![1, -1, 1, -1, 1], vec![20, 1, 21, 2, -1]));
    assert_eq!(record.value, [1.0, -1.0, 1.0, -1.0, 1.0]);
}

#[test]
fn the_shipped_net_makes_fives_blocks_fours_and_knows_who_is_winning() {
    let net: Arc<dyn Evaluator> = planes::shipped();
    for (moves, best, sign) in
        [("h8g8i8h9j8i10k8j7", "l8", 1.0), ("h8g8i8h9j8a1k8", "l8", 0.0), ("h8a1i8a15j8o1k8", "", -1.0)]
    {
        let board = played(Rule::Standard, moves);
        let output = &net.judge([&board]).unwrap()[0];
        assert!(best.is_empty() || output.rank(&board, &board.legal_moves())[0].0 == point(best), "{moves}");
        assert!(sign == 0.0 || sign * output.value() > 0.5, "{moves}");
    }
}

/// The Python tests hold the fastest set to PyTorch's gradients.
#[test]
fn every_set_of_instructions_finds_the_same_gradients() {
    let (net, size) = (planes::shipped(), 15);
    let point = |index: u64| [0b100, 0b101, 0b110][tengen_game::scatter(index) as usize % 3];
    let points: Vec<u16> = (0..2 * 15 * 15).map(point).collect();
    let gradients = |simd| {
        let mut passes = Backpropagation::new(simd);
        let outputs = passes.forward(&net, NetInput { size, points: &points, komis: &[0.0; 2] });
        passes.backward(&net, &outputs)
    };
    let wanted = gradients(SimdLevel::best());
    for simd in SimdLevel::available() {
        for (name, found) in gradients(simd) {
            let error: f32 = found.iter().zip(&wanted[&name]).map(|(a, b)| (a - b).powi(2)).sum();
            let square: f32 = found.iter().map(|number| number.powi(2)).sum();
            assert!(error < 1e-3 * square, "{name} with {simd:?}: {error} of {square}");
        }
    }
}
