"""A Gomoku robot() to start from: alpha-beta with iterative deepening, in plain Python 3.7.

It looks at every window of five points in a row. One that holds only one side's stones is worth more to that
side the more it holds. An overline counts as a win, which is wrong under the standard rule.
"""

from __future__ import annotations

import time
from typing import Sequence

# The time for a move.
SECONDS = 2.5
WIN = 10**7
# What a window is worth with 0 to 5 stones of one side, and none of the other's.
WORTH = [0, 1, 12, 150, 2000, WIN]
# Only this many of the most promising moves are tried in each position.
BREADTH = 10


class TimeIsUp(Exception):
    pass


class Position:
    """A stone is 1 or -1, and a point is numbered `row * size + column`."""

    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        size = len(rows)
        self.stones = [0] * (size * size)
        self.windows_at: list[list[dict[int, int]]] = [[] for _ in self.stones]
        """For each point, the windows through it. A window counts the stones of each side."""
        for row in range(size):
            for column in range(size):
                for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                    if row + 4 * down < size and 0 <= column + 4 * right < size:
                        window = {1: 0, -1: 0}
                        for step in range(5):
                            self.windows_at[(row + step * down) * size + column + step * right].append(window)
        self.score = 0
        """The worth of all the windows to the side whose stones are 1."""
        for point, stone in enumerate(stone for row in rows for stone in row):
            if stone:
                self.place(point, int(stone))

    def gain(self, point: int, stone: int) -> int:
        """What a stone here adds to its own windows, and takes from its opponent's."""
        total = 0
        for window in self.windows_at[point]:
            own, other = window[stone], window[-stone]
            if not other:
                total += WORTH[own + 1] - WORTH[own]
            elif not own:
                total += WORTH[other]
        return total

    def place(self, point: int, stone: int) -> None:
        self.score += stone * self.gain(point, stone)
        self.stones[point] = stone
        for window in self.windows_at[point]:
            window[stone] += 1

    def remove(self, point: int) -> None:
        stone, self.stones[point] = self.stones[point], 0
        for window in self.windows_at[point]:
            window[stone] -= 1
        self.score -= stone * self.gain(point, stone)

    def moves(self, stone: int) -> list[int]:
        """The most promising first, since alpha-beta prunes most when the best move comes early."""
        empty = [point for point, there in enumerate(self.stones) if not there]
        empty.sort(key=lambda point: -2 * self.gain(point, stone) - self.gain(point, -stone))
        return empty[:BREADTH]


def alphabeta(
    position: Position, stone: int, depth: int, alpha: int, beta: int, deadline: float
) -> tuple[int, int]:
    """The score for `stone`, which is to move, and its best move. At alpha or beta it is only a bound."""
    if time.monotonic() > deadline:
        raise TimeIsUp
    if stone * position.score < -WIN // 2:
        # The opponent has five. The sooner that came, the worse it is.
        return -WIN - depth, -1
    moves = position.moves(stone) if depth else []
    if not moves:
        return stone * position.score, -1
    best = moves[0]
    for move in moves:
        position.place(move, stone)
        score = -alphabeta(position, -stone, depth - 1, -beta, -alpha, deadline)[0]
        position.remove(move)
        if score > alpha:
            alpha, best = score, move
        if alpha >= beta:
            break
    return alpha, best


def robot(
    chessboard: Sequence[Sequence[float]], robot_color: int, last_drop: tuple[int, int] | None = None
) -> tuple[int, int]:
    """The (row, column) to play. In `chessboard` and `robot_color`, -1 is Black and 1 is White."""
    deadline, position, size = time.monotonic() + SECONDS, Position(chessboard), len(chessboard)
    if not any(position.stones):
        return size // 2, size // 2
    if all(position.stones):
        raise ValueError("the board is full")
    best = position.moves(robot_color)[0]
    try:
        # Both sides get as many moves, or the one that moves last would seem to be ahead.
        for depth in range(2, position.stones.count(0) + 2, 2):
            score, move = alphabeta(position, robot_color, depth, -2 * WIN, 2 * WIN, deadline)
            # In a lost position, the move that held out against a shallower search is kept.
            best = move if score > -WIN else best
            if abs(score) >= WIN:
                break
    except TimeIsUp:
        pass
    return divmod(best, size)
