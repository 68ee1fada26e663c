"""`tengen solve` and `tengen verify`."""

import re
import runpy
from pathlib import Path

import pytest
from sgfmill import sgf_grammar

PUZZLES = Path(__file__).parents[3] / "shared" / "data" / "puzzles"
POSITION = ["--black", "g8 h8 i9 i10", "--white", "f9 h9 k8", "--to-move", "black"]


@pytest.fixture
def proof(tengen):
    assert tengen.json("solve", *POSITION, "--proof", "proof.sgf")["result"] == "win"
    return Path(tengen.folder, "proof.sgf").read_text()


def test_a_proof_is_ordinary_sgf_and_holds_however_it_was_saved(tengen, proof):
    assert sgf_grammar.parse_sgf_game(proof.encode()).sequence[0]["PL"] == [b"B"]
    Path(tengen.folder, "copy.sgf").write_bytes(proof.replace("\n", "\r\n").encode("utf-16"))
    assert tengen.json("verify", "copy.sgf")["winner"] == "black"
    assert (
        "The proof holds"
        in tengen("verify", "-", stdin=tengen("convert", "proof.sgf", "--to", "sgf").stdout).stdout
    )


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        (r";B\[..\]", ";B[aa]", "the proof fails: after a15"),
        (r"AB\[..\]", "AB[aa]", "the proof fails"),
        (r"AW", "AW[aa][ab][ac][ad]", "White wins at a11"),
        (r"RE\[B", "RE[W", "not a win for the side to move"),
        (r";B\[(..)\]", r";B[\1]AB[aa]", "each must be one move"),
        (r"(?s);B\[.*", ")", "it has no moves"),
        (r"(?s);B\[.*", ";B[aa]N[1];W[bb]SEE[1])", "longer than the board allows"),
        (r"(?s);B\[.*", ";B[aa];W[bb]SEE[1])", "is missing"),
    ],
)
def test_a_tampered_proof_fails_and_says_where(tengen, proof, pattern, replacement, cause):
    assert cause in tengen("verify", "-", stdin=re.sub(pattern, replacement, proof, count=1), code=2).stderr


def test_no_win_is_not_confused_with_no_time(tengen):
    assert tengen.json("solve", "--pos", "h8a1")["result"] == "no-win"
    assert tengen.json("solve", *POSITION, "--fours")["result"] == "no-win"
    assert tengen.json("solve", *POSITION, "--time", "0s", "--proof", "none.sgf")["result"] == "unknown"
    assert not Path(tengen.folder, "none.sgf").exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--pos", "h8a1i8a2j8a3k8a4l8"], "the game is over"),
        (["--black", "a1a2a3a4a5", "--white", "b1b2b3b4b5"], "both sides have a winning row"),
        (["--game", "go"], "Gomoku only"),
        (["--row", "4"], "rows of five"),
        (["--proof", "no/such/folder.sgf"], "there is no folder"),
        (["game.pos", "--proof", "./game.pos"], "is left alone"),
    ],
)
def test_bad_input_is_named(tengen, flags, cause):
    Path(tengen.folder, "game.pos").write_text("h8")
    assert cause in tengen("solve", *flags, code=2).stderr


@pytest.mark.skipif(not PUZZLES.exists(), reason="the shared puzzles are absent")
@pytest.mark.parametrize("name", ["vcf-renjutool", "quintet"])
def test_renju_puzzles_are_proved_and_their_files_verified(tengen, name):
    puzzles = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "puzzles.py"))
    for row in puzzles["read"](PUZZLES / f"{name}.tsv"):
        position = puzzles["position"](row)
        assert tengen.json("solve", *position, "--time", "100s", "--proof", "p.sgf")["result"] == "win", row[
            "id"
        ]
        assert tengen.json("verify", "p.sgf")["winner"] == row["attacker"]
