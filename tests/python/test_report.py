"""`tengen report`, on a student's own run and player."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from matplotlib.font_manager import fontManager

import tengen
from tengen._learn.rating import fit
from tengen._report import command, subject
from tengen._report.discussion import compare
from tengen._report.labels import name_rows
from tengen._report.qstar import running_elo


def test_a_report_holds_every_section_and_its_numbers(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "QUICK", subject.Effort(2, 0.005, 20, 4, 4, 0.05, 6))
    name = "=<b>$x_$|me"
    flags = ["--run", Path(__file__).parent / "run-v1", "--player", f"random:name={name}", "--out", tmp_path]
    command.main(["--quick", "--json", *map(str, flags)])
    found = json.loads(capsys.readouterr().out)
    page, markdown = (Path(path).read_text(encoding="utf-8") for path in found["files"])

    assert len(re.findall("<h2>", page)) == len(re.findall("(?m)^## ", markdown)) == 8
    assert [source[:15] for source in re.findall('src="(.*?)"', page)] == ["data:image/png;"] * 6
    assert "<b>" not in page
    assert r"=\<b\>\$x\_\$\|me" in markdown
    for figure in re.findall(r"\]\((.*?)\)", markdown):
        assert (tmp_path / figure).read_bytes().startswith(b"\x89PNG")
        assert (tmp_path / figure).with_suffix(".csv").exists()
    with (tmp_path / "comparison" / "elo.csv").open(encoding="utf-8") as file:
        drawn = {row["player"]: int(row["elo"]) for row in csv.DictReader(file) if row["equal"] == "time"}
    measured = {
        entry["name"].replace(name, f"'{name}"): round(entry["elo"]) for entry in found["strength"]["time"]
    }
    assert drawn == measured
    assert len(drawn) == 7
    assert {"minimax", "alphabeta"}.isdisjoint(entry["name"] for entry in found["strength"]["evaluations"])
    assert [shape["steps"] for shape in found["imitation"]["shapes"].values()] == [6, 6]


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--run", "nowhere"], "nowhere"), (["--player", "x"], "unknown player")]
)
def test_bad_input_is_refused_before_anything_is_measured(tengen, tmp_path, flags, cause):
    assert cause in tengen("report", *flags, code=2).stderr
    assert not (tmp_path / "report").exists()


@pytest.mark.filterwarnings("error")
def test_a_name_is_drawn_with_a_font_that_has_it_or_else_as_its_number(monkeypatch):
    bundled = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", bundled)
    figure, [axes] = subject.charts()
    # Of Matplotlib's own fonts only STIX has this kana, and none has Chinese.
    name_rows(axes, ["$x_$", "张三", "の", "Иван"])
    figure.savefig(io.BytesIO())
    labels = axes.get_yticklabels()
    assert [label.get_text() for label in labels] == ["$x_$", "Player (2)", "の", "Иван"]
    assert labels[2].get_fontname().startswith("STIX")


def test_the_ratings_follow_their_definitions():
    assert running_elo([1, 0])[1:] == pytest.approx([408, 399.8], abs=0.05)
    assert running_elo([1, 1, 1, 0] * 200)[-2] == pytest.approx(400 + 191, abs=10)
    assert fit([(0, 7500, 10000), (382, 2500, 10000)]) == pytest.approx((191, 5.6), abs=0.5)
    assert 400 < fit([(0, 20, 20)])[0] < 1000


def test_a_report_on_go_compares_its_own_searches(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "QUICK", subject.Effort(2, 0.001, 2, 4, 4, 0.05, 6))
    tengen.train(tmp_path / "run", game="go", size=5, width=16, depth=3, generations=0, rating_games=0)
    command.main(["--quick", "--json", "--run", str(tmp_path / "run"), "--out", str(tmp_path)])
    found = json.loads(capsys.readouterr().out)
    assert {"uct", "rave", "engine", "zero"} < {entry["name"] for entry in found["strength"]["time"]}
    assert "5x5, with a komi of 7.5" in Path(found["files"][1]).read_text(encoding="utf-8")


def test_the_discussion_names_a_winner_only_where_the_games_show_one():
    standings = [
        {"name": name, "elo": elo, "elo_margin": 30} for name, elo in [("a", 0), ("b", 40), ("c", 50)]
    ]
    assert compare(standings, "a", "b") == "these games do not tell a from b (-40 ± 42 Elo)"
    assert compare(standings, "a", "c") == "a is weaker than c, by 50 ± 42 Elo"
