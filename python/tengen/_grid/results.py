"""A grid's ratings across its seeds, as a table and a figure."""

from __future__ import annotations

import csv
import io
import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._files import replace
from .._learn.folder import Folder, Row
from .._report.subject import charts
from .runs import Grid, label

POINTS = 40


def student(degrees: int) -> float:
    """The multiple of a standard error that makes a 95% interval, by Student's t."""
    angles = np.linspace(0, math.pi / 2, 100_000, endpoint=False)
    # With t = sqrt(degrees) * tan(angle), the density is a power of the cosine.
    shares = np.cumsum(np.cos(angles) ** (degrees - 1))
    return math.sqrt(degrees) * math.tan(np.interp(0.95 * shares[-1], shares, angles))


def interval(samples: NDArray[np.float64]) -> tuple[Any, Any]:
    """The mean over the first axis, and its margin. One sample has none."""
    count = len(samples)
    margin = student(count - 1) * samples.std(0, ddof=1) / math.sqrt(count) if count > 1 else None
    return samples.mean(0), margin


def curves(runs: list[list[Row]], clock: str) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Shared moments, and each run's Elo at them. A run that has ended keeps its last rating."""
    moments = np.linspace(0, max(rows[-1][clock] for rows in runs), POINTS)
    elos = [np.interp(moments, [row[clock] for row in rows], [row["elo"] for row in rows]) for rows in runs]
    return moments, np.array(elos)


@dataclass(frozen=True)
class Result:
    """One setting's last ratings."""

    setting: str
    elo: int
    margin: int | None
    """Half a 95% interval across the seeds."""
    seeds: list[int]
    games: int
    """The mean of the runs."""


@dataclass(frozen=True)
class Summary:
    results: list[Result]
    files: list[Path]

    def json(self) -> dict[str, Any]:
        return {"results": [*map(asdict, self.results)], "files": [*map(str, self.files)]}

    def __str__(self) -> str:
        width = max(len(result.setting) for result in self.results)
        lines = [
            f"{result.setting:{width}}  Elo {result.elo:5}"
            + ("" if result.margin is None else f" ± {result.margin:<4}")
            + f"  {result.games:7,} games  seeds: {', '.join(map(str, result.seeds))}"
            for result in self.results
        ]
        return "\n".join([*lines, *map(str, self.files)])


def summarise(grid: Grid) -> Summary:
    """Writes grid.png and grid.csv. Runs are rated at different moments, so each curve is interpolated."""
    clock, unit = ("seconds", 60) if grid.stage.generations is None else ("generation", 1)
    figure, [axes] = charts(height=4.5)
    results, table = [], io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["setting", "seed", "generation", "seconds", "games", "elo", "elo_margin"])
    for cell in grid.cells:
        runs = [
            [row for row in Folder(grid.folder(cell, seed)).load_metrics(math.inf) if "elo" in row]
            for seed in range(grid.seeds)
        ]
        for seed, rows in enumerate(runs):
            keys = ["generation", "seconds", "games", "elo", "elo_margin"]
            writer.writerows([label(cell), seed, *(row[key] for key in keys)] for row in rows)
        moments, elos = curves(runs, clock)
        mean, margin = interval(elos)
        [line] = axes.plot(moments / unit, mean, label=label(cell))
        if margin is not None:
            axes.fill_between(
                moments / unit, mean - margin, mean + margin, color=line.get_color(), alpha=0.12, lw=0
            )
        last = [rows[-1]["elo"] for rows in runs]
        mean, margin = interval(np.array(last))
        games = round(np.mean([rows[-1]["games"] for rows in runs]))
        results.append(
            Result(label(cell), round(mean), None if margin is None else round(margin), last, games)
        )
    axes.set(xlabel="minutes" if unit == 60 else "generations", ylabel="Elo above random play")
    axes.set_title(f"The mean of {grid.seeds} seeds, with its 95% interval" if grid.seeds > 1 else "One seed")
    axes.legend(fontsize="small")
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=120)
    files = {grid.path / "grid.png": image.getvalue(), grid.path / "grid.csv": table.getvalue().encode()}
    for path, content in files.items():
        replace(path, content)
    return Summary(results, list(files))
