"""Nets, the planes that they read, and the means to put your own in their place."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board

Floats = NDArray[np.float32]
# Either game's planes, without threats and with them.
PLANES = {False: 4, True: 16}


def unpack(points: NDArray[np.uint16], planes: int) -> Floats:
    """Boards of `[N, size, size]` bit sets as `[N, planes, size, size]` zeros and ones."""
    bits = np.arange(planes, dtype=np.uint16)
    return np.moveaxis((points[..., None] >> bits & 1).astype(np.float32), -1, 1)


def _encoded(boards: Sequence[Board], threats: bool) -> tuple[NDArray[np.uint16], bytes]:
    """The boards' points, and each one's komi for its mover."""
    if len({(board.game, board.size) for board in boards}) != 1:
        raise ValueError("a batch needs one or more boards, all of one size and one game")
    points, komis = _native.encode([board._native for board in boards], threats)
    return np.frombuffer(points, "<u2").reshape(len(boards), boards[0].size, -1), komis


def encode(boards: Sequence[Board], *, threats: bool = False) -> Floats:
    """The boards as a net reads them: `[N, planes, size, size]`, from the view of the side to move."""
    return unpack(_encoded(boards, threats)[0], PLANES[bool(threats)])


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def judge_points(net: _native.Net, points: NDArray[np.uint16]) -> tuple[Floats, Floats]:
    """For encoded boards of Gomoku: each empty point's probability `[N, area]`, and the value `[N]`."""
    count, size, _ = points.shape
    rows = np.frombuffer(net.evaluate(size, points.tobytes()), "<f4").reshape(count, -1)
    is_empty = points.reshape(count, -1) & 3 == 0
    return softmax(np.where(is_empty, rows[:, :-4], np.float32(-1e30))) * is_empty, rows[:, -3] - rows[:, -1]


class Net:
    """A trained net, run in Rust. It needs no PyTorch."""

    def __init__(self, path: str | os.PathLike[str] | None = None, *, game: str = "gomoku") -> None:
        """The net in a file, or else the one that is shipped for `game`."""
        self._native = _native.Net.load(path, game)
        self._path, self._game = path, game

    @property
    def card(self) -> dict[str, str]:
        """What it was trained for and how: its `rule`, `size`, `row` and so on."""
        return self._native.card()

    def evaluate(self, boards: Sequence[Board]) -> tuple[Floats, Floats]:
        """For the side to move: each empty point's probability `[N, size, size]`, and the value `[N]`.

        A value runs from -1 to 1. The boards may be of any one size, but must have the net's row length.
        In Go only legal moves have a probability, and a pass has the rest.
        """
        points, komis = self._checked(boards)
        if boards[0].game == "gomoku":
            policy, value = judge_points(self._native, points)
            return policy.reshape(points.shape), value
        rows, actions = self._rows(points, komis), points[0].size + 1
        is_legal = np.array([board._native.observe(True)[-actions:] for board in boards], bool)
        policy = softmax(np.where(is_legal, rows[:, :actions], np.float32(-1e30))) * is_legal
        return policy[:, :-1].reshape(points.shape), rows[:, actions] - rows[:, actions + 2]

    def ownership(self, boards: Sequence[Board]) -> Floats:
        """In Go, `[N, size, size]`: who will own each point, from 1 for the side to move to -1."""
        points, komis = self._checked(boards)
        if boards[0].game != "go":
            raise ValueError("only the points of Go have owners")
        return self._rows(points, komis)[:, -points[0].size :].reshape(points.shape).copy()

    def _checked(self, boards: Sequence[Board]) -> tuple[NDArray[np.uint16], bytes]:
        for board in boards:
            self._native.check(_native.Variant.of(board._native), True)
        return _encoded(boards, self.card["threats"] == "true")

    def _rows(self, points: NDArray[np.uint16], komis: bytes) -> Floats:
        outputs = self._native.evaluate(points.shape[1], points.tobytes(), komis)
        return np.frombuffer(outputs, "<f4").reshape(len(points), -1)

    def __reduce__(self) -> tuple[Callable[..., Net], tuple[Any]]:
        return partial(type(self), game=self._game), (self._path,)


Evaluator = Union[Net, Callable[[Any], Any]]
"""A `Net`, a `torch.nn.Module`, or a function from planes to `(logits, value)`."""


def _call(evaluator: Callable[[Any], Any], planes: Floats) -> list[Floats]:
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(evaluator, torch.nn.Module):
        return [np.asarray(output, np.float32) for output in evaluator(planes)[:2]]
    inputs = torch.from_numpy(planes)
    inputs = inputs.to(next(evaluator.parameters(), inputs))
    was_training = evaluator.training
    # Batch normalisation must neither use nor learn from a search's batches.
    if was_training:
        evaluator.eval()
    try:
        with torch.inference_mode():
            return [output.float().cpu().numpy() for output in evaluator(inputs)[:2]]
    finally:
        if was_training:
            evaluator.train()


def guide(evaluator: Evaluator) -> _native.Guide:
    """What Rust takes in a net's place."""
    if isinstance(evaluator, Net):
        return evaluator._native
    if not callable(evaluator):
        raise TypeError(f"an evaluator is a Net, a torch.nn.Module or a function, not {evaluator!r}")
    threats = bool(getattr(evaluator, "threats", False))

    def evaluate(size: int, encoded: bytes, _komis: bytes) -> bytes:
        planes = unpack(np.frombuffer(encoded, "<u2").reshape(-1, size, size), PLANES[threats])
        count, area = len(planes), size * size
        logits, value = _call(evaluator, np.ascontiguousarray(planes))
        if logits.size not in (count * area, count * (area + 1)) or value.size not in (count, 3 * count):
            expected = f"logits of shape {(count, area)} and a value of shape {(count,)} or {(count, 3)}"
            raise ValueError(f"expected {expected}, found {logits.shape} and {value.shape}")
        rows = np.zeros((count, area + 4), "<f4")
        rows[:, : logits.size // count] = np.maximum(logits.reshape(count, -1), -1e30)
        if value.size == count:
            rows[:, -3] = (1 + value.ravel().clip(-1, 1)) / 2
            rows[:, -1] = 1 - rows[:, -3]
        else:
            rows[:, -3:] = softmax(value.reshape(count, 3))
        return rows.tobytes()

    return evaluate, threats
