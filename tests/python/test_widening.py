"""A run can start from a narrower net."""

import numpy as np
import pytest
from safetensors.numpy import load_file

import tengen

START = {"generations": 0, "rating_games": 0, "threads": 1}


@pytest.mark.parametrize(("game", "moves"), [("gomoku", "h8 i9 j9"), ("go", "E5 C4 G6")])
def test_a_widened_net_judges_as_before(tmp_path, game, moves):
    tengen.train(tmp_path, game=game, init="shipped", width=48, **START)
    board = tengen.Board(moves, game=game)
    narrow, wide = (
        tengen.Player(spec).analyze(board, lines=20).lines
        for spec in ["policy", f"policy:net={tmp_path / 'net.safetensors'}"]
    )
    for key in ["prior", "chance"]:
        np.testing.assert_allclose(
            *([getattr(line, key) for line in lines] for lines in [narrow, wide]), atol=2e-3
        )
    assert (tmp_path / "net.safetensors").stat().st_size > 2_000_000


def test_the_engines_widened_net_searches_as_before(tmp_path):
    tengen.train(tmp_path, net="nnue", init="shipped", width=64, **START)
    narrow, wide = (
        tengen.Player(spec).analyze(tengen.Board("h8 i9 j9"), nodes=2000).lines
        for spec in ["engine", f"engine:net={tmp_path / 'net.safetensors'}"]
    )
    assert narrow == wide
    assert (tmp_path / "net.safetensors").stat().st_size > 1_000_000


@pytest.mark.parametrize("net", ["unet", "nnue"])
def test_the_new_channels_learn(tmp_path, net):
    options = {"size": 7, "positions": 64, "batch": 16, "simulations": 4, "nodes": 20, "generations": 1}
    tengen.train(tmp_path, net=net, init="shipped", width=64, **START | options)
    weights = load_file(tmp_path / "net.safetensors")
    assert weights["policy.weight" if net == "unet" else "head.first.weight"][:, 32:64].any()


def test_a_net_is_never_narrowed(tmp_path):
    with pytest.raises(ValueError, match="width was 32, and is now 16"):
        tengen.train(tmp_path, init="shipped", width=16, **START)
