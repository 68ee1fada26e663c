"""`tengen review`."""

from pathlib import Path

import pytest
from sgfmill import sgf

# White ignores an open three, and then Black ignores both its own and White's.
GAME = "(;GM[4]SZ[15];B[hh];W[hf];B[ih];W[if];B[jh];W[jf];B[ao]C[Mine];W[gf];B[an];W[kf])"


def test_it_finds_a_missed_win_and_the_move_that_lost_and_saves_them(tengen):
    found = tengen.json("review", "--pos", "h8h10i8i10j8j10a1g10a2k10", "--player", "engine:nodes=20000")
    moves = found["moves"]
    assert (found["result"], [move["number"] for move in moves]) == ("white", list(range(1, 11)))
    assert [move["chance"] for move in moves[5:]] == [1, 0, 0, 0, 0]
    assert [move["number"] for move in moves if move["missed_win"]] == [7]
    assert moves[6]["best"] == moves[6]["missed_win"][0]
    assert (found["losing_move"], moves[6]["slip"], moves[8]["slip"]) == (7, "blunder", None)

    text = tengen("review", "-", "--player", "engine:nodes=20000", "--out", "out.sgf", stdin=GAME).stdout
    assert "Black lost the game at move 7, a1" in text
    line = sgf.Sgf_game.from_bytes(Path(tengen.folder, "out.sgf").read_bytes()).get_main_sequence()
    assert line[7].get("C").startswith("Mine\n\nBlack 0%")
    assert (len(line), len(line[6]), line[7].get("BM")) == (11, 2, 2)
    assert tengen.json("show", "out.sgf")["moves"] == [move["move"] for move in moves]


def test_each_move_is_judged_in_its_own_position_after_a_set_up_and_out_of_turn(tengen):
    Path(tengen.folder, "odd.sgf").write_text("(;GM[4]SZ[15];B[hh];AB[ih][jh];W[aa];W[ao];B[kh])")
    moves = tengen.json("review", "odd.sgf", "--player", "engine:nodes=20000")["moves"]
    assert [move["color"] for move in moves] == ["black", "white", "white", "black"]
    assert [move["chance"] for move in moves[1:]] == [1, 1, 1]


def test_it_reviews_go_with_a_handicap_and_play_after_two_passes(tengen):
    flags = ["--handicap", 2, "--pos", "E5 pass pass G3 C7", "--player", "rave:nodes=300", "--out", "go.sgf"]
    moves = tengen.json("review", *flags)["moves"]
    assert [(move["color"], move["move"]) for move in moves[:2]] == [("white", "E5"), ("black", "pass")]
    assert all(0 <= move["chance"] <= 1 and move["loss"] >= 0 for move in moves)
    assert tengen.json("show", "go.sgf")["placed"] == ["C3", "G7"]


@pytest.mark.parametrize(
    ("flags", "stdin", "cause"),
    [
        (["-"], "(;GM[4])", "no moves to review"),
        (["-"], "", "the file is empty"),
        (["-"], "(;GM[4];B[];W[aa])", "move 1 is a pass"),
        (["-"], "(;SZ[9]" + ";B[];W[]" * 501 + ")", "1000 moves at most"),
        (["--pos", "h8", "--player", "random"], "", "judges no position"),
        (["--pos", "h8", "--out", "no/folder.sgf"], "", "there is no folder"),
    ],
    ids=range(6),
)
def test_bad_input_is_named(tengen, flags, stdin, cause):
    assert cause in tengen("review", *flags, stdin=stdin, code=2).stderr
