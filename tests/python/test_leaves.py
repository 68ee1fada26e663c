"""`--leaves`: the engine's net also learns from positions that its searches evaluate."""

import lzma
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

import tengen
from tengen import _native
from tengen._learn.engine import NnueLearner, losses, native_losses, positions
from tengen._learn.settings import Settings
from tengen._learn.sight import Sight
from tengen._samples import NO_RESULT, ScoredGames, read_shard

HERE = Path(__file__).parent
TINY = {"net": "nnue", "size": 9, "nodes": 100, "positions": 300, "batch": 64, "reuse": 1}
STAGE = {"rating_games": 0, "threads": 1}
# A win for Black that has one move of opening and two with scores.
GAME = [1, 2, 1, 40, 41, -10, 31, 20]


def learner_for(**settings):
    return NnueLearner(Settings.usual(**TINY | settings), torch.device("cpu"))


def stored(words):
    return ScoredGames(np.array(words, "<i2").tobytes(), 1, 1, "standard", 9)


def played(learner, leaves):
    settings = learner.settings
    datagen = _native.Datagen(settings.variant(), 300, 16, False, 1)
    datagen.use_net(_native.Nnue(_native.Nnue.shipped_file()))
    words, games, samples, _ = datagen.games(600, leaves)
    return ScoredGames(words, games, samples, settings.rule, settings.size)


def leaf_rows(moves):
    return (moves["is_open"] & (moves["result"] == NO_RESULT)).nonzero()[:, 0]


def test_a_leaf_is_its_games_first_moves_and_then_its_own_line():
    leaves = [*[2, 2, NO_RESULT, 50, 31, 22, 200], *[1, 1, NO_RESULT, 30, 41, -200]]
    moves = learner_for().prepare(stored([*GAME, *GAME, *leaves, *GAME]))
    rows = leaf_rows(moves)
    boards = positions(moves, rows).flatten(1)
    stones = [[(board & 3 == side).nonzero()[:, 0].tolist() for side in (1, 2)] for board in boards]
    assert stones == [[[40, 50], [31, 41]], [[40], [30]]]
    assert moves["point"][rows].tolist() == [22, 41]
    assert moves["value"][rows].tolist() == pytest.approx([np.tanh(0.5), -np.tanh(0.5)], abs=1e-6)


@pytest.mark.parametrize(
    "leaf",
    [
        [2, 1, NO_RESULT, 50, 22],
        [4, 1, NO_RESULT, 50, 22, 0],
        [-1, 1, NO_RESULT, 50, 22, 0],
        [2, -1, NO_RESULT, 22, 0],
        [2, 1, NO_RESULT, 41, 22, 0],
        [2, 1, NO_RESULT, 50, 50, 0],
        [2, 1, NO_RESULT, 81, 22, 0],
    ],
)
def test_a_damaged_leaf_is_refused(leaf):
    with pytest.raises(ValueError, match="cut short or has an illegal move"):
        stored(GAME + leaf).rows()


@pytest.mark.parametrize("rule", ["standard", "freestyle", "renju"])
def test_leaves_are_open_positions_that_a_search_has_labelled(rule):
    learner = learner_for(rule=rule, size=15)
    learner.adopt(_native.Nnue.shipped_file())
    shard = played(learner, 2)
    moves, scored_moves = learner.prepare(shard), len(shard.dense())
    rows = leaf_rows(moves)
    assert scored_moves < len(rows) == len(shard) - scored_moves <= 2 * scored_moves
    assert (moves["line"][rows].min(), moves["line"][rows].max() > 3) == (1, True)

    sight = Sight.of(positions(moves, rows), moves["rule"][rows])
    assert sight.is_asked.any(1).float().mean() > 0.95
    leads = learner.average(sight)[1]
    assert np.corrcoef((leads / 2).tanh(), moves["value"][rows])[0, 1] > 0.6


@pytest.mark.parametrize("judge", [losses, native_losses])
def test_a_leaf_teaches_nothing_of_draws(judge):
    learner = learner_for()
    moves = learner.prepare(played(learner, 2))
    rows = leaf_rows(moves)
    judged = judge(learner.model, learner._batch(moves, rows, rows), 1)
    judged["loss"].backward()
    head = learner.model.head
    assert (judged["draw_loss"], head.draw.bias.grad) == (0, 0)
    assert head.value.bias.grad != 0


def test_a_run_counts_its_leaves_and_resumes_with_them(tmp_path):
    tengen.train(tmp_path, leaves=2, generations=1, **TINY, **STAGE)
    last = tengen.train(tmp_path, generations=2, **STAGE)
    shards = [read_shard(path) for path in sorted(tmp_path.glob("games/*.npz"))]
    assert last["positions"] == sum(map(len, shards))
    assert [len(shard) > len(shard.dense()) for shard in shards] == [True, True]
    assert len(tengen.load_samples(tmp_path)) == sum(len(shard.dense()) for shard in shards)


def test_stored_leaves_are_learned_from_beside_games_of_the_version_before(tmp_path):
    run = shutil.copytree(HERE / "nnue-v2", tmp_path / "run")
    (run / "state.safetensors").write_bytes(lzma.decompress((run / "state.safetensors.xz").read_bytes()))
    shutil.copytree(HERE / "nnue-v3", run, dirs_exist_ok=True)
    shard = read_shard(run / "games/000002.npz")
    assert (shard.games, len(shard), len(shard.dense())) == (2, 222, 83)
    last = tengen.train(run, generations=2, **STAGE)
    assert last["positions"] == len(read_shard(run / "games/000001.npz")) + len(shard)


@pytest.mark.parametrize("options", [{"net": "unet"}, {"teacher": "shipped"}, {"design": 1}])
def test_only_the_engines_own_games_have_leaves(tmp_path, options):
    with pytest.raises(ValueError, match="leaves need a new nnue"):
        tengen.train(tmp_path, leaves=1, **TINY | options, **STAGE)
