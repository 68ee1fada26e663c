"""`tengen export`: its NumPy against Rust, and its robots at play."""

import ast
import random
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import tengen
from tengen import _native
from tengen._export.command import export
from tengen._learn.model import Model
from tengen._learn.settings import Settings


def crowded(seed, size, **game):
    """Random stones, close enough together to make every kind of threat."""
    draws, board = random.Random(seed), tengen.Board(size=size, **game)
    points = [(row, column) for row in range(min(size, 8)) for column in range(min(size, 8))]
    for point in draws.sample(points, draws.randrange(2 * len(points) // 3)):
        board.play(point)
        if board.result:
            board.undo()
    return board


def view(board):
    return (board.array() * (-1 if board.to_move == "black" else 1)).astype(np.int8)


@pytest.mark.parametrize(
    "shape",
    [
        None,
        {"net": "resnet", "depth": 2, "row": 4},
        {"threats": True},
        {"threats": True, "rule": "freestyle", "depth": 7},
    ],
)
def test_its_outputs_are_rusts(tmp_path, shape):
    path, game = None, {key: value for key, value in (shape or {}).items() if key in ("rule", "row")}
    if shape:
        torch.manual_seed(0)
        model, path = Model(Settings(width=16, **shape)), tmp_path / "net.safetensors"
        for weights in model.parameters():
            weights.data += 0.06 * torch.randn_like(weights)
        path.write_bytes(model.export())
    export(tmp_path / "robot", path, 1, False)
    robot, net = runpy.run_path(str(tmp_path / "robot" / "algorithm.py")), tengen.Net(path)
    for seed in range(40):
        board = crowded(seed, [15, 6, 9, 12][seed % 4], **game)
        if robot["SEES_THREATS"]:
            planes = robot["threat_planes"](view(board)) + robot["threat_planes"](-view(board))
            assert (np.array(planes) == tengen.encode([board], threats=True)[0, 4:]).all()
        (policy, value), ([expected], [expected_value]) = (
            robot["evaluate"](view(board)),
            net.evaluate([board]),
        )
        np.testing.assert_allclose(policy, expected, atol=2e-3)
        assert value == pytest.approx(expected_value, abs=2e-3)


@pytest.fixture
def folder(tengen, tmp_path):
    assert len(tengen.json("export", "--out", "my robot", "--time", "30ms")["files"]) == 3
    return tmp_path / "my robot"


@pytest.mark.parametrize("name", ["algorithm.py", "alphabeta.py"])
def test_each_robot_plays_from_any_folder_without_tengen(folder, name):
    ast.parse((folder / name).read_text(), feature_version=(3, 7))
    program = f"""
import runpy, sys, numpy
sys.modules.update(tengen=None, torch=None, safetensors=None)
robot, board = runpy.run_path({str(folder / name)!r})["robot"], numpy.zeros((15, 15))
board[3, 3:7], board[3, 2], board[9, 4:7] = -1, 1, 1
before = board.copy()
print(robot(board, -1, (9, 6)), robot(board, 1, None), (board == before).all())
"""
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=Path.home(), text=True)
        == "(3, 7) (3, 7) True\n"
    )
    best = tengen.match(f"python:file='{folder / name}',name=robot", "random", games=4, time=5).standings[0]
    assert (best.name, best.wins) == ("robot", 4)


def test_a_students_work_is_not_overwritten(tengen, folder):
    tengen("export", "--out", folder, "--time", "30ms")
    (folder / "alphabeta.py").write_text("mine")
    assert (
        "alphabeta.py is there already" in tengen("export", "--out", folder, "--time", "30ms", code=2).stderr
    )
    assert (folder / "alphabeta.py").read_text() == "mine"
    tengen("export", "--out", folder, "--force")
    assert "SECONDS = 2.5" in (folder / "alphabeta.py").read_text()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (_native.Nnue.shipped_file(), "found nnue"),
        (_native.Net.shipped_file("go"), "standard or freestyle Gomoku"),
        (_native.Net.shipped_file("gomoku")[:-1], "cut short"),
    ],
    ids=["nnue", "go", "damaged"],
)
def test_a_net_that_cannot_play_is_refused(tmp_path, content, cause):
    (tmp_path / "net").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        export(tmp_path / "robot", tmp_path / "net", 1, False)
    assert not (tmp_path / "robot").exists()
