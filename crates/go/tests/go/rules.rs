use tengen_game::{Color, Encode, Game, Outcome, Point, conformance};
use tengen_go::{Board, Illegal, Move, Settings};

use crate::{at, drawn, names, played};

#[test]
fn the_board_keeps_the_contract_of_a_game() {
    conformance::check::<Board>(&Settings::new(5).unwrap(), 12);
    conformance::check::<Board>(&Settings::new(7).unwrap().with_handicap(3).unwrap(), 2);
}

#[test]
fn every_move_survives_its_name_and_i_names_none() {
    let moves: Vec<_> = Point::all(19).map(Move::Play).chain([Move::Pass, at("t19")]).collect();
    assert_eq!(Move::parse_list(&moves.iter().map(Move::to_string).collect::<String>()), Ok(moves));
    for text in ["I5", "E0", "E", "5E", "resign", "é5"] {
        assert!(Move::parse_list(text).is_err(), "{text}");
    }
}

#[test]
fn a_ko_may_be_retaken_only_after_a_move_elsewhere_and_undo_forgets_the_history() {
    let mut board = played("B1 C1 A2 D2 B3 C3 J9 B2 C2");
    let before = board.clone();
    assert_eq!(board.play(at("B2")), Err(Illegal::Ko(at("B2"))));
    assert_eq!(board, before);
    ["J8", "J7", "B2"].into_iter().for_each(|next| board.play(at(next)).unwrap());
    assert_eq!(board.prisoners(), [1, 1]);
    (0..3).for_each(|_| _ = board.undo());
    assert_eq!(board, before);
}

#[test]
fn sending_two_and_returning_one_is_superko() {
    let mut board = drawn(". . . . .\n. . . . .\n. . . . .\nO O X . .\n. X . X .", Color::Black);
    ["A1", "C1"].into_iter().for_each(|next| board.play(at(next)).unwrap());
    assert_eq!(board.prisoners(), [0, 2]);
    assert_eq!(board.play(at("B1")), Err(Illegal::Superko(at("B1"))));
    assert!(!board.legal_moves().contains(&at("B1")) && !board.candidates().contains(&at("B1")));
}

#[test]
fn suicide_is_refused_unless_the_settings_accept_it_and_is_never_offered() {
    let moves = Move::parse_list("A1 A2 J9 B2 J8 C1").unwrap();
    let [mut strict, mut lenient] = [false, true]
        .map(|suicide| Board::from_moves(Settings::default().with_suicide(suicide), &moves).unwrap());
    assert!(!lenient.legal_moves().contains(&at("B1")));
    assert_eq!(strict.play(at("B1")), Err(Illegal::Suicide(at("B1"))));
    lenient.play(at("B1")).unwrap();
    assert_eq!((lenient.prisoners(), lenient.stones().count()), ([0, 2], 5));
    lenient.play(at("B1")).unwrap();
    assert_eq!(
        lenient.play(at("A1")),
        Err(Illegal::Suicide(at("A1"))),
        "one stone would repeat the position"
    );
}

#[test]
fn two_passes_end_the_game_but_a_record_may_go_on() {
    let mut board = played("E5 pass pass");
    assert_eq!((board.outcome(), board.raw_lead()), (Some(Outcome::Win(Color::Black)), 73.5));
    assert_eq!(board.play(at("C3")), Err(Illegal::GameOver(at("C3"))));
    assert_eq!(board.resumed().outcome(), None);
    board.play_as(Color::White, at("C3")).unwrap();
    assert_eq!((board.outcome(), board.raw_lead()), (None, -7.5));
    assert_eq!(played("pass pass pass pass").resumed().passes(), 1);
}

#[test]
fn handicaps_stand_where_gtp_puts_them() {
    let points = |size, stones| {
        Settings::new(size).unwrap().with_handicap(stones).map(|game| names(game.handicap_points()))
    };
    assert_eq!(points(9, 2).unwrap(), "C3 G7");
    assert_eq!(points(19, 3).unwrap(), "D16 D4 Q16");
    assert_eq!(points(19, 7).unwrap(), "D10 D16 D4 K10 Q10 Q16 Q4");
    assert!(
        [(9, 1), (9, 10), (10, 5), (7, 5), (6, 2), (9, -2)]
            .into_iter()
            .all(|(size, stones)| points(size, stones).is_err())
    );
    assert_eq!(Board::start(Settings::default().with_handicap(2).unwrap()).to_move(), Color::White);
}
