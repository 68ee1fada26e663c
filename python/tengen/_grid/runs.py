"""A grid's runs. Each knows how far it has come, so the grid keeps no state of its own."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import filelock

from .._learn.folder import Folder, Row
from .._learn.loop import RATING_GAMES, RATINGS_PER_STAGE, Run
from .._learn.rating import Ladder
from .._learn.settings import Settings, Stage, cores
from .._learn.workers import join_cluster

# How long the runs of a grid that was killed may take to let go of their folders, in seconds.
PATIENCE = 20


def label(cell: dict[str, Any]) -> str:
    """A setting's name, which is also its folder's."""
    words = {name: ("off", "on")[value] if isinstance(value, bool) else value for name, value in cell.items()}
    return ",".join(f"{name}={word}" for name, word in sorted(words.items())) or "usual"


@dataclass(frozen=True)
class Task:
    path: Path
    given: dict[str, Any]
    stage: Stage
    """Its time is that of the whole run, however often it is resumed."""
    opponents: Path

    def __call__(self) -> tuple[Path, Row]:
        with (
            Folder(self.path, self.opponents, PATIENCE) as folder,
            self.path.with_suffix(".log").open("a", encoding="utf-8") as log,
        ):
            state = folder.load_state()
            left = max(0.0, self.stage.time - (state[1].seconds if state else 0))
            with contextlib.redirect_stderr(log):
                run = Run(folder, self.given, replace(self.stage, time=left))
                run.go()
                return self.path, run.rate_last()


def _end_with_the_grid() -> None:
    """A worker would outlive a grid that is killed, and keep its run locked."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent, "this is a worker"
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _locally(tasks: list[Task], jobs: int) -> Iterator[tuple[Path, Row]]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_the_grid)
    try:
        yield from (future.result() for future in as_completed(map(pool.submit, tasks)))
        pool.shutdown()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in multiprocessing.active_children():
            worker.kill()


def _on_ray(tasks: list[Task], address: str, threads: int) -> Iterator[tuple[Path, Row]]:
    ray = join_cluster(address)
    remote = ray.remote(num_cpus=threads, max_retries=10)(Task.__call__)
    waiting = [remote.remote(task) for task in tasks]
    while waiting:
        [done], waiting = ray.wait(waiting)
        yield ray.get(done)


@dataclass(frozen=True)
class Grid:
    path: Path
    given: dict[str, Any]
    cells: list[dict[str, Any]]
    seeds: int
    stage: Stage

    def folder(self, cell: dict[str, Any], seed: int) -> Path:
        return self.path / label(cell) / f"seed-{seed}"

    def train(self, jobs: int) -> None:
        """Rates the opponents once, and brings every run to its end, one seed after another."""
        opponents, interval = (self.path / "opponents.json").resolve(), self.stage.rate_every
        if (
            not opponents.exists()
            and self.path.exists()
            and set(os.listdir(self.path)) - {"lock", "opponents.json.partial"}
        ):
            raise ValueError(f"{self.path} is not empty and holds no grid, so it is left alone")
        self.path.mkdir(parents=True, exist_ok=True)
        stage = replace(
            self.stage,
            ray=None,
            rate_every=self.stage.time / RATINGS_PER_STAGE if interval is None else interval,
        )
        tasks = [
            Task(self.folder(cell, seed).resolve(), self.given | cell | {"seed": seed}, stage, opponents)
            for seed in range(self.seeds)
            for cell in self.cells
        ]
        try:
            lock = filelock.FileLock(self.path / "lock").acquire(timeout=0)
        except filelock.Timeout:
            raise ValueError(f"another grid is using {self.path}") from None
        with lock:
            settings, games = Settings.usual(**tasks[0].given), stage.rating_games or RATING_GAMES
            Ladder(settings, Folder(self.path), stage.opponent or [], games, cores())
            done = (
                _on_ray(tasks, self.stage.ray, stage.threads or 1)
                if self.stage.ray
                else _locally(tasks, jobs)
            )
            for number, (path, row) in enumerate(done, 1):
                print(
                    f"{number} of {len(tasks)}: {path.parent.name}/{path.name}, Elo {row['elo']}",
                    file=sys.stderr,
                )
