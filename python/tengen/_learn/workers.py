"""Self-play on this machine's threads, or on a Ray cluster."""

from __future__ import annotations

import secrets
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from .. import _native
from .settings import Settings

# The games that a worker plays at once, for a net in Rust and for one on a GPU.
PARALLEL, PARALLEL_ON_DEVICE = 16, 256
Played = list[tuple["_native.Harvest", int]]

_actors: dict[str, _native.Actor] = {}
"""In a Ray worker, the unfinished games of the run that it last served."""


def _actor(settings: Settings, parallel: int, *salt: int) -> _native.Actor:
    seed = int(np.random.default_rng([settings.seed, *salt]).integers(2**63))
    return _native.Actor(
        settings.variant(), parallel, settings.simulations, settings.brief, settings.checks, seed
    )


class Threads:
    def __init__(self, settings: Settings, generation: int, threads: int, parallel: int) -> None:
        self._actors = [_actor(settings, parallel, generation, number) for number in range(threads)]
        self._share = -(-settings.positions // threads)

    def play(self, guide: _native.Guide) -> Played:
        with ThreadPoolExecutor(len(self._actors)) as pool:
            try:
                return list(pool.map(lambda actor: actor.play(guide, self._share), self._actors))
            except BaseException:
                self.halt()
                raise

    def halt(self) -> None:
        """Has `play` return the games that are finished."""
        for actor in self._actors:
            actor.halt()


def _play_remotely(
    run: str, settings: Settings, net: bytes, moves: int, *salt: int
) -> tuple[_native.Harvest, int]:
    if run not in _actors:
        _actors.clear()
        _actors[run] = _actor(settings, PARALLEL, *salt)
    return _actors[run].play(_native.Net(net), moves)


class Cluster:
    """One task for each of the cluster's processors. Ray runs a dead worker's task again."""

    def __init__(self, settings: Settings, address: str) -> None:
        try:
            import ray
        except ImportError:
            raise ValueError('--ray needs Ray: pip install ".[train,ray]"') from None
        try:
            dashboard: dict[str, Any] = {"include_dashboard": False} if address == "local" else {}
            ray.init(address, logging_level="error", ignore_reinit_error=True, **dashboard)
        except (ConnectionError, ValueError) as error:
            raise ValueError(f"cannot join the Ray cluster at {address}: {error}") from None
        self._ray, self._settings, self._run = ray, settings, secrets.token_hex()
        self._task: Any = ray.remote(max_retries=10)(_play_remotely)

    def play(self, net: bytes, generation: int) -> Played:
        count, stored = max(1, int(self._ray.cluster_resources().get("CPU", 1))), self._ray.put(net)
        share = -(-self._settings.positions // count)
        tasks = [
            self._task.remote(self._run, self._settings, stored, share, generation, n) for n in range(count)
        ]
        try:
            return list(self._ray.get(tasks))
        except self._ray.exceptions.RayError as error:
            raise OSError(f"self-play failed on the cluster: {error}") from None
