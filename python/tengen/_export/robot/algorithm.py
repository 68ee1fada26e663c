"""A Gomoku robot(): AlphaZero's tree search over the net in net.npz. It needs Python 3.7 and NumPy.

A board here is an array with 1 for the side to move, -1 for its opponent and 0 for an empty point.
"""

from __future__ import annotations

import math
import runpy
import time
from pathlib import Path
from typing import Any

import numpy as np

# The time for a move.
SECONDS = 2.5
# How much the net's first impression of a move counts against what the search has found of it.
CPUCT = 1.6
# An untried move is taken to be this much worse than its position.
FIRST_PLAY_PENALTY = 0.2

HERE = Path(__file__).resolve().parent
with np.load(str(HERE / "net.npz")) as archive:
    NET = dict(archive)
ROW, OVERLINE_WINS = int(NET["row"]), bool(NET["overline_wins"])
SEES_THREATS = NET["stem.weight"].shape[1] > 4
if SEES_THREATS:
    threat_planes = runpy.run_path(str(HERE / "threats.py"))["planes_for"](OVERLINE_WINS)

Array = Any


# The net. An image is [channels, rows, columns].


def relu(image: Array) -> Array:
    return np.maximum(image, 0)


def convolve(name: str, image: Array) -> Array:
    """A layer of 1x1 or 3x3 filters, as one product of matrices."""
    filters, (channels, size, _) = NET[name + ".weight"], image.shape
    if filters.ndim == 4:
        padded = np.zeros((channels, size + 2, size + 2), np.float32)
        padded[:, 1:-1, 1:-1] = image
        image = np.stack([padded[:, r : r + size, c : c + size] for r in range(3) for c in range(3)], 1)
    outputs = filters.reshape(len(filters), -1) @ image.reshape(-1, size * size)
    return (outputs + NET[name + ".bias"][:, None]).reshape(-1, size, size)


def blocks(name: str, image: Array) -> Array:
    """The residual blocks name.0, name.1 and so on."""
    number = 0
    while f"{name}.{number}.first.weight" in NET:
        change = convolve(f"{name}.{number}.second", relu(convolve(f"{name}.{number}.first", image)))
        image, number = relu(image + change), number + 1
    return image


def level(name: str, image: Array) -> Array:
    """The blocks at one resolution. In a U-Net, those at half the resolution come between them."""
    image = blocks(name + ".before", image)
    if name + ".down.weight" in NET:
        size = image.shape[1]
        even = np.zeros((len(image), size + size % 2, size + size % 2), np.float32)
        even[:, :size, :size] = image
        rows = np.maximum(even[:, ::2], even[:, 1::2])
        half = relu(convolve(name + ".down", np.maximum(rows[:, :, ::2], rows[:, :, 1::2])))
        doubled = convolve(name + ".up", level(name + ".below", half)).repeat(2, 1).repeat(2, 2)
        image = relu(image + doubled[:, :size, :size])
    return blocks(name + ".after", image)


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()


def evaluate(board: Array) -> tuple[Array, float]:
    """Each point's probability as the move, and the value for the side to move, from -1 to 1."""
    planes = [board == 1, board == -1, np.ones_like(board), np.zeros_like(board)]
    if SEES_THREATS:
        planes += threat_planes(board) + threat_planes(-board)
    trunk = level("trunk", relu(convolve("stem", np.array(planes, np.float32))))
    pooled = np.concatenate([trunk.mean((1, 2)), trunk.max((1, 2))]).reshape(-1, 1, 1)
    win, _, loss = softmax(convolve("value", relu(convolve("hidden", pooled))).ravel()[:3])
    return softmax(np.where(board == 0, convolve("policy", trunk)[0], -np.inf)), float(win - loss)


# The search.


def wins(board: Array, row: int, column: int, stone: int) -> bool:
    """Whether `stone` on this point would complete a winning row."""
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        length = 1
        for sign in (1, -1):
            r, c = row + sign * down, column + sign * right
            while 0 <= r < len(board) and 0 <= c < len(board) and board[r, c] == stone:
                length, r, c = length + 1, r + sign * down, c + sign * right
        if length == ROW or (length > ROW and OVERLINE_WINS):
            return True
    return False


class Node:
    """A position, with what the search knows of each of its moves."""

    def __init__(self, board: Array) -> None:
        policy, self.value = evaluate(board)
        self.board, self.moves, self.priors = board, np.argwhere(board == 0), policy[board == 0]
        self.visits, self.totals = np.zeros(len(self.moves)), np.zeros(len(self.moves))
        self.children: dict[int, Node] = {}

    def select(self) -> int:
        """PUCT: the move with the best sum of its mean value and its bonus for being little tried."""
        tried = self.visits.sum()
        untried = (self.value + self.totals.sum()) / (1 + tried) - FIRST_PLAY_PENALTY
        means = np.where(self.visits > 0, self.totals / np.maximum(self.visits, 1), untried)
        return int(np.argmax(means + CPUCT * self.priors * math.sqrt(1 + tried) / (1 + self.visits)))

    def simulate(self) -> float:
        """Goes down to a position that the net has not judged, and counts its value on the way back."""
        index = self.select()
        row, column = self.moves[index]
        if index in self.children:
            value = -self.children[index].simulate()
        elif wins(self.board, row, column, 1):
            value = 1.0
        elif len(self.moves) == 1:
            value = 0.0
        else:
            after = -self.board
            after[row, column] = -1
            self.children[index] = Node(after)
            value = -self.children[index].value
        self.visits[index] += 1
        self.totals[index] += value
        return value


def search(board: Array, seconds: float) -> tuple[int, int]:
    """The most visited move, once the time is up or no other could catch up with it."""
    started = time.monotonic()
    for stone in (1, -1):
        for row, column in np.argwhere(board == 0):
            if wins(board, row, column, stone):
                return int(row), int(column)
    root = Node(board)
    while len(root.moves) > 1:
        root.simulate()
        spent, (second, first) = time.monotonic() - started, np.sort(root.visits)[-2:]
        if (first - second) * spent >= root.visits.sum() * (seconds - spent) or spent >= seconds:
            break
    row, column = root.moves[np.argmax(root.visits + root.priors)]
    return int(row), int(column)


def robot(chessboard: Array, robot_color: int, last_drop: tuple[int, int] | None = None) -> tuple[int, int]:
    """The (row, column) to play. In `chessboard` and `robot_color`, -1 is Black and 1 is White."""
    board = (np.asarray(chessboard) * robot_color).astype(np.int8)
    if board.all():
        raise ValueError("the board is full")
    return search(board, SECONDS)
