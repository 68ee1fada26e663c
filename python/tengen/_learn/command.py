"""`tengen train`, from Python and from the command line."""

from __future__ import annotations

import argparse
import json
import os
from dataclasses import fields
from pathlib import Path
from typing import Any

from .settings import FOR_GO, Settings, Stage


def train(run: str | os.PathLike[str], **options: Any) -> dict[str, Any]:
    """Starts or resumes the run in a folder, and returns its last metrics. Its net is `net.safetensors`.

    The options are the flags of `tengen train`, with times in seconds and `disk` in bytes.
    """
    from .folder import Folder
    from .loop import Run

    options = {
        key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in options.items()
    }
    given = {
        setting.name: options.pop(setting.name) for setting in fields(Settings) if setting.name in options
    }
    stage = Stage(**options)
    Settings.usual(**{key: value for key, value in given.items() if not Path(run, "run.json").exists()})
    with Folder(Path(run)) as folder:
        return Run(folder, given, stage).go()


def parser() -> argparse.ArgumentParser:
    about = "Trains a net by self-play, or from records. The same command resumes a run."
    parser = argparse.ArgumentParser(
        "tengen train", description=about, argument_default=argparse.SUPPRESS, allow_abbrev=False
    )
    parser.add_argument(
        "--run", metavar="DIR", help="the run's folder [default: named after the game, in runs/]"
    )
    parser.add_argument("--json", action="store_true", help="print the last metrics as one JSON object")
    for title, kind in [("Fixed when a run starts", Settings), ("For this stage", Stage)]:
        group = parser.add_argument_group(title)
        for setting in fields(kind):
            parsing = {key: value for key, value in setting.metadata.items() if key != "range"}
            if setting.default is False:
                parsing["action"] = "store_true"
            elif setting.default is not None:
                shown = {"time": "1h", "disk": "2GB"}.get(setting.name, setting.default)
                parsing = {
                    "type": type(setting.default),
                    **parsing,
                    "help": f"{parsing['help']} [default: {shown}]",
                }
            group.add_argument("--" + setting.name.replace("_", "-"), **parsing)
    return parser


def main(flags: list[str]) -> None:
    options = vars(parser().parse_args(flags))
    is_go = options.get("game") == "go"
    named = (FOR_GO if is_go else {}) | options
    keys = ["game", "size"] if is_go else ["rule", "size", "row"]
    game = "-".join(str(named.get(key, getattr(Settings, key))) for key in keys)
    game += "-nnue" if options.get("net") == "nnue" else ""
    run, as_json = Path(options.pop("run", f"runs/{game}")), options.pop("json", False)
    last, net = train(run, **options), run / "net.safetensors"
    if as_json:
        print(json.dumps({"net": str(net), **last}))
    else:
        base = "the linear evaluation" if "promoted" in last else "random play"
        rating = f", Elo {last['elo']} ± {last['elo_margin']} above {base}" if "elo" in last else ""
        print(f"{net}: {last['generation']} generations, {last['games']:,} games{rating}")
