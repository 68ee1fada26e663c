"""Going on from a trained net without losing what it knew: `--keep` and `--blend`."""

import shutil

import pytest
import safetensors.torch
import torch

import tengen
from tengen._learn.folder import Folder
from tengen._learn.loop import Run
from tengen._learn.settings import Stage

STAGE = {"rating_games": 0, "threads": 1}
SMALL = {"size": 6, "row": 4, "width": 16, "depth": 3, "positions": 32, "batch": 32, "simulations": 4}
ENGINE = {"net": "nnue", "size": 9, "nodes": 50, "positions": 32, "batch": 32, "reuse": 1}


@pytest.mark.parametrize(
    ("settings", "holds_all"),
    [(SMALL, False), (SMALL | {"keep": 1}, True), (ENGINE, True), (ENGINE | {"keep": 0.25}, False)],
)
def test_a_resumed_window_holds_the_share_that_is_kept(tmp_path, settings, holds_all):
    tengen.train(tmp_path, generations=8, **settings, **STAGE)
    with Folder(tmp_path) as folder:
        run = Run(folder, {}, Stage(generations=9, **STAGE))
        run.go()
    assert (run.source.oldest_needed() == 1) == holds_all


@pytest.mark.parametrize(
    "settings",
    [{"simulations": 2, "positions": 16, "batch": 16}, ENGINE | {"positions": 256}],
    ids=["zero", "engine"],
)
def test_a_blend_changes_the_saved_net_and_not_the_run(tmp_path, settings):
    plain, mixed = tmp_path / "plain", tmp_path / "mixed"
    tengen.train(plain, init="shipped", generations=2, **settings, **STAGE)
    tengen.train(mixed, init="shipped", generations=0, blend=0.25, **settings, **STAGE)
    # A run learns from the games that it finds stored, so both take the same steps.
    shutil.copytree(plain / "games", mixed / "games", dirs_exist_ok=True)
    tengen.train(mixed, generations=2, blend=0.25, **STAGE)

    def stored(path):
        return {name: tensor.float() for name, tensor in safetensors.torch.load_file(path).items()}

    first, last = stored(plain / "nets/000000.safetensors"), stored(plain / "net.safetensors")
    blend = stored(mixed / "net.safetensors")
    moved, missed = (
        torch.cat([(net[name] - blend[name]).flatten() for name in blend]).norm()
        for net in [last, {name: last[name].lerp(first[name], 0.25) for name in last}]
    )
    # The weights of the engine are rounded to integers.
    assert missed < 0.1 * moved
    torch.testing.assert_close(stored(mixed / "state.safetensors"), stored(plain / "state.safetensors"))


@pytest.mark.parametrize("settings", [SMALL, ENGINE | {"positions": 256}], ids=["zero", "engine"])
def test_random_first_weights_are_not_blended_in(tmp_path, settings):
    with pytest.raises(ValueError, match="began with --init"):
        tengen.train(tmp_path, generations=1, blend=0.5, **settings, **STAGE)
    assert not (tmp_path / "run.json").exists()

    tengen.train(tmp_path, generations=1, **settings, **STAGE)
    net = (tmp_path / "net.safetensors").read_bytes()
    with pytest.raises(ValueError, match="began with --init"):
        tengen.train(tmp_path, generations=2, init="shipped", blend=0.5, **STAGE)
    assert (tmp_path / "net.safetensors").read_bytes() == net
