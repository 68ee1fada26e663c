"""Samples from game records, in a file, a folder or an archive."""

from __future__ import annotations

import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .. import _native
from .._samples import Shard
from .folder import Counters
from .learner import Learner, Material
from .settings import Settings

HELD_OUT_EVERY = 20
EXTENSIONS = (".sgf", ".psq", ".rec", ".pos")
MAX_RECORD_BYTES = 32 << 20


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
