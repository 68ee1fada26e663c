"""`tengen train`: that it learns, and that its folder survives whatever happens to it."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from bots import EXAMPLES

import tengen
from tengen._learn import device
from tengen._learn.device import DeviceNet
from tengen._learn.folder import Folder
from tengen._learn.model import Model, unpack
from tengen._learn.muon import Muon32
from tengen._learn.nnue import precision
from tengen._learn.settings import Settings
from tengen._learn.window import Window
from tengen._learn.zero import ZeroLearner
from tengen._samples import Shard, read_shard

SHAPE = {"size": 6, "row": 4, "width": 16, "depth": 3, "positions": 256, "batch": 64, "simulations": 8}
TINY = {**SHAPE, "rating_games": 0, "threads": 1}
FLAGS = [text for key, value in TINY.items() for text in [f"--{key.replace('_', '-')}", str(value)]]


@pytest.fixture
def run(tmp_path):
    tengen.train(tmp_path / "run", generations=2, **TINY)
    return tmp_path / "run"


def metrics(run):
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]


def assert_counted_once(run):
    rows = metrics(run)
    shards = [read_shard(run / "games" / f"{row['generation']:06}.npz") for row in rows[1:]]
    assert [row["generation"] for row in rows] == list(range(len(rows)))
    assert (rows[-1]["games"], rows[-1]["positions"]) == (sum(s.games for s in shards), sum(map(len, shards)))


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.01)


def test_it_learns_and_shows_that_it_has(tmp_path, monkeypatch):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    monkeypatch.setenv("WANDB_MODE", "offline")
    options = {**TINY, "positions": 1024, "simulations": 16, "rating_games": 10, "wandb": "test"}
    last = tengen.train(tmp_path, generations=14, opponent=["minimax:depth=1"], **options)
    assert set(last["scores"]) > {"random", "minimax:depth=1"}
    nets = [
        f"policy:net='{path}',name={path.stem}"
        for path in [tmp_path / "net.safetensors", tmp_path / "nets/000000.safetensors"]
    ]
    best = tengen.match(*nets, size=6, row=4, games=100).standings[0]
    assert (best.name, best.score > 0.85) == ("net", True)

    logged = EventAccumulator(str(tmp_path / "tensorboard")).Reload().Scalars("elo")
    assert [event.value for event in logged] == [metrics(tmp_path)[0]["elo"], last["elo"]]
    [offline] = tmp_path.glob("wandb/offline-run-*/*.wandb")
    assert b"policy_loss" in offline.read_bytes()
    samples = tengen.load_samples(tmp_path, newest=1500)
    assert (samples.planes.shape, samples.policy.shape) == ((1500, 4, 6, 6), (1500, 6, 6))
    assert np.corrcoef(samples.value, samples.result)[0, 1] > 0.5


def test_a_symmetry_moves_the_targets_with_the_stones():
    points, policy = np.zeros((1, 6, 6), "<u2"), np.zeros((1, 37), "u1")
    points[0, 0, 1], policy[0, 1], points[0, 2, 5] = 1, 255, 2
    arrays = {
        "points": points,
        "policy": policy,
        "reply": np.array([17]),
        "result": np.array([1]),
        "value": np.ones(1),
    }
    learner = ZeroLearner(Settings(**SHAPE), torch.device("cpu"))
    samples = learner.prepare(Shard(arrays, 1, False))
    points, moves, replies, *_ = learner._batch(samples, torch.zeros(8, dtype=int), torch.arange(8))
    own, other = unpack(points, 2).flatten(2).argmax(2).T[:2].tolist()
    assert (moves.argmax(1).tolist(), replies.tolist(), len(set(own))) == (own, other, 8)


def test_a_resumed_run_takes_the_steps_of_one_that_never_stopped(run, tmp_path):
    tengen.train(run, generations=3, rating_games=0, threads=1)
    shutil.copytree(run, tmp_path / "once")
    for name in ["state.safetensors", "metrics.jsonl", "nets/000000.safetensors"]:
        (tmp_path / "once" / name).unlink()
    # It finds the three generations' games, as a run that was killed after storing them would.
    tengen.train(tmp_path / "once", generations=3, **TINY)
    board = [tengen.Board("c3d4", size=6, row=4)]
    resumed, once = (
        tengen.Net(folder / "net.safetensors").evaluate(board)[0] for folder in [run, tmp_path / "once"]
    )
    np.testing.assert_array_equal(resumed, once)


def test_it_survives_kills_and_ctrl_c_and_refuses_a_second_run(tengen, tmp_path):
    run, command = tmp_path / "run", [tengen.binary, "train", "--run", tmp_path / "run", *FLAGS]
    for target, ending in [(3, signal.SIGKILL), (6, signal.SIGINT)]:
        with subprocess.Popen(command) as process:
            wait_for((run / "games" / f"{target:06}.npz").exists, process)
            if ending == signal.SIGINT:
                with pytest.raises(ValueError, match="another run is using"):
                    Folder(run).__enter__()
            process.send_signal(ending)
        assert process.returncode == (130 if ending == signal.SIGINT else -9)
    shutil.move(run, tmp_path / "elsewhere")
    generations = metrics(tmp_path / "elsewhere")[-1]["generation"] + 1
    last = tengen.json("train", "--run", "elsewhere", "--generations", generations, *FLAGS[-4:])
    assert last["generation"] == generations
    assert_counted_once(tmp_path / "elsewhere")


def test_changed_settings_are_listed(run):
    with pytest.raises(ValueError, match="size was 6, and is now 7; width was 16, and is now 32"):
        tengen.train(run, size=7, row=4, width=32)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": 20}, "multiple of 16"),
        ({"size": 4}, "size 4"),
        ({"threats": True}, "rows of five"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"records": "missing.sgf"}, "cannot read .*missing.sgf"),
        ({"init": "shipped"}, "row was 5, and is now 4"),
        ({"opponent": ["gomocup:cmd=x"], "rating_games": 2}, "rows of five"),
        ({"disk": 1 << 18}, "needs --disk"),
    ],
)
def test_bad_settings_are_refused(tmp_path, options, cause):
    with pytest.raises(ValueError, match=cause):
        tengen.train(tmp_path / "run", **{**TINY, **options})


def test_a_run_that_failed_to_start_keeps_its_settings(tmp_path):
    with pytest.raises(ValueError, match="unknown player"):
        tengen.train(tmp_path, **{**TINY, "rating_games": 2, "opponent": ["typo"]})
    tengen.train(tmp_path, generations=0, rating_games=0, size=7)
    assert [tengen.Net(tmp_path / "net.safetensors").card[key] for key in ["size", "row"]] == ["7", "4"]


def test_someone_elses_folder_and_a_missing_package_are_explained(tengen, tmp_path, monkeypatch):
    (tmp_path / "thesis.partial").touch()
    with pytest.raises(ValueError, match="left alone"):
        Folder(tmp_path).__enter__()
    monkeypatch.setenv("TENGEN_PYTHON", "./no-python")
    assert 'pip install ".[train]"' in tengen("train", code=2).stderr


def test_a_failed_save_leaves_the_last_checkpoint_whole(run, monkeypatch):
    before = [(run / name).read_bytes() for name in ["net.safetensors", "state.safetensors"]]
    sync = os.fsync

    def full(descriptor):
        if (run / "net.safetensors.partial").exists():
            raise OSError(28, "No space left on device")
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match=r"cannot write .*net.safetensors: No space left"):
            tengen.train(run, generations=3, **TINY)
    assert before == [(run / name).read_bytes() for name in ["net.safetensors", "state.safetensors"]]
    tengen.train(run, generations=3, **TINY)
    assert_counted_once(run)


def test_a_file_that_is_open_elsewhere_is_waited_for(run, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 3, os.replace

    def as_on_windows(old, new):
        if refusals and Path(new).name == "metrics.jsonl":
            raise refusals.pop()
        replace(old, new)

    monkeypatch.setattr(os, "replace", as_on_windows)
    (run / "net.safetensors").rename(run.parent / "linked")
    (run / "net.safetensors").symlink_to(run.parent / "linked")
    tengen.train(run, generations=3, **TINY)
    assert (refusals, metrics(run)[-1]["generation"]) == ([], 3)
    assert (run / "net.safetensors").is_symlink()
    assert tengen.Net(run.parent / "linked").card["steps"] == str(metrics(run)[-1]["steps"])


def test_damaged_ratings_of_the_opponents_are_named(tmp_path):
    run = shutil.copytree(Path(__file__).parent / "run-v1", tmp_path / "run")
    whole = (run / "opponents.json").read_text()
    for damaged in ["", whole[:30], "{}", "[]", '{"random": 0}', whole.replace(": 0", ': "0"'), "[" * 9999]:
        (run / "opponents.json").write_text(damaged)
        with pytest.raises(ValueError, match=r"opponents.json is damaged: .{,99}; delete it"):
            tengen.train(run, generations=3, rating_games=2)


def test_a_released_run_of_go_keeps_the_rating_of_the_player_that_was_level_5(tmp_path):
    go = {**TINY, "game": "go", "size": 5, "row": 5, "komi": 0.5}
    tengen.train(tmp_path, generations=0, **go | {"rating_games": 0})
    lower = {"random": 0, "engine:level=1": 400, "engine:level=3": 900}
    (tmp_path / "opponents.json").write_text(json.dumps(lower | {"engine:level=5": 1234}))
    tengen.train(tmp_path, generations=1, **go | {"rating_games": 2, "opponent": ["engine:level=2"]})
    elos = json.loads((tmp_path / "opponents.json").read_text())
    del elos["engine:level=2"]
    assert elos == lower | {"rave:nodes=300": 1234}


def test_the_time_left_follows_the_generations(tmp_path, capsys):
    tengen.train(tmp_path, generations=2, **TINY)
    start, first, last = capsys.readouterr().err.splitlines()
    assert ("left" in start, first.endswith(" left"), last.endswith(", 00:00 left")) == (False, True, True)


def test_a_failure_of_wandb_is_a_message(run, monkeypatch, capsys):
    def fail(*_, **__):
        raise Exception("no API key")

    monkeypatch.setitem(sys.modules, "wandb", SimpleNamespace(init=fail))
    with pytest.raises(ValueError, match="cannot log to Weights & Biases: no API key"):
        tengen.train(run, wandb="test", **TINY)
    sys.modules["wandb"].init = lambda **_: SimpleNamespace(log=fail, finish=fail)
    assert tengen.train(run, generations=4, wandb="test", **TINY)["generation"] == 4
    assert capsys.readouterr().err.count("no longer logging to Weights & Biases: no API key") == 1


def test_torn_games_are_dropped_but_a_damaged_state_is_refused(run, capsys):
    shard = run / "games" / "000002.npz"
    shard.write_bytes(shard.read_bytes()[:-50])
    assert tengen.train(run, generations=3, **TINY)["generation"] == 3
    assert "000002.npz is damaged" in capsys.readouterr().err
    state = (run / "state.safetensors").read_bytes()
    for damaged, cause in [
        (state[:-1], "cut short"),
        (state[:-1] + bytes([state[-1] ^ 1]), "expected checksum"),
    ]:
        (run / "state.safetensors").write_bytes(damaged)
        with pytest.raises(ValueError, match=cause):
            tengen.train(run, generations=4, **TINY)


def test_a_net_that_diverges_is_never_saved(tmp_path):
    with pytest.raises(FloatingPointError, match="no longer finite"):
        tengen.train(tmp_path, generations=2, rate=1e30, **TINY)
    assert tengen.Net(tmp_path / "net.safetensors").card["steps"] == "0"


def test_the_folder_stays_under_its_cap(run):
    def size():
        return sum(path.stat().st_size for path in run.rglob("*") if path.is_file())

    cap = size() + (run / "state.safetensors").stat().st_size + 500_000
    tengen.train(run, generations=12, disk=cap, rate_every=0, **TINY)
    assert size() <= cap
    assert not (run / "games" / "000001.npz").exists()


def test_it_learns_from_an_archive_of_records(tmp_path, capsys):
    games = tengen.match(
        "alphabeta:depth=1,seed=1", "alphabeta:depth=2,seed=1", size=6, row=4, games=200
    ).games
    files = {f"league/{number}.SGF": game.text().encode("utf-16") for number, game in enumerate(games)}
    with tarfile.open(tmp_path / "games.tar.gz", "w:gz") as archive:
        for name, content in {**files, "cut.sgf": b"(;GM[4", "notes.txt": b"?"}.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    last = tengen.train(tmp_path / "run", records=tmp_path / "games.tar.gz", generations=15, **TINY)
    assert (last["games"], last["test_policy_loss"] < 2.5) == (190, True)
    assert "left out 1 of the games, such as 'cut.sgf'" in capsys.readouterr().err


def test_what_is_doubtful_in_records_is_told(tmp_path, capsys):
    games = tengen.match("random", "alphabeta:depth=1", size=6, row=4, games=6).games
    (tmp_path / "games").mkdir()
    for number, game in enumerate(games):
        (tmp_path / f"games/{number}.sgf").write_text(game.text().replace("GM[4]", "GM[4]PL[north]"))
    tengen.train(tmp_path / "run", records=tmp_path / "games", generations=1, **TINY)
    told = capsys.readouterr().err
    assert told.count(".sgf': PL[north] is not understood as a side") == 3
    assert "the records gave 6 warnings in all" in told


def test_a_run_finds_its_records_from_any_folder_and_where_they_have_moved(tmp_path, monkeypatch, capsys):
    games = tengen.match("random", "alphabeta:depth=1", size=6, row=4, games=6).games
    for folder, held in [("home", games), ("away", games[:2])]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "games.sgf").write_text("".join(game.text() for game in held))
    run, stage = tmp_path / "run", {"rating_games": 0, "threads": 1}
    monkeypatch.chdir(tmp_path / "home")
    tengen.train(run, records="games.sgf", generations=1, **TINY)
    monkeypatch.chdir(tmp_path / "away")
    assert tengen.train(run, generations=2, **stage)["games"] == 5
    with pytest.raises(ValueError, match=r"records was .*home.games.sgf, and is now .*away.games.sgf"):
        tengen.train(run, records="games.sgf", generations=3, **stage)
    assert "warning" not in capsys.readouterr().err

    shutil.rmtree(tmp_path / "home")
    assert tengen.train(run, records="games.sgf", generations=3, **stage)["generation"] == 3
    assert "gave 5 games to learn from, and now gives 1" in capsys.readouterr().err


def test_a_new_run_starts_from_a_net(run, tmp_path):
    tengen.train(tmp_path / "next", init=run / "net.safetensors", size=7, generations=0, rating_games=0)
    board = [tengen.Board("c3", size=7, row=4)]
    old, new = (tengen.Net(folder / "net.safetensors") for folder in [run, tmp_path / "next"])
    np.testing.assert_array_equal(old.evaluate(board)[0], new.evaluate(board)[0])
    assert new.card["size"] == "7"


def test_another_device_evaluates_self_play_in_pytorch(run, monkeypatch):
    # To PyTorch this is the processor, but it takes the path that a GPU would.
    followed, follow = [], DeviceNet.follow
    monkeypatch.setattr(DeviceNet, "follow", lambda net, file: followed.append(file) or follow(net, file))
    assert tengen.train(run, generations=5, device="cpu:0", **TINY | {"threads": 2})["generation"] == 5
    assert len(set(followed)) == 2
    assert_counted_once(run)


def test_a_device_that_cannot_be_shared_has_one_thread_at_a_time(run, monkeypatch):
    inside, company = [], []

    def watched(method):
        def call(*arguments, **keywords):
            inside.append(threading.get_ident())
            time.sleep(0.001)
            company.append(len(set(inside)))
            try:
                return method(*arguments, **keywords)
            finally:
                inside.remove(threading.get_ident())

        return call

    monkeypatch.setattr(device, "SINGLE_THREADED", {"cpu"})
    for owner, name in [(Model, "forward"), (Model, "adopt"), (Model, "export"), (ZeroLearner, "learn")]:
        monkeypatch.setattr(owner, name, watched(getattr(owner, name)))
    assert tengen.train(run, generations=4, device="cpu:0", **TINY | {"threads": 2})["generation"] == 4
    assert set(company) == {1}


@pytest.mark.parametrize(("has_it", "kind"), [(True, torch.bfloat16), (False, torch.float)])
def test_bf16_is_used_only_on_a_card_that_has_it(monkeypatch, has_it, kind):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: has_it)
    assert precision(torch.device("cuda")) == kind


def test_a_cluster_outlives_a_killed_worker(tmp_path, monkeypatch):
    import ray

    killed, get = [], ray.get

    def kill_and_get(tasks):
        """By now the generation's tasks have been handed out."""
        if worker and not killed:
            killed.append(os.kill(worker[0], signal.SIGKILL))
        played = get(tasks)
        worker.append(get(ray.remote(lambda: os.getpid()).remote()))
        return played

    worker = []
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setattr(ray, "get", kill_and_get)
    try:
        assert tengen.train(tmp_path, generations=3, ray="local", **TINY)["generation"] == 3
    finally:
        ray.shutdown()
    assert killed
    assert_counted_once(tmp_path)


def test_a_ray_node_needs_no_pytorch():
    program = """
import sys
sys.modules["torch"] = None
from tengen._learn.workers import Nets, Settings, _play_remotely
played = _play_remotely("run", Settings(net="nnue", size=7, nodes=20), Nets(None, None), 16, 1, 0)
print(played.shard.games > 0)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"


def test_a_stored_run_of_version_1_resumes(tmp_path):
    shutil.copytree(Path(__file__).parent / "run-v1", tmp_path / "run")
    assert tengen.train(tmp_path / "run", generations=3, rating_games=2)["generation"] == 3
    assert_counted_once(tmp_path / "run")


def test_the_notebook_exports_a_net_that_plays_without_pytorch(tmp_path, monkeypatch):
    import nbclient
    import nbformat

    monkeypatch.setenv("TENGEN_SECONDS", "8")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    notebook = nbformat.read(EXAMPLES / "train.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path))
    assert any(
        "image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    )
    assert notebook.cells[-1].outputs[0].text.strip().endswith("robot() plays (2, 3) - Tengen loaded: False")


def test_muon_in_32_bits_steps_as_pytorchs_does():
    ends = []
    for kind in [torch.optim.Muon, Muon32]:
        torch.manual_seed(0)
        weights = [torch.nn.Parameter(torch.randn(shape) / 100) for shape in [(16, 48), (48, 16)]]
        optimiser = kind(weights, lr=0.01, weight_decay=5, adjust_lr_fn="match_rms_adamw")
        for _ in range(3):
            for matrix in weights:
                matrix.grad = torch.randn_like(matrix)
            optimiser.step()
        ends.append(torch.cat([matrix.detach().flatten() for matrix in weights]))
    torch.testing.assert_close(*ends, atol=5e-4, rtol=0)


def test_go_is_learned_with_its_ownership_from_self_play_and_from_those_games(tmp_path):
    go = {**TINY, "game": "go", "size": 5, "row": 5, "komi": 0.5}
    last = tengen.train(tmp_path / "run", generations=6, **go | {"rating_games": 2})
    assert last["ownership_loss"] < metrics(tmp_path / "run")[1]["test_ownership_loss"]
    assert "score_loss" in last
    assert "random" in last["scores"]
    assert tengen.train(tmp_path / "run", generations=7, threads=1, rating_games=0)
    samples = tengen.load_samples(tmp_path / "run")
    assert samples.ownership.shape == samples.policy.shape
    assert samples.planes.shape[1:] == (16, 5, 5)

    studied = tengen.train(tmp_path / "study", generations=1, records=tmp_path / "run/games", **go)
    assert studied["games"] > 20
    assert "test_ownership_loss" in studied
    with pytest.raises(ValueError, match="expected game gomoku, found go"):
        tengen.Player("zero", tengen.Net(tmp_path / "run/net.safetensors")).choose(tengen.Board(size=5))
    with pytest.raises(ValueError, match="a komi needs"):
        tengen.train(tmp_path / "other", komi=3)


@pytest.mark.parametrize("device", ["cpu", "cpu:0"])
def test_a_net_of_one_komi_goes_on_to_learn_varied_games(tmp_path, monkeypatch, device):
    monkeypatch.setattr("tengen._learn.stream.PARALLEL", 16)
    go = {**TINY, "game": "go", "size": 5, "row": 5, "komi": 0.5, "rating_games": 0, "device": device}
    tengen.train(tmp_path / "plain", generations=1, **go)
    plain, run = tmp_path / "plain/net.safetensors", tmp_path / "run"
    tengen.train(run, generations=3, varied=True, init=plain, **go)
    tengen.train(run, generations=4, **go)
    assert [row["size"] for row in metrics(run)[1:]] == [5, 5, 9, 5]
    samples = tengen.load_samples(run)
    assert samples.planes.shape[1:] == (16, 5, 5)
    assert len(set(np.abs(samples.komi))) > 1

    # At first it is the net that it started from, at any komi.
    points, komis = read_shard(run / "games/000003.npz").arrays["points"][:1], np.float32([3]).tobytes()
    nets = [
        tengen.Net(path)._native for path in [plain, run / "nets/000000.safetensors", run / "net.safetensors"]
    ]
    old, first, last = (np.frombuffer(net.evaluate(9, points.tobytes(), komis), "<f4") for net in nets)
    np.testing.assert_allclose(first, old, atol=1e-6)
    assert not np.allclose(last, old)
    with pytest.raises(ValueError, match="varied games need"):
        tengen.train(tmp_path / "other", varied=True)


def test_the_window_holds_the_newest_generations_of_each_size():
    window, held = Window(), []
    for generation in range(1, 40):
        held.append((9 + 4 * (generation % 3 == 0), [generation] * (generation % 7 + 1)))
        window.add(generation, held[-1][0], {"value": torch.tensor(held[-1][1])})
        window.shrink(20)
        while sum(len(rows) for _, rows in held[1:]) >= 20:
            held.pop(0)
        parts = [[row for of, rows in held if of == size for row in rows] for size in [9, 13]]
        assert [part["value"].tolist() for part in window.parts()] == list(filter(None, parts))
        assert window.oldest() == held[0][1][0]
