"""`tengen grid` on the command line."""

from __future__ import annotations

import argparse
import itertools
import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from .._learn import command as train
from .._learn.settings import Settings, Stage, cores

# A grid has one game, so that it has one scale, and it numbers the seeds itself.
FIXED = {"game", "rule", "size", "row", "komi", "seed", "records", "teacher", "design"}
MOST_RUNS = 1000


def parser() -> argparse.ArgumentParser:
    about = "Trains a grid of settings over several seeds, and plots the runs. The same command resumes it."
    parser = argparse.ArgumentParser("tengen grid", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the grid's folder")
    add(
        "--vary",
        action="append",
        default=[],
        metavar="FLAG=A,B",
        help="a flag of tengen train, and its values",
    )
    add("--each", action="store_true", help="vary one flag at a time, with the others at their first values")
    add("--seeds", type=int, default=3, metavar="N", help="the runs of each setting [default: 3]")
    add("--jobs", type=int, metavar="N", help="runs at a time [default: one for each core]")
    add("--json", action="store_true", help="print the results as one JSON object")
    train.add_flags(parser, left_out={"seed", "anneal", "blend"})
    return parser


def axis(text: str) -> tuple[str, list[Any]]:
    """One `--vary`, with its values as the flag would read them."""
    name, _, values = text.partition("=")
    name = name.strip().lstrip("-")
    known = {each.name: each for each in fields(Settings) if each.name not in FIXED}
    if name not in known:
        raise ValueError(f"--vary takes one of {', '.join(known)}, not {name!r}")
    kind = known[name].metadata.get("type", type(known[name].default))
    read: Any = {"on": True, "true": True, "off": False, "false": False}.__getitem__ if kind is bool else kind
    try:
        return name, list(dict.fromkeys(read(value.strip().lower()) for value in values.split(",")))
    except (KeyError, ValueError):
        wanted = {bool: "on or off", int: "whole numbers"}.get(kind, "numbers")
        raise ValueError(f"--vary {name} takes {wanted}, set apart by commas, not {values!r}") from None


def cells(axes: dict[str, list[Any]], each: bool) -> list[dict[str, Any]]:
    """The settings that are compared."""
    if each:
        first = {name: values[0] for name, values in axes.items()}
        return [first, *(first | {name: value} for name, values in axes.items() for value in values[1:])]
    combinations = itertools.islice(itertools.product(*axes.values()), MOST_RUNS + 1)
    return [dict(zip(axes, values)) for values in combinations]


def main(flags: list[str]) -> None:
    options = vars(parser().parse_args(flags))
    out, varied, each, seeds, jobs, as_json = map(
        options.pop, ["out", "vary", "each", "seeds", "jobs", "json"]
    )
    axes = dict(map(axis, varied))
    if len(axes) < len(varied) or axes.keys() & options.keys():
        raise ValueError("a flag is varied twice, or both varied and given")
    compared = cells(axes, each)
    if not 1 <= seeds * len(compared) <= MOST_RUNS or (jobs is not None and jobs < 1):
        raise ValueError(f"a grid has 1 to {MOST_RUNS} runs, and 1 or more at a time")
    given = {
        setting.name: options.pop(setting.name) for setting in fields(Settings) if setting.name in options
    }
    options.setdefault("threads", 1)
    stage = Stage(**options)
    if stage.rating_games == 0 or any(Settings.usual(**given | cell).net == "nnue" for cell in compared):
        raise ValueError(
            "a grid is rated against fixed opponents, so it takes no --net nnue or --rating-games 0"
        )

    from .results import summarise
    from .runs import Grid

    grid = Grid(out, given, compared, seeds, stage)
    grid.train(jobs or max(1, cores() // (stage.threads or 1)))
    summary = summarise(grid)
    print(json.dumps(summary.json()) if as_json else summary)
