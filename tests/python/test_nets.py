"""Nets in Rust against PyTorch, their files, and evaluators of one's own."""

import json
import runpy
import struct

import numpy as np
import pytest
import torch
from bots import EXAMPLES

import tengen
from tengen import Board, Net, Player, _native
from tengen._learn.device import DeviceNet
from tengen._learn.model import Model, unpack
from tengen._learn.native import native_features
from tengen._learn.settings import Settings


def noisy_model(**settings):
    """A net in which no layer is still zero."""
    torch.manual_seed(1)
    model = Model(Settings(**settings))
    for weights in model.parameters():
        weights.data += torch.randn_like(weights) * 0.5 / weights.shape[-1] ** 0.5
    return model


def random_boards(count, size):
    random, boards = np.random.default_rng(size), []
    for _ in range(count):
        boards.append(board := Board(size=size))
        while len(board.moves) < size * size // 4 and not board.result:
            board.play(str(random.choice(board.legal_moves())))
    return boards


@pytest.mark.parametrize(("varied", "size"), [(False, 9), (True, 9), (True, 6), (True, 13)])
def test_rust_gives_pytorchs_ownership_and_pass(varied, size):
    model = noisy_model(game="go", size=9, komi=7.5, threats=True, varied=varied)
    points = np.random.default_rng(0).integers(2**16, size=(3, size, size)).astype("<u2").tobytes()
    komis = np.array([7.5, -7, 60.25], "<f4").tobytes()
    net = _native.Net(model.export())
    by_rust = net.evaluate(size, points, komis)
    by_torch = DeviceNet(model.export(), torch.device("cpu")).guide[0](size, points, komis)
    assert len(by_rust) == 4 * 3 * (2 * size * size + 4)
    assert (by_rust != net.evaluate(size, points)) == varied
    np.testing.assert_allclose(np.frombuffer(by_rust, "<f4"), np.frombuffer(by_torch, "<f4"), atol=1e-3)


@pytest.mark.parametrize(("size", "boards", "threads"), [(2, 3, 4), (7, 5, 2), (9, 50, 1), (15, 37, 2)])
@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"width": 48, "depth": 7, "threats": True},
        {"net": "resnet", "width": 16, "depth": 2},
        {"game": "go", "size": 9, "komi": 7.5, "threats": True, "varied": True},
    ],
)
def test_rust_gives_pytorchs_gradients(shape, size, boards, threads):
    model, passes = noisy_model(**shape), _native.Backpropagation(threads)

    def gradients(features):
        torch.manual_seed(2)
        loss = sum((output * torch.randn(output.shape)).sum() for output in model.heads(features, komis))
        return torch.autograd.grad(loss, list(model.parameters()))

    # The second batch meets the buffers that the first has left.
    for side in [size + 1, size]:
        points = torch.randint(2 ** min(model.planes, 15), (boards, side, side), dtype=torch.int16)
        komis = 8 * torch.randn(boards)
        by_rust = gradients(native_features(passes, model, points, komis))
        by_torch = gradients(model.features(unpack(points, model.planes), komis))
        for (name, _), found, wanted in zip(model.named_parameters(), by_rust, by_torch):
            # A rounding can tip a rectifier, or the choice of a greatest point.
            assert (found - wanted).norm() <= 0.02 * wanted.norm(), name


@pytest.mark.parametrize("size", [5, 9, 15, 22])
@pytest.mark.parametrize(
    "shape", [{}, {"width": 48, "depth": 7, "threats": True}, {"net": "resnet", "width": 16, "depth": 2}]
)
def test_rust_gives_pytorchs_outputs(tmp_path, shape, size):
    model, boards = noisy_model(**shape), random_boards(7, size)
    (tmp_path / "net").write_bytes(model.export())
    policy, value = Net(tmp_path / "net").evaluate(boards)

    planes = torch.from_numpy(tengen.encode(boards, threats=model.threats))
    moves, results, *_ = (output.detach() for output in model(planes))
    expected = moves[:, :-1].masked_fill(planes[:, :2].sum(1).flatten(1) > 0, -torch.inf).softmax(1)
    np.testing.assert_allclose(policy.reshape(7, -1), expected, atol=2e-4, rtol=1e-3)
    np.testing.assert_allclose(value, results.softmax(1) @ torch.tensor([1.0, 0, -1]), atol=2e-4)
    assert expected[expected > 0].log().std() > 0.05, "a flat policy would prove nothing"


def with_metadata(file, **changes):
    length = struct.unpack("<Q", file[:8])[0]
    header = json.loads(file[8 : 8 + length])
    header["__metadata__"] |= changes
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + file[8 + length :]


@pytest.mark.parametrize(
    ("damage", "flags", "error"),
    [
        (lambda file: file[:-1], [], "cut short"),
        (lambda file: b"", [], "cut short"),
        (lambda file: b"\x80\x02pickle" * 9, [], "no safetensors file"),
        (lambda file: file[:-99] + bytes([file[-99] ^ 1]) + file[-98:], [], "expected checksum"),
        (lambda file: file.replace(b'"size":"15"', b'"size":"14"'), ["--size", 14], "expected checksum"),
        (lambda file: with_metadata(file, version="2"), [], "expected format version 1, found 2"),
        (lambda file: file, ["--rule", "renju"], "expected rule renju, found standard"),
        (lambda file: file, ["--size", 9], "expected size 9, found 15"),
        (lambda file: file, ["--row", 4], "expected row 4, found 5"),
    ],
)
def test_a_bad_net_is_refused_with_what_was_expected(tengen, tmp_path, damage, flags, error):
    (tmp_path / "net").write_bytes(damage(noisy_model(depth=3, width=16).export()))
    assert error in tengen("analyze", "--player", "zero:net=net,nodes=9", *flags, code=2).stderr


def test_a_net_plays_another_size_on_request(tengen, tmp_path):
    (tmp_path / "net").write_bytes(noisy_model(depth=3, width=16).export())
    assert tengen.json("analyze", "--player", "zero:net=net,nodes=9,transfer=on", "--size", 9)["nodes"] == 9


@pytest.mark.parametrize("spec", ["policy", "zero:nodes=50", "qstar", "qstar:replies=2"])
def test_the_shipped_net_plays_over_every_front(tengen, spec):
    import tengen as package

    chessboard = Board("h8g8i8h9j8i10k8j7").array()
    assert package.make_robot(spec)(chessboard, -1, None) == (7, 11)
    stones = "".join(f"{c},{r},{1 if chessboard[r, c] < 0 else 2}\n" for r, c in np.argwhere(chessboard))
    assert (
        tengen("gomocup", "--player", spec, stdin=f"START 15\nBOARD\n{stones}DONE\n").stdout.split()[-1]
        == "11,7"
    )
    assert len(tengen("lab5", "--player", spec, stdin="you are agent 1\n").stdout.split()) == 2


@pytest.mark.parametrize("spec", ["policy", "zero:nodes=60", "qstar:depth=3", "qstar:replies=2,depth=2"])
def test_a_module_guides_a_search_as_its_exported_net_does(tmp_path, spec):
    model, [board] = noisy_model(depth=3, width=16, size=9), random_boards(1, 9)
    (tmp_path / "net").write_bytes(model.export())
    own, exported = (Player(spec, judge).analyze(board) for judge in [model, Net(tmp_path / "net")])
    assert (own.best, own.nodes) == (exported.best, exported.nodes)
    assert model.training


def test_a_function_guides_self_play_and_matches():
    batches = []

    def flat(planes):
        batches.append(planes.shape)
        return np.zeros((len(planes), 6, 6)), np.zeros(len(planes))

    samples = tengen.self_play(flat, positions=50, size=6, row=4, parallel=5, simulations=8)
    assert set(batches) == {(5, 4, 6, 6)}
    assert samples.planes.shape == (len(samples), 4, 6, 6)
    np.testing.assert_allclose(samples.policy.sum((1, 2)), 1, rtol=1e-5)
    result = tengen.match(Player("zero:nodes=200", flat), "random", size=6, row=4, games=6)
    assert result.standings[0].name == "zero:nodes=200"


@pytest.mark.parametrize(
    ("evaluator", "error", "cause"),
    [
        (lambda planes: 1 / 0, RuntimeError, "ZeroDivisionError"),
        (lambda planes: (np.zeros(3), np.zeros(1)), RuntimeError, r"expected logits of shape \(1, 225\)"),
        (lambda planes: (np.zeros(225), np.array([np.nan])), ValueError, "not finite"),
        ("net.safetensors", TypeError, "an evaluator is"),
    ],
)
def test_a_bad_evaluator_is_explained(evaluator, error, cause):
    with pytest.raises(error, match=cause):
        Player("zero:threads=2", evaluator).choose(Board())


def test_the_example_search_blocks_a_four():
    example = runpy.run_path(str(EXAMPLES / "own_search.py"))
    assert example["my_search"](Board("h8g8i8h9j8a1k8")) == "l8"
