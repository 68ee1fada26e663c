"""Tengen's players, and other people's programs, by their specs."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._board import Board, Move
from ._nets import Evaluator, guide


@dataclass(frozen=True)
class Line:
    """A move and the play expected after it, scored for the side that makes it."""

    moves: list[str]
    score: int
    mate: int | None
    """The plies to the end of the game, negative for a loss."""


@dataclass(frozen=True)
class Analysis:
    """What a search found. A player that judges nothing has no lines."""

    best: str
    lines: list[Line]
    depth: int
    nodes: int
    seconds: float


class Player:
    """A player such as `Player("engine:threads=2")`. Its searches release the GIL and obey Ctrl-C."""

    def __init__(self, spec: str = "engine", evaluator: Evaluator | None = None) -> None:
        """`policy`, `zero` and `qstar` use the `evaluator` in place of their net."""
        self._native = _native.Player(spec, None if evaluator is None else guide(evaluator))
        self._spec, self._evaluator = spec, evaluator

    @property
    def spec(self) -> str:
        """The spec as it was given."""
        return self._spec

    def analyze(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        lines: int = 1,
        exclude: str | Iterable[Move] = (),
    ) -> Analysis:
        """Searches for `time` seconds or `nodes` positions. The spec's own limits hold as well."""
        if lines < 1 or (nodes is not None and nodes < 1):
            raise ValueError("lines and nodes must be 1 or more")
        excluded = " ".join(board._points(exclude))
        found = json.loads(self._native.search(board._native, time, nodes, lines, excluded))
        best_lines = [Line(line["moves"], line["score"], line["mate"]) for line in found["lines"]]
        return Analysis(found["best"], best_lines, found["depth"], found["nodes"], found["seconds"])

    def choose(self, board: Board, *, time: float | None = None, nodes: int | None = None) -> str:
        """Its move. The board is left as it is."""
        return self.analyze(board, time=time, nodes=nodes).best

    __call__ = choose

    def __reduce__(self) -> tuple[type[Player], tuple[str, Evaluator | None]]:
        return type(self), (self.spec, self._evaluator)

    def __repr__(self) -> str:
        return f"Player({self.spec!r})"
