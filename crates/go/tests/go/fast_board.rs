use rand::seq::IndexedRandom;
use tengen_game::{Color, Encode, Game, Point, Style};
use tengen_go::fast::{Cell, Field, LARGE, SMALL, Set};
use tengen_go::{Board, Illegal, Move, Settings, bench};

use crate::{at, names, played};

fn compare<const W: usize>(field: &Field<W>, board: &Board) {
    let points = |set: Set<W>| names(set.into_iter().map(Cell::point));
    for chain in board.chains() {
        let stone = Cell::at(chain.stones[0]);
        assert_eq!(
            (points(field.members(stone)), points(field.liberties(stone))),
            (names(chain.stones), names(chain.liberties))
        );
    }
    for point in Point::all(board.settings().size()).filter(|&point| board.stone(point).is_none()) {
        let is_legal = matches!(board.refusal(point), None | Some(Illegal::Superko(_)));
        let is_ko_after_a_pass = board.passes() > 0 && matches!(board.refusal(point), Some(Illegal::Ko(_)));
        assert_eq!(field.is_legal(Cell::at(point)), is_legal || is_ko_after_a_pass, "{point} on\n{board}");
    }
    let [black, white] = field.areas().map(|area| area.size() as f32);
    assert_eq!(black - white - board.settings().komi(), board.raw_lead());
}

fn follow<const W: usize>(size: i64, games: u64) {
    for seed in 0..games {
        let (mut board, mut random) =
            (Board::start(Settings::new(size).unwrap()), tengen_game::random(Some(seed)));
        let mut field = Field::<W>::new(&board);
        while board.outcome().is_none() && board.turns().len() < 2 * board.settings().area() {
            let (legal, candidates) = (board.legal_moves(), board.candidates());
            assert!(candidates.iter().all(|candidate| legal.contains(candidate)));
            let quick = tengen_go::planes::legal_moves(&board);
            assert!(quick.len() == legal.len() && legal.iter().all(|chosen| quick.contains(chosen)));
            let &chosen = candidates.choose(&mut random).unwrap();
            let expected =
                chosen.point().map(|point| field.liberties_after(Cell::at(point), board.to_move()));
            board.play(chosen).unwrap();
            field.play(chosen.into());
            assert!(expected.is_none_or(|liberties| liberties == field.liberties(chosen.into())));
            compare(&field, &board);
            compare(&Field::<W>::new(&board), &board);
        }
    }
}

#[test]
fn the_fast_board_follows_the_plain_one() {
    follow::<SMALL>(5, 40);
    follow::<SMALL>(9, 12);
    follow::<LARGE>(10, 3);
    follow::<LARGE>(19, 1);
}

#[test]
fn uniform_playouts_have_the_published_length_and_balance() {
    let measured = bench::run(Settings::default().with_komi(6.5).unwrap(), Style::Uniform, 10_000);
    assert!((110.0..112.0).contains(&(measured.moves as f64 / 10_000.0)));
    assert!((0.425..0.465).contains(&(measured.black_wins / 10_000.0)));
}

#[test]
fn a_ladder_works_until_a_stone_stands_in_its_path() {
    for (elsewhere, works) in [("A9", true), ("G7", false)] {
        let board = played(&format!("B3 C3 C2 pass D2 {elsewhere}"));
        let field = Field::<SMALL>::new(&board);
        assert_eq!(field.starts_ladder(at("C4").into(), at("C3").into()), works, "{board}");
    }
}

#[test]
fn only_the_killing_shapes_have_a_vital_point() {
    let vital = |shape| {
        let space: Set<SMALL> = Move::parse_list(shape).unwrap().into_iter().map(Cell::from).collect();
        names(space.vital_point().map(Cell::point))
    };
    let killed = ["A1 B1 C1", "A1 B1 B2", "A1 B1 C1 B2", "A1 B1 C1 A2 B2", "B1 A2 B2 C2 B3 A1"];
    assert_eq!(killed.map(vital), ["B1", "B1", "B1", "B1", "B2"]);
    assert_eq!(
        ["A1 B1 C1 D1", "A1 B1 C1 C2", "A1 B1 A2 B2", "A1 B1 C1 B2 B3", "A1 B1 C1 A2 B2 C2"].map(vital),
        [""; 5]
    );
}

#[test]
fn the_planes_mark_liberties_the_ko_and_the_last_move() {
    let (board, mut points) = (played("B1 C1 A2 D2 B3 C3 J9 B2 C2"), Vec::new());
    board.encode(true, &mut points);
    let plane = |number: u16| names(Point::all(9).filter(|point| points[point.index(9)] >> number & 1 == 1));
    assert_eq!((board.to_move(), plane(0)), (Color::White, "C1 C3 D2".into()));
    assert_eq!([4, 12, 13].map(plane), ["C1 C2", "B2", "C2"]);
}
