"""The planes of threats, for a net that was trained with --threats."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Callable

import numpy as np

# What a stone makes along one line. Each is one stone short of a shape further on.
NOTHING, OPEN_THREE, FOUR, OPEN_FOUR, FIVE = range(5)
# The points on each side that bear on a shape. The fifth tells a five from an overline.
REACH = 5
EMPTY, OWN, BLOCKED = ".", "x", "#"


def planes_for(overline_wins: bool) -> Callable[[Any], list[Any]]:
    """A function from a board to the six planes of the side whose stones are 1."""

    @lru_cache(maxsize=None)
    def shape(line: str, stones_to_add: int = 2) -> int:
        """Of the stone in the middle of `line`."""
        length = len(line) - len(line[:REACH].rstrip(OWN)) - len(line[REACH:].lstrip(OWN))
        if length >= 5:
            return FIVE if length == 5 or overline_wins else NOTHING
        gaps = [place for place, point in enumerate(line) if point == EMPTY and stones_to_add]
        ways = [shape(line[:gap] + OWN + line[gap + 1 :], stones_to_add - 1) for gap in gaps]
        if FIVE in ways:
            return FOUR if ways.count(FIVE) == 1 else OPEN_FOUR
        return OPEN_THREE if OPEN_FOUR in ways else NOTHING

    def along(board: Any, down: int, right: int) -> Any:
        size, padded = len(board), np.full(np.add(board.shape, 2 * REACH), ord(BLOCKED), np.uint8)
        padded[REACH:-REACH, REACH:-REACH] = np.choose(board + 1, [ord(BLOCKED), ord(EMPTY), ord(OWN)])
        steps = range(-REACH, REACH + 1)
        lines = np.stack([padded[REACH + n * down :, REACH + n * right :][:size, :size] for n in steps], -1)
        lines[..., REACH] = ord(OWN)
        shapes = np.zeros_like(board)
        # Nothing comes of a line with fewer than three stones.
        for row, column in np.argwhere((board == 0) & ((lines == ord(OWN)).sum(-1) >= 3)):
            shapes[row, column] = shape(lines[row, column].tobytes().decode())
        return shapes

    def planes(board: Any) -> list[Any]:
        shapes = np.array([along(board, *step) for step in [(0, 1), (1, 0), (1, 1), (1, -1)]])
        best, threes, fours = shapes.max(0), (shapes == OPEN_THREE).sum(0), (shapes == FOUR).sum(0)
        return [
            best == FIVE,
            (best == OPEN_FOUR) | ((best == FOUR) & (fours > 1)),
            (best == FOUR) & (fours == 1) & (threes > 0),
            best >= FOUR,
            (best == OPEN_THREE) & (threes > 1),
            threes > 0,
        ]

    return planes
