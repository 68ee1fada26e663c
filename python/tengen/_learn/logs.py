"""Shows a run as it goes: on stderr, in TensorBoard, and on request in Weights & Biases."""

from __future__ import annotations

import sys
from dataclasses import asdict
from typing import Any

from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from .folder import Folder, Row
from .settings import Settings, Stage


def warn(text: str) -> None:
    tqdm.write(f"warning: {text}", sys.stderr)


class WeightsAndBiases:
    """A failure at the start refuses the run. A later one only ends the logging."""

    def __init__(self, project: str, settings: Settings, folder: Folder) -> None:
        try:
            import wandb
        except ImportError:
            raise ValueError('--wandb needs its package: pip install ".[train,wandb]"') from None
        name = folder.path.resolve().name
        try:
            self._run: Any = wandb.init(
                project=project, name=name, group=name, dir=folder.path, config=asdict(settings)
            )
        except Exception as error:
            raise ValueError(f"cannot log to Weights & Biases: {error}") from None

    def _call(self, method: str, *arguments: object, **keywords: object) -> None:
        try:
            if self._run:
                getattr(self._run, method)(*arguments, **keywords)
        except Exception as error:
            self._run = None
            warn(f"no longer logging to Weights & Biases: {error}")

    def log(self, numbers: Row) -> None:
        self._call("log", numbers, step=numbers["generation"])

    def finish(self) -> None:
        self._call("finish")


class Logs:
    def __init__(self, settings: Settings, stage: Stage, folder: Folder, generation: int) -> None:
        self._wandb = WeightsAndBiases(stage.wandb, settings, folder) if stage.wandb else None
        # What a killed run logged past its last whole generation is hidden.
        self._board: Any = SummaryWriter(
            folder.path / "tensorboard", purge_step=generation + 1 if generation else None
        )
        self._bar = tqdm(total=1, bar_format="{bar:24} {desc}", disable=None, leave=False)

    def add(self, row: Row, elapsed: float, left: float | None) -> None:
        """Shows a generation's row. The times are the stage's, in seconds."""
        numbers = {name: value for name, value in row.items() if name not in ("scores", "rule")}
        numbers |= {f"score/{opponent}": score for opponent, score in row.get("scores", {}).items()}
        for name, value in numbers.items():
            self._board.add_scalar(name, value, row["generation"])
        self._board.flush()
        if self._wandb:
            self._wandb.log(numbers)

        line = f"generation {row['generation']}, {row['games']:,} games"
        line += f", loss {row['loss']:.3f}" if "loss" in row else ""
        line += f", Elo {row['elo']} ± {row['elo_margin']}" if "elo" in row else ""
        line += ", promoted" if row.get("promoted") else ""
        if left is not None:
            line += f", {tqdm.format_interval(left)} left"
            self._bar.n = elapsed / (elapsed + left)
        if not self._bar.disable:
            self._bar.set_description_str(line)
        if "elo" in row or self._bar.disable:
            tqdm.write(line, sys.stderr)

    def close(self) -> None:
        self._bar.close()
        self._board.close()
        if self._wandb:
            self._wandb.finish()
