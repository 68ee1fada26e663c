"""Forced wins, and reviews of whole games."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._board import Board, Color, Result
from ._player import Player
from ._records import Record


@dataclass(frozen=True)
class Solution:
    """What the solver found for the side to move. With "no-win", a quieter win may still exist."""

    result: Literal["win", "no-win", "unknown"]
    line: list[str]
    nodes: int
    proof: str | None = field(repr=False)
    """A win against every defence, as the SGF that `tengen verify` checks."""


def solve(board: Board, *, time: float = 30.0, fours: bool = False) -> Solution:
    """In Gomoku, looks for a win by continuous threats or by `fours` alone, for up to `time` seconds."""
    found = json.loads(_native.solve(board._native, time, fours))
    return Solution(found["result"], found["line"], found["nodes"], found.get("sgf"))


@dataclass(frozen=True)
class Remark:
    """The verdict on one move, with the keys of `tengen review --json`."""

    number: int
    color: Color
    move: str
    best: str
    chance: float
    """Black's, after the move."""
    loss: float
    """The chance that the move gave away."""
    slip: Literal["inaccuracy", "mistake", "blunder"] | None
    lead: float | None
    """In Go, the points that Black leads by after the move."""
    comment: str


@dataclass(frozen=True)
class Review:
    moves: list[Remark]
    result: Result | None
    losing_move: int | None
    """Its number, from 1."""
    record: Record = field(repr=False)
    """The game with the remarks and the better moves."""


def review(game: Board | Record, player: str | Player | None = None, *, time: float | None = None) -> Review:
    """Judges every move. With no `player` and no `time` for each position, the verdicts repeat."""
    judge = (Player(player) if isinstance(player, str) else player)._native if player else None
    reply, comments, record = _native.review(game._native, judge, time)
    found, keys = json.loads(reply), ["number", "color", "move", "best", "chance", "loss", "slip", "lead"]
    remarks = [
        Remark(**{key: remark.get(key) for key in keys}, comment=comment)
        for remark, comment in zip(found["moves"], comments)
    ]
    result = None if found["result"] == "unknown" else found["result"]
    return Review(remarks, result, found["losing_move"], Record._wrap(record))
