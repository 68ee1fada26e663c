"""Writes a folder with a `robot()` that needs only NumPy."""

from __future__ import annotations

import argparse
import io
import json
import math
import re
from pathlib import Path

import numpy as np

from .. import _native
from .._files import replace

SOURCES = Path(__file__).with_name("robot")
# The course allows 3 s a move.
USUAL_SECONDS = 2.5


def weights(file: bytes) -> bytes:
    """A net as NumPy's archive, with what the search must know of its game."""
    card, tensors = _native.card(file), _native.tensors(file)
    arrays = {name: np.frombuffer(numbers, "<f4").reshape(shape) for name, shape, numbers in tensors}
    facts = {"row": int(card["row"]), "overline_wins": card["rule"] == "freestyle"}
    archive = io.BytesIO()
    np.savez(archive, **(arrays | facts))  # type: ignore[arg-type]
    return archive.getvalue()


def read_net(path: Path | None) -> bytes:
    file = _native.net_file(path) if path else _native.Net.shipped_file("gomoku")
    card = _native.card(file)
    if card.get("net") not in ("unet", "resnet"):
        raise ValueError(f"{path}: expected a net of the kind unet or resnet, found {card.get('net')}")
    _native.Net(file)
    if card["game"] != "gomoku" or card["rule"] == "renju":
        raise ValueError(f"{path}: a robot() plays standard or freestyle Gomoku, and this net does not")
    return file


def export(out: Path, net: Path | None, seconds: float, force: bool) -> list[Path]:
    """Someone may have worked on an earlier export, so only `force` replaces a file that differs."""
    if not (math.isfinite(seconds) and seconds > 0):
        raise ValueError("the time for a move must be more than 0")
    file = read_net(net)
    names = ["algorithm.py", "alphabeta.py", *["threats.py"] * (_native.card(file)["threats"] == "true")]
    sources = {name: (SOURCES / name).read_text("utf-8") for name in names}
    files = {
        out / name: re.sub(r"(?m)^SECONDS = .*", f"SECONDS = {seconds}", text).encode()
        for name, text in sources.items()
    } | {out / "net.npz": weights(file)}
    for path, content in files.items():
        if not force and path.exists() and path.read_bytes() != content:
            raise ValueError(f"{path} is there already; choose another --out, or replace it with --force")
    out.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        replace(path, content)
    return list(files)


def main(flags: list[str]) -> None:
    about = "Writes algorithm.py, whose robot() needs only NumPy, and alphabeta.py, which is in plain Python."
    parser = argparse.ArgumentParser("tengen export", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
    add("--net", type=Path, metavar="FILE", help="a net from tengen train [default: the shipped one]")
    add("--time", type=_native.seconds, default=USUAL_SECONDS, metavar="T", help="for a move [default: 2.5s]")
    add("--force", action="store_true", help="replace files that are there already")
    add("--json", action="store_true", help="print the paths as one JSON object")
    options = parser.parse_args(flags)
    paths = [*map(str, export(options.out, options.net, options.time, options.force))]
    print(json.dumps({"files": paths}) if options.json else "\n".join(paths))
