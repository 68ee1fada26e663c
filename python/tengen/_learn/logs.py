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


def clock(seconds: float) -> str:
    return str(tqdm.format_interval(max(0, seconds)))


class Logs:
    def __init__(self, settings: Settings, stage: Stage, folder: Folder, generation: int) -> None:
        self._wandb: Any = None
        if stage.wandb:
            try:
                import wandb
            except ImportError:
                raise ValueError('--wandb needs its package: pip install ".[train,wandb]"') from None
            name = folder.path.resolve().name
            self._wandb = wandb.init(
                project=stage.wandb, name=name, group=name, dir=folder.path, config=asdict(settings)
            )
        # What a killed run logged past its last whole generation is hidden.
        self._board: Any = SummaryWriter(
            folder.path / "tensorboard", purge_step=generation + 1 if generation else None
        )
        self._time = stage.time
        self._bar = tqdm(total=stage.time, bar_format="{bar:24} {desc}", disable=None, leave=False)

    def add(self, row: Row, elapsed: float) -> None:
        numbers = {name: value for name, value in row.items() if name != "scores"}
        numbers |= {f"score/{opponent}": score for opponent, score in row.get("scores", {}).items()}
        for name, value in numbers.items():
            self._board.add_scalar(name, value, row["generation"])
        self._board.flush()
        if self._wandb:
            self._wandb.log(numbers, step=row["generation"])

        line = f"generation {row['generation']}, {row['games']:,} games"
        line += f", loss {row['loss']:.3f}" if "loss" in row else ""
        line += f", Elo {row['elo']} ± {row['elo_margin']}" if "elo" in row else ""
        line += ", promoted" if row.get("promoted") else ""
        line += f", {clock(self._time - elapsed)} left"
        self._bar.n = min(elapsed, self._time)
        if not self._bar.disable:
            self._bar.set_description_str(line)
        if "elo" in row or self._bar.disable:
            tqdm.write(line, sys.stderr)

    def close(self) -> None:
        self._bar.close()
        self._board.close()
        if self._wandb:
            self._wandb.finish()
