"""Samples from game records, in a file, a folder or an archive."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import _native
from .._samples import Shard
from .archives import RecordFiles
from .folder import Counters
from .learner import Learner, Material
from .settings import Settings

HELD_OUT_EVERY = 20
# So many of the reader's warnings are shown, and so many causes for leaving games out. The rest are counted.
MOST_SHOWN = 3


def read_games(path: Path, settings: Settings, warn: Callable[[str], None]) -> list[Shard]:
    """A shard for each usable game."""
    shards: list[Shard] = []
    causes: Counter[str] = Counter()
    examples: dict[str, str] = {}
    doubts: list[str] = []
    files = RecordFiles(path)
    for name, content in files:
        try:
            games, left_out, warnings = _native.study(content, settings.variant(), settings.threats)
        except ValueError as error:
            games, left_out, warnings = [], [str(error)], []
        shards += filter(
            len, (Shard.of(game, settings.size, settings.threats, settings.varied) for game in games)
        )
        causes.update(left_out)
        examples |= dict.fromkeys(left_out, name)
        doubts += (f"{name!r}: {warning}" for warning in warnings)
    for doubt in doubts[:MOST_SHOWN]:
        warn(doubt)
    if len(doubts) > MOST_SHOWN:
        warn(f"the records gave {len(doubts)} warnings in all")
    if others := files.others:
        warn(f"passed over {len(others)} of the files, such as {others[0]!r}: it is not named as a record")
    for cause, games_left in causes.most_common(MOST_SHOWN):
        warn(f"left out {games_left} of the games, such as {examples[cause]!r}: {cause}")
    if len(causes) > MOST_SHOWN:
        warn(f"left out {sum(causes.values())} games in all")
    if len(shards) < 2:
        raise ValueError(f"{path} holds fewer than two usable games of {settings.size}x{settings.size}")
    return shards


def split(games: list[Shard]) -> tuple[Shard, Shard]:
    """The games to learn from, and every twentieth, which is held out for testing."""
    learned = [game for number, game in enumerate(games) if number % HELD_OUT_EVERY]
    return Shard.join(learned), Shard.join(games[::HELD_OUT_EVERY])


class Records:
    def __init__(
        self, games: list[Shard], learner: Learner[Any], counters: Counters, warn: Callable[[str], None]
    ) -> None:
        learned, held_out = split(games)
        if counters.games not in (0, learned.games):
            records = learner.settings.records
            warn(f"{records} gave {counters.games} games to learn from, and now gives {learned.games}")
        self._learned, self._held_out = learner.prepare(learned), learner.prepare(held_out)
        self._games, self._positions, self._counters = learned.games, learner.settings.positions, counters

    def oldest_needed(self) -> int:
        return 0

    def halt(self) -> None:
        """There is nothing to cut short."""

    close = halt

    def draw(self) -> Material:
        games = max(0, self._games - self._counters.games)
        return Material([self._learned], self._held_out, games, self._positions)
