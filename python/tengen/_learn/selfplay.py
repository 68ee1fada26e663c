"""Samples from self-play, in a replay window."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from .. import _native
from .._samples import ScoredGames, Shard, read_shard
from .folder import Counters, Folder
from .learner import Learner, Material, Tensors, count
from .settings import Settings, Stage
from .stream import Stream
from .window import Window
from .workers import Cluster, Nets, Played, Pool, Threads

LEAST_GENERATIONS = 3


def read_teacher(settings: Settings) -> bytes | None:
    if not settings.teacher:
        return None
    is_shipped = settings.teacher == "shipped"
    file = _native.Net.shipped_file("gomoku") if is_shipped else _native.net_file(settings.teacher)
    try:
        _native.Net(file).check(settings.variant(), True)
    except ValueError as error:
        raise ValueError(f"{settings.teacher} cannot teach this game: {error}") from None
    return file


class SelfPlay:
    def __init__(
        self,
        learner: Learner[Any],
        teacher: bytes | None,
        stage: Stage,
        threads: int,
        folder: Folder,
        counters: Counters,
        warn: Callable[[str], None],
    ) -> None:
        self._learner, self._folder, self._counters, self._warn = learner, folder, counters, warn
        settings = self._settings = learner.settings
        self._teacher, self._anneals = teacher, stage.anneal
        self._pool: Pool
        if stage.ray:
            self._pool = Cluster(settings, stage.ray)
        elif stage.device == "cpu" or learner.guide():
            self._pool = Threads(settings, counters.generation, threads)
        else:
            self._pool = Stream(settings, counters.generation, threads, learner.device)
        self.halt, self.close = self._pool.halt, self._pool.close
        self._window, held = Window(), 0
        newest: list[tuple[int, int, Tensors]] = []
        for generation in range(counters.generation, 0, -1):
            if held < self._wanted() and (shard := self._stored(generation)):
                newest.append((generation, shard.size, learner.prepare(shard)))
                held += count(newest[-1][2])
        while newest:
            self._window.add(*newest.pop())
        if stage.anneal and not self._window:
            raise ValueError(f"{folder.path} holds no games yet, so it cannot anneal")

    def _stored(self, generation: int) -> Shard | ScoredGames | None:
        try:
            return read_shard(self._folder.shard(generation))
        except FileNotFoundError:
            return None
        except EOFError as error:
            self._warn(f"{error}; its samples are left out")
            return None

    def _wanted(self) -> float:
        """The samples that the window should hold."""
        least = LEAST_GENERATIONS * self._settings.positions
        share = self._settings.window_share()
        # The run's count leaves out the newest generation and the engine's openings, which the window holds.
        kept = share * self._counters.positions if share < 1 else math.inf
        return min(self._settings.window, max(least, kept))

    def oldest_needed(self) -> int:
        return self._window.oldest()

    def _nets(self) -> Nets:
        if own := self._learner.guide():
            return Nets(None, None, own)
        if not self._settings.is_datagen():
            return Nets(self._learner.average.export(), None)
        return Nets(self._teacher, self._folder.load_best())

    def draw(self) -> Material | None:
        """The next generation's games. Those that a killed run had already stored are not played again."""
        if self._anneals:
            return Material(self._window.parts(), None, 0, 0)
        generation, evaluations = self._counters.generation + 1, 0
        fresh = self._stored(generation)
        if not fresh:
            played = self._pool.play(self._nets(), generation)
            if not any(part.shard for part in played):
                return None
            fresh, sgf, evaluations = Played.join(played)
            self._folder.save_games(generation, fresh, sgf)
        unseen = self._learner.prepare(fresh)
        self._window.add(generation, fresh.size, unseen)
        self._window.shrink(self._wanted())
        goes_on = isinstance(self._pool, Stream)
        return Material(self._window.parts(), unseen, fresh.games, len(fresh), evaluations, goes_on)
