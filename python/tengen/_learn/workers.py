"""Who plays a generation's games: this machine's threads, or a Ray cluster.

A Ray node imports this module and has no PyTorch, so nothing here may import that.
"""

from __future__ import annotations

import secrets
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .. import _native
from .._samples import ScoredGames, Shard
from .settings import Kind, Settings

# The games that a worker plays at once, which is also the size of its net's batches.
PARALLEL = 16


class Played(NamedTuple):
    """Some games, and the evaluations that they took."""

    shard: Shard | ScoredGames
    sgf: str
    evaluations: int

    @classmethod
    def join(cls, parts: list[Played]) -> Played:
        shards: list[Any] = [part.shard for part in parts]
        sgf, evaluations = "".join(part.sgf for part in parts), sum(part.evaluations for part in parts)
        return cls(shards[0].join(shards), sgf, evaluations)


@dataclass(frozen=True)
class Nets:
    """The files of the nets that a generation needs."""

    guide: bytes | None
    """The net that searches, or the teacher of the engine's games."""
    engine: bytes | None
    """The engine's net. Without one it has the linear evaluation."""
    own: _native.Guide | None = None
    """A person's own net, which takes the place of the guide."""


class Worker:
    """One thread's games, of each kind."""

    def __init__(self, settings: Settings, parallel: int, *salt: int) -> None:
        random = np.random.default_rng([settings.seed, *salt])

        def actor(kind: Kind) -> _native.Actor | _native.Datagen:
            game, seed = settings.variant(kind), int(random.integers(2**63))
            if settings.is_datagen():
                return _native.Datagen(game, settings.nodes, parallel, settings.threats, seed)
            recipe = parallel, settings.simulations, settings.brief, settings.checks, settings.varied
            return _native.Actor(game, *recipe, seed)

        self._actors = {kind: actor(kind) for kind in dict.fromkeys(settings.kinds())}
        self._settings = settings
        self._engines: dict[Kind, bytes] = {}

    def halt(self) -> None:
        for actor in self._actors.values():
            actor.halt()

    def play(self, nets: Nets, kind: Kind, samples: int, guide: _native.Guide | None = None) -> Played:
        actor, guide = (
            self._actors[kind],
            guide or nets.own or (_native.Net(nets.guide) if nets.guide else None),
        )
        if isinstance(actor, _native.Actor):
            assert guide, "a net's own games have that net"
            batch, evaluations = actor.play(guide, samples)
        else:
            if nets.engine and nets.engine != self._engines.get(kind):
                actor.use_net(_native.Nnue(nets.engine))
                self._engines[kind] = nets.engine
            if self._settings.keeps_scored_games():
                words, games, scored, sgf = actor.games(samples, self._settings.leaves)
                return Played(ScoredGames(words, games, scored, *kind), sgf, 0)
            batch, evaluations = actor.play(guide, samples)
        shard = Shard.of(batch, kind.size, self._settings.threats, self._settings.varied)
        return Played(shard, batch[2], evaluations)


class Pool(ABC):
    def __init__(self, workers: list[Worker]) -> None:
        self._workers = workers

    @abstractmethod
    def play(self, nets: Nets, generation: int) -> list[Played]: ...

    def halt(self) -> None:
        """Has `play` return the games that are finished."""
        for worker in self._workers:
            worker.halt()

    def close(self) -> None:
        self.halt()


class Threads(Pool):
    def __init__(self, settings: Settings, generation: int, threads: int) -> None:
        super().__init__([Worker(settings, PARALLEL, generation, number) for number in range(threads)])
        self._settings, self._share = settings, -(-settings.positions // threads)

    def play(self, nets: Nets, generation: int) -> list[Played]:
        kind = self._settings.kind_in(generation)
        with ThreadPoolExecutor(len(self._workers)) as pool:
            try:
                return list(pool.map(lambda worker: worker.play(nets, kind, self._share), self._workers))
            except BaseException:
                self.halt()
                raise


_remote_workers: dict[str, Worker] = {}
"""In a Ray worker, the unfinished games of the run that it last served."""


def _play_remotely(
    run: str, settings: Settings, nets: Nets, samples: int, generation: int, task: int
) -> Played:
    if run not in _remote_workers:
        _remote_workers.clear()
        _remote_workers[run] = Worker(settings, PARALLEL, generation, task)
    return _remote_workers[run].play(nets, settings.kind_in(generation), samples)


def join_cluster(address: str) -> Any:
    """Ray's module, once it is connected."""
    try:
        import ray
    except ImportError:
        raise ValueError('--ray needs Ray: pip install ".[train,ray]"') from None
    try:
        dashboard: dict[str, Any] = {"include_dashboard": False} if address == "local" else {}
        ray.init(address, logging_level="error", ignore_reinit_error=True, **dashboard)
    except (ConnectionError, ValueError) as error:
        raise ValueError(f"cannot join the Ray cluster at {address}: {error}") from None
    return ray


class Cluster(Pool):
    """One task for each of the cluster's processors. Ray runs a dead worker's task again."""

    def __init__(self, settings: Settings, address: str) -> None:
        super().__init__([])
        ray = join_cluster(address)
        self._ray, self._settings, self._run = ray, settings, secrets.token_hex()
        self._task: Any = ray.remote(max_retries=10)(_play_remotely)

    def play(self, nets: Nets, generation: int) -> list[Played]:
        count, stored = max(1, int(self._ray.cluster_resources().get("CPU", 1))), self._ray.put(nets)
        share = -(-self._settings.positions // count)
        tasks = [
            self._task.remote(self._run, self._settings, stored, share, generation, n) for n in range(count)
        ]
        try:
            return list(self._ray.get(tasks))
        except self._ray.exceptions.RayError as error:
            raise OSError(f"self-play failed on the cluster: {error}") from None
