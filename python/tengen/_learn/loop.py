"""One stage of a run: play, learn, save, and now and then rate, until the time is up."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from time import monotonic
from typing import Any

import safetensors.torch
import torch

from .. import _native
from .._files import replace
from .device import PROCESSOR, find_device
from .engine import NnueLearner
from .folder import Counters, Folder, Row
from .learner import Learner, Trainable
from .logs import Logs, warn
from .own import OwnLearner
from .rating import Gate, Ladder
from .records import Records, read_games
from .selfplay import SelfPlay, read_teacher
from .settings import Settings, Stage, cores, shape_of
from .zero import ZeroLearner

PATHS = ("records", "teacher")
RATINGS_PER_STAGE = 12
RATING_GAMES, RATING_GAMES_FOR_NNUE = 20, 100


def first_net(init: str, known: dict[str, Any]) -> bytes:
    """The file that `--init` names."""
    if init != "shipped":
        file = _native.net_file(init)
        # Reading it checks that its tensors fit together.
        if known.get("net") != "own":
            (_native.Nnue if _native.card(file).get("net") == "nnue" else _native.Net)(file)
        return file
    if known.get("net") == "nnue":
        return _native.Nnue.shipped_file()
    return _native.Net.shipped_file(known.get("game", "gomoku"))


def first_shape(file: bytes, known: dict[str, Any]) -> dict[str, Any]:
    """The settings that a run's first net fixes. Any but the engine's first design can be widened."""
    shape = shape_of(file)
    if "width" in shape and shape.get("design") != 1:
        shape["width"] = max(shape["width"], known.get("width", 0))
    return shape


def anchored(settings: dict[str, Any]) -> dict[str, Any]:
    """The same settings with absolute paths, so that a run resumes from any working folder."""
    paths = {key: settings.get(key) for key in PATHS if (key, settings.get(key)) != ("teacher", "shipped")}
    return settings | {key: os.path.abspath(path) for key, path in paths.items() if path}


def relocated(stored: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A run's settings, with the given path in place of one that is gone or that leads to the same file."""

    def has_moved(old: str | None, new: str | None) -> bool:
        if not old or not new or "shipped" in (old, new):
            return False
        return not os.path.exists(old) or os.path.realpath(old) == os.path.realpath(new)

    return stored | {key: given[key] for key in PATHS if has_moved(stored.get(key), given.get(key))}


def agree(given: dict[str, Any], fixed: dict[str, Any], owner: str) -> Settings:
    differences = [
        f"{key} was {fixed[key]}, and is now {now}"
        for key, now in given.items()
        if fixed.get(key, now) != now
    ]
    if differences:
        raise ValueError(f"{owner} has other settings: {'; '.join(differences)}")
    return Settings.usual(**given | fixed)


@contextlib.contextmanager
def orderly_end(halt: Callable[[], None]) -> Iterator[threading.Event]:
    """Ctrl-C sets the event and calls `halt`, so that finished games are kept. A second one ends at once."""
    asked = threading.Event()

    def handle(*_: object) -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()
        halt()

    with contextlib.ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                restore.callback(signal.signal, number, signal.signal(number, handle))
        yield asked


class Run:
    def __init__(
        self, folder: Folder, given: dict[str, Any], stage: Stage, module: torch.nn.Module | None = None
    ) -> None:
        self.folder, self.stage, self._started = folder, stage, monotonic()
        device, threads = find_device(stage.device), stage.threads or cores()
        stored, state = folder.stored_settings(), folder.load_state()
        given = anchored(given)
        fixed = relocated(anchored(asdict(stored)), given) if stored else {}
        known = fixed | given
        file = first_net(stage.init, known) if stage.init and not state else None
        if stored and state:
            settings = agree(given, fixed, str(folder.path))
        else:
            # A run that was stopped before its first save keeps its settings, but may still change them.
            settings = agree(known, first_shape(file, known) if file else {}, f"{stage.init}")
            (folder.path / "opponents.json").unlink(missing_ok=True)
        games = read_games(Path(settings.records), settings, warn) if settings.records else None
        teacher = read_teacher(settings)
        if settings.net == "own" and module is None:
            raise ValueError(
                f"{folder.path} trains a model of your own, so resume it with tengen.train(run, model=...)"
            )
        if settings.net == "own" and stage.blend:
            raise ValueError("a model of your own takes no blend")
        is_native = settings.net == "nnue" or (settings.net != "own" and device == PROCESSOR)
        torch.set_num_threads(threads if device.type == "cpu" and not is_native else 1)

        kind = NnueLearner if settings.net == "nnue" else ZeroLearner
        self.learner: Learner[Any] = (
            kind(settings, device, threads) if module is None else OwnLearner(settings, device, module)
        )
        if stage.blend and not (self._began_from_a_net() if state else file):
            raise ValueError("--blend needs a run that began with --init, and not with random weights")
        folder.save_settings(settings)
        self.counters = Counters()
        if state:
            self.learner.restore(state[0])
            self.counters = state[1]
        elif file:
            self.learner.adopt(file)
        self._earlier, self._first_generation = self.counters.seconds, self.counters.generation
        self._warm_up = 0.0
        self.rows = folder.load_metrics(self.counters.generation) if state else []
        self.source = (
            Records(games, self.learner, self.counters, warn)
            if games
            else SelfPlay(self.learner, teacher, stage, threads, folder, self.counters, warn)
        )
        self.judge = self._judge(threads)
        self.logs = Logs(settings, stage, folder, self.counters.generation)

    def _first_net(self) -> bytes:
        return _native.net_file(self.folder.checkpoint(0))

    def _began_from_a_net(self) -> bool:
        """Asked while the learner still has the random weights that the run's seed gives."""
        first, seeded = map(safetensors.torch.load, [self._first_net(), self.learner.average.export()])
        return not all(first[name].equal(seeded[name]) for name in first)

    def _judge(self, threads: int) -> Gate | Ladder | None:
        settings, games, others = self.learner.settings, self.stage.rating_games, self.stage.opponent or []
        if games == 0:
            return None
        if settings.net == "nnue":
            return Gate(settings, self.folder, others, games or RATING_GAMES_FOR_NNUE, threads, self.rows)
        return Ladder(settings, self.folder, others, games or RATING_GAMES, threads)

    def elapsed(self) -> float:
        return monotonic() - self._started

    def _is_over(self) -> bool:
        limit = self.stage.generations
        return self.elapsed() >= self.stage.time or (limit is not None and self.counters.generation >= limit)

    def _time_left(self) -> float | None:
        """Until the time is up, or the last generation ends at the pace so far. None before it has a pace."""
        left = max(0.0, self.stage.time - self.elapsed())
        done = self.counters.generation - self._first_generation
        if self.stage.generations is None:
            return left
        to_do = max(0, self.stage.generations - self.counters.generation)
        if to_do and not done:
            return None
        return min(left, to_do * (self.elapsed() - self._warm_up) / max(1, done))

    def _share_left(self) -> float:
        """Of the stage's time or of its generations, whichever is less."""
        by_time = 1 - (self.elapsed() - self._warm_up) / (self.stage.time - self._warm_up)
        if (last := self.stage.generations) is None:
            return max(0.0, by_time)
        return max(0.0, min(by_time, (last - self.counters.generation) / (last - self._first_generation)))

    def go(self) -> Row:
        """Trains to the end of the stage, and returns the last metrics."""
        interval = (
            self.stage.time / RATINGS_PER_STAGE if self.stage.rate_every is None else self.stage.rate_every
        )
        with (
            contextlib.closing(self.logs),
            contextlib.closing(self.source),
            orderly_end(self.source.halt) as interrupted,
        ):
            if not self.rows:
                self._save({}, is_milestone=True)
            last_milestone = self._warm_up = self.elapsed()
            while not (self._is_over() or interrupted.is_set()):
                self.folder.prune(self.stage.disk, self.source.oldest_needed())
                if row := self._generation():
                    is_due = self._is_over() or self.elapsed() - last_milestone >= interval
                    self._save(row, is_milestone=is_due and not interrupted.is_set())
                    last_milestone = self.elapsed() if is_due else last_milestone
        if interrupted.is_set():
            raise KeyboardInterrupt
        return self.rows[-1]

    def rate_last(self) -> Row:
        """The last metrics, with a rating even if the run was cut off just before one was due."""
        if self.judge and "elo" not in self.rows[-1]:
            self._save(self.rows.pop(), is_milestone=True)
        return self.rows[-1]

    def _generation(self) -> Row:
        started, settings = monotonic(), self.learner.settings
        material = self.source.draw()
        if material is None:
            return {}
        drawn, is_cheap = monotonic(), bool(settings.records) or settings.net == "nnue"
        row: Row = self.learner.test(material.unseen, 4096 if is_cheap else 512) if material.unseen else {}
        positions = material.positions or settings.positions
        tested, steps = monotonic(), max(1, round(settings.reuse * positions / settings.batch))
        if self.stage.anneal:
            self.learner.fade = self._share_left()
        row |= self.learner.learn(material.window, steps)
        row["samples_per_second"] = round(steps * settings.batch / (monotonic() - tested))
        if material.evaluations:
            ended = monotonic() if material.goes_on else drawn
            row["evaluations_per_second"] = round(material.evaluations / (ended - started))
            if not settings.is_datagen():
                row["moves_per_game"] = material.positions / material.games / (1 - settings.brief)
        self.counters.generation += 1
        if settings.varied and material.games and not settings.records:
            rule, row["size"] = settings.kind_in(self.counters.generation)
            row |= {} if settings.game == "go" else {"rule": rule}
        self.counters.games += material.games
        self.counters.positions += material.positions
        return row

    def _net(self) -> Trainable:
        """What is saved. A blend keeps what the first net knew from games that this run does not have."""
        net: Trainable = self.learner.average
        if self.stage.blend and self.counters.generation:
            net = self.learner.blended(self._first_net(), self.stage.blend)
        return net

    def _save(self, row: Row, is_milestone: bool) -> None:
        """A milestone's net is kept and rated. The state goes last, since it makes the generation count."""
        net = self._net().export(games=self.counters.games, steps=self.learner.steps)
        if is_milestone:
            checkpoint = self.folder.checkpoint(self.counters.generation)
            replace(checkpoint, net)
            if self.judge:
                row |= self.judge.rate(checkpoint, self.learner.guide())
            elif self.learner.settings.net == "nnue" and (self.learner.steps or self.stage.init):
                replace(self.folder.best, net)
        self.counters.seconds = round(self._earlier + self.elapsed(), 2)
        row = {name: round(value, 4) if isinstance(value, float) else value for name, value in row.items()}
        self.rows.append({**asdict(self.counters), "steps": self.learner.steps, **row})
        replace(self.folder.net, net)
        self.folder.save_metrics(self.rows)
        self.folder.save_state(self.learner.state(), self.counters)
        self.logs.add(self.rows[-1], self.elapsed(), self._time_left())
