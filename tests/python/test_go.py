"""Go on the command line and in the arena, against other people's referees and against mock engines."""

import csv
import random
import shlex
import sys
from pathlib import Path

import pyspiel
import pytest
from sgfmill import sgf, sgf_moves

GAMES = Path(__file__).parents[3] / "shared" / "data" / "sgf-go9"
LETTERS = "ABCDEFGHJKLMNOPQRST"
GO = ["--game", "go"]


def mock(log, *moves):
    command = shlex.join([sys.executable, str(Path(__file__).with_name("mock_gtp.py")), log, *moves])
    return f'gtp:cmd="{command}",name={log}'


def one_game(tengen, black, white, *flags):
    [game] = tengen.json("match", black, white, *GO, "--games", 1, "--openings", "none", *flags)["games"]
    return game


@pytest.mark.parametrize("size", [5, 9, 13])
def test_legal_moves_and_scores_agree_with_openspiel(tengen, size):
    """OpenSpiel knows simple ko only, so it allows what superko alone forbids."""
    game, rng = pyspiel.load_game("go", {"board_size": size, "komi": 0.5}), random.Random(size)
    names = [f"{LETTERS[column]}{row + 1}" for row in range(size) for column in range(size)]
    for _ in range(6):
        state, moves = game.new_initial_state(), []

        def shown(moves=moves):
            return tengen.json("show", "--size", size, "--komi", 0.5, "--pos", " ".join(moves))

        while len(moves) < 1.1 * size * size and len(state.legal_actions()) > 1:
            action = rng.choice(state.legal_actions()[:-1])
            if state.child(action).is_terminal():
                break
            state.apply_action(action)
            moves.append(names[action])
            if len(moves) % size == 0:
                position = shown()
                taken = {*position["stones"]["black"], *position["stones"]["white"]}
                refused = {point for point, why in position["refused"].items() if "superko" not in why}
                assert set(names) - taken - refused == {
                    names[action] for action in state.legal_actions()[:-1]
                }
        lead = shown()["raw_area"] - 0.5
        assert state.child(size * size).child(size * size).returns()[0] == (1 if lead > 0 else -1)


@pytest.mark.skipif(not GAMES.exists(), reason="the shared games are absent")
def test_real_games_replay_to_their_stones_and_area(tengen):
    rows = list(csv.DictReader((GAMES / "index.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 150
    for row in rows:
        shown = tengen.json("show", GAMES / row["file"])
        found = [
            len(shown["moves"]),
            len(shown["stones"]["black"]),
            len(shown["stones"]["white"]),
            shown["raw_area"],
        ]
        keys = ["main_line_moves", "black_stones", "white_stones", "raw_area_black_minus_white"]
        assert found == [int(row[key]) for key in keys], row["file"]


def test_captures_are_never_applied_by_guesswork(tengen):
    moves = ";B[ba];W[aa];B[ab];W[tt])"
    for root in ["GM[1]SZ[15]", "GM[5]", "GM[1]"]:
        assert "--game gomoku or --game go" in tengen("show", "-", stdin=f"(;{root}{moves}", code=2).stderr
    Path(tengen.folder, "a.sgf").write_text(f"(;GM[1]SZ[15]{moves}")
    assert [
        len(tengen.json("show", "a.sgf", "--game", game)["stones"]["white"]) for game in ["go", "gomoku"]
    ] == [0, 1]
    Path(tengen.folder, "b.sgf").write_text(f"(;SZ[9]KM[6,5]{moves}")
    shown = tengen.json("show", "b.sgf")
    assert (shown["moves"], shown["komi"], shown["captures"]["black"]) == (["B9", "A9", "A8", "pass"], 6.5, 1)
    assert "GM[1]" in tengen("convert", "a.sgf", "--to", "sgf", *GO).stdout


@pytest.mark.parametrize(
    ("flags", "stdin", "cause"),
    [
        (["show", "-"], "(;GM[1]SZ[37])", "size 37 is out of range"),
        (["show", "-"], "(;SZ[9]KM[lots])", "KM[lots] is not valid"),
        (["show", "-"], "(;SZ[9];B[aa];W[aa])", "move 2: A9 is already occupied"),
        (["show", "-"], "(;SZ[9]AB[aa]AW[ab][ba])", "A9 has no liberty"),
        (["convert", "-", "--to", "psq"], "(;SZ[9];B[aa])", "only Gomoku"),
        (["show", *GO, "--pos", "I5"], "", "other than I"),
        (["show", *GO, "--pos", "K1"], "", "K1 is off the 9x9 board"),
        (["show", *GO, "--komi", "nan"], "", "the komi is a number"),
        (["show", *GO, "--rule", "renju"], "", "give those of one game"),
        (["show", "--handicap", "10"], "", "9 stones at most"),
        (["analyze", *GO, "--pos", "pass pass"], "", "the game is over. White wins"),
        (["analyze", *GO, "--player", "minimax"], "", "Gomoku only"),
        (["match", "random", "gtp:cmd=x"], "", "GTP is for Go"),
        (["match", "random", "gtp:cmd=./no-such-engine", *GO], "", "cannot run"),
    ],
)
def test_bad_input_is_named(tengen, flags, stdin, cause):
    assert cause in tengen(*flags, stdin=stdin, code=2).stderr


def test_analysis_and_a_game_in_the_terminal(tengen):
    found = tengen.json("analyze", *GO, "--player", "rave:nodes=500", "--lines", 3, "--exclude", "E5")
    assert len(found["lines"]) == 3
    assert found["best"] != "E5"
    assert found["nodes"] == 500
    assert all(0.1 < line["chance"] < 0.9 and abs(line["lead"]) < 30 for line in found["lines"])
    flags = ["--handicap", 2, "--color", "black", "--player", "rave:nodes=50"]
    text = tengen("play", *flags, stdin="c3\npass\nundo\nresign\n").stdout
    assert "C3 is already occupied" in text
    assert text.count("White plays") == 2
    assert "White wins" in text


def test_uct_and_rave_play_gomoku(tengen):
    for player in ["uct:nodes=3000", "rave:nodes=50"]:
        assert (
            tengen.json("analyze", "--size", 7, "--pos", "a1g1a2g3a3g5a4g7", "--player", player)["best"]
            == "a5"
        )
    assert tengen.json("analyze", "--pos", "h8g8i8a1j8a3k8", "--player", "rave:nodes=50")["best"] == "l8"
    results = tengen.json("match", "rave:nodes=100", "engine:level=1", "--games", 4, "--rule", "renju")
    assert (results["standings"][0]["name"], results["standings"][0]["forfeits"]) == ("rave:nodes=100", {})


def test_a_pass_is_told_and_recorded_and_a_handicap_is_set(tengen):
    game = one_game(tengen, mock("b"), mock("w", "A1"), "--handicap", 2, "--out", "out")
    assert (game["moves"], game["reason"], game["result"]) == ("A1 pass pass", "count", "black")
    told = Path(tengen.folder, "w").read_text()
    assert "komi 0.5\nset_free_handicap C3 G7\n" in told
    assert "play black pass\n" in told
    text = Path(tengen.folder, "out/games.sgf").read_bytes()
    record = sgf.Sgf_game.from_bytes(text)
    assert b";B[]" in text
    assert (record.get_handicap(), record.get_root().get("RE")) == (2, game["detail"])
    assert sgf_moves.get_setup_and_moves(record)[1] == [("w", (0, 0)), ("b", None), ("w", None)]
    assert one_game(tengen, mock("b"), mock("w", "A1"), "--handicap", 2, "--out", "out") == game


@pytest.mark.parametrize(
    ("black", "white", "reason"),
    [
        ("E5", "E5", "occupied"),
        ("E5", "K1", "off-board"),
        ("E5", "I5", "off-board"),
        ("A2 B1", "E5 A1", "suicide"),
        ("B1 A2 B3 J9 C2", "C1 D2 C3 B2 B2", "ko"),
        ("E5", "resign", "resignation"),
        ("E5", "refuse", "error"),
        ("E5", "exit", "crash"),
        ("E5", "hang", "time"),
    ],
)
def test_each_way_to_lose_has_its_reason(tengen, black, white, reason):
    game = one_game(tengen, mock("b", *black.split()), mock("w", *white.split()), "--time", "1s")
    assert (game["result"], game["reason"]) == ("black", reason)


def test_a_move_cap_ends_a_game_in_which_nobody_passes(tengen):
    game = one_game(tengen, mock("b", "endless"), mock("w", "endless"), "--size", 5, "--time", "10s")
    assert (game["reason"], len(game["moves"].split())) == ("move-cap", 100)


def test_tengen_meets_itself_over_gtp_on_varied_openings(tengen):
    remote = f'gtp:cmd="{shlex.quote(str(tengen.binary))} gtp --player rave:nodes=200",time=20s'
    results = tengen.json("match", remote, "engine:level=1", *GO, "--games", 4)
    assert (results["standings"][0]["name"], results["standings"][0]["wins"]) == (remote, 4)
    assert len({game["moves"][:5] for game in results["games"]}) == 2


@pytest.mark.parametrize(
    ("keys", "flags", "nodes"),
    [
        ("level=5", [], 800),
        ("level=6", [], 40),
        ("level=6", ["--size", 19, "--handicap", 4], 40),
        ("level=6", ["--size", 6], 4000),
        ("level=6,net=off", [], 4000),
    ],
)
def test_the_upper_levels_search_with_the_net_where_the_engine_does(tengen, keys, flags, nodes):
    assert (
        tengen.json("analyze", *GO, *flags, "--lines", 2, "--player", f"engine:{keys},time=60s")["nodes"]
        == nodes
    )
