//! What the threats claim without a search, checked by brute force.

use proptest::prelude::*;
use tengen_game::{Color, Game};
use tengen_gomoku::threats::{Cell, FastBoard, RuleType, Threat, Verdict};
use tengen_gomoku::{Board, Rule, for_rule};

use crate::support::*;

fn fair_moves<R: RuleType>(board: &mut FastBoard<R>) -> Vec<Cell> {
    board.empty_cells().iter().filter(|&cell| !board.is_foul(cell, board.to_move())).collect()
}

fn then<R: RuleType>(
    board: &mut FastBoard<R>,
    cell: Cell,
    holds: impl FnOnce(&mut FastBoard<R>) -> bool,
) -> bool {
    board.play(cell, &mut ());
    let verdict = holds(board);
    board.undo();
    verdict
}

/// Whether the mover makes five within `plies` against every defence. It trusts only fives and fouls.
pub fn wins_within<R: RuleType>(board: &mut FastBoard<R>, plies: u32) -> bool {
    board.has(board.to_move(), Threat::Five)
        || (plies >= 3
            && fair_moves(board)
                .into_iter()
                .any(|cell| then(board, cell, |next| loses_within(next, plies - 1))))
}

pub fn loses_within<R: RuleType>(board: &mut FastBoard<R>, plies: u32) -> bool {
    let (mover, threatened) = (board.to_move(), board.has(!board.to_move(), Threat::Five));
    !board.is_full()
        && !board.has(mover, Threat::Five)
        && (plies > 2 || threatened)
        && fair_moves(board).into_iter().all(|cell| then(board, cell, |next| wins_within(next, plies - 1)))
}

fn check_claims<R: RuleType>(position: &Board) {
    let board = &mut FastBoard::<R>::new(position);
    let assert_others_lose = |board: &mut FastBoard<R>, kept: &dyn Fn(Cell) -> bool, plies: u32| {
        for cell in fair_moves(board).into_iter().filter(|&cell| !kept(cell)) {
            assert!(
                then(board, cell, |next| wins_within(next, plies - 1)),
                "{} holds\n{position}",
                cell.point()
            );
        }
    };
    match board.verdict() {
        Verdict::Win(1) => assert!(
            board.winning_move().is_some_and(|cell| after(position, cell.point()).outcome().is_some())
        ),
        Verdict::Win(plies) => {
            let first = board.winning_move().unwrap();
            assert!(!board.is_foul(first, position.to_move()));
            assert!(then(board, first, |next| loses_within(next, u32::from(plies) - 1)), "\n{position}");
        }
        Verdict::Loss => assert!(loses_within(board, 2), "\n{position}"),
        Verdict::Block(block) => assert_others_lose(board, &|cell| cell == block, 2),
        Verdict::Draw => unreachable!("the game is unfinished"),
        Verdict::Open => {
            let may_trap = R::RULE == Rule::Renju && position.to_move() == Color::White;
            assert!(may_trap || !wins_within(board, 3), "a win in three was missed\n{position}");
            let replies = board.replies();
            if let Some(plies) = replies.others_lose_in {
                assert_others_lose(board, &|cell| replies.cells.contains(cell), plies.into());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn verdicts_and_forced_replies_are_true(rule in proptest::sample::select(&Rule::ALL[..]), size in 6..=8_u8, moves in 5..30_usize, seed: u64) {
        for_rule!(rule, check_claims(&crowded(settings(rule, size), seed, moves)));
    }
}
