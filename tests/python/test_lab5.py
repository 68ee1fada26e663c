"""Lab 5: its protocol from both ends, its weights and their tuner, and grades for one player or a class."""

import csv
import io
import shutil
import sys

import pytest
from bots import EXAMPLES, FIRST_EMPTY, robot, write

WEIGHTS = "PLAYER_WEIGHTS = [0, 1, 8, 40, 60, 1000]\nOPPONENT_WEIGHTS = [0, -1, -6, -30, -60, -1000]\n"
STRONG = "engine:nodes=30000"
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="there is no javac")


def rows(text):
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


def agent(tmp_path, code):
    write(tmp_path, "agent.py", f"import sys, time\n{code}")
    return f"lab5:name=agent,cmd='\"{sys.executable}\" -u agent.py'"


def test_the_agent_blocks_and_shrugs_off_bad_lines(tengen):
    lines = (
        "4 4\r\n\ufeffYou are  Agent 2\r\n\r\n0 0\n0 0\n10 3\nhello\n0,1\n0 2\n0 3\nwin for agent 2\n9 9\n"
    )
    result = tengen("lab5", "--player", "minimax:depth=2", stdin=lines)
    assert len(result.stdout.splitlines()) == 4
    assert "0 4" in result.stdout.splitlines()
    causes = ["you are agent 1", "occupied", "from 0 to 9", "a row and a column"]
    assert all(cause in line for cause, line in zip(causes, result.stderr.splitlines(), strict=True))


def test_both_ends_of_the_protocol_leave_the_games_as_they_are(tengen, tmp_path):
    remote = f"lab5:name=a,cmd='\"{tengen.binary}\" lab5 --player alphabeta:depth=2'"
    games = tengen.json("match", remote, "alphabeta:depth=3", "--out", "run")["games"]
    direct = tengen.json("match", "alphabeta:depth=2", "alphabeta:depth=3", "--lab5")["games"]
    assert [game["moves"] for game in games] == [game["moves"] for game in direct]
    transcript = (tmp_path / "run" / "transcripts.txt").read_text().splitlines()
    assert transcript[1:4] == ["1 you are agent 1", "2 you are agent 2", "1 5 4"]
    assert transcript[-2:] == ["1 draw", "2 draw"]


def test_an_agent_hears_its_number_the_other_sides_moves_and_the_result(tengen, tmp_path):
    code = """
for number, line in enumerate(sys.stdin):
    print(line, end="", file=open("heard", "a" if number else "w"))
    print("thinking...")
    print(0, 2 * number % 10 + number // 5)
"""
    spec = agent(tmp_path, code)
    tengen("match", spec, "alphabeta:depth=3,weights=attacking", "--games", 1)
    first, *moves, last = (tmp_path / "heard").read_text().splitlines()
    assert (first, last) == ("you are agent 1", "win for agent 2")
    assert len(moves) >= 4
    assert all(len(move.split()) == 2 for move in moves)


def test_an_agent_is_refused_what_the_protocol_cannot_say(tengen, tmp_path):
    spec = agent(tmp_path, "sys.stdin.read()")
    assert "10x10 only" in tengen("match", spec, "random", "--size", 15, code=2).stderr
    assert "--openings none" in tengen("match", spec, "random", "--openings", "generated", code=2).stderr
    assert (
        "from the empty board"
        in tengen("analyze", "--player", spec, "--size", 10, "--pos", "a1b2", code=2).stderr
    )
    game = tengen.json(
        "match", agent(tmp_path, "print('e5'); sys.stdin.read()"), "random", "--games", 1, "--time", "1s"
    )
    assert '"e5", not a row and a column' in game["games"][0]["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_sets_the_weights(tengen, tmp_path, encoding):
    write(tmp_path, "w.toml", ("# für mich\n" + WEIGHTS).replace("\n", "\r\n"), encoding)
    position = ["--size", 10, "--pos", "e5e6d5", "--player"]
    lines = [
        tengen.json("analyze", *position, f"minimax:depth=2{w}")["lines"]
        for w in ["", ",weights=w.toml", ",weights=attacking"]
    ]
    assert lines[0] != lines[1] == lines[2]


@pytest.mark.parametrize(
    ("spec", "text", "error"),
    [
        ("minimax:weights", "PLAYER_WEIGHTS = [0, 1]", "missing field `OPPONENT_WEIGHTS`"),
        ("minimax:weights", WEIGHTS.replace("8,", "0.5,"), "line 1"),
        ("minimax:weights", WEIGHTS.replace("8,", ""), "PLAYER_WEIGHTS has 5 weights"),
        ("minimax:weights", WEIGHTS.replace("0, ", "", 1).replace("[0, -", "[-"), "need 6 weights"),
        ("minimax:weights", "version = 2\n" + WEIGHTS, "expected format version 1, found 2"),
        ("engine:constants", "speed = 1", 'no constant "speed"'),
        ("engine:constants", "aspiration = -1", "aspiration runs from 0 to"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tengen, tmp_path, spec, text, error):
    write(tmp_path, "w.toml", text)
    assert error in tengen("analyze", "--player", f"{spec}=w.toml", code=2).stderr


def test_tuning_improves_the_weights_within_its_bound(tengen, tmp_path):
    flags = ["--pairs", 160, "--games", 100, "--max-change", 10, "--out", "w.toml"]
    report = tengen.json("tune", "minimax:depth=1", *flags)
    assert report["elo"] > report["elo_margin"]
    baseline = [1, 2, 4, 8]
    for side, sign in [("PLAYER", 1), ("OPPONENT", -1)]:
        assert all(
            abs(report["values"][f"{side}_WEIGHTS[{n + 1}]"] - sign * baseline[n]) <= 10 for n in range(4)
        )
    assert tengen.json("grade", "minimax:depth=1,weights=w.toml")["grade"] == report["grade"]
    assert "exists already" in tengen("tune", *flags, code=2).stderr
    assert "can be tuned" in tengen("tune", "random", code=2).stderr


def test_the_engines_constants_can_be_tuned_and_read_back(tengen, tmp_path):
    tuned = tengen("tune", "engine:nodes=200", "--pairs", 16, "--games", 2, "--size", 9).stdout
    assert tuned == tengen("tune", "engine:nodes=200", "--pairs", 16, "--games", 2, "--size", 9).stdout
    write(tmp_path, "c.toml", tuned)
    specs = ["engine:nodes=20000", "engine:nodes=20000,constants=c.toml"]
    usual, changed = (tengen.json("analyze", "--pos", "h8i9", "--player", spec)["lines"] for spec in specs)
    assert usual != changed


@pytest.mark.parametrize("spec", ["engine:nodes=5000", "engine:nodes=5000,net=off"])
def test_a_constants_file_changes_only_what_it_names(tengen, tmp_path, spec):
    write(tmp_path, "none.toml", "version = 1")
    write(tmp_path, "one.toml", "correct_cell = 100")
    usual, same, changed = (
        tengen.json("analyze", "--pos", "h8i9", "--player", spec + file)["lines"]
        for file in ["", ",constants=none.toml", ",constants=one.toml"]
    )
    assert usual == same != changed


def test_tuning_starts_from_the_constants_of_the_evaluation_that_plays(tengen):
    flags = ["--pairs", 1, "--games", 2, "--max-change", 0]
    small, linear, net = (
        tengen.json("tune", "engine:nodes=50" + key, "--size", size, *flags)["values"]
        for key, size in [("", 9), (",net=off", 11), ("", 11)]
    )
    assert small == linear != net


def test_a_grade_takes_both_wins_over_the_baseline(tengen):
    assert tengen.json("grade", STRONG)["grade"] == 100
    report = tengen.json("grade", "alphabeta:depth=3")
    assert (report["grade"], report["results"][0]["baseline"]) == (None, 1)
    assert "No grade" in tengen("grade", "random").stdout
    assert tengen("grade", "random", "--transcript").stdout.count("1 you are agent 1") == 4


def test_the_examiners_play_minimaxs_moves_for_everyone(tengen):
    games = tengen.json("grade", "alphabeta:depth=1")["results"][0]["games"]
    direct = tengen.json("match", "alphabeta:depth=1", "minimax", "--lab5", "--clock", "1h")["games"]
    assert [game["moves"] for game in games[:2]] == [game["moves"] for game in direct]


def test_running_over_the_clock_is_flagged_or_forfeits(tengen, tmp_path):
    args = ["grade", robot(tmp_path, "time.sleep(0.1)\n" + FIRST_EMPTY), "--clock", "150ms"]
    flagged = tengen.json(*args)["results"][0]
    assert (flagged["overruns"], flagged["reasons"]) == (4, "")
    strict = tengen.json(*args, "--overtime", "forfeit", "--tolerance", "0s")["results"][0]
    assert strict["reasons"].startswith("4 time")


@needs_java
def test_the_java_and_python_examples_play_the_same_games(tengen):
    java, python = (
        tengen.json("grade", EXAMPLES / name)["results"][0] for name in ["lab5-java", "lab5-python"]
    )
    assert [game["moves"] for game in java["games"]] == [game["moves"] for game in python["games"]]
    assert java["reasons"] == ""


@needs_java
def test_java_is_compiled_however_it_was_saved(tengen, tmp_path):
    source = (EXAMPLES / "lab5-java" / "Player.java").read_text()
    write(tmp_path / "class/packaged/src/lab", "Player.java", "package lab;\n// 五子棋\n" + source, "gbk")
    write(tmp_path / "class/marked", "Player.java", source, "utf-8-sig")
    write(tmp_path / "class/broken", "Player.java", source.replace("int total = 0;", ""))
    table = rows(tengen("grade", "class", "--csv").stdout)
    assert table["packaged"]["baseline"] == table["marked"]["baseline"] != ""
    assert "cannot find symbol" in table["broken"]["error"]
    assert not list(tmp_path.rglob("*.class"))


def test_a_class_of_forty_is_graded_with_no_help(tengen, tmp_path):
    folder = tmp_path / "class"
    for number in range(27):
        robot(folder / f"student {number}")
    write(folder / "ace", "command.txt", f'"{tengen.binary}" lab5 --player {STRONG} --clock 1h\r\n')
    write(folder / "五子", "Weights.TOML", WEIGHTS)
    shutil.copytree(EXAMPLES / "lab5-python", folder / "=nested" / "lab5")
    robot(folder / "cheats", "chessboard[:] = 0\nreturn last_drop", name="my_bot.py")
    robot(folder / "crashes", "1 / 0")
    robot(folder / "dies", "os._exit(9)")
    robot(folder / "hangs", "time.sleep(600)")
    robot(folder / "leaks", "np.ones(1 << 29)")
    robot(folder / "fifteen", "return 14, 14")
    write(folder / "typo", "algorithm.py", "def robot(:")
    write(folder / "quits", "player.py", "import missing")
    write(folder / "no program", "command.txt", "./gone")
    write(folder / "essay", "report.pdf", "%PDF")
    write(folder / "__MACOSX", "algorithm.py", "")
    write(folder, "README.txt", "Submissions")

    args = ["grade", "class", "--clock", "1s", "--tolerance", "3s", "--out", "run"]
    result = tengen(*args)
    table = rows((tmp_path / "run" / "grades.csv").read_text(encoding="utf-8"))
    assert len(table) == 40
    assert (table["ace"]["grade"], table["ace"]["place"]) == ("100", "1")
    assert sum(float(row["prize"] or 0) for row in table.values()) == pytest.approx(300, abs=0.2)
    forfeited = {name: row["reasons"].split(":")[0] for name, row in table.items() if row["reasons"]}
    causes = {"cheats": "occupied", "crashes": "error", "dies": "crash", "hangs": "time", "leaks": "error"}
    assert forfeited == {name: f"4 {cause}" for name, cause in {**causes, "fifteen": "off-board"}.items()}
    assert {name for name, row in table.items() if row["error"]} == {"typo", "quits", "no program", "essay"}
    assert "'=nested" in table
    assert "line 5, in robot\n          1 / 0" in result.stdout
    assert "--size 15" in result.stderr

    robot(folder / "crashes")
    assert "crashes was a submission with checksum" in tengen(*args, code=2).stderr


def test_a_class_tournament_shares_its_prizes(tengen, tmp_path):
    for name in ["twin", "baseline"]:
        write(tmp_path / "class" / name, "weights.toml", WEIGHTS)
    robot(tmp_path / "class" / "weak", "return 0, 0")
    write(tmp_path / "class" / "typo", "algorithm.py", "def robot(:")
    for command in [["match", "--size", 10], ["grade", "--tournament"]]:
        table = rows(tengen(*command, "class", "--csv").stdout)
        found = {name.removesuffix(" #2"): (row["place"], row["prize"]) for name, row in table.items()}
        assert found == {
            "twin": ("1", "90"),
            "baseline": ("1", "90"),
            "weak": ("3", "60"),
            "typo": ("", ""),
        }
        assert "occupied" in table["weak"]["reasons"]
        assert "SyntaxError" in table["typo"]["error"]
