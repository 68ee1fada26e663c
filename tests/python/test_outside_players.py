"""`tengen match` with programs that misbehave, and with one that does not."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

MOCK = Path(__file__).parent / "mock_brain.py"


def mock(mode):
    return f'gomocup:name=mock,cmd=\'"{sys.executable}" "{MOCK}" {mode} log\''


def log(folder):
    return (folder / "log").read_text().splitlines() if (folder / "log").exists() else []


def assert_all_ended(folder):
    pids = [line.split()[1] for line in log(folder) if line.startswith("pid ")]
    assert pids
    for _ in range(100):
        states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True, text=True)
        if all(state.startswith("Z") for state in states.stdout.split()):
            return
        time.sleep(0.1)
    pytest.fail(f"still running: {pids}")


@pytest.mark.parametrize(
    ("mode", "reason", "detail"),
    [
        ("exit", "crash", "exited with code 3; stderr: out of [31mcheese"),
        ("deaf", "crash", "closed its stdin"),
        ("hang", "time", "no move after"),
        ("half", "time", "no move after"),
        ("orphan", "time", "no move after"),
        ("flood", "time", "stderr: noisenoise"),
        ("occupied", "occupied", "is already occupied"),
        ("off", "off-board", "99,0 is off the board"),
        ("error", "error", "ERROR no idea"),
    ],
)
def test_each_failure_loses_its_game_for_its_own_reason(tengen, tmp_path, mode, reason, detail):
    args = [
        "match",
        mock(mode),
        "random",
        "--games",
        2,
        "--time",
        "500ms",
        "--concurrency",
        1,
        "--out",
        "run",
    ]
    report = tengen.json(*args)
    assert report["standings"][1]["forfeits"] == {reason: 2}
    assert all(detail in game["detail"] and len(game["detail"]) < 1200 for game in report["games"])
    assert f"mock: 2 {reason}: " in tengen(*args).stdout
    assert tengen.json("show", "run/games.sgf")["result"] == "white"
    assert_all_ended(tmp_path)


def test_a_brain_gets_a_moment_after_its_move(tengen):
    report = tengen.json("match", mock("touchy"), "random", "--games", 2)
    assert [game["reason"] for game in report["games"]] == ["row", "row"]


def test_a_foul_loses(tengen):
    args = ["--games", 1, "--rule", "renju", "--openings", "none"]
    [game] = tengen.json("match", mock("foul"), mock("stay"), *args)["games"]
    assert (game["result"], game["reason"], game["detail"]) == ("white", "foul", "h8 is a foul: double-three")


def test_small_overruns_add_up_to_a_loss_on_the_clock(tengen):
    args = ["--games", 1, "--clock", "200ms", "--increment", "10ms", "--tolerance", "500ms"]
    report = tengen.json("match", mock("slow"), "random", *args, "--openings", "none")
    assert report["standings"][1]["forfeits"] == {"time": 1}
    assert report["standings"][1]["seconds"] > 0.7


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("gomocup:cmd=./missing", 'gomocup:cmd=./missing cannot play: cannot run "./missing"'),
        ("gomocup:cmd=plain.txt", 'cannot run "plain.txt"'),
        (mock("refuse"), 'mock cannot play: answered START with "ERROR unsupported size"'),
    ],
)
def test_a_program_that_cannot_start_stops_the_match_before_its_first_game(tengen, tmp_path, spec, cause):
    (tmp_path / "plain.txt").write_text("no program")
    result = tengen("match", "random", spec, "--out", "run", code=2)
    assert (cause in result.stderr, result.stdout, (tmp_path / "run").exists()) == (True, "", False)


def test_chatter_suggestions_and_ignoring_end_do_no_harm(tengen, tmp_path):
    report = tengen.json("match", mock("chatty"), mock("stay"), "--games", 2)
    assert {game["reason"] for game in report["games"]} <= {"row", "full"}
    assert_all_ended(tmp_path)


def test_a_brain_is_told_the_terms_the_opening_and_then_each_move(tengen, tmp_path):
    (tmp_path / "one.txt").write_text("a1o15\n")
    args = ["--games", 1, "--rule", "renju", "--clock", "90s", "--increment", "2s", "--openings", "one.txt"]
    tengen("match", mock("fair"), "random", *args)
    lines = log(tmp_path)
    assert {"INFO rule 4", "INFO timeout_match 90000", "INFO time_increment 2000"} <= set(lines)
    board = lines.index("BOARD")
    assert lines[board - 1 : board + 4] == ["INFO time_left 90000", "BOARD", "0,14,1", "14,0,2", "DONE"]
    assert 90_000 < int(lines[board + 4].split()[2]) <= 92_000
    assert (lines[board + 5].split()[0], lines[-1]) == ("TURN", "END")


def test_ctrl_c_ends_the_programs_and_records_no_loss(tengen, tmp_path):
    command = [tengen.binary, "match", mock("hang"), "random", "--time", "10m", "--out", "run"]
    process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not any(line.startswith("TURN") for line in log(tmp_path)):
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=30) == 130
    assert (tmp_path / "run/games.jsonl").read_text() == ""
    assert_all_ended(tmp_path)


def test_the_engine_plays_alike_built_in_and_as_a_program(tengen, pbrain):
    games = tengen.json("match", "engine", f"gomocup:cmd='{pbrain}'", "--nodes", 2000, "--games", 2)["games"]
    assert games[0]["moves"] == games[1]["moves"]
