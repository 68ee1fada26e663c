"""Self-play on threads that feed a GPU."""

from __future__ import annotations

import queue
import threading
from collections import defaultdict

import torch

from .device import DeviceNet, Turns
from .settings import Kind, Settings
from .workers import Nets, Played, Pool, Worker

# The games that a worker plays at once, which is also the size of its net's batches.
PARALLEL = 256


class Stream(Pool):
    """Threads that play on while the net learns, so that a GPU never waits, up to a generation ahead."""

    # A thread hands in its games this many times in a generation.
    BATCHES = 4

    def __init__(self, settings: Settings, generation: int, threads: int, device: torch.device) -> None:
        super().__init__([Worker(settings, PARALLEL, generation, number) for number in range(threads)])
        self._settings, self._device, self._nets = settings, device, Nets(None, None)
        self._judge: DeviceNet | None = None
        self._turns = Turns(device)
        self._share = -(-settings.positions // (threads * self.BATCHES))
        self._room = threading.Semaphore(threads * self.BATCHES)
        self._done: queue.SimpleQueue[tuple[Kind, Played] | Exception | None] = queue.SimpleQueue()
        self._kind = settings.kind_in(generation + 1)
        self._waiting: defaultdict[Kind, list[Played]] = defaultdict(list)
        """The games that have been handed in, by kind. Those of another kind wait for their generation."""
        self._threads: list[threading.Thread] = []
        self._ended, self._is_halted = 0, False

    def _work(self, worker: Worker) -> None:
        try:
            while self._room.acquire() and not self._is_halted:
                kind, guide = self._kind, self._judge.guide if self._judge else None
                self._done.put((kind, worker.play(self._nets, kind, self._share, guide)))
        except Exception as error:
            self._done.put(error)
        self._done.put(None)

    def _brief(self, nets: Nets) -> None:
        if nets.guide and not self._judge:
            self._judge = DeviceNet(nets.guide, self._device, self._turns.take)
        elif nets.guide and self._judge and nets.guide != self._nets.guide:
            self._judge.follow(nets.guide)
        self._nets = nets
        for worker in self._workers[len(self._threads) :]:
            self._threads.append(threading.Thread(target=self._work, args=[worker]))
            self._threads[-1].start()

    def play(self, nets: Nets, generation: int) -> list[Played]:
        self._kind = self._settings.kind_in(generation)
        self._brief(nets)
        while self._ended < len(self._threads) and (
            self._is_halted or self._samples() < self._settings.positions
        ):
            with self._turns.given_up():
                done = self._done.get()
            if isinstance(done, Exception):
                raise done
            if done:
                self._waiting[done[0]].append(done[1])
                self._room.release()
            else:
                self._ended += 1
        return self._waiting.pop(self._kind, [])

    def _samples(self) -> int:
        return sum(len(played.shard) for played in self._waiting[self._kind])

    def halt(self) -> None:
        self._is_halted = True
        super().halt()
        self._room.release(len(self._workers))

    def close(self) -> None:
        self.halt()
        with self._turns.given_up():
            for thread in self._threads:
                thread.join()
