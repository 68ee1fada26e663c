use tengen_game::{
    Color, Decision, Evaluation, Game, Limits, Line, Outcome, Player, PlayerError, Report, Request,
};
use tengen_go::{Board, Count, EndPolicy, Move, Rules, Skill, WithEndPolicy};

use crate::players::{RAVE, choice, everyone, sampler};
use crate::{WALLS, at, drawn, play, under};

const PLAYS_ON: EndPolicy = EndPolicy { resigns: false, cleans_up: false };

/// Two territories, with a dead stone in each and a dame at E5.
const WIDE: &str = "
    . . . X X O . . .
    . . . . X O O O .
    O X X . X O . . .
    . . . X X O O O O
    X X X X . O . . .
    . . . X X O . O .
    . . . . X O . O X
    . X X . X O . O .
    . . . . X O . . .";

fn play_out(board: &mut Board, player: &mut WithEndPolicy) {
    while board.outcome().is_none() {
        board.play(choice(player, board, 50).unwrap()).unwrap();
    }
}

#[test]
fn no_player_throws_points_away_under_territory_rules() {
    let start = under(Rules::Japanese, drawn(WIDE, Color::Black));
    let weakest = Box::new(Skill::new(sampler(RAVE, start.settings()), 8, 0.5, Some(1)));
    for mut player in
        everyone(start.settings(), PLAYS_ON).into_iter().chain([WithEndPolicy::new(weakest, PLAYS_ON)])
    {
        let mut board = start.clone();
        play_out(&mut board, &mut player);
        assert_eq!(Count::new(&board).lead, Count::new(&start).lead, "{board}");
    }
}

#[test]
fn a_search_knows_that_a_stone_in_its_own_territory_costs_a_point() {
    let mut board = under(Rules::Japanese, drawn(WALLS, Color::Black));
    board.set_komi(-0.5).unwrap();
    assert_eq!(Count::new(&board).to_string(), "B+0.5");
    assert_eq!(choice(&mut *sampler(RAVE, board.settings()), &board, 1000), Some(Move::Pass));
}

#[test]
fn the_side_that_wins_by_compensation_does_not_resign() {
    let walls = drawn(WALLS, Color::White);
    let settings =
        walls.settings().with_komi(0.5).unwrap().with_handicap(4).unwrap().with_rules(Rules::Chinese);
    let board = Board::from_stones(settings, walls.set_up(), Color::White).unwrap();
    let request = Request::new(Limits::nodes(100));
    let report = sampler(RAVE, board.settings()).choose(&board, &request).unwrap().report;
    assert_eq!(Count::new(&board).outcome(), Outcome::Win(Color::White));
    assert!(report.lines[0].evaluation.chance() > 0.8);
}

#[test]
fn cleaning_up_captures_every_dead_stone_while_the_opponent_only_passes() {
    for (rules, cleans_up) in [(Rules::Default, true), (Rules::Japanese, true), (Rules::TrompTaylor, false)] {
        let mut board = under(rules, drawn(WIDE, Color::Black));
        let mut player =
            WithEndPolicy::new(sampler(RAVE, board.settings()), EndPolicy { cleans_up, ..PLAYS_ON });
        while let Some(stone @ Move::Play(_)) = choice(&mut player, &board, 50) {
            board.play(stone).unwrap();
            play(&mut board, "pass");
        }
        assert_eq!(board.stone(at("A7").point().unwrap()), None, "under {rules}:\n{board}");
    }
}

/// A search that expects this result of its first stone, after as many nodes as it may have.
struct Believer(f32);

impl Player<Board> for Believer {
    fn choose(&mut self, board: &Board, request: &Request<Move>) -> Result<Decision<Move>, PlayerError> {
        let first = request.allowed_moves(board)?[0];
        let lines = vec![Line { moves: vec![first], evaluation: Evaluation::expected(self.0), stats: None }];
        let report = Report { lines, nodes: request.limits.nodes.unwrap(), ..Report::default() };
        Ok(Decision { chosen: Some(first), report })
    }
}

#[test]
fn the_loser_of_the_count_plays_on_only_if_a_real_search_expects_to_win() {
    assert_eq!(Count::new(&drawn(WALLS, Color::Black)).outcome(), Outcome::Win(Color::White));
    for (mover, belief, nodes, passes) in [
        (Color::Black, 0.5, 500, false),
        (Color::Black, 0.5, 50, true),
        (Color::Black, -0.5, 500, true),
        (Color::White, 0.5, 500, true),
    ] {
        let mut player = WithEndPolicy::new(Box::new(Believer(belief)), PLAYS_ON);
        let chosen = choice(&mut player, &drawn(WALLS, mover), nodes).unwrap();
        assert_eq!(chosen == Move::Pass, passes, "{mover:?} with {belief} after {nodes} nodes");
    }
}
