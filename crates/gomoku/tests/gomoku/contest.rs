//! The opening rules, passes and draws, and the analysis that serves openings.

use std::collections::HashSet;

use tengen_game::{Color, Game, Limits, Outcome, Player, Point, Reason, Request};
use tengen_gomoku::balance::{Aim, balance};
use tengen_gomoku::contest::{self, Action, Conditions, Contest, NamedOpening, OpeningRule, Seat, Step};
use tengen_gomoku::{Board, Rule};

use crate::support::*;

fn under(rule: OpeningRule) -> Contest {
    let conditions = Conditions { opening: Some(rule), ..Conditions::default() };
    Contest::new(&Board::start(settings(rule.usual_rule(), 15)), conditions).unwrap()
}

fn opened(rule: &str, steps: &str) -> Contest {
    under(rule.parse().unwrap()).after(steps).unwrap()
}

fn decide(game: &Contest, nodes: u64) -> Vec<Action> {
    let (mut player, request) = (engine(game.board().settings(), 1), Request::new(Limits::nodes(nodes)));
    contest::decide(&mut player, game, &request, &mut tengen_game::random(Some(1))).unwrap().actions
}

#[test]
fn each_step_falls_to_the_right_seat() {
    // The seat that takes each step, and then the one that has Black and the one that moves next.
    for (rule, steps, actors, black, next) in [
        ("swap", "a1 h8 o15 swap", "AAAB", 'B', 'A'),
        ("swap2", "h8 h9 h10 white", "AAAB", 'A', 'B'),
        ("swap2", "h8 h9 h10 add c3 m3 white", "AAABBBA", 'B', 'A'),
        ("pro", "h8 a1 k8", "ABA", 'A', 'B'),
        ("long-pro", "h8 h9 l8", "ABA", 'A', 'B'),
        ("rif", "h8 h9 j10 swap i9 g8 g9 g9", "AAABABBA", 'B', 'A'),
        ("yamaguchi", "h8 h9 j10 3 stay i9 g8 g9 g10 g8", "AAAABBAAAB", 'A', 'B'),
        ("yamaguchi", "h8 h9 j10 1 stay i9 g8", "AAAABBA", 'A', 'B'),
        ("soosyrv-8", "h8 h9 j10 swap i9 2 swap g8 g9 g8", "AAABAABAAB", 'A', 'B'),
        ("taraguchi-10", "h8 swap h9 swap j10 stay k11 stay l12 swap", "ABABABBAAB", 'B', 'A'),
        (
            "taraguchi-10",
            "h8 stay h9 stay j10 stay k11 ten a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a7",
            "ABBAABBAAAAAAAAAAAB",
            'A',
            'B',
        ),
    ] {
        let letter = |seat| if seat == Seat::First { 'A' } else { 'B' };
        let (mut game, mut seen) = (opened(rule, ""), String::new());
        for word in steps.split(' ') {
            seen.push(letter(game.turn().unwrap().0));
            game = game.after(word).unwrap();
        }
        let (mover, step) = game.turn().unwrap();
        assert_eq!(
            (seen.as_str(), letter(game.seat_of(Color::Black)), letter(mover), step),
            (actors, black, next, Step::Move),
            "{rule} {steps}"
        );
    }
}

#[test]
fn a_wrong_step_is_refused_with_its_reason() {
    for (rule, steps, cause) in [
        ("rif", "h9", "step 1: h9 is not on the centre"),
        ("rif", "h8 h10", "inside the central 3x3"),
        ("rif", "h8 h9 k8", "inside the central 5x5"),
        ("rif", "h8 h9 h10 stay h11 g9 i9", "i9 is symmetrical to g9"),
        ("rif", "h8 h9 i8 stay i9 g8 j8", "j8 is symmetrical to g8"),
        ("rif", "h8 h9 h10 stay h11 g9 g9", "offered already"),
        ("rif", "h8 h9 h10 stay h11 g9 g8 g7", "g7 was not offered"),
        ("pro", "h8 h9 j10", "outside the central 5x5"),
        ("long-pro", "h8 h9 k11", "outside the central 7x7"),
        ("soosyrv-8", "h8 h9 h10 stay h11 9", "from 1 to 8"),
        ("taraguchi-10", "h8 stay h9 stay h10 stay l8", "inside the central 7x7"),
        ("taraguchi-10", "h8 stay h9 stay h10 stay k8 stay m8", "inside the central 9x9"),
        ("swap", "h8 h9 h10 add", "swap or stay"),
        ("swap2", "h8 h9 h10 add a1 a2 add", "swap or stay"),
        ("swap2", "h8 h9 h10 stay pass", "passing is not allowed"),
    ] {
        let refusal = opened(rule, "").after(steps).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{rule} {steps}: {refusal}");
    }
}

#[test]
fn two_passes_or_too_many_stones_are_a_draw() {
    let conditions = Conditions { opening: None, passes: true, draw_after: Some(9) };
    let game = |steps| Contest::new(&played(Rule::Renju, ""), conditions).unwrap().after(steps);
    let end = |steps| game(steps).unwrap().verdict().map(|verdict| (verdict.outcome, verdict.reason));
    assert!(game("h8 h9 pass").unwrap_err().to_string().contains("first three moves"));
    assert_eq!(end("h8 h9 h10 pass a1 pass"), None);
    assert_eq!(end("h8 h9 h10 pass pass"), Some((Outcome::Draw, Reason::Passes)));
    assert_eq!(end("a1 b1 a2 b2 a3 b3 a4 b4 o15"), Some((Outcome::Draw, Reason::MoveCap)));
    assert_eq!(end("a1 b1 a2 b2 a3 b3 a4 b4 a5"), Some((Outcome::Win(Color::Black), Reason::Row)));
}

#[test]
fn every_legal_start_is_one_of_26_named_openings() {
    let seconds = opened("rif", "h8").allowed_points();
    let starts = seconds.iter().flat_map(|second| {
        let two = opened("rif", &format!("h8 {second}"));
        two.allowed_points().into_iter().map(move |third| after(two.board(), third))
    });
    let names: HashSet<_> = starts.map(|board| NamedOpening::of(&board).unwrap().to_string()).collect();
    assert_eq!(names.len(), 26);
    let name = |moves| NamedOpening::of(&played(Rule::Renju, moves)).map(|opening| opening.to_string());
    assert_eq!(
        [name("h8g8g7"), name("h8g7i7a1"), name("h8h9h11")],
        [Some("D4 Kagetsu".into()), Some("I7 Hogetsu".into()), None]
    );
}

#[test]
fn the_engine_takes_every_role() {
    for rule in OpeningRule::ALL {
        let mut game = under(rule);
        while game.turn().unwrap().1 != Step::Move {
            let actions = decide(&game, 4000);
            assert!(!actions.is_empty(), "{rule}");
            actions.into_iter().for_each(|action| game.act(action).unwrap());
        }
    }
}

#[test]
fn it_keeps_the_worst_offer_and_takes_the_better_side() {
    assert_eq!(decide(&opened("rif", "h8 h9 i9 stay i8 g7 a15"), 40_000), [Action::Point(point("a15"))]);
    assert_eq!(decide(&opened("rif", "h8 h9 i9"), 200_000), [Action::Swap]);
    assert_eq!(decide(&opened("swap2", "h8 a1 i9"), 40_000), [Action::Swap]);
}

#[test]
fn in_swap2_it_adds_two_stones_to_an_even_opening() {
    // A search never finds quite the score that another did, so only some even openings look even.
    let even = tengen_gomoku::openings::balanced(settings(Rule::Standard, 15)).unwrap();
    let mut games =
        even.iter().filter(|stones| stones.len() == 3).take(20).map(|stones| {
            opened("swap2", &stones.iter().map(Point::to_string).collect::<Vec<_>>().join(" "))
        });
    assert!(
        games.any(|game| matches!(
            decide(&game, 30_000)[..],
            [Action::Add, Action::Point(_), Action::Point(_)]
        ))
    );
}

#[test]
fn mirror_moves_score_alike() {
    let board = played(Rule::Renju, "h8h9h10h11");
    let request = Request { lines: 9, ..Request::new(Limits::nodes(30_000)) };
    let lines = engine(board.settings(), 1).choose(&board, &request).unwrap().report.lines;
    let twin = |at: Point| Point::new(14 - at.column(), at.row());
    let score = |at| lines.iter().find(|line| line.moves[0] == at).map(|line| line.evaluation);
    assert!(lines[..8].iter().all(|line| score(twin(line.moves[0])) == Some(line.evaluation)));
}

#[test]
fn balancing_moves_leave_a_game_that_is_nearly_even() {
    let board = played(Rule::Standard, "h8i9");
    for with_reply in [false, true] {
        let request = Request::new(Limits::nodes(900_000));
        let report =
            balance(&mut engine(board.settings(), 1), &board, Aim { with_reply, lead: 0 }, &request).unwrap();
        let moves = &report.lines[0].moves;
        let left = moves.iter().fold(board.clone(), |board, &at| after(&board, at));
        assert_eq!(moves.len(), 1 + usize::from(with_reply));
        // A score swings from one depth to the next, so it is the mean of three that must be small.
        let scores = [25_000, 50_000, 100_000].map(|nodes| search(&left, nodes).report.evaluation().score());
        assert!((scores.iter().sum::<i32>() / 3).abs() < 120, "{scores:?}\n{left}");
    }
    assert!(search(&board, 50_000).report.lines[0].evaluation.score() > 200);
}
