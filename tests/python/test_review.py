"""`tengen review`."""

import json
from pathlib import Path

import pytest
from sgfmill import sgf

# White ignores an open three, and then Black ignores both its own and White's.
GAME = "(;GM[4]SZ[15];B[hh];W[hf];B[ih];W[if];B[jh];W[jf];B[ao]C[Mine];W[gf];B[an];W[kf])"
# The same, as the first release saved it after two reviews that disagreed.
STACKED = (
    "(;GM[4]SZ[15];B[hh]C[Black 70%.\n\nBlack 72%.]SBKV[72.0];W[hf];B[ih];W[if];B[jh]"
    ";W[jf]C[Black 100%. A mistake: g8 was 25 points better.\nThis move lost the game.]SBKV[100.0]BM[1]"
    ";B[ao]C[Mine\n\nBlack 0%. A blunder: g8 was 100 points better. Black had a forced win: g8 k8"
    "\nThis move lost the game.]SBKV[0.0]BM[2];W[gf];B[an];W[kf])"
)
DATA = Path(__file__).parents[3] / "shared" / "data"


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


def test_the_same_game_gets_the_same_verdicts_and_a_second_review_replaces_the_first(tengen):
    once = tengen("review", "-", "--out", "once.sgf", stdin=GAME).stdout
    assert tengen("review", "once.sgf", "--out", "twice.sgf").stdout == once
    text = Path(tengen.folder, "twice.sgf").read_text()
    assert text == Path(tengen.folder, "once.sgf").read_text()
    assert (text.count("lost the game"), text.count("Mine")) == (1, 1)
    assert "% better" in text


def test_go_gets_the_same_verdicts_each_time(tengen):
    flags = ["review", "--game", "go", "--size", 5, "--pos", "C3 A1"]
    assert tengen.json(*flags) == tengen.json(*flags)


def test_reviews_that_the_first_release_stacked_are_replaced(tengen):
    tengen("review", "-", "--player", "engine:nodes=5000", "--out", "out.sgf", stdin=STACKED)
    text = Path(tengen.folder, "out.sgf").read_text()
    assert (text.count("Black had a forced win"), text.count("lost the game"), text.count("Mine")) == (
        1,
        1,
        1,
    )
    assert "points better" not in text
    assert "Black 70%.\n" not in text


def test_prescribed_stones_get_no_verdict(tengen):
    moves = ["8,8,0", "1,1,0", "9,8,0", "1,15,0", "10,8,0", "15,1,0", "15,15,900"]
    Path(tengen.folder, "a.psq").write_text("\n".join(["Piskvorky 15x15, 11:11, 0", *moves]))
    quick = ["review", "a.psq", "--player", "engine:nodes=5000"]
    found = tengen.json(*quick)["moves"]
    assert [(move["prescribed"], move["slip"]) for move in found[:6]] == [(True, None)] * 6
    assert not found[6]["prescribed"]
    assert any(move["slip"] for move in tengen.json(*quick, "--opening", 0)["moves"][:6])


def test_gomocups_opening_is_not_blamed(tengen):
    game = DATA / "psq" / "renju15-2018" / "10_3_6_1.psq"
    if not game.exists():
        pytest.skip("shared/data is absent")
    found = tengen.json("review", game, "--player", "engine:nodes=3000")
    assert [move["slip"] for move in found["moves"] if move["prescribed"]] == [None] * 7
    assert found["reason"] or found["losing_move"] > 7


def test_a_move_that_leaves_good_chances_did_not_lose_and_the_review_says_why(tengen):
    Path(tengen.folder, "a.sgf").write_text("(;GM[4]SZ[15]RU[renju]RE[W+R];B[hh];W[hg];B[jf])")
    found = tengen.json("review", "a.sgf")
    assert found["losing_move"] is None
    assert found["reason"].startswith("No single move lost the game: Black still had a chance of")


def test_four_in_a_row_is_reviewed(tengen):
    game = "(;GM[4]SZ[6]RW[4];B[cc];W[aa];B[dc];W[af];B[ff];W[fa];B[bc];W[ac];B[ec])"
    found = json.loads(tengen("review", "-", "--json", stdin=game).stdout)
    assert (found["result"], len(found["moves"]), found["moves"][-1]["chance"]) == ("black", 9, 1)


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


def test_walking_into_a_forced_loss_is_a_slip_even_for_a_side_that_stood_badly(tengen):
    Path(tengen.folder, "a.pos").write_text("h8h9i8i9j8a1g8a2k8")
    found = tengen.json("review", "a.pos", "--player", "engine:nodes=500")
    assert found["moves"][4]["chance"] > 0.9, "White has under 10 points to give up"
    assert [move["slip"] for move in found["moves"][5:]] == ["inaccuracy", None, None, None]
    assert found["losing_move"] == 6
