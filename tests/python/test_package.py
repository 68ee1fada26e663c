"""The installed Python package."""

import copy
import os
import pickle
import signal
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import numpy as np
import pytest
from bots import EXAMPLES

import tengen
from tengen import Board, Player

ENDLESS = "engine:nodes=1000000000000"


def test_the_package_offers_just_this():
    offered = "Analysis Board Line MatchResult Player Record Standing make_robot match read_records robot"
    nets = "Net Samples encode load_samples self_play train"
    assert set(tengen.__all__) == {
        *offered.split(),
        *nets.split(),
        *["Remark", "Review", "Solution", "env", "review", "solve", "__version__"],
    }
    assert (Path(tengen.__file__).parent / "py.typed").exists()


def test_a_board_plays_and_takes_back():
    board = Board("h8 a1 i8 a2 j8 a3 k8")
    before = board.copy()
    board.play((14, 1))
    assert (board["b1"], board[7, 7], board["o15"], board.to_move) == ("white", "black", None, "black")
    board.play("L8")
    assert (board.result, board.legal_moves()) == ("black", [])
    assert [board.undo(), board.undo()] == ["l8", "b1"]
    assert board == before == pickle.loads(pickle.dumps(board)) == copy.deepcopy(board)
    assert (board.result, len(board.legal_moves())) == (None, 218)
    assert Board("g8a1i8a3h7a5h9a7", rule="renju").fouls() == {"h8": "double-three"}


def test_an_array_goes_both_ways():
    board = Board("a6b1c3", size=6, row=4)
    assert (board.array()[0, 0], board.array()[5, 1], board.array().dtype) == (-1, 1, np.float64)
    again = Board.from_array(board.array().tolist(), row=4)
    assert (again.to_move, again.legal_moves()) == ("white", board.legal_moves())
    assert pickle.loads(pickle.dumps(again)) == again


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Board("h8h8"), ValueError, "h8 is already occupied"),
        (lambda: Board().play((15, 0)), ValueError, "off the 15x15 board"),
        (lambda: Board().play(3), TypeError, "a move is a name"),
        (lambda: Board().undo(), ValueError, "no move to take back"),
        (lambda: Board(rule="caro"), ValueError, "unknown rule"),
        (lambda: Board(size=300), ValueError, "size 300"),
        (lambda: Player("stockfish"), ValueError, "unknown player"),
        (lambda: Player().choose(Board(), time=-1), ValueError, "time must be"),
        (lambda: Player().choose(Board("h8a1i8a2j8a3k8a4l8")), ValueError, "game is over"),
        (lambda: tengen.robot(np.zeros((15, 14)), 1, None), ValueError, "square"),
        (lambda: tengen.robot(np.full((15, 15), np.nan), 1, None), ValueError, "only 0"),
        (lambda: tengen.robot(np.zeros((15, 15)), 0, None), ValueError, "robot_color"),
        (lambda: tengen.match("random"), ValueError, "at least two"),
        (lambda: tengen.match("random", 3), TypeError, "a player is"),
        (lambda: tengen.read_records("missing.sgf"), FileNotFoundError, "missing.sgf"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_player_analyses():
    found = Player("alphabeta:depth=2").analyze(Board("h8a1i8a2j8a3k8a4"), lines=2, exclude=["g8"])
    assert (found.best, found.lines[0].mate, found.lines[1].moves[0]) == ("l8", 1, "a5")


@pytest.mark.parametrize("last_drop", [(0, 0), (3, 9), None])
@pytest.mark.parametrize("color", [-1, 1])
def test_robot_keeps_the_kits_contract(color, last_drop):
    chessboard = np.zeros((15, 15))
    assert tengen.make_robot(time=0.01)(chessboard, color, last_drop) == (7, 7)
    # One of its two ways to fill a window would be an overline.
    chessboard[2, [3, 4, 5, 6, 8]] = color
    chessboard[9, 1:5] = -color
    chessboard.flags.writeable = False
    move = tengen.robot(chessboard, color, last_drop)
    assert (move, type(move), {*map(type, move)}) == ((2, 2), tuple, {int})


def test_any_callable_is_a_player(tmp_path):
    threads = set()

    def first(board):
        threads.add(threading.current_thread())
        move = board.legal_moves()[0]
        board.play(move)
        return move

    def broken(chessboard, robot_color, last_drop):
        return chessboard[last_drop][robot_color]

    robot = tengen.make_robot("engine:nodes=500")
    result = tengen.match(first, broken, robot, Player("random"), games=2, time=60, out=tmp_path / "run")
    assert [standing.name for standing in result.standings] == ["robot", "first", "random", "broken"]
    assert result.standings[-1].forfeits == {"error": 6}
    assert "chessboard[last_drop]" in str(result)
    assert threads == {threading.main_thread()}
    stored = tengen.read_records(tmp_path / "run" / "games.sgf")
    assert [(game.moves, game.result) for game in stored] == [
        (game.moves, game.result) for game in result.games
    ]


@pytest.mark.parametrize("name", ["game.sgf", "game.PSQ", "game.pos"])
def test_a_record_survives_each_format(tmp_path, name):
    board = Board("h8a1i8a2j8a3k8a4l8")
    tengen.Record(board).save(tmp_path / name)
    [record] = tengen.read_records(tmp_path / name)
    assert (record.board(), record.board(2).moves, record.result) == (board, ["h8", "a1"], "black")


@pytest.mark.parametrize(
    "search",
    [
        lambda: Player(ENDLESS).choose(Board("h8i9")),
        lambda: tengen.make_robot("minimax:depth=9")(np.zeros((15, 15)), -1, None),
        lambda: tengen.match(ENDLESS, ENDLESS),
        lambda: tengen.self_play(positions=10**9),
        lambda: tengen.match(lambda board: Player(ENDLESS).choose(board), "random"),
    ],
)
def test_a_search_frees_the_gil_and_obeys_ctrl_c(search):
    # The timer can only fire while the search leaves the GIL free, and only its signal ends the search.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        search()


def test_the_command_plays_the_shipped_algorithm_and_serves_the_page(tmp_path):
    command = Path(sys.executable).parent / "tengen"
    spec = f"python:file='{EXAMPLES / 'robot' / 'algorithm.py'}'"
    environment = {key: value for key, value in os.environ.items() if key != "TENGEN_PYTHON"}
    analyze = [command, "analyze", "--pos", "h8g8i8a1j8a2k8", "--player", spec]
    assert "l8" in subprocess.check_output(analyze, cwd=tmp_path, env=environment, text=True)

    serve = [command, "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<title>Tengen" in direct.open(server.stdout.readline().split()[3]).read()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == -signal.SIGINT
