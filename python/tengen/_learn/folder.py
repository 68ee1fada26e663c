"""A run's folder. Files are written aside, synced and renamed. A generation counts once its state is."""

from __future__ import annotations

import hashlib
import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import filelock
import safetensors.torch
from torch import Tensor

from .. import _native
from .._files import patiently, replace
from .._samples import ScoredGames, Shard
from .settings import Settings

VERSION = 1
# One of Go's fixed opponents, and its name in runs of the first release. That level is now another player.
RAVE_RUNG, RELEASED_RAVE_RUNG = "rave:nodes=300", "engine:level=5"
Row = dict[str, Any]


@dataclass
class Counters:
    generation: int = 0
    games: int = 0
    positions: int = 0
    seconds: float = 0.0


def checksum(tensors: dict[str, Tensor], counters: str) -> str:
    digest = hashlib.sha256(counters.encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(f"{name}{list(tensor.shape)}".encode() + tensor.numpy().tobytes())
    return digest.hexdigest()[:16]


def expect(path: Path, what: str, expected: object, found: object) -> None:
    if expected != found:
        raise ValueError(f"{path}: expected {what} {expected}, found {found}")


class Folder:
    """A `with` statement holds its lock. The system frees the lock of a process that dies."""

    def __init__(self, path: Path, opponents: Path | None = None, patience: float = 0) -> None:
        """Runs that share a file of `opponents` share an Elo scale. `patience` is the wait for the lock."""
        self.path = path
        self.net, self._manifest = path / "net.safetensors", path / "run.json"
        self.best, self.opponents = path / "best.safetensors", opponents or path / "opponents.json"
        self._state, self._metrics = path / "state.safetensors", path / "metrics.jsonl"
        self._lock = filelock.FileLock(path / "lock", timeout=patience)

    def __enter__(self) -> Folder:
        names = {entry.name for entry in self.path.iterdir()} if self.path.exists() else set()
        if "run.json" not in names and names - {"lock", "run.json.partial"}:
            raise ValueError(f"{self.path} is not empty and holds no run.json, so it is left alone")
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise ValueError(f"another run is using {self.path}") from None
        for torn in self.path.rglob("*.partial"):
            if torn.is_file():
                torn.unlink()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def stored_settings(self) -> Settings | None:
        if not self._manifest.exists():
            return None
        try:
            manifest = json.loads(self._manifest.read_bytes())
            expect(self._manifest, "format version", VERSION, manifest["version"])
            return Settings(**manifest["settings"])
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, RecursionError) as error:
            raise ValueError(f"{self._manifest} is damaged: {error}") from None

    def save_settings(self, settings: Settings) -> None:
        replace(
            self._manifest, json.dumps({"version": VERSION, "settings": asdict(settings)}, indent=2).encode()
        )

    def load_state(self) -> tuple[dict[str, Tensor], Counters] | None:
        if not self._state.exists():
            if self.checkpoint(0).exists() and any(self.path.glob("games/*")):
                raise ValueError(f"{self._state} is missing; start a new run with --init {self.net}")
            return None
        try:
            with safetensors.safe_open(self._state, "pt") as file:
                facts = file.metadata() or {}
            tensors = safetensors.torch.load(self._state.read_bytes())
        except safetensors.SafetensorError as error:
            raise ValueError(f"{self._state} is cut short or damaged: {error}") from None
        expect(self._state, "format version", str(VERSION), facts.get("version"))
        expect(self._state, "checksum", facts.get("checksum"), checksum(tensors, facts.get("counters", "")))
        return tensors, Counters(**json.loads(facts["counters"]))

    def save_state(self, tensors: dict[str, Tensor], counters: Counters) -> None:
        counted = json.dumps(asdict(counters))
        facts = {"version": str(VERSION), "counters": counted, "checksum": checksum(tensors, counted)}
        replace(self._state, safetensors.torch.save(tensors, facts))

    def load_metrics(self, generation: float) -> list[Row]:
        """The rows up to `generation`. A later one belongs to a generation that was cut short."""
        try:
            lines = self._metrics.read_bytes().splitlines() if self._metrics.exists() else []
            rows = [json.loads(line) for line in lines if line.strip()]
            return [row for row in rows if row["generation"] <= generation]
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{self._metrics} is damaged: {error}") from None

    def save_metrics(self, rows: list[Row]) -> None:
        replace(self._metrics, "".join(json.dumps(row) + "\n" for row in rows).encode())

    def load_opponents(self, needed: list[str]) -> dict[str, float] | None:
        """The fixed opponents' ratings, if they have been rated."""
        if not self.opponents.exists():
            return None
        try:
            elos: dict[str, float] = json.loads(self.opponents.read_bytes())
            if RAVE_RUNG in set(needed) - elos.keys() and RELEASED_RAVE_RUNG in elos:
                elos[RAVE_RUNG] = elos.pop(RELEASED_RAVE_RUNG)
            if missing := set(needed) - elos.keys():
                raise ValueError(f"it lacks {min(missing)}")
            if not all(map(math.isfinite, elos.values())):
                raise ValueError("a rating is not finite")
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise ValueError(
                f"{self.opponents} is damaged: {error}; delete it to rate the opponents again"
            ) from None
        return elos

    def save_opponents(self, elos: dict[str, float]) -> None:
        replace(self.opponents, json.dumps(elos, indent=2).encode())

    def load_best(self) -> bytes | None:
        """The last net that was promoted for the engine."""
        return _native.net_file(self.best) if self.best.exists() else None

    def checkpoint(self, generation: int) -> Path:
        return self.path / "nets" / f"{generation:06}.safetensors"

    def shard(self, generation: int) -> Path:
        return self.path / "games" / f"{generation:06}.npz"

    def save_games(self, generation: int, shard: Shard | ScoredGames, sgf: str) -> None:
        replace(self.shard(generation).with_suffix(".sgf"), sgf.encode())
        replace(self.shard(generation), shard.to_bytes())

    def prune(self, cap: int, oldest_needed: int) -> None:
        """Makes room for a generation. Old samples go first, then old games, checkpoints and the window."""
        sizes = {path: path.stat().st_size for path in self.path.rglob("*") if path.is_file()}
        shards, games, nets = (
            sorted(self.path.glob(kind)) for kind in ["games/*.npz", "games/*.sgf", "nets/*.safetensors"]
        )
        spent = [path for path in shards[:-1] if path < self.shard(oldest_needed)]
        newest = [self._state, *shards[-1:], *games[-1:], *nets[-1:]]
        needed = sum(sizes.values()) + sum(sizes[path] for path in newest)
        spare = [*spent, *games[:-1], *nets[1:-1:2], *nets[2:-1:2], *shards[len(spent) : -1]]
        least = needed - sum(sizes[path] for path in spare)
        if least > cap:
            raise ValueError(f"this run needs --disk {-(-least >> 20)}MB or more")
        for path in spare:
            if needed > cap:
                patiently(path.unlink)
                needed -= sizes[path]
