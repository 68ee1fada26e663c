"""Tengen's players, and other people's programs, by their specs."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields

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
    chance: float | None = None
    """The expected share of the result, from 0 to 1. The textbook searches give none."""
    visits: int | None = None
    """How often a search that samples has tried the move."""
    prior: float | None = None
    """The move's probability before any such search."""
    lead: float | None = None
    """In Go, the points that its side is expected to finish ahead."""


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

    def _reseeded(self, seed: int) -> Player:
        self._native = self._native.reseeded(seed)
        return self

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
        best_lines = [Line(*(line.get(key.name) for key in fields(Line))) for line in found["lines"]]
        return Analysis(found["best"], best_lines, found["depth"], found["nodes"], found["seconds"])

    def choose(self, board: Board, *, time: float | None = None, nodes: int | None = None) -> str:
        """Its move, even where it would resign. The board is left as it is."""
        found = self.analyze(board, time=time, nodes=nodes)
        return found.lines[0].moves[0] if found.best == "resign" and found.lines else found.best

    __call__ = choose

    def __reduce__(self) -> tuple[type[Player], tuple[str, Evaluator | None]]:
        return type(self), (self.spec, self._evaluator)

    def __repr__(self) -> str:
        return f"Player({self.spec!r})"
