"""Where a generation's samples come from: self-play into a replay window, or game records."""

from __future__ import annotations

import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from .. import _native
from .._samples import Shard
from .folder import Counters, Folder
from .learner import Learner, Tensors, count
from .settings import Settings, Stage
from .workers import Cluster, Crew, Nets, Stream, Threads

# The window holds this share of all samples so far, so that the first nets' games are soon forgotten.
# The engine's games are good from the start, and are kept.
WINDOW_SHARE, LEAST_GENERATIONS = 0.25, 3
HELD_OUT_EVERY = 20
EXTENSIONS = (".sgf", ".psq", ".rec", ".pos")
MAX_RECORD_BYTES = 32 << 20


@dataclass(frozen=True)
class Material:
    """What one generation learns from and is tested on, and how much is new."""

    window: Tensors
    unseen: Tensors
    games: int
    positions: int
    evaluations: int = 0
    goes_on: bool = False
    """Whether the games go on while the net learns."""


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
        self._teacher = teacher
        self._crew: Crew
        if stage.ray:
            self._crew = Cluster(settings, stage.ray)
        elif stage.device == "cpu":
            self._crew = Threads(settings, counters.generation, threads)
        else:
            self._crew = Stream(settings, counters.generation, threads, learner.device)
        self.halt, self.close = self._crew.halt, self._crew.close
        self._window: dict[int, int] = {}
        parts: list[Tensors] = []
        for generation in range(counters.generation, 0, -1):
            if not self._is_full() and (shard := self._stored(generation)):
                parts.insert(0, learner.prepare(shard))
                self._window[generation] = count(parts[0])
        self._samples = parts

    def _stored(self, generation: int) -> Shard | None:
        try:
            return Shard.read(self._folder.shard(generation))
        except FileNotFoundError:
            return None
        except EOFError as error:
            self._warn(f"{error}; its samples are left out")
            return None

    def _is_full(self, without: int = 0) -> bool:
        least = LEAST_GENERATIONS * self._settings.positions
        share = 1 if self._settings.is_sparring() else WINDOW_SHARE
        wanted = min(self._settings.window, max(least, share * self._counters.positions))
        return sum(self._window.values()) - without >= wanted

    def oldest_needed(self) -> int:
        return min(self._window, default=0)

    def _nets(self) -> Nets:
        if not self._settings.is_sparring():
            return Nets(self._learner.average.export(), None)
        return Nets(self._teacher, self._folder.load_best())

    def draw(self) -> Material | None:
        """The next generation's games. Those that a killed run had already stored are not played again."""
        generation, evaluations = self._counters.generation + 1, 0
        fresh = self._stored(generation)
        if not fresh:
            played, settings = self._crew.play(self._nets(), generation), self._settings
            shards = [Shard.of(harvest, settings.size, settings.threats) for harvest, _ in played]
            if not any(shards):
                return None
            fresh, evaluations = Shard.join(shards), sum(spent for _, spent in played)
            self._folder.save_games(generation, fresh, "".join(harvest[2] for harvest, _ in played))
        unseen, dropped = self._learner.prepare(fresh), 0
        self._window[generation] = count(unseen)
        while self._is_full(without=self._window[self.oldest_needed()]):
            dropped += self._window.pop(self.oldest_needed())
        window = {
            name: torch.cat([part[name] for part in [*self._samples, unseen]])[dropped:] for name in unseen
        }
        self._samples = [window]
        return Material(window, unseen, fresh.games, len(fresh), evaluations, isinstance(self._crew, Stream))


def record_files(path: Path) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each record in a file, a folder or an archive. An archive is never unpacked."""

    def is_record(name: str) -> bool:
        return name.lower().endswith(EXTENSIONS) and not Path(name).name.startswith(".")

    try:
        if path.is_dir():
            for file in sorted(path.rglob("*")):
                if is_record(file.name) and file.is_file():
                    yield from record_files(file)
        elif zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                for name in filter(is_record, archive.namelist()):
                    yield name, archive.open(name).read(MAX_RECORD_BYTES + 1)
        elif not is_record(path.name) and tarfile.is_tarfile(path):
            with tarfile.open(path) as tar:
                for member in tar:
                    if member.isfile() and is_record(member.name) and (content := tar.extractfile(member)):
                        yield member.name, content.read(MAX_RECORD_BYTES + 1)
        else:
            with path.open("rb") as stream:
                yield str(path), stream.read(MAX_RECORD_BYTES + 1)
    except (OSError, EOFError, RuntimeError, tarfile.TarError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"cannot read {path}: {error}") from None


def read_games(path: Path, settings: Settings, warn: Callable[[str], None]) -> list[Shard]:
    """A shard for each usable game."""
    shards: list[Shard] = []
    causes: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for name, content in record_files(path):
        try:
            games, left_out = _native.study(content, settings.variant(), settings.threats)
        except ValueError as error:
            games, left_out = [], [str(error)]
        shards += filter(len, (Shard.of(game, settings.size, settings.threats) for game in games))
        causes.update(left_out)
        examples |= dict.fromkeys(left_out, name)
    for cause, games_left in causes.most_common(3):
        warn(f"left out {games_left} of the games, such as {examples[cause]!r}: {cause}")
    if len(causes) > 3:
        warn(f"left out {sum(causes.values())} games in all")
    if len(shards) < 2:
        raise ValueError(f"{path} holds fewer than two usable games of {settings.size}x{settings.size}")
    return shards


def split(games: list[Shard]) -> tuple[Shard, Shard]:
    """The games to learn from, and every twentieth, which is held out for testing."""
    learned = [game for number, game in enumerate(games) if number % HELD_OUT_EVERY]
    return Shard.join(learned), Shard.join(games[::HELD_OUT_EVERY])


class Records:
    def __init__(self, games: list[Shard], learner: Learner[Any], counters: Counters) -> None:
        learned, held_out = split(games)
        self._learned, self._held_out = learner.prepare(learned), learner.prepare(held_out)
        self._games, self._positions, self._counters = learned.games, learner.settings.positions, counters

    def oldest_needed(self) -> int:
        return 0

    def halt(self) -> None:
        """There is nothing to cut short."""

    close = halt

    def draw(self) -> Material:
        games = max(0, self._games - self._counters.games)
        return Material(self._learned, self._held_out, games, self._positions)
