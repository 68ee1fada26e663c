"""Matches and tournaments, in which any callable is a player."""

from __future__ import annotations

import inspect
import json
import os
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Union

from . import _native
from ._board import Board, Move
from ._player import Player
from ._records import Record

Entrant = Union[str, Player, Callable[..., Move]]


@dataclass(frozen=True)
class Standing:
    """One player's results. `score` runs from 0 to 1, and `elo_margin` is half a 95% interval."""

    place: int
    name: str
    wins: int
    draws: int
    losses: int
    score: float
    elo: float
    elo_margin: float
    seconds: float
    forfeits: dict[str, int]


@dataclass(frozen=True)
class MatchResult:
    """The standings, best first, and every game. Print it for the tables and the reasons for forfeits."""

    standings: list[Standing]
    games: list[Record] = field(repr=False)
    csv: str = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def _needs_three_arguments(function: Callable[..., Move]) -> bool:
    """Whether it is a `robot()`, whose last argument may have a default."""
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return True
    except ValueError:
        pass
    return False


def as_function(player: Entrant, seed: int = 0) -> Callable[[Board], str]:
    """Any player as a function that names its move, and leaves the board as it is. A spec takes `seed`."""
    if isinstance(player, str):
        player = Player(player)._reseeded(seed)
    if not callable(player):
        raise TypeError(f"a player is a spec, a Player or a callable, not {player!r}")
    function, is_robot = player, _needs_three_arguments(player)

    def ask(board: Board) -> str:
        if is_robot:
            move = function(
                board.array(), -1 if board.to_move == "black" else 1, board._last_stone() or (0, 0)
            )
        else:
            move = function(board.copy())
        # A function cannot resign, so one that wraps a player passes where that would.
        if board.game == "go" and isinstance(move, str) and move.lower() in ("pass", "resign"):
            return "pass"
        return board.point(board.indices(move))

    return ask


def _referee(player: Entrant) -> Callable[[_native.Board], tuple[str | None, str]]:
    """Wraps a player so that its failures are forfeits, with their tracebacks."""
    function = as_function(player)

    def ask(native: _native.Board) -> tuple[str | None, str]:
        try:
            return function(Board._wrap(native)), ""
        except Exception as error:
            return None, f"{type(error).__name__}: {error}\n{traceback.format_exc(limit=-20).rstrip()}"

    return ask


def match(
    *players: Entrant,
    games: int | None = None,
    time: float | None = None,
    clock: float | None = None,
    increment: float | None = None,
    nodes: int | None = None,
    rule: str | None = None,
    size: int | None = None,
    row: int | None = None,
    openings: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    concurrency: int | None = None,
    out: str | os.PathLike[str] | None = None,
    game: str | None = None,
    komi: float | None = None,
    handicap: int | None = None,
) -> MatchResult:
    """Plays two players, or a round robin, with the settings of `tengen match`. Times are in seconds.

    A player is a spec, a `Player`, a function from a `Board` to a move, or a `robot()`. Functions are
    called on this thread, one game at a time. One that raises an exception or overruns loses that game.
    """
    entries: list[Any] = []
    for player in players:
        if isinstance(player, (str, Player)):
            entries.append(player if isinstance(player, str) else player._native)
        else:
            entries.append((getattr(player, "__name__", type(player).__name__), _referee(player)))
    options = {
        **{"games": games, "nodes": nodes, "rule": rule, "size": size, "row": row, "seed": seed},
        **{"game": game, "komi": komi, "handicap": handicap},
        **{
            key: f"{value}s"
            for key, value in [("time", time), ("clock", clock), ("increment", increment)]
            if value is not None
        },
        **{key: os.fspath(path) for key, path in [("openings", openings), ("out", out)] if path is not None},
        # Time spent waiting for another game's function would be charged to the clock.
        "concurrency": 1 if any(isinstance(entry, tuple) for entry in entries) else concurrency,
    }
    text, report, csv, records = _native.play_match(entries, json.dumps(options, default=int))
    summary = json.loads(report)
    for warning in summary["warnings"]:
        warnings.warn(warning, stacklevel=2)
    standings = [Standing(*(entry[key.name] for key in fields(Standing))) for entry in summary["standings"]]
    return MatchResult(standings, [Record._wrap(record) for record in records], csv, text)
