use std::sync::Arc;

use tengen_game::{
    Color, Encode, Evaluator, Game, Limits, NetInput, NetOutput, Outcome, Player, PlayerError, Request,
    Resources, Stop, Style,
};
use tengen_go::planes::ByOwnership;
use tengen_go::{Board, Count, EndPolicy, Move, Settings, WithEndPolicy, WithPlayouts, monte_carlo, planes};
use tengen_net::Quantised;
use tengen_search::RandomPlayer;
use tengen_search::montecarlo::{Aim, MonteCarloOptions};
use tengen_search::qstar::{QStar, QStarOptions};
use tengen_search::zero::{Zero, ZeroOptions};
use tengen_selfplay::{Actor, Recipe, Samples};

use crate::{SEKI, WALLS, at, drawn, played};

/// Two large chains have E1 for their last liberty.
const RACE: &str = "
    . X . X X O O . O
    X X X X X O O O O
    . X . X X O O . O
    X X X X X O O O O
    X X X X . . O O O
    X X X X X O O O O
    X X X X X O O O O
    O O O O O X X X X
    O O O O . X X X X";

const UCT: MonteCarloOptions = MonteCarloOptions::usual(Style::Uniform);
pub const RAVE: MonteCarloOptions = MonteCarloOptions { style: Style::Informed, ..UCT };

pub fn sampler(options: MonteCarloOptions, settings: Settings) -> Box<dyn Player<Board>> {
    monte_carlo(settings, options, Resources { memory: Some(4 << 20), threads: None }, Some(1))
}

/// `uct` with either aim, `rave`, `zero` and `qstar`.
pub fn everyone(settings: Settings, end_policy: EndPolicy) -> [WithEndPolicy; 5] {
    let net = || Arc::new(ByOwnership(planes::shipped()));
    [
        sampler(UCT, settings),
        sampler(MonteCarloOptions { aim: Aim::Area, ..UCT }, settings),
        sampler(RAVE, settings),
        Box::new(Zero::new(net(), ZeroOptions::default(), Resources::default(), None)),
        Box::new(QStar::new(net(), QStarOptions { replies: Some(2), ..QStarOptions::default() })),
    ]
    .map(|search| WithEndPolicy::new(search, end_policy))
}

pub fn choice(player: &mut dyn Player<Board>, board: &Board, nodes: u64) -> Option<Move> {
    player.choose(board, &Request::new(Limits::nodes(nodes))).unwrap().chosen
}

#[test]
fn every_search_wins_a_capturing_race() {
    for mut player in everyone(Settings::default(), EndPolicy::default()) {
        assert_eq!(choice(&mut player, &drawn(RACE, Color::Black), 200), Some(at("E1")));
    }
}

#[test]
fn every_search_passes_in_a_finished_game_and_leaves_a_seki_alone() {
    for (diagram, to_move) in
        [SEKI, WALLS].into_iter().flat_map(|diagram| Color::BOTH.map(|color| (diagram, color)))
    {
        for mut player in everyone(Settings::default(), EndPolicy::default()) {
            assert_eq!(choice(&mut player, &drawn(diagram, to_move), 50), Some(Move::Pass));
        }
    }
}

#[test]
fn an_early_pass_is_not_answered_with_one() {
    for mut player in everyone(Settings::default(), EndPolicy::default()) {
        assert!(matches!(choice(&mut player, &played("E5 C3 pass"), 50), Some(Move::Play(_))));
    }
}

#[test]
fn a_game_that_there_is_no_time_to_count_is_not_ended() {
    let mut board = drawn(RACE, Color::White);
    board.play(Move::Pass).unwrap();
    for mut player in everyone(Settings::default(), EndPolicy::default()) {
        let decision = player.choose(&board, &Request::new(Limits::time(Default::default()))).unwrap();
        assert!(matches!(decision.chosen, Some(Move::Play(_))));
    }
}

#[test]
fn cleaning_up_leaves_no_dead_stone_for_a_plain_count() {
    let mut board = drawn(WALLS, Color::Black);
    let mut player =
        WithEndPolicy::new(sampler(RAVE, board.settings()), EndPolicy { resigns: false, cleans_up: true });
    while board.outcome().is_none() {
        board.play(choice(&mut player, &board, 100).unwrap()).unwrap();
    }
    assert_eq!(board.raw_lead(), -4.5, "{board}");
}

#[test]
fn a_hopeless_game_is_resigned_unless_that_is_turned_off() {
    let mut board = drawn(RACE, Color::Black);
    board.play(at("E1")).unwrap();
    for resigns in [true, false] {
        let mut player =
            WithEndPolicy::new(sampler(RAVE, board.settings()), EndPolicy { resigns, cleans_up: false });
        assert_eq!(choice(&mut player, &board, 300).is_none(), resigns);
    }
}

#[test]
fn a_brief_search_beats_random_moves_on_small_and_large_boards() {
    for size in [5, 11] {
        let settings = Settings::new(size).unwrap().with_komi(0.5).unwrap();
        for mut player in
            everyone(settings, EndPolicy { resigns: false, cleans_up: false }).into_iter().skip(2).take(2)
        {
            let (mut board, mut random) = (Board::start(settings), RandomPlayer::new(Some(3)));
            while board.outcome().is_none() {
                let mover: &mut dyn Player<Board> =
                    if board.to_move() == Color::Black { &mut player } else { &mut random };
                board.play(choice(mover, &board, 30).unwrap()).unwrap();
            }
            assert_eq!(Count::new(&board).outcome(), Outcome::Win(Color::Black), "{board}");
        }
    }
}

#[test]
fn a_seeded_search_repeats_and_builds_on_its_last() {
    let (board, request) = (played("E5 C4"), Request { lines: 81, ..Request::new(Limits::nodes(600)) });
    let [mut one, mut other] = [(); 2].map(|()| sampler(RAVE, board.settings()));
    let lines = one.choose(&board, &request).unwrap().report.lines;
    assert_eq!(lines, other.choose(&board, &request).unwrap().report.lines);

    let mut next = board.clone();
    next.play(lines[0].moves[0]).unwrap();
    let visits: u32 =
        one.choose(&next, &request).unwrap().report.lines.iter().map(|line| line.stats.unwrap().visits).sum();
    assert!(visits > 620, "{visits} visits show no reuse");
}

#[test]
fn threads_share_a_table_that_is_far_too_small_and_every_playout_is_counted() {
    let board = played("E5 C4");
    for options in [UCT, RAVE] {
        let mut player = monte_carlo(
            board.settings(),
            options,
            Resources { memory: Some(1 << 16), threads: Some(3) },
            None,
        );
        let request = Request { lines: 81, excluded: &[at("C6")], ..Request::new(Limits::nodes(5000)) };
        let report = player.choose(&board, &request).unwrap().report;
        assert_eq!(report.lines.iter().map(|line| line.stats.unwrap().visits).sum::<u32>(), 5000);
        assert!(report.lines.iter().all(|line| line.moves[0] != at("C6")));
    }
}

#[test]
fn a_net_minds_a_komi_that_it_was_not_trained_for() {
    let value = |komi| {
        let settings = Settings::default().with_komi(komi).unwrap();
        let net: &dyn Evaluator = &ByOwnership(planes::shipped());
        net.judge([&Board::start(settings)]).unwrap()[0].value()
    };
    assert!(value(-20.0) > 0.8 && value(35.0) < -0.8);
}

#[test]
fn self_play_gives_ownership_that_adds_up_to_the_result() {
    let settings = Settings::new(5).unwrap().with_komi(0.5).unwrap();
    let recipe = Recipe { parallel: 4, simulations: 4, brief: 0.0, checks: false, varied: true };
    let net: &dyn Evaluator = &ByOwnership(planes::shipped());
    let mut samples = Samples::default();
    for episode in Actor::<Board>::new(settings, recipe, 0).play(net, 200, &Stop::default()).unwrap() {
        assert_eq!(episode.owners, episode.end().owners());
        samples.add(&episode, true);
    }
    assert_eq!(samples.ownership.len(), samples.points.len());
    assert!(samples.komi.iter().any(|komi| komi.abs() != samples.komi[0].abs()));
    for ((owned, komi), result) in samples.ownership.chunks(25).zip(samples.komi).zip(samples.result) {
        let lead = owned.iter().map(|&owner| f32::from(owner)).sum::<f32>() + komi;
        assert_eq!(lead.partial_cmp(&0.0), Some(result.cmp(&0)));
    }
}

/// It thinks every game even.
struct Undecided;

impl Evaluator for Undecided {
    fn sees_threats(&self) -> bool {
        true
    }

    fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
        let logits = vec![0.0; input.size.pow(2) + 1];
        Ok(vec![NetOutput { logits, chances: [0.5, 0.0, 0.5], ownership: Vec::new() }; input.komis.len()])
    }
}

#[test]
fn playouts_pull_a_value_towards_the_side_that_wins_them() {
    let judge = |playouts, to_move| {
        let mixed: &dyn Evaluator = &WithPlayouts { net: Arc::new(Undecided), playouts };
        let mut board = drawn(WALLS, to_move);
        board.set_komi(-30.0).unwrap();
        mixed.judge([&board]).unwrap()[0].value()
    };
    assert_eq!(judge(0, Color::Black), 0.0);
    assert!(judge(100, Color::Black) > 0.9 && judge(100, Color::White) < -0.9);
}

#[test]
fn a_quantised_net_judges_nearly_as_its_floats_do() {
    let opening =
        |seed| tengen_go::openings::varied(Settings::default(), &mut tengen_game::random(Some(seed)));
    let boards: Vec<_> = (0..50).map(opening).collect();
    let nets: [&dyn Evaluator; 2] = [&*planes::shipped(), &Quantised(planes::shipped())];
    let [exact, rounded] = nets.map(|net| net.judge(&boards).unwrap());
    for ((board, exact), rounded) in boards.iter().zip(exact).zip(rounded) {
        let [exact_prior, rounded_prior] =
            [&exact, &rounded].map(|output| output.rank(board, &board.candidates())[0].1);
        assert!((exact.value() - rounded.value()).abs() < 0.1 && (exact_prior - rounded_prior).abs() < 0.1);
        assert_eq!(nets[1].judge([board]).unwrap(), [rounded]);
    }
}

#[test]
fn orders_of_moves_transpose_unless_a_ko_tells_them_apart() {
    let key = |moves| played(moves).transposition_key();
    assert_eq!(key("C3 G7 C7 G3"), key("C7 G3 C3 G7"));
    assert_ne!(key("C3 G7 pass G3"), key("C3 G7 pass G3 pass pass"));
    let [ko, no_ko] = ["B1 C1 A2 D2 B3 C3 J9 B2 J8 E9 C2", "B1 C1 A2 D2 B3 C3 J9 B2 C2 E9 J8"];
    assert!(played(ko).stones().eq(played(no_ko).stones()));
    assert_ne!(key(ko), key(no_ko));
}

/// On a crowded board, a move that is legal by one route to a position repeats an earlier one by another.
#[test]
fn zero_gives_legal_lines_where_captures_repeat_positions() {
    for seed in 0..12 {
        let settings = Settings::new(5).unwrap().with_komi(0.5).unwrap();
        let (mut board, mut random) = (Board::start(settings), RandomPlayer::new(Some(seed)));
        let resources = Resources { threads: Some(1 + seed as usize % 2), memory: None };
        let mut zero = Zero::new(Arc::new(Undecided), ZeroOptions::default(), resources, None);
        while board.outcome().is_none() && board.turns().len() < 28 {
            let mut next = choice(&mut random, &board, 1).unwrap();
            if board.turns().len() > 23 {
                let request = Request { lines: 26, ..Request::new(Limits::nodes(3000)) };
                let decision = zero.choose(&board, &request).unwrap();
                for line in decision.report.lines {
                    line.moves
                        .iter()
                        .try_fold(board.clone(), |mut board, &next| board.play(next).map(|()| board))
                        .unwrap();
                }
                next = decision.chosen.unwrap();
            }
            board.play(next).unwrap();
        }
    }
}
