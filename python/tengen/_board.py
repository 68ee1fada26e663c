"""A position of either game, under any of its rules."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._drawing import svg

Color = Literal["black", "white"]
Result = Literal["black", "white", "draw"]
Move = Union[str, tuple[int, int]]


class _Usual(int):
    """Gomoku's size as a default, which stands for Go's when the game is Go."""


USUAL_SIZE: int = _Usual(15)


def variant(rule: str | None, size: int, row: int, **go: Any) -> _native.Variant:
    """The game of these arguments. Those that are at Gomoku's defaults leave Go its own."""
    terms = {
        "rule": None if rule == "standard" else rule,
        "size": None if size is USUAL_SIZE else operator.index(size),
        "row": None if row == 5 else operator.index(row),
    }
    return _native.Variant(json.dumps(terms | go, default=operator.index))


class Board:
    """A game of Gomoku or Go.

    A move is a point's name such as "h8", whose row counts from 1 at the bottom, or the indices
    `(row, column)` of `array()`. Go's names skip I, and it has "pass". Whatever the rules refuse raises
    `ValueError`, and changes nothing.
    """

    def __init__(
        self,
        moves: str | Iterable[Move] = (),
        *,
        rule: str = "standard",
        size: int = USUAL_SIZE,
        row: int = 5,
        game: str | None = None,
        komi: float | None = None,
        handicap: int | None = None,
    ) -> None:
        """The position after `moves`: a list, or text such as "h8i9". Go is 9x9 by default."""
        self._native = _native.Board(variant(rule, size, row, game=game, komi=komi, handicap=handicap))
        for move in self._points(moves):
            self.play(move)

    @classmethod
    def _wrap(cls, native: _native.Board) -> Board:
        board = cls.__new__(cls)
        board._native = native
        return board

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        to_move: Color | None = None,
        *,
        rule: str = "standard",
        row: int = 5,
        game: str | None = None,
        komi: float | None = None,
    ) -> Board:
        """The stones of a square array like `array()`. By default White moves if Black has more."""
        cells = np.asarray(array)
        if cells.ndim != 2 or cells.shape[0] != cells.shape[1]:
            raise ValueError(f"the board must be a square array, not one of shape {cells.shape}")
        if cells.dtype.kind not in "iufO" or not np.isin(cells, (-1, 0, 1)).all():
            raise ValueError("the board may hold only 0 (empty), -1 (black) and 1 (white)")
        empty = cls(rule=rule, size=len(cells), row=row, game=game, komi=komi)
        stones = [
            (empty.point((r, c)), "black" if cells[r, c] < 0 else "white") for r, c in np.argwhere(cells)
        ]
        by_count = "white" if cells.sum() < 0 else "black"
        return cls._wrap(
            _native.Board.set_up(_native.Variant.of(empty._native), stones, [], to_move or by_count)
        )

    @cached_property
    def _terms(self) -> dict[str, Any]:
        terms: dict[str, Any] = json.loads(self._native.terms())
        return terms

    @property
    def game(self) -> str:
        """Either "gomoku" or "go"."""
        return str(self._terms["game"])

    @property
    def rule(self) -> str:
        """One of "standard", "freestyle" and "renju", or of Go's rules, whose default is "standard" too."""
        return self._terms["rule"] or "standard"

    @property
    def size(self) -> int:
        """The number of lines each way."""
        return int(self._terms["size"])

    @property
    def row(self) -> int:
        """The number of stones in a winning row of Gomoku."""
        return int(self._terms.get("row", 5))

    @property
    def komi(self) -> float:
        """The points that are added to White's in Go."""
        return float(self._terms.get("komi", 0))

    @property
    def key(self) -> int:
        """64 bits that positions share when play goes on alike from them. In Go the ko rule counts."""
        return self._native.key()

    @property
    def to_move(self) -> Color:
        """The side whose turn it is."""
        return self._native.to_move()

    @property
    def result(self) -> Result | None:
        """The winner or "draw", once the game is over. In Go, dead stones are judged and taken off."""
        return self._native.result(True)

    @property
    def moves(self) -> list[str]:
        """The moves that were played. Stones that were set up are not among them."""
        return self._native.moves()

    def legal_moves(self) -> list[str]:
        """The points where the rules allow a stone, and in Go "pass"; none once the game is over."""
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
        return self._square(self._native.cells())

    def score(self) -> float:
        """In Go, Black's lead if the game is counted now, with the komi and without the dead stones."""
        return round(self._native.count()[0], 2)

    def ownership(self) -> NDArray[np.float64]:
        """In Go, whose each point is by that count, in the form of `array()`."""
        return self._square(self._native.count()[1])

    def _square(self, cells: bytes) -> NDArray[np.float64]:
        return np.frombuffer(cells, np.int8).reshape(self.size, -1).astype(np.float64)

    def _last_stone(self) -> tuple[int, int] | None:
        moves = self.moves
        return self.indices(moves[-1]) if moves and moves[-1] != "pass" else None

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
        return self._native.split(moves) if isinstance(moves, str) else [self.point(move) for move in moves]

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
        return self._native.terms(), *self._native.history(), self.to_move

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        terms, set_up, turns, to_move = state
        # The first release stored Gomoku's settings, every stone, and how many of those were moves.
        if not isinstance(terms, str):
            terms, first_move = json.dumps(dict(zip(["rule", "size", "row"], terms))), len(set_up) - turns
            set_up, turns = set_up[:first_move], set_up[first_move:]
        self._native = _native.Board.set_up(_native.Variant(terms), set_up, turns, to_move)

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        kind = self.rule if self.game == "gomoku" else f"go, {self.rule}"
        stones = np.count_nonzero(self.array())
        return f"<Board {self.size}x{self.size} {kind}, {stones} stones, {self.to_move} to move>"

    def _repr_svg_(self) -> str:
        return svg(self)
