"""A model of one's own, the searches' constants, and `tengen grid`."""

import csv
import json
import subprocess
import sys
import time

import pytest
import torch
from torch import nn

import tengen
from tengen._grid import command
from tengen._grid.results import curves, student

TINY = {"size": 5, "row": 3, "positions": 64, "simulations": 4, "batch": 32, "threads": 1, "rating_games": 2}


class Mine(nn.Module):
    def __init__(self, planes=4, values=1, width=8):
        super().__init__()
        self.body = nn.Sequential(nn.Conv2d(planes, width, 3, padding=1), nn.BatchNorm2d(width), nn.ReLU())
        self.policy, self.value = nn.Conv2d(width, 1, 1), nn.Linear(width, values)

    def forward(self, planes):
        hidden = self.body(planes)
        return self.policy(hidden), self.value(hidden.mean((2, 3))).tanh()


def metrics(run):
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]


def test_a_model_of_ones_own_is_trained_rated_and_resumed(tmp_path):
    torch.manual_seed(0)
    first, second = Mine(), Mine()
    before = first.policy.weight.clone()
    tengen.train(tmp_path, model=first, generations=2, **TINY)
    assert not torch.equal(first.policy.weight, before)
    assert first.body[1].num_batches_tracked == metrics(tmp_path)[-1]["steps"]
    tengen.train(tmp_path, model=second, generations=2, rating_games=2)
    torch.testing.assert_close(second.state_dict(), first.state_dict())
    last = tengen.train(tmp_path, model=second, generations=3, rating_games=2, threads=1)
    assert ([row["generation"] for row in metrics(tmp_path)], "elo" in last) == ([0, 1, 2, 3], True)
    board = tengen.Board("a1a2b1b2", size=5, row=3)
    assert tengen.Player("zero:nodes=20", second).choose(board) == "c1"
    for options, cause in [
        ({}, "model="),
        ({"model": Mine(width=4)}, "another model"),
        ({"model": Mine(), "width": 16}, "shapes"),
        ({"model": Mine(), "blend": 0.5}, "no blend"),
    ]:
        with pytest.raises(ValueError, match=cause):
            tengen.train(tmp_path, generations=4, **options)
    assert metrics(tmp_path)[-1] == last


def test_it_learns_go_with_the_planes_of_tactics(tmp_path):
    model, options = Mine(16, 3), TINY | {"game": "go", "row": 5, "rating_games": 0}
    assert "result_loss" in tengen.train(tmp_path, model=model, generations=1, **options)
    board = tengen.Board(game="go", size=5)
    assert tengen.Player("zero:nodes=5", model).choose(board) in board.legal_moves()


def test_a_model_with_the_wrong_outputs_is_refused_before_anything_is_kept(tmp_path):
    with pytest.raises(ValueError, match="it gave 25 and 2"):
        tengen.train(tmp_path, model=Mine(values=2), **TINY)
    assert not (tmp_path / "run.json").exists()


def visits(spec, board):
    return [line.visits for line in tengen.Player(spec).analyze(board, nodes=300, lines=81).lines]


@pytest.mark.parametrize(
    ("narrow", "wide"), [("zero:cpuct=0.1", "zero:cpuct=50"), ("uct:seed=1,c=0", "uct:seed=1,c=50")]
)
def test_more_exploration_spreads_the_visits(narrow, wide):
    board = tengen.Board("C3 D4", game="go", size=7)
    few, many = (sum(count > 2 for count in visits(spec, board)) for spec in [narrow, wide])
    assert few < many


def test_the_other_constants_change_the_search():
    board = tengen.Board("C3 D4", game="go", size=7)
    assert visits("zero:fpu=0", board) != visits("zero:fpu=5", board)
    assert visits("zero:symmetries=off", board) != visits("zero", board)
    assert visits("rave:seed=1,equivalence=1", board) != visits("rave:seed=1", board)
    cautious, usual = visits("zero:lcb=0.001,cpuct=20", board), visits("zero:lcb=0,cpuct=20", board)
    assert sorted(cautious) == sorted(usual)
    assert cautious[0] >= usual[0] / 5


@pytest.mark.parametrize("method", ["policy:", "zero:nodes=40,"])
def test_a_temperature_varies_the_moves_and_a_seed_repeats_them(method):
    def moves(temperature):
        return [
            tengen.Player(f"{method}temperature={temperature},seed={seed}").choose(tengen.Board("h8"))
            for seed in range(12)
        ]

    assert (len(set(moves(0))), len(set(moves(3))) > 3, moves(3) == moves(3)) == (1, True, True)


def test_a_grid_survives_a_kill_with_no_run_lost_or_repeated(tmp_path):
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in TINY.items() if key != "simulations"]
    grid = [
        sys.executable,
        "-m",
        "tengen",
        "grid",
        "--out",
        tmp_path,
        "--vary",
        "simulations=2,4",
        "--seeds",
        "2",
    ]
    grid += [*flags, "--width", "16", "--depth", "3", "--generations", "6", "--jobs", "1", "--json"]
    first, second = tmp_path / "simulations=2/seed-0", tmp_path / "simulations=4/seed-0"
    with subprocess.Popen(grid, stderr=subprocess.DEVNULL) as process:
        while not (second / "games/000002.npz").exists():
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    kept = {
        path: path.stat().st_mtime_ns for path in [first / "state.safetensors", second / "games/000001.npz"]
    }
    resumed = subprocess.run(grid, capture_output=True, check=True, text=True)
    found = json.loads(resumed.stdout)

    assert "leaked" not in resumed.stderr
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    runs = [metrics(run) for run in sorted(tmp_path.glob("*/seed-?"))]
    assert [[row["generation"] for row in rows] for rows in runs] == [list(range(7))] * 4
    assert [elo for result in found["results"] for elo in result["seeds"]] == [
        rows[-1]["elo"] for rows in runs
    ]
    assert list(tmp_path.rglob("opponents.json")) == [tmp_path / "opponents.json"]
    assert (tmp_path / "grid.png").read_bytes().startswith(b"\x89PNG")
    with (tmp_path / "grid.csv").open() as file:
        assert {row["setting"] for row in csv.DictReader(file)} == {"simulations=2", "simulations=4"}


def test_a_grids_curves_end_at_the_last_ratings():
    runs = [[{"seconds": 0, "elo": 100}, {"seconds": end, "elo": 900}] for end in (60, 90)]
    moments, elos = curves(runs, "seconds")
    assert (moments[-1], elos[:, 0].tolist(), elos[:, -1].tolist()) == (90, [100, 100], [900, 900])


def test_one_flag_at_a_time_is_varied_from_the_first_values():
    axes = dict(map(command.axis, ["threats=off, ON", "--brief=0,0.5,0.5"]))
    assert len(command.cells(axes, each=False)) == 4
    assert [list(cell.values()) for cell in command.cells(axes, each=True)] == [
        [False, 0],
        [True, 0],
        [False, 0.5],
    ]
    assert [student(degrees) for degrees in (1, 2, 4, 30)] == pytest.approx(
        [12.71, 4.30, 2.78, 2.04], abs=0.02
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--vary", "size=6,7"], "takes one of net, width"),
        (["--vary", "width=wide"], "whole numbers"),
        (["--vary", "width=16,17"], "multiple of 16"),
        (["--vary", "keep=0.5,2"], "keep runs from 0 to 1, and is 2.0"),
        (["--vary", "net=unet,../x"], "net is one of"),
        (["--vary", "width=16", "--width", "32"], "both varied and given"),
        (["--seeds", "0"], "1 to 1000 runs"),
        (["--net", "nnue"], "fixed opponents"),
    ],
)
def test_a_bad_grid_is_refused_before_it_starts(tmp_path, flags, cause):
    with pytest.raises(ValueError, match=cause):
        command.main(["--out", str(tmp_path / "grid"), *flags])
    assert not (tmp_path / "grid").exists()
