"""The engine's net: Rust against PyTorch, its file, and `tengen train --net nnue`."""

import json
import lzma
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch

import tengen
from tengen import _native
from tengen._learn.engine import NnueLearner, losses, native_losses, positions, uncertainty_loss
from tengen._learn.settings import Kind, Settings, shape_of
from tengen._learn.sight import RULES, Sight
from tengen._samples import ScoredGames, read_shard

HERE = Path(__file__).parent
RELEASED = HERE / "nnue-v1" / "net.safetensors"
TINY = {"net": "nnue", "size": 9, "nodes": 100, "positions": 1000, "batch": 256, "threads": 1}


def games(settings, moves=300):
    words, count, scored, _ = _native.Datagen(settings.variant(), 200, 16, False, 1).games(moves, 0)
    return ScoredGames(words, count, scored, settings.rule, settings.size)


def learner_for(**settings):
    return NnueLearner(Settings.usual(net="nnue", batch=128, **settings), torch.device("cpu"), threads=2)


def metrics(run):
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]


def test_a_large_constant_in_the_scores_leaves_the_policy_alone():
    learner = learner_for()
    learner.adopt(_native.Nnue.shipped_file())
    model, points = learner.average, games(learner.settings, 10).dense().arrays["points"][:1]
    model.kernel[:, :, :4], model.offset[:, :, :4] = 0, 9

    def policy(bias):
        model.head.query.bias[32:36] = bias
        scores = _native.Nnue(model.export()).evaluate(learner.settings.variant(), points.tobytes())[0][0]
        return torch.tensor(scores)[points.ravel() & 3 == 0].softmax(0)

    torch.testing.assert_close(policy(-50), policy(0), atol=0.01, rtol=0)


@pytest.mark.parametrize("design", [1, 2])
@pytest.mark.parametrize(
    ("rule", "width", "size"), [("standard", 32, 15), ("freestyle", 64, 10), ("renju", 96, 9)]
)
def test_the_integers_give_pytorchs_outputs(design, rule, width, size):
    learner = learner_for(design=design, rule=rule, width=width, size=size)
    shard = games(learner.settings)
    learner.learn([learner.prepare(shard)], 60)
    points = torch.tensor(shard.dense().arrays["points"].view("<i2"))
    sight = Sight.of(points, torch.full([len(points)], RULES.index(rule)))
    with torch.no_grad():
        moves, values, drawishness, uncertainty = learner.model(sight)

    net = _native.Nnue(learner.model.export())
    scores, leads, draws, sides = zip(*net.evaluate(learner.settings.variant(), points.numpy().tobytes()))
    assert (torch.tensor(leads) - values).abs().mean() < 0.05
    errors = torch.sub(
        *(each.masked_fill(~sight.is_asked, -99).log_softmax(1) for each in [torch.tensor(scores), moves])
    )
    assert errors[sight.is_asked].abs().mean() < 0.03 * moves[sight.is_asked].std()
    assert min(values.std(), moves[sight.is_asked].std()) > 0.5, "flat outputs would prove nothing"
    assert draws == pytest.approx(
        [None] * len(draws) if design == 1 else drawishness.sigmoid().tolist(), abs=0.02
    )
    assert (torch.tensor(sides) - (0 if design == 1 else uncertainty)).abs().mean() < 0.02
    assert design == 1 or uncertainty.abs().mean() > 0.1


@pytest.mark.parametrize("rule", ["standard", "renju"])
@pytest.mark.parametrize(
    "file", [_native.Nnue.shipped_file(), RELEASED.read_bytes()], ids=["shipped", "released"]
)
def test_a_net_survives_the_trip_through_pytorch(rule, file):
    learner = learner_for(rule=rule, **{key: shape_of(file)[key] for key in ["design", "width"]})
    game, points = learner.settings.variant(), games(learner.settings, 1).dense().arrays["points"].tobytes()
    learner.adopt(file)
    assert _native.Nnue(learner.model.export()).evaluate(game, points) == _native.Nnue(file).evaluate(
        game, points
    )


def test_a_net_stored_without_an_uncertainty_finds_every_position_usual():
    learner, file = learner_for(), (HERE / "nnue-v2/net.safetensors").read_bytes()
    game, points = learner.settings.variant(), games(learner.settings, 9).dense().arrays["points"].tobytes()
    learner.adopt(_native.Nnue.shipped_file())
    learner.adopt(file)
    opinions = _native.Nnue(file).evaluate(game, points)
    assert {side for *_, sides in opinions for side in sides} == {0}
    assert _native.Nnue(learner.model.export()).evaluate(game, points) == opinions


@pytest.mark.parametrize(("chance", "rises"), [(1, [True, False]), (0.5, [False, False]), (0, [False, True])])
def test_the_upside_learns_of_surprises_for_the_mover_and_the_downside_of_those_against(chance, rises):
    uncertainty = torch.zeros(1, 2, requires_grad=True)
    uncertainty_loss(torch.tensor([float(chance)]), torch.zeros(1), uncertainty).backward()
    assert (uncertainty.grad[0] < 0).tolist() == rises


@pytest.mark.parametrize("is_dense", [False, True])
def test_rusts_losses_and_gradients_are_pytorchs(is_dense):
    learner = learner_for(rule="renju", size=7, width=64)
    shard = games(learner.settings)
    samples = learner.prepare(shard.dense() if is_dense else shard)
    learner.learn([samples], 5)
    batch, found = learner._draw([samples], 9), []
    batch[2] = batch[2] + is_dense * torch.randint(
        9, batch[2].shape, dtype=torch.uint8, generator=torch.manual_seed(0)
    ) * (batch[2] == 0)
    batch[4] = torch.arange(128, dtype=torch.int8) % 4 - 1
    for judge in [native_losses, losses]:
        judged = judge(learner.model, batch, 2)
        del judged["accuracy"]
        found.append([judged, torch.autograd.grad(judged["loss"], [*learner.model.parameters()])])
    torch.testing.assert_close(*found, atol=1e-5, rtol=1e-3)


@pytest.mark.parametrize("rule", ["freestyle", "renju"])
def test_scored_games_give_the_samples_that_their_boards_do(rule):
    learner = learner_for(rule=rule, size=9)
    shard = games(learner.settings)
    moves, boards = learner.prepare(shard), learner.prepare(shard.dense())
    rows = moves["is_open"].nonzero()[:, 0]
    rows = rows[Sight.of(positions(moves, rows), moves["rule"][rows]).is_asked.any(1)]
    assert torch.equal(positions(moves, rows), boards["points"][boards["is_open"]])
    for name in ["value", "result"]:
        assert torch.equal(moves[name][rows], boards[name][boards["is_open"]])
    assert sum(tensor.nbytes for tensor in moves.values()) < 24 * len(shard)


@pytest.mark.parametrize(
    "words", [[1, 1, 0, 40], [1, 1, 0, 40, 40, 0], [0, 1, 0, 81, 0], [0, 1, 2, 40, 0], [-1, 0, 0]]
)
def test_words_that_are_no_games_are_refused(words):
    with pytest.raises(ValueError, match="cut short or has an illegal move"):
        ScoredGames(np.array(words, "<i2").tobytes(), 1, 1, "standard", 9).rows()


def test_stored_games_come_back_the_same_way_up():
    shard = ScoredGames(np.array([1, 1, 0, 11, 25, 0], "<i2").tobytes(), 1, 1, "standard", 9)
    samples = shard.dense().samples()
    assert shard.rows()["point"].tolist() == [11, 25]
    assert (samples.planes[0, 1].argmax(), samples.policy.argmax()) == (11, 25)


def test_a_varied_run_plays_every_rule_and_anneals_on_its_games(tmp_path):
    options = TINY | {"positions": 100, "batch": 64, "reuse": 1, "rating_games": 0}
    with pytest.raises(ValueError, match="no games yet"):
        tengen.train(tmp_path, varied=True, anneal=True, **options)
    played = tengen.train(tmp_path, generations=5, **options)
    kinds = [Kind(row["rule"], row["size"]) for row in metrics(tmp_path)[1:]]
    assert kinds == [("standard", 9), ("standard", 15), ("renju", 15), ("standard", 9), ("freestyle", 20)]
    last = tengen.train(tmp_path, anneal=True, generations=8, rating_games=0, threads=1)
    assert (last["games"], last["positions"], last["steps"]) == (
        played["games"],
        played["positions"],
        played["steps"] + 6,
    )
    assert tengen.train(tmp_path, generations=9, rating_games=0, threads=1)["games"] > last["games"]
    assert len(tengen.load_samples(tmp_path)) == sum(
        len(read_shard(tmp_path / f"games/00000{n}.npz")) for n in (1, 4)
    )
    player = tengen.Player(f"engine:nodes=50,net='{tmp_path}/best.safetensors'")
    assert player.choose(tengen.Board("h8h9i8i9j8a1k8a2", rule="renju", size=13)) in ("g8", "l8")


def test_it_learns_resumes_and_plays(tmp_path):
    tengen.train(tmp_path, generations=3, rating_games=0, rate_every=1e9, **TINY)
    last = tengen.train(tmp_path, generations=8, rating_games=4, threads=1, rate_every=1e9)
    rows = metrics(tmp_path)
    assert [row["generation"] for row in rows] == list(range(9))
    assert last["test_policy_loss"] < 0.9 * rows[1]["test_policy_loss"]
    best = "000008" if last["promoted"] else "000003"
    assert last["promoted"] == (last["scores"]["best"] > 0.5)
    assert (tmp_path / "best.safetensors").read_bytes() == (
        tmp_path / f"nets/{best}.safetensors"
    ).read_bytes()
    nets = [
        f"engine:nodes=100,net='{tmp_path}/nets/{name}.safetensors',name={name}"
        for name in ["000008", "000000"]
    ]
    leader = tengen.match(*nets, size=9, games=100).standings[0]
    assert (leader.name, leader.score > 0.6) == ("000008", True)
    assert tengen.load_samples(tmp_path).planes.shape[1:] == (4, 9, 9)


@pytest.mark.parametrize("options", [{}, {"net": "unet", "width": 16, "depth": 3, "device": "cpu:0"}])
def test_a_teacher_labels_the_games_and_their_branches(tmp_path, options):
    options = TINY | {"positions": 200, "reuse": 1} | options
    tengen.train(tmp_path, teacher="shipped", generations=1, rating_games=0, **options)
    shard = read_shard(tmp_path / "games/000001.npz")
    samples = shard.samples()
    rows = np.frombuffer(_native.Net.load(None).evaluate(9, shard.arrays["points"].tobytes()), "<f4")
    win, _, loss = rows.reshape(len(shard), -1)[:, -3:].T
    # The teacher is quantised.
    assert np.abs(samples.value - (win - loss)).mean() < 0.03 < samples.value.std() / 5
    assert len(shard) > (tmp_path / "games/000001.sgf").read_text().count(";")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": 48}, "width of 32, 64"),
        ({"row": 4}, "rows of five"),
        ({"game": "go"}, "rows of five"),
        ({"teacher": "missing"}, "missing: cannot read it"),
        ({"teacher": "shipped", "records": "x"}, "not from both"),
        ({"teacher": HERE / "run-v1/net.safetensors"}, "expected row 5, found 4"),
        ({"init": HERE / "run-v1/net.safetensors"}, "net was unet, and is now nnue"),
    ],
)
def test_bad_settings_are_refused(tmp_path, options, cause):
    with pytest.raises(ValueError, match=cause):
        tengen.train(tmp_path, **TINY | options)


def test_a_net_that_diverges_is_never_promoted(tmp_path):
    with pytest.raises(FloatingPointError, match="no longer finite"):
        tengen.train(tmp_path, generations=2, rate=1e30, rating_games=0, rate_every=0, **TINY)
    assert not (tmp_path / "best.safetensors").exists()


def test_a_damaged_or_unfit_file_is_refused(tengen, tmp_path):
    file = _native.Nnue.shipped_file()
    for content, player, flags, cause in [
        (file[:-9], "engine", [], "cut short"),
        (file[:-1] + bytes([file[-1] ^ 1]), "engine", [], "expected checksum"),
        (
            file.replace(b'"version":"1"', b'"version":"2"'),
            "engine",
            [],
            "expected format version 1, found 2",
        ),
        (RELEASED.read_bytes(), "engine", ["--rule", "renju"], "expected rule renju, found standard"),
        (
            _native.Nnue.write(Settings().variant(), [("features", "3")], []),
            "engine",
            [],
            "expected features 2, found 3",
        ),
        (file, "engine", ["--game", "go"], "give a net to zero"),
        (file, "zero", [], "found a net for `engine`"),
        (_native.Net.shipped_file("gomoku"), "engine", [], "expected a net of the kind nnue, found unet"),
    ]:
        (tmp_path / "net").write_bytes(content)
        assert (
            cause in tengen("analyze", "--pos", "e5", "--player", f"{player}:net=net", *flags, code=2).stderr
        )


@pytest.mark.parametrize("name", ["nnue-v1", "nnue-v2", "nnue-v4"])
def test_a_stored_run_plays_and_resumes(tmp_path, name):
    run = shutil.copytree(HERE / name, tmp_path / "run")
    player = tengen.Player(f"engine:nodes=500,net='{run}/net.safetensors'")
    assert player.choose(tengen.Board("h8h9i8i9j8")) in ("g8", "k8")
    (run / "state.safetensors").write_bytes(lzma.decompress((run / "state.safetensors.xz").read_bytes()))
    last = tengen.train(run, generations=2, rating_games=0, threads=1)
    assert (last["generation"], last["steps"] > metrics(run)[1]["steps"]) == (2, True)


def test_a_released_net_starts_a_run_of_its_own_design(tmp_path):
    tengen.train(tmp_path, init=RELEASED, generations=1, rating_games=0, **TINY | {"positions": 50})
    assert _native.card((tmp_path / "net.safetensors").read_bytes())["features"] == "1"


@pytest.mark.skipif(os.name == "nt", reason="it is a shell script")
def test_the_recipe_for_a_large_machine_leaves_a_net_to_go_on_from(tmp_path):
    small = [
        "--device",
        "cpu:0",
        "--threads",
        "2",
        "--positions",
        "64",
        "--batch",
        "16",
        "--reuse",
        "0.5",
        "--nodes",
        "30",
    ]
    subprocess.run(
        [HERE.parents[1] / "scripts/train-large", "engine", "0.1", *small], cwd=tmp_path, check=True
    )
    run = tmp_path / "runs/large-engine"
    assert metrics(run)[-1]["games"] > 0
    assert tengen.Player(f"engine:nodes=50,net='{run}/net.safetensors'").choose(tengen.Board("h8")) != "h8"


def test_the_engine_plays_lab_5s_board_without_its_net_and_larger_ones_with_it(tengen):
    def lines(player, size):
        flags = ["--pos", "e5f6e6d4f4", "--size", size, "--player", f"{player}nodes=2000"]
        return tengen.json("analyze", *flags)["lines"]

    assert [lines("engine:", size) == lines("engine:net=off,", size) for size in [10, 11]] == [True, False]
