"""A position, under any rule, size and row length."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, Literal, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Color = Literal["black", "white"]
Result = Literal["black", "white", "draw"]
Move = Union[str, tuple[int, int]]


class Board:
    """A game of Gomoku.

    A move is a point's name such as "h8", whose row counts from 1 at the bottom, or the indices
    `(row, column)` of `array()`. Whatever the rules refuse raises `ValueError`, and changes nothing.
    """

    def __init__(
        self, moves: str | Iterable[Move] = (), *, rule: str = "standard", size: int = 15, row: int = 5
    ) -> None:
        """The position after `moves`, Black first: a list, or text such as "h8i9"."""
        self._native = _native.Board(rule, size, row, [], "black")
        for move in self._points(moves):
            self.play(move)

    @classmethod
    def _wrap(cls, native: _native.Board) -> Board:
        board = cls.__new__(cls)
        board._native = native
        return board

    @classmethod
    def from_array(
        cls, array: ArrayLike, to_move: Color | None = None, *, rule: str = "standard", row: int = 5
    ) -> Board:
        """The stones of a square array like `array()`. By default White moves if Black has more."""
        cells = np.asarray(array)
        if cells.ndim != 2 or cells.shape[0] != cells.shape[1]:
            raise ValueError(f"the board must be a square array, not one of shape {cells.shape}")
        if cells.dtype.kind not in "iufO" or not np.isin(cells, (-1, 0, 1)).all():
            raise ValueError("the board may hold only 0 (empty), -1 (black) and 1 (white)")
        empty = cls(rule=rule, size=len(cells), row=row)
        stones = [
            (empty.point((r, c)), "black" if cells[r, c] < 0 else "white") for r, c in np.argwhere(cells)
        ]
        by_count = "white" if cells.sum() < 0 else "black"
        return cls._wrap(_native.Board(rule, len(cells), row, stones, to_move or by_count))

    @property
    def rule(self) -> str:
        """One of "standard", "freestyle" and "renju"."""
        return self._native.settings()[0]

    @property
    def size(self) -> int:
        """The number of lines each way."""
        return self._native.settings()[1]

    @property
    def row(self) -> int:
        """The number of stones in a winning row."""
        return self._native.settings()[2]

    @property
    def to_move(self) -> Color:
        """The side whose turn it is."""
        return self._native.to_move()

    @property
    def result(self) -> Result | None:
        """The winner or "draw", once the game is over."""
        return self._native.result()

    @property
    def moves(self) -> list[str]:
        """The moves that were played. Stones that were set up are not among them."""
        return self._native.moves()

    def legal_moves(self) -> list[str]:
        """The empty points, less Black's renju fouls; none once the game is over."""
        return self._native.legal_moves()

    def fouls(self) -> dict[str, str]:
        """Under renju, each point that would be a foul for Black, with its kind."""
        return dict(self._native.fouls())

    def play(self, move: Move) -> None:
        """Plays a move. A renju foul is accepted, and loses."""
        self._native.play(self.point(move))

    def undo(self) -> str:
        """Takes back the last move, and returns it."""
        return self._native.undo()

    def copy(self) -> Board:
        """An independent copy."""
        return self._wrap(self._native.copy())

    def array(self) -> NDArray[np.float64]:
        """A new array as `robot()` takes it: 0 empty, -1 black and 1 white, with row 0 at the top."""
        return np.frombuffer(self._native.cells(), np.int8).reshape(self.size, -1).astype(np.float64)

    def point(self, move: Move) -> str:
        """The name of a move that is given in either way."""
        if isinstance(move, str):
            return move
        try:
            row, column = (max(-(2**62), min(operator.index(index), 2**62)) for index in move)
        except (TypeError, ValueError):
            raise TypeError(f'a move is a name such as "h8" or two integers, not {move!r}') from None
        return self._native.point((row, column))

    def indices(self, move: Move) -> tuple[int, int]:
        """The `(row, column)` of a move in `array()`."""
        return self._native.indices(self.point(move))

    def _points(self, moves: str | Iterable[Move]) -> list[str]:
        return _native.Board.split(moves) if isinstance(moves, str) else [self.point(move) for move in moves]

    def __getitem__(self, move: Move) -> Color | None:
        """The stone on a point."""
        row, column = self.indices(move)
        cell = self._native.cells()[row * self.size + column]
        return None if cell == 0 else "white" if cell == 1 else "black"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._native == other._native

    def __copy__(self) -> Board:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._native.settings(), self._native.stones(), len(self.moves), self.to_move

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        (rule, size, row), stones, played, to_move = state
        set_up = len(stones) - played
        self._native = _native.Board(
            rule, size, row, stones[:set_up], stones[set_up][1] if played else to_move
        )
        # A record may hold passes, so the colours need not alternate.
        for point, color in [*stones[set_up:], (None, to_move)]:
            if color != self.to_move:
                self._native.pass_turn()
            if point:
                self.play(point)

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        stones = len(self._native.stones())
        return f"<Board {self.size}x{self.size} {self.rule}, {stones} stones, {self.to_move} to move>"
