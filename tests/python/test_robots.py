"""`python:file=…`: someone's robot() in a process of its own."""

import json
import subprocess
import sys
import time

import pytest
from bots import FIRST_EMPTY, robot, write

QUICK = ["random", "--games", 2, "--time", "5s"]


def forfeits(tengen, spec, *flags):
    games = tengen.json("match", spec, *QUICK, *flags)["games"]
    return {(game["reason"], game["detail"]) for game in games if game["reason"] not in {"row", "full"}}


def test_it_is_called_as_the_kit_calls_it(tengen, tmp_path):
    body = f"""
        kinds = [str(chessboard.dtype), chessboard.shape]
        kinds += [type(robot_color).__name__, type(last_drop).__name__]
        stones = {{int(v): np.argwhere(chessboard == v).tolist() for v in (-1, 1)}}
        print(json.dumps([kinds, robot_color, last_drop, stones]), file=open("calls", "a"))
        {FIRST_EMPTY}
    """
    spec = robot(tmp_path / "a bot", body, "import json")
    assert tengen.json("analyze", "--player", spec)["best"] == "a15"
    assert tengen.json("analyze", "--player", spec, "--pos", "a15c14b1")["best"] == "b15"
    kinds = ["float64", [15, 15], "int", "tuple"]
    assert list(map(json.loads, (tmp_path / "a bot" / "calls").read_text().splitlines())) == [
        [kinds, -1, [0, 0], {"-1": [], "1": []}],
        [kinds, 1, [14, 1], {"-1": [[0, 0], [14, 1]], "1": [[1, 2]]}],
    ]


def test_it_has_its_own_folder_and_one_library_thread(tengen, tmp_path):
    folder = tmp_path / "bot"
    write(folder, "model.pth", "7")
    write(folder, "helper.py", "ANSWER = int(open('./model.pth').read())")
    write(folder, "queue.py", "raise SystemExit")
    write(tmp_path, "operator.py", "raise SystemExit")
    top = "import helper\nassert os.environ['OPENBLAS_NUM_THREADS'] == '1' and __name__ != '__main__'"
    spec = robot(folder, "return np.int32(helper.ANSWER), np.uint8(7)", top)
    assert tengen.json("analyze", "--player", spec)["best"] == "h8"
    assert not (folder / "__pycache__").exists()


def test_prints_input_and_cheating_change_nothing(tengen, tmp_path):
    noisy = """
        move = tuple(np.argwhere(chessboard == 0)[0])
        chessboard[:] = robot_color
        print("move 0 0\\nerror 五子" * 9999)
        os.write(1, b"move 1 1\\n")
        print("noise" * 9999, file=sys.stderr)
        input("Press Enter")
        return move
    """
    specs = [robot(tmp_path / "plain"), robot(tmp_path / "noisy", noisy, "print('ready'); input()")]
    plain, other = ([game["moves"] for game in tengen.json("match", spec, *QUICK)["games"]] for spec in specs)
    assert plain == other


@pytest.mark.parametrize(
    ("body", "reason", "details"),
    [
        ("return {}['key']", "error", ["KeyError: 'key'", 'algorithm.py", line 5, in robot']),
        ("sys.exit(3)", "error", ["SystemExit: 3"]),
        ("os._exit(4)", "crash", ["exited with code 4"]),
        ("os.abort()", "crash", ["line 5 in robot"]),
        ("return robot(chessboard, 0, 0)", "error", ["RecursionError"]),
        ("return [7, 7]", "error", ["must return a tuple of two integers, not [7, 7]"]),
        ("return 7.0, 7.0", "error", ["must return a tuple"]),
        ("return -1, 10**30", "off-board", ["is off the 15x15 board"]),
        ("return last_drop", "occupied", ["already occupied"]),
    ],
)
def test_each_failure_is_explained(tengen, tmp_path, body, reason, details):
    found = forfeits(tengen, robot(tmp_path, body))
    assert {cause for cause, _ in found} == {reason}
    assert all(words in detail for _, detail in found for words in details)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_leak_meets_the_memory_cap(tengen, tmp_path):
    spec = robot(tmp_path, "kept = [bytearray(1 << 20) for _ in range(600)]\n" + FIRST_EMPTY)
    assert {detail.split()[0] for _, detail in forfeits(tengen, spec + ",memory=400MB")} == {"MemoryError"}


def test_start_up_has_an_allowance_apart_from_the_clock(tengen, tmp_path):
    spec = robot(tmp_path, top="time.sleep(2)")
    report = tengen.json("match", spec, "random", "--games", 1, "--clock", "1500ms", "--tolerance", "0s")
    assert report["games"][0]["reason"] == "row"
    assert "did not load within 500ms" in tengen("match", spec + ",startup=500ms", "random", code=2).stderr


@pytest.mark.parametrize(
    ("text", "option", "error"),
    [
        ("def robot(:", "", "SyntaxError"),
        ("import no_such_module", "", "No module named 'no_such_module'"),
        ("x = 1", "", "algorithm.py defines no function robot"),
        ("x = 1", ",python=./no-python", 'cannot run "./no-python"'),
        (None, "", "cannot read algorithm.py"),
    ],
)
def test_a_robot_that_cannot_start_stops_a_match(tengen, tmp_path, text, option, error):
    if text:
        write(tmp_path, "algorithm.py", text)
    assert error in tengen("match", f"python:file=algorithm.py{option}", "random", code=2).stderr


def test_a_hanging_robot_does_not_outlive_a_killed_match(tengen, tmp_path):
    spec = robot(
        tmp_path, "open('new', 'w').write(str(os.getpid()))\nos.rename('new', 'pid')\nwhile True: pass"
    )
    with subprocess.Popen([tengen.binary, "match", spec, "random", "--games", "1", "--time", "1m"]) as match:
        while not (tmp_path / "pid").exists() and match.poll() is None:
            time.sleep(0.05)
        match.kill()
    ps = ["ps", "-o", "stat=", "-p", (tmp_path / "pid").read_text()]
    for _ in range(200):
        if subprocess.run(ps, capture_output=True, text=True).stdout.strip()[:1] in {"", "Z"}:
            return
        time.sleep(0.05)
    pytest.fail("the robot is still running")
