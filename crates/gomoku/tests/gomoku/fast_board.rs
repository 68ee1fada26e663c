//! The fast board and the fast sums, held to their slow twins.

use proptest::prelude::*;
use tengen_game::{Color, Game, Point};
use tengen_gomoku::eval::features::{self, Feature, Mood};
use tengen_gomoku::eval::{Model, Weights};
use tengen_gomoku::threats::{self, Cell, Code, FastBoard, RuleType, Shape, Threat};
use tengen_gomoku::{Board, Ending, Rule, for_rule};

use crate::support::*;

const THREATS: [Threat; 6] = [
    Threat::DoubleThree,
    Threat::Four,
    Threat::SupportedFour,
    Threat::FourThree,
    Threat::OpenFour,
    Threat::Five,
];

fn assert_same<R: RuleType>(kept: &FastBoard<R>, board: &Board) {
    let fresh = FastBoard::<R>::new(board);
    assert_eq!(
        (kept.hash(), kept.to_move(), kept.candidates()),
        (fresh.hash(), board.to_move(), fresh.candidates())
    );
    assert!(kept.empty_cells().iter().map(Cell::point).eq(empty_points(board)));
    for color in Color::BOTH {
        let cells = || Point::all(board.settings().size()).map(Cell::from);
        assert!(cells().all(|cell| kept.shapes(cell, color) == fresh.shapes(cell, color)), "\n{board}");
        assert!(
            kept.fours(color).iter().eq(cells().filter(|&cell| fresh.threat(cell, color) >= Threat::Four))
        );
        for threat in THREATS {
            assert_eq!(
                kept.count(color, threat),
                cells().filter(|&cell| fresh.threat(cell, color) == threat).count()
            );
        }
    }
}

fn check_make_and_undo<R: RuleType>(end: &Board) {
    let mut board = Board::start(end.settings());
    let mut fast = FastBoard::<R>::new(&board);
    for point in end.moves() {
        let foretold = fast.hash_after(point.into());
        fast.play(point.into(), &mut ());
        board.play(point).unwrap();
        assert_eq!(fast.hash(), foretold);
        assert_same(&fast, &board);
    }
    while board.undo().is_some() {
        fast.undo();
        assert_same(&fast, &board);
    }
}

/// The board with one more stone of `color`, which is not judged a foul, and with `color` to move.
fn with_stone(board: &Board, point: Point, color: Color) -> Board {
    Board::from_stones(board.settings(), &[board.stones(), &[(point, color)]].concat(), color).unwrap()
}

/// The points that would complete a winning row through `through`, judged on each line alone.
fn ways_to_five(board: &Board, through: Point, color: Color) -> Vec<Point> {
    let from = |point: Point| {
        (
            i32::from(point.column()) - i32::from(through.column()),
            i32::from(point.row()) - i32::from(through.row()),
        )
    };
    let wins = |&next: &Point| {
        let in_line =
            |stone: &(Point, Color)| from(stone.0).0 * from(next).1 == from(stone.0).1 * from(next).0;
        let line: Vec<_> = board.stones().iter().copied().chain([(next, color)]).filter(in_line).collect();
        let line = Board::from_stones(board.settings(), &line, color).unwrap();
        matches!(line.ending(), Some(Ending::Row(_, row)) if row.contains(&through))
    };
    empty_points(board)
        .filter(|&next| Cell::from(next).shares_row_with(through.into()))
        .filter(wins)
        .collect()
}

fn check_against_the_rules<R: RuleType>(board: &Board) {
    let mut fast = FastBoard::<R>::new(board);
    for (point, color) in empty_points(board).flat_map(|point| Color::BOTH.map(|color| (point, color))) {
        let foul = color == Color::Black && board.foul(point).is_some();
        assert_eq!(fast.is_foul(point.into(), color), foul, "{point}\n{board}");
        let (next, threat) = (with_stone(board, point, color), fast.threat(point.into(), color));
        assert_eq!(
            threat == Threat::Five,
            matches!(next.ending(), Some(Ending::Row(..))),
            "{point}\n{board}"
        );
        if threat != Threat::Five && !foul {
            let ways = ways_to_five(&next, point, color);
            assert_eq!(
                (threat >= Threat::Four, threat == Threat::OpenFour),
                (!ways.is_empty(), ways.len() > 1)
            );
            if let [block] = ways[..] {
                assert_eq!(fast.block_after(point.into(), color).point(), block);
            }
        }
    }
    assert_same(&fast, board);
}

fn check_sums<R: RuleType>(end: &Board, seed: u64) {
    let weights = Weights::from_fn(|mover, index| {
        tengen_game::scatter(seed ^ (2 * index + mover as usize) as u64) as i16
    });
    assert_eq!(Weights::from_bytes(&weights.to_bytes()).as_ref(), Ok(&weights));
    let model = Model::new(&weights);
    let mut board = Board::start(end.settings());
    let mut fast = FastBoard::<R>::new(&board);
    let mut material = model.material(&fast);
    for point in end.moves() {
        material = model.play(&mut fast, point.into(), material);
        board.play(point).unwrap();
        let sum = |features: Vec<Feature>| {
            features.iter().map(|&at| i32::from(weights.get(board.to_move(), at))).sum::<i32>()
        };
        assert_eq!(model.value(&fast, material), sum(features::of_position(&fast)));
        for (mood, recent) in Mood::BOTH.map(|mood| (mood, features::recent(&board))) {
            let policy = model.policy(&fast, mood, recent);
            assert!(
                fast.empty_cells()
                    .iter()
                    .all(|cell| policy(cell) == sum(features::of_move(&fast, cell, mood, recent)))
            );
        }
    }
}

fn rules() -> impl Strategy<Value = Rule> {
    proptest::sample::select(&Rule::ALL[..])
}

proptest! {
    #![proptest_config(seeded(90))]

    #[test]
    fn moves_and_undos_leave_what_a_fresh_board_has(rule in rules(), size in 5..=22_u8, seed: u64) {
        for_rule!(rule, check_make_and_undo(&crowded(settings(rule, size), seed, 40)));
    }

    #[test]
    fn fives_fours_and_fouls_are_the_references(rule in rules(), size in 5..=16_u8, moves in 10..90_usize, seed: u64) {
        for_rule!(rule, check_against_the_rules(&crowded(settings(rule, size), seed, moves)));
    }

    #[test]
    fn incremental_sums_are_the_sums_of_the_features(rule in rules(), size in 5..=22_u8, seed: u64) {
        for_rule!(rule, check_sums(&crowded(settings(rule, size), seed, 24), seed));
    }

    #[test]
    fn candidates_are_the_points_near_a_stone(size in 5..=22_u8, moves in 0..12_usize, seed: u64) {
        let board = crowded(settings(Rule::Standard, size), seed, moves);
        let near = |point: &Point| board.moves().any(|stone| {
            let (across, up) = (stone.column().abs_diff(point.column()), stone.row().abs_diff(point.row()));
            across.max(up) <= 2 || [(3, 0), (0, 3), (3, 3)].contains(&(across, up))
        });
        let found: Vec<_> = FastBoard::<threats::Standard>::new(&board).candidates().iter().map(Cell::point).collect();
        prop_assert_eq!(found, empty_points(&board).filter(near).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn fouls_among_many_black_stones_are_the_references(black in proptest::collection::btree_set((0..9_u8, 0..9_u8), 8..26)) {
        let stones: Vec<_> = black.iter().map(|&(column, row)| (Point::new(column, row), Color::Black)).collect();
        let board = Board::from_stones(settings(Rule::Renju, 9), &stones, Color::Black).unwrap();
        let mut fast = FastBoard::<threats::Renju>::new(&board);
        for point in empty_points(&board) {
            prop_assert_eq!(fast.is_foul(point.into(), Color::Black), board.foul(point).is_some(), "{}\n{}", point, board);
        }
    }
}

#[test]
fn every_combination_of_shapes_has_a_code() {
    assert_eq!(Code::combinations().count(), Code::COUNT);
}

#[test]
fn a_three_hemmed_in_by_an_overline_is_not_open() {
    fn across<R: RuleType>(at: &str) -> Shape {
        let board = set_up(R::RULE, "c5 d5 e5 h5 i5", "a5", Color::Black);
        FastBoard::<R>::new(&board).shapes(point(at).into(), Color::Black)[0]
    }
    assert!(["b5", "f5", "g5"].into_iter().all(|at| across::<threats::Standard>(at) < Shape::OpenFour));
    assert_eq!(across::<threats::Freestyle>("f5"), Shape::OpenFour);
}
