"""Training samples: as Rust makes them, as a run stores them, and as NumPy arrays."""

from __future__ import annotations

import io
import json
import os
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import USUAL_SIZE, variant
from ._nets import PLANES, Evaluator, Floats, Net, guide, unpack

# A file of samples holds a `Shard` if it has the first version, and `ScoredGames` if it has a later one.
# Only in the third can games have leaves.
VERSION, SCORED_VERSIONS = 1, (2, 3)
ARRAYS = {
    "points": "<u2",
    "policy": "u1",
    "reply": "<i2",
    "result": "i1",
    "value": "<f4",
    "ownership": "i1",
    "komi": "<f4",
}
MOVE_ROWS = {
    "point": "<i2",
    "ply": "<i2",
    "line": "u1",
    "gap": "<i4",
    "value": "<f4",
    "result": "i1",
    "is_open": "?",
}
# What the row of a leaf has in place of a result.
NO_RESULT = 2
# Only a game that is scored has these, and its komis only if they are varied.
OPTIONAL = ("ownership", "komi")


@dataclass(frozen=True)
class Samples:
    """Positions and their targets, all from the view of the side to move."""

    planes: Floats
    """`[N, planes, size, size]`, as `encode` gives them."""
    policy: Floats
    """`[N, size, size]`: the search's improved policy, or a record's move. A pass has the rest."""
    value: Floats
    """`[N]`, from -1 to 1: the later searches' values, fading into the result."""
    result: Floats
    """`[N]`: 1, 0 or -1."""
    ownership: Floats | None = None
    """In Go, `[N, size, size]`: whose each point was at the end, as 1, 0 or -1."""
    komi: Floats | None = None
    """In a run of varied games, `[N]`: the points that are added to the mover's area."""

    def __len__(self) -> int:
        return len(self.value)


@dataclass(frozen=True)
class Shard:
    """Some games' samples, in the compact arrays of Rust's `Samples`."""

    arrays: dict[str, NDArray[Any]]
    games: int
    threats: bool

    @classmethod
    def of(cls, batch: _native.RawBatch, size: int, threats: bool, varied: bool = False) -> Shard:
        buffers, games, _ = batch
        arrays = {name: np.frombuffer(buffer, kind) for (name, kind), buffer in zip(ARRAYS.items(), buffers)}
        arrays["points"] = arrays["points"].reshape(-1, size, size)
        arrays["policy"] = arrays["policy"].reshape(-1, size * size + 1)
        owned = arrays.pop("ownership").reshape(-1, size, size)
        if not varied:
            del arrays["komi"]
        return cls(arrays | ({"ownership": owned} if len(owned) else {}), games, threats)

    @classmethod
    def join(cls, shards: Sequence[Shard]) -> Shard:
        full = [shard for shard in shards if shard] or shards
        arrays = {name: np.concatenate([shard.arrays[name] for shard in full]) for name in full[0].arrays}
        return cls(arrays, sum(shard.games for shard in shards), shards[0].threats)

    def to_bytes(self) -> bytes:
        return _archive({"version": VERSION, "games": self.games, "threats": self.threats, **self.arrays})

    def dense(self) -> Shard:
        return self

    def __len__(self) -> int:
        return len(self.arrays["value"])

    @property
    def size(self) -> int:
        return int(self.arrays["points"].shape[1])

    def samples(self) -> Samples:
        points, weights = self.arrays["points"], self.arrays["policy"].astype(np.float32) ** 2
        policy = (weights / weights.sum(axis=1, keepdims=True))[:, :-1].reshape(points.shape)
        result = self.arrays["result"].astype(np.float32)
        owned = self.arrays["ownership"].astype(np.float32) if "ownership" in self.arrays else None
        planes = np.ascontiguousarray(unpack(points, PLANES[self.threats]))
        return Samples(planes, policy, self.arrays["value"].copy(), result, owned, self.arrays.get("komi"))


@dataclass(frozen=True)
class ScoredGames:
    """Games of the engine, in the words of Rust's `ScoredGame`. A move takes four bytes."""

    words: bytes
    games: int
    samples: int
    rule: str
    size: int

    @classmethod
    def join(cls, parts: Sequence[ScoredGames]) -> ScoredGames:
        words, games = b"".join(part.words for part in parts), sum(part.games for part in parts)
        return cls(words, games, sum(map(len, parts)), parts[0].rule, parts[0].size)

    def to_bytes(self) -> bytes:
        return _archive(
            {"version": SCORED_VERSIONS[-1], **vars(self), "words": np.frombuffer(self.words, "<i2")}
        )

    def __len__(self) -> int:
        return self.samples

    def _game(self) -> _native.Variant:
        return _native.Variant(json.dumps({"rule": self.rule, "size": self.size}))

    def dense(self) -> Shard:
        return Shard.of(_native.expand(self._game(), self.words), self.size, False)

    def rows(self) -> dict[str, NDArray[Any]]:
        """The arrays of Rust's `MoveRows`."""
        buffers = _native.move_rows(self._game(), self.words)
        return {name: np.frombuffer(buffer, kind) for (name, kind), buffer in zip(MOVE_ROWS.items(), buffers)}


def _archive(arrays: dict[str, Any]) -> bytes:
    file = io.BytesIO()
    # NumPy's own compression is several times slower, which a GPU would wait for.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array)
    return file.getvalue()


def read_shard(path: Path) -> Shard | ScoredGames:
    """Raises `EOFError` for a damaged file, and `ValueError` for a newer one."""
    try:
        with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as file:
            version = int(file["version"])
            if version == VERSION:
                arrays = {name: file[name] for name in ARRAYS if name not in OPTIONAL or name in file}
                return Shard(arrays, int(file["games"]), bool(file["threats"]))
            if version in SCORED_VERSIONS:
                facts = (file[name].item() for name in ["games", "samples", "rule", "size"])
                return ScoredGames(file["words"].tobytes(), *facts)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError) as error:
        raise EOFError(f"{path} is damaged: {error}") from None
    raise ValueError(f"{path}: expected format version {VERSION} to {SCORED_VERSIONS[-1]}, found {version}")


def _is_of_its_own_game(run: Path, shard: Shard | ScoredGames) -> bool:
    if isinstance(shard, Shard) and "komi" not in shard.arrays:
        return True
    settings = json.loads((run / "run.json").read_bytes())["settings"]
    return bool(
        shard.size == settings["size"] and (isinstance(shard, Shard) or shard.rule == settings["rule"])
    )


def load_samples(run: str | os.PathLike[str], *, newest: int | None = 100_000) -> Samples:
    """The `newest` samples of a training run, oldest first. On 15x15 each takes 4.5 kB; `None` loads all.

    A run of varied games gives those of its own rule and size. The engine's leaves have no result, and are
    not among them.
    """
    if newest is not None and newest < 1:
        raise ValueError("newest must be 1 or more")
    shards: list[Shard] = []
    for path in sorted(Path(run).glob("games/*.npz"), reverse=True):
        if newest is None or sum(map(len, shards)) < newest:
            shard = read_shard(path)
            if _is_of_its_own_game(Path(run), shard):
                shards.insert(0, shard.dense())
    if not shards:
        raise ValueError(f"{run} holds no run with samples")
    whole = Shard.join(shards)
    arrays = {name: array[-(newest or 0) :] for name, array in whole.arrays.items()}
    return Shard(arrays, whole.games, whole.threats).samples()


def self_play(
    evaluator: Evaluator | None = None,
    *,
    positions: int = 1000,
    simulations: int = 32,
    parallel: int = 32,
    rule: str = "standard",
    size: int = USUAL_SIZE,
    row: int = 5,
    seed: int = 0,
    game: str | None = None,
    komi: float | None = None,
) -> Samples:
    """At least `positions` samples from Gumbel self-play, `parallel` games at a time, with the bare rules."""
    if positions < 1:
        raise ValueError("positions must be 1 or more")
    terms = variant(rule, size, row, game=game, komi=komi)
    judge = guide(Net(game=terms.game()) if evaluator is None else evaluator)
    if isinstance(judge, _native.Net):
        judge.check(terms, True)
    threats = judge.card()["threats"] == "true" if isinstance(judge, _native.Net) else judge[1]
    batch, _ = _native.Actor(terms, parallel, simulations, 0, False, False, seed).play(judge, positions)
    return Shard.of(batch, terms.size(), threats).samples()
