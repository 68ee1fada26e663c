"""Go in the Python package, and for both games: keys, drawings, lines, the solver and reviews."""

import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import tengen
from tengen import Board, Player

# Black has the three left columns and White the two right ones. White's stone on A3 is dead.
WALLS = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 B2 A3 B4 pass B3 pass"


def test_a_board_has_gos_notation_captures_and_passes():
    board = Board("A2 A1 B1", game="go")
    assert (board.game, board.size, board.komi, board["A1"], board.to_move) == ("go", 9, 7.5, None, "white")
    assert (board.point((0, 8)), board.legal_moves()[-1], "A1" in board.legal_moves()) == (
        "J9",
        "pass",
        False,
    )
    for move, cause in [("A1", "suicide"), ("A2", "occupied"), ("K1", "off"), ("C3 D4", "one move")]:
        with pytest.raises(ValueError, match=cause):
            board.play(move)
    board.play("pass")
    assert (board.undo(), board.undo(), board["A1"]) == ("pass", "B1", "white")
    assert (Board(game="go", size=15).size, Board(rule="japanese").komi) == (15, 6.5)
    assert (Board(handicap=2).to_move, Board(handicap=2).array().sum()) == ("white", -2)
    with pytest.raises(ValueError, match="Go"):
        Board(game="go", rule="renju")


@pytest.mark.parametrize(("rule", "lead"), [("chinese", 4.5), ("japanese", 2.5)])
def test_a_game_is_counted_by_its_rules_with_the_dead_stones_off(rule, lead):
    board = Board(WALLS, rule=rule, size=5, komi=0.5)
    assert board.result is None
    board.play("pass")
    assert (board.result, board.score(), board.legal_moves()) == ("black", lead, [])
    assert (board.ownership() == [-1, -1, -1, 1, 1]).all()
    with pytest.raises(ValueError, match="only a game of Go"):
        Board().score()


def test_a_board_survives_copying_and_an_old_pickle_still_loads():
    for board in [
        Board("E5 pass C4", rule="aga", handicap=2),
        Board.from_array(np.eye(9), game="go", komi=6.3),
    ]:
        assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == board
    old = Board.__new__(Board)
    old.__setstate__((("renju", 15, 5), [("h8", "black"), ("i9", "white")], 2, "black"))
    assert old == Board("h8i9", rule="renju")


def test_a_key_is_shared_by_transpositions_alone():
    assert Board("h8i9j10").key == Board("j10i9h8").key != Board("h8j10i9").key
    assert Board("E5", game="go").key != Board("E5 pass", game="go").key


@pytest.mark.parametrize(("board", "name"), [(Board("h8i9"), "i"), (Board("E5 J9", game="go"), "J")])
def test_a_board_draws_itself(board, name):
    picture = ElementTree.fromstring(board._repr_svg_())
    circles = [(int(c.get("cy")), int(c.get("cx"))) for c in picture.iterfind("{*}circle")]
    assert sorted(circles) == sorted(map(board.indices, [*board.moves, board.moves[-1]]))
    assert name in [text.text for text in picture.iterfind("{*}text")]


def test_lines_have_chances_and_a_sampling_searchs_counts():
    lines = Player("zero").analyze(Board("E5", game="go"), nodes=60, lines=90).lines
    assert sum(line.visits for line in lines) == 59
    assert sum(line.prior for line in lines) == pytest.approx(1, abs=0.05)
    assert all(0 < line.chance < 1 and line.lead is not None for line in lines)
    [line] = Player().analyze(Board("h8a1i8a3j8a5"), nodes=500).lines
    assert (line.chance, line.visits) == (1, None)


def test_functions_play_go_in_a_match_and_its_games_are_records(tmp_path):
    def passer(board):
        return "pass"

    result = tengen.match(passer, "rave:nodes=30,name=rave", game="go", size=7, komi=0.5, games=2)
    assert [(entry.name, entry.wins, entry.forfeits) for entry in result.standings] == [
        ("rave", 2, {}),
        ("passer", 0, {}),
    ]
    result.games[0].save(tmp_path / "game.sgf")
    [record] = tengen.read_records(tmp_path / "game.sgf")
    assert (record.moves, record.result) == (result.games[0].moves, "white")
    assert (record.board().komi, record.board(1).game, "pass" in record.moves) == (0.5, "go", True)
    assert tengen.Record(record.board()).board().moves == record.moves
    assert tengen.read_records(tmp_path / "game.sgf", rule="japanese")[0].board().rule == "japanese"


def test_the_go_net_gives_legal_moves_a_value_by_the_komi_and_ownership():
    net, boards = tengen.Net(game="go"), [Board("A2 E5 B1", game="go", komi=komi) for komi in (-30, 30)]
    policy, value = pickle.loads(pickle.dumps(net)).evaluate(boards)
    assert (policy[:, 8, 0].tolist(), policy[:, 4, 4].tolist()) == ([0, 0], [0, 0])
    assert policy.sum((1, 2)) == pytest.approx([1, 1], abs=0.05)
    assert value[0] < 0 < value[1]
    assert net.ownership(boards)[0, 4, 4] > 0
    assert tengen.encode(boards, threats=True).shape == (2, 16, 9, 9)
    for judge, board in [(net, Board()), (tengen.Net(), boards[0])]:
        with pytest.raises(ValueError, match="expected game"):
            judge.evaluate([board])


def test_self_play_gives_go_with_its_ownership():
    samples = tengen.self_play(game="go", size=5, positions=10, simulations=2, parallel=2)
    assert (samples.planes.shape[1:], samples.ownership.shape) == ((16, 5, 5), samples.policy.shape)


def test_the_solver_proves_a_win_or_says_why_not(tmp_path):
    solution = tengen.solve(Board("h8a1i8a3j8a5"))
    assert (solution.result, Board("h8a1i8a3j8a5" + "".join(solution.line)).result) == ("win", "black")
    assert solution.proof.startswith("(;")
    assert (tengen.solve(Board("h8"), fours=True).result, tengen.solve(Board("h8"), fours=True).proof) == (
        "no-win",
        None,
    )
    with pytest.raises(ValueError, match="Gomoku"):
        tengen.solve(Board(game="go"))


def test_a_review_names_the_losing_move_in_a_board_or_a_record():
    board = Board("h8h9i8i9j8a1g8a2k8")
    review = tengen.review(board, "engine:nodes=500")
    assert ([remark.move for remark in review.moves], review.result) == (board.moves, "black")
    assert review.moves[review.losing_move - 1].color == "white"
    assert review.moves == tengen.review(tengen.Record(board), Player("engine:nodes=500")).moves
    assert review.moves[-1].comment in review.record.text()
    [remark] = tengen.review(Board("E5", game="go"), "rave:nodes=50").moves
    assert remark.lead is not None
