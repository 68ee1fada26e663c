"""Go's rule sets and its count, as records, flags, GTP and the arena bring them."""

import importlib
import json
from functools import partial
from pathlib import Path

import pytest
from sgfmill import sgf
from test_go import mock, one_game

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.exists(), reason="shared/data is absent")

SEKI = (
    "(;GM[1]SZ[9]KM[7.5]AB[aa][da][ab][db][eb][ac][bc][cc][ec][ed][ee][ef][eg][eh][ei]"
    "AW[ca][cb][dc][ad][bd][cd][dd][de][df][dg][dh][di];B[];W[])"
)
WALLS = "".join(f";W[f{row}];B[e{row}]" for row in "abcdefghi")
# On 7x7, Black has the four columns at the left. White's stone at A1 is dead.
SMALL = "GM[1]SZ[7]KM[0.5]AB[da:dg][bc][be]AW[ea:eg][gc][ge][ag]"


@pytest.fixture
def shown(tengen):
    def shown(record, *flags, warning=""):
        result = tengen("show", "-", "--json", *flags, stdin=record)
        assert warning in result.stderr if warning else result.stderr == ""
        return json.loads(result.stdout)

    return shown


@pytest.fixture
def gtp(tengen):
    def gtp(script, *flags, player="rave:nodes=300,seed=1"):
        output = tengen("gtp", "--player", player, *flags, stdin=script.replace(";", "\n") + "\n").stdout
        return [reply.strip() for reply in output.strip().split("\n\n")]

    return gtp


def test_a_seki_lives(shown):
    count = shown(SEKI)["count"]
    assert (count["score"], count["dead"]) == ("B+17.5", [])
    assert {"C8", "C9"} <= set(count["seki"])


@pytest.mark.parametrize(
    ("name", "rule", "score"),
    [
        ("Japanese", "japanese", "W+0.5"),
        ("Korean", "korean", "W+0.5"),
        ("Chinese", "chinese", "W+0.5"),
        ("AGA", "aga", "B+0.5"),
        ("NZ", "new-zealand", "B+2.5"),
        ("Tromp-Taylor", "tromp-taylor", "B+2.5"),
        ("", None, "B+2.5"),
    ],
)
def test_the_rules_come_from_a_record_a_flag_or_gtp(tengen, shown, gtp, name, rule, score):
    record = f"(;GM[1]SZ[9]RU[{{}}]HA[3]KM[6.5]AB[cc][cg][ce]{WALLS};W[];B[])"
    by_record = shown(record.format(name))
    assert (by_record.get("rule"), by_record["count"]["score"]) == (rule, score)
    flags = ["--rule", rule] if rule else []
    assert shown(record.format("AGA" if rule else ""), *flags)["count"]["score"] == score
    converted = tengen("convert", "-", "--to", "sgf", *flags, stdin=record.format("")).stdout
    assert shown(converted)["count"]["score"] == score

    moves = "".join(f"play w F{row};play b E{row};" for row in range(1, 10))
    game = f"boardsize 9;clear_board;komi 6.5;{{}};{moves}final_score"
    assert gtp(game.format("set_free_handicap C7 C3 C5"), *flags)[-1] == f"= {score}"
    told = f"kgs-rules {rule.replace('-', '_')};" if rule else ""
    assert gtp(told + game.format("play b C7;play b C3;play b C5"))[-1] == f"= {score}"


def test_only_the_simple_ko_is_barred_under_japanese_rules(tengen, shown):
    record = "(;GM[1]RU[{}]KM[6.5]SZ[9]AB[ah][bi]AW[bh][ch][di];B[ci];W[ai];B[bi];W[ee])"
    assert [len(shown(record.format(rules))["moves"]) for rules in ["Japanese", "Chinese"]] == [4, 4]
    assert "superko" in tengen("show", "-", stdin=record.format(""), code=2).stderr


def test_a_record_can_be_converted_to_the_default_rules(tengen, shown):
    record = "(;GM[1]SZ[9]RU[Japanese];B[ee])"
    game = shown(tengen("convert", "-", "--to", "sgf", "--rule", "default", stdin=record).stdout)
    assert (game.get("rule"), game["komi"]) == (None, 7.5)


def test_suicide_stays_accepted_in_a_loaded_game(tengen, gtp):
    Path(tengen.folder, "game.sgf").write_text("(;GM[1]SZ[9]AB[ai]AW[ah][bh][ci])")
    script = "loadsgf game.sgf;play b B1"
    assert (gtp(script)[-1], gtp(script, "--suicide")[-1]) == ("? illegal move", "=")


@pytest.mark.parametrize(
    ("flags", "player"),
    [
        ("--size 6", "rave:"),
        ("--size 7", "zero:"),
        ("--size 13", "zero:"),
        ("--size 19", "zero:"),
        ("--rule japanese", "zero:"),
        ("--rule chinese --handicap 7", "zero:"),
    ],
)
def test_the_engine_uses_its_net_from_7x7_up_under_any_rules(tengen, flags, player):
    analyze = ["analyze", "--game", "go", *flags.split(), "--player"]
    engine, other = (tengen.json(*analyze, f"{name}nodes=20,seed=1") for name in ["engine:", player])
    assert engine["lines"] == other["lines"]


def test_each_rule_set_has_its_usual_komi(tengen):
    rules = ["japanese", "new-zealand", "aga"]
    assert [tengen.json("show", "--rule", rule)["komi"] for rule in rules] == [6.5, 7, 7.5]
    assert "tromp-taylor" in tengen("show", "--rule", "ing", code=2).stderr
    assert "one game" in tengen("show", "--game", "gomoku", "--rule", "aga", code=2).stderr


@pytest.mark.parametrize(
    ("root", "komi", "warning"),
    [
        ("KM[375]RU[Chinese]AP[GNU Go:3.8]AP[foxwq]", 7.5, ""),
        ("KM[325]HA[2]RU[Chinese]AP[foxwq]", 6.5, ""),
        ("KM[750]RU[Chinese]AP[foxwq]", 7.5, ""),
        ("KM[50]HA[2]RU[Japanese]AP[foxwq]", 0.5, ""),
        ("KM[650]RU[Japanese]AP[foxwq]", 6.5, ""),
        ("KM[0]HA[1]RU[Japanese]AP[foxwq]", 0.5, ""),
        ("KM[0]HA[0]RU[Japanese]AP[foxwq]", 6.5, ""),
        ("KM[6.5]AP[foxwq]", 6.5, ""),
        ("KM[0]", 0, ""),
        ("KM[-5.5]", -5.5, ""),
        ("KM[3.75]RU[Chinese]", 7.5, ""),
        ("KO[黒6目半]", 6.5, ""),
        ("KM[650]RU[Japanese]AP[SGFC:2.0]", 6.5, "KM[650] is no plausible komi, and is read as 6.5"),
        ("KM[123]", 123, "KM[123] is no plausible komi"),
        ("KM[65000]RU[Japanese]", 6.5, "KM[65000] is no plausible komi"),
        ("KM[5.5]RU[Tibetan]", 5.5, "RU[Tibetan] is not understood as a rule set of Go"),
    ],
)
def test_a_komi_is_read_as_its_writer_meant_it_or_warned_of(shown, root, komi, warning):
    assert shown(f"(;GM[1]CA[UTF-8]SZ[9]{root};B[ee])", warning=warning)["komi"] == komi


@needs_data
@pytest.mark.parametrize(
    ("file", "komi", "handicap", "black", "result"),
    [
        ("fox-ha1", 0.5, 0, "whatiskale", "white"),
        ("fox-km0", 6.5, 0, "whatiskale", "black"),
        ("foxlike", 6.5, 2, "testname1", "draw"),
        ("nihon-kiin", 6.5, 0, "申眞ソ", "black"),
        ("ogs", 6.5, 0, "bbb", "unknown"),
        ("panda1", 0.5, 2, "player2", "white"),
        ("t-encoding-cp949", 7.5, 0, "커제", "white"),
        ("t-oro-1", 6.5, 0, "백찬희", "black"),
        ("t-oro-2", 7.5, 0, "커제", "white"),
    ],
)
def test_the_servers_records_load(tengen, file, komi, handicap, black, result):
    game = tengen.json("show", DATA / "sgf-servers" / f"{file}.sgf")
    found = (game["komi"], game["handicap"], game["players"]["black"], game["result"])
    assert found == (komi, handicap, black, result)


@needs_data
@pytest.mark.parametrize("subset", ["ogs", "seki", "japanese"])
def test_real_games_are_counted_as_their_players_did(tengen, monkeypatch, subset):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    counts = importlib.import_module("counts")
    found = counts.measure(partial(counts.by_tengen, tengen.binary), DATA / "go-counts" / subset)
    assert found.dead >= 0.9 * found.games
    assert subset != "japanese" or found.margins >= 0.85 * found.games


def test_a_records_marks_and_result_come_before_the_count(tengen, shown):
    ours = shown(f"(;{SMALL};B[];W[])")["count"]
    assert (ours["score"], ours["dead"], ours["own"]) == ("B+6.5", ["A1"], None)
    marked = f"(;{SMALL};B[];W[]TB[aa]TW[fa])"
    game = shown(marked)
    assert (game["result"], game["count"]["dead"], game["count"]["own"]["score"]) == ("white", [], "B+6.5")
    assert "By Tengen's count, Black wins (B+6.5)" in tengen("show", "-", stdin=marked).stdout
    review = json.loads(tengen("review", "-", "--json", stdin=marked).stdout)
    assert (review["result"], review["moves"][-1]["chance"]) == ("white", 0)

    assert review["moves"][-1]["lead"] == game["count"]["lead"]
    stated = json.loads(tengen("review", "-", "--json", stdin=f"(;{SMALL}RE[B+2.5];B[];W[])").stdout)
    assert stated["moves"][-1]["lead"] == 2.5

    unpassed = shown(f"(;{SMALL}RE[W+1.5];B[ba])")
    assert (unpassed["result"], unpassed["count"]["score"]) == ("white", "B+6.5")
    assert shown(f"(;{SMALL}RE[W+R];B[ba])")["count"] is None
    assert shown(f"(;{SMALL};B[];W[]TB[zz])", warning="TB[zz]")["count"] == ours


def test_an_open_border_is_explained(tengen, shown):
    record = "(;GM[1]SZ[9]AB[fa:fg]AW[ga:gi][ib][id][if][ih];B[];W[])"
    [border] = shown(record)["count"]["open_borders"]
    assert (border["claimant"], border["gaps"]) == ("black", ["F1", "F2"])
    assert "Black's border is open at F1 and F2" in tengen("show", "-", stdin=record).stdout


def test_a_review_speaks_in_points_and_spares_the_handicap(tengen):
    record = "(;GM[1]SZ[9]KM[0]HA[0]RU[Japanese]AP[foxwq];B[cc];B[gg];B[cg];W[ee];B[aa];W[gc])"
    moves = json.loads(tengen("review", "-", "--json", "--out", "out.sgf", stdin=record).stdout)["moves"]
    assert [move["prescribed"] for move in moves] == [True] * 3 + [False] * 3
    assert all(move["slip"] is None and move["points_lost"] == 0 for move in moves[:3])
    assert moves[4]["points_lost"] >= 2
    assert moves[4]["lead"] < moves[3]["lead"]
    assert f"It loses {moves[4]['points_lost']:.1f} points" in Path(tengen.folder, "out.sgf").read_text()


def test_a_triple_ko_has_no_result(tengen):
    black = "A2 B1 B3 A5 B4 B6 A8 B7 B9 C5 J1" + " C2 C8 C5" * 9
    white = "D2 C1 C3 D5 C4 C6 D8 C7 C9 B2 B8" + " B5 B2 B8" * 9
    players = mock("b", *black.split()), mock("w", *white.split())
    game = one_game(tengen, *players, "--rule", "japanese", "--out", "out")
    assert (game["result"], game["reason"], len(game["moves"].split())) == ("draw", "no-result", 34)
    root = sgf.Sgf_game.from_bytes(Path(tengen.folder, "out/games.sgf").read_bytes()).get_root()
    assert (root.get("RE"), root.get("RU"), root.get("KM")) == ("Void", "Japanese", 6.5)
    assert "kata-set-rules japanese\n" in Path(tengen.folder, "b").read_text()
    assert one_game(tengen, *players, "--rule", "aga")["reason"] == "ko"


def test_a_folder_that_names_no_rule_does_not_resume_under_one(tengen):
    match = ["match", "random", "random:seed=2", "--size", 5, "--komi", 7.5, "--games", 2, "--out", "out"]
    tengen(*match)
    [path] = [path for path in Path(tengen.folder, "out").glob("*.json") if '"terms"' in path.read_text()][:1]
    manifest = json.loads(path.read_text())
    del manifest["terms"]["rule"]
    path.write_text(json.dumps(manifest))
    assert "rule was default" in tengen(*match, "--rule", "chinese", code=2).stderr
    tengen(*match)


@pytest.mark.parametrize(
    ("flags", "command", "captures"),
    [
        ([], "genmove", False),
        ([], "kgs-genmove_cleanup", True),
        (["--rule", "tromp-taylor"], "genmove", True),
    ],
)
def test_dead_stones_are_captured_for_a_server_that_counts_them(tengen, gtp, flags, command, captures):
    Path(tengen.folder, "game.sgf").write_text(f"(;{SMALL};W[])")
    replies = gtp("loadsgf game.sgf;" + f"{command} b;play w pass;" * 5 + "captures b;final_score", *flags)
    assert replies[-3:] == ["=", f"= {int(captures)}", "= B+6.5"]
    assert replies[-4] == "= pass"


def test_what_kgs_and_cgos_send_is_accepted(gtp):
    systems = ["none", "absolute 600", "canadian 60 30 5", "byoyomi 0 1 3"]
    script = [*(f"kgs-time_settings {system}" for system in systems), "kgs-rules chinese", "time_left b 1 3"]
    script += [
        "cgos-opponent_name x",
        "cgos-opponent_rating 1800?",
        "cgos-gameover B+Resign",
        "kgs-game_over",
    ]
    assert gtp(";".join(script)) == ["="] * len(script)
    assert all(reply.startswith("?") for reply in gtp("kgs-rules ing;kgs-time_settings fischer 1 1"))


def test_analysis_keeps_to_what_lizzie_avoids_and_allows(gtp):
    def played(options):
        return gtp(f"lz-genmove_analyze b 100 {options}")[0].split()[-1]

    assert played("allow b A1 1") == "A1"
    assert played("avoid b A1:J8,pass,resign 30 avoid w A9:J9 30 minmoves 5")[1] == "9"
    assert gtp("lz-genmove_analyze b 100 maxmoves 2")[0].count("info move") == 2
    assert gtp("lz-analyze 10 avoid b Z 1")[0].startswith("? syntax error")
