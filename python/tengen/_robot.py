"""The course kit's `robot(chessboard, robot_color, last_drop)`."""

from __future__ import annotations

from typing import Protocol

from numpy.typing import ArrayLike

from ._board import Board
from ._player import Player


class Robot(Protocol):
    def __call__(
        self, chessboard: ArrayLike, robot_color: int, last_drop: tuple[int, int] | None = None
    ) -> tuple[int, int]: ...


def make_robot(
    player: str | Player = "engine", time: float | None = None, *, rule: str = "standard", row: int = 5
) -> Robot:
    """A `robot()` that plays as `player`, for `time` seconds a move."""
    chooser = Player(player) if isinstance(player, str) else player
    Board(rule=rule, size=22, row=row)

    def robot(
        chessboard: ArrayLike, robot_color: int, last_drop: tuple[int, int] | None = None
    ) -> tuple[int, int]:
        """The `(r, c)` to play for `robot_color`: -1 is black and 1 is white, in `chessboard` too.

        The array is never changed. `last_drop` is not needed, and on an empty board the kit's is stale.
        """
        if robot_color not in (-1, 1):
            raise ValueError(f"robot_color must be -1 (black) or 1 (white), not {robot_color!r}")
        board = Board.from_array(chessboard, "black" if robot_color == -1 else "white", rule=rule, row=row)
        return board.indices(chooser.choose(board, time=time))

    return robot


robot = make_robot()
