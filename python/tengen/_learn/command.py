"""`tengen train`, from Python and from the command line."""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Collection
from dataclasses import fields
from pathlib import Path
from typing import Any

from .. import _native
from .settings import FOR_GO, Settings, Stage


def train(run: str | os.PathLike[str], **options: Any) -> dict[str, Any]:
    """Starts or resumes the run in a folder, and returns its last metrics. Its net is `net.safetensors`.

    The options are the flags of `tengen train`, with times in seconds and `disk` in bytes. With `model=`, an
    `nn.Module` of your own is trained in place of Tengen's net, and is given its trained weights at the end.
    """
    import safetensors.torch

    from .folder import Folder
    from .loop import Run

    options = {
        key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in options.items()
    }
    given = {
        setting.name: options.pop(setting.name) for setting in fields(Settings) if setting.name in options
    }
    model = options.pop("model", None)
    if model is not None:
        _check_model(model, given)
        given |= {"net": "own"} | ({"threats": True} if getattr(model, "threats", False) else {})
    stage = Stage(**options)
    Settings.usual(**{key: value for key, value in given.items() if not Path(run, "run.json").exists()})
    with Folder(Path(run)) as folder:
        last = Run(folder, given, stage, model).go()
        if model is not None:
            model.load_state_dict(safetensors.torch.load_file(folder.net))
            model.threats = _native.card(folder.net.read_bytes())["threats"] == "true"
        return last


def _check_model(model: object, given: dict[str, Any]) -> None:
    import torch

    if not isinstance(model, torch.nn.Module):
        raise TypeError(f"model is a torch.nn.Module, not {model!r}")
    if shaping := given.keys() & {"net", "width", "depth"}:
        raise ValueError(f"{min(shaping)} shapes Tengen's own nets, so it does not go with a model")


def parser() -> argparse.ArgumentParser:
    about = "Trains a net by self-play, or from records. The same command resumes a run."
    parser = argparse.ArgumentParser("tengen train", description=about, allow_abbrev=False)
    parser.add_argument(
        "--run", metavar="DIR", help="the run's folder [default: named after the game, in runs/]"
    )
    parser.add_argument("--json", action="store_true", help="print the last metrics as one JSON object")
    add_flags(parser)
    return parser


def add_flags(parser: argparse.ArgumentParser, left_out: Collection[str] = ()) -> None:
    """A flag for each setting of a run and of a stage. One that is not given is missing from the result."""
    for title, kind in [("Fixed when a run starts", Settings), ("For this stage", Stage)]:
        group = parser.add_argument_group(title, argument_default=argparse.SUPPRESS)
        for setting in fields(kind):
            if "help" not in setting.metadata or setting.name in left_out:
                continue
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


def main(flags: list[str]) -> None:
    options = vars(parser().parse_args(flags))
    is_go = options.get("game") == "go"
    named = (FOR_GO if is_go else {}) | options
    keys = ["game", "size"] if is_go else ["rule", "size", "row"]
    game = "-".join(str(named.get(key, getattr(Settings, key))) for key in keys)
    game += "-nnue" if options.get("net") == "nnue" else ""
    run, as_json = Path(options.pop("run") or f"runs/{game}"), options.pop("json")
    last, net = train(run, **options), run / "net.safetensors"
    if as_json:
        print(json.dumps({"net": str(net), **last}))
    else:
        base = "the linear evaluation" if "promoted" in last else "random play"
        rating = f", Elo {last['elo']} ± {last['elo_margin']} above {base}" if "elo" in last else ""
        print(f"{net}: {last['generation']} generations, {last['games']:,} games{rating}")
