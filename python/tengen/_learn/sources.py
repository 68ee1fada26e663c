"""Where a generation's samples come from: self-play into a replay window, or game records."""

from __future__ import annotations

import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .. import _native
from .._nets import guide
from .._samples import Shard
from .folder import Counters, Folder
from .model import Model
from .settings import Settings, Stage
from .workers import PARALLEL, PARALLEL_ON_DEVICE, Cluster, Threads

# The window holds this share of all samples so far, so that the first nets' games are soon forgotten.
WINDOW_SHARE, LEAST_GENERATIONS = 0.25, 3
HELD_OUT_EVERY = 20
EXTENSIONS = (".sgf", ".psq", ".rec", ".pos")
MAX_RECORD_BYTES = 32 << 20


@dataclass(frozen=True)
class Material:
    """What one generation learns from and is tested on, and how much is new."""

    window: Shard
    unseen: Shard
    games: int
    positions: int
    evaluations: int = 0


class SelfPlay:
    def __init__(
        self,
        settings: Settings,
        stage: Stage,
        threads: int,
        folder: Folder,
        counters: Counters,
        warn: Callable[[str], None],
    ) -> None:
        self._settings, self._folder, self._counters, self._warn = settings, folder, counters, warn
        self._on_device = stage.device != "cpu"
        self._threads = Threads(
            settings, counters.generation, threads, PARALLEL_ON_DEVICE if self._on_device else PARALLEL
        )
        self._cluster = Cluster(settings, stage.ray) if stage.ray else None
        self._window: dict[int, Shard] = {}
        for generation in range(counters.generation, 0, -1):
            if not self._is_full() and (shard := self._stored(generation)):
                self._window[generation] = shard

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
        wanted = min(self._settings.window, max(least, WINDOW_SHARE * self._counters.positions))
        return sum(map(len, self._window.values())) - without >= wanted

    def oldest_needed(self) -> int:
        return min(self._window, default=0)

    def halt(self) -> None:
        self._threads.halt()

    def draw(self, model: Model) -> Material | None:
        """The next generation's games. Those that a killed run had already stored are not played again."""
        generation, evaluations = self._counters.generation + 1, 0
        fresh = self._stored(generation)
        if not fresh:
            if self._cluster:
                played = self._cluster.play(model.export(), generation)
            else:
                played = self._threads.play(
                    guide(model, model.has_ownership) if self._on_device else _native.Net(model.export())
                )
            fresh = Shard.join(
                [Shard.of(harvest, self._settings.size, model.threats) for harvest, _ in played]
            )
            evaluations = sum(count for _, count in played)
            if not fresh:
                return None
            self._folder.save_games(generation, fresh, "".join(harvest[2] for harvest, _ in played))
        self._window[generation] = fresh
        while self._is_full(without=len(self._window[self.oldest_needed()])):
            del self._window[self.oldest_needed()]
        return Material(
            Shard.join([shard for _, shard in sorted(self._window.items())]),
            fresh,
            fresh.games,
            len(fresh),
            evaluations,
        )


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
    for cause, count in causes.most_common(3):
        warn(f"left out {count} of the games, such as {examples[cause]!r}: {cause}")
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
    def __init__(self, games: list[Shard], settings: Settings, counters: Counters) -> None:
        self._learned, self._held_out = split(games)
        self._settings, self._counters = settings, counters

    def oldest_needed(self) -> int:
        return 0

    def halt(self) -> None:
        """There is nothing to cut short."""

    def draw(self, model: Model) -> Material:
        games = max(0, self._learned.games - self._counters.games)
        return Material(self._learned, self._held_out, games, self._settings.positions)
