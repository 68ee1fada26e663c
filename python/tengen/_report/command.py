"""`tengen report` on the command line."""

from __future__ import annotations

import argparse
import json
import platform
import sys
from dataclasses import replace as changed
from pathlib import Path
from typing import Any

from .. import _native
from .._board import Board
from .._files import replace
from .._learn.settings import cores
from .._player import Player
from . import discussion, growth, imitation, qstar, strength, training
from .document import NAME, Document
from .subject import FULL, QUICK, Subject

# In the report's order. Each has `measure`, whose result is JSON, and `write`.
SECTIONS: dict[str, Any] = {
    "strength": strength,
    "growth": growth,
    "training": training,
    "imitation": imitation,
    "qstar": qstar,
}
# Those that read the user's files come first, so that a bad file is refused early.
MEASURING_ORDER = ["training", "imitation", "growth", "strength", "qstar"]


def parser() -> argparse.ArgumentParser:
    about = "Compares the methods, and writes the results as HTML and Markdown, with figures as PNG and CSV."
    parser = argparse.ArgumentParser("tengen report", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("--out", type=Path, default=Path("report"), metavar="DIR", help="where to write it [default: report]")
    add("--quick", action="store_true", help="far fewer games, in under five minutes")
    add("--run", type=Path, metavar="DIR", help="a training run, whose net and game replace the shipped ones")
    add("--game", choices=["gomoku", "go"], help="the game [default: the run's, or gomoku]")
    add("--player", action="append", default=[], metavar="SPEC", help="another player for the tournaments")
    add("--records", type=Path, metavar="PATH", help="real games, in a file, folder or archive")
    add(
        "--time", type=_native.seconds, metavar="T", help="the time for a move [default: 50ms; 20ms if quick]"
    )
    add("--json", action="store_true", help="print the paths and the measurements as one JSON object")
    return parser


def sections(subject: Subject) -> list[str]:
    """Go has no textbook search, no published figures for Q*, and no curves of its shipped net."""
    return MEASURING_ORDER if not subject.is_go else ["training", "strength"] if subject.run else ["strength"]


def measure(subject: Subject, notes: Path) -> dict[str, Any]:
    """Every section's measurements. Those of an interrupted report on the same subject are not made again."""
    identity = f"{subject!r} {subject.net.card['checksum']}"
    try:
        found: dict[str, Any] = json.loads(notes.read_bytes())[identity]
    except (OSError, ValueError, KeyError, TypeError):
        found = {}
    for number, name in enumerate(sections(subject), 1):
        if name not in found:
            print(f"measuring {number} of {len(sections(subject))}: {name}", file=sys.stderr)
            found[name] = SECTIONS[name].measure(subject)
            replace(notes, json.dumps({identity: found}).encode())
    return found


def main(flags: list[str]) -> None:
    options = parser().parse_args(flags)
    effort = QUICK if options.quick else FULL
    subject = Subject(
        changed(effort, time=options.time or effort.time),
        options.run,
        options.player,
        options.records,
        options.game,
    )
    if subject.is_go and options.records:
        raise ValueError("--records serves only the report on Gomoku")
    board = Board(**subject.game)
    for spec in options.player:
        Player(spec).choose(board, time=max(effort.time, 1))
    notes = options.out / NAME / "unfinished.json"
    notes.parent.mkdir(parents=True, exist_ok=True)
    found = measure(subject, notes)

    document = Document(options.out, f"Search and learning in {'Go' if subject.is_go else 'Gomoku'}")
    terms = (
        "{size}x{size}, with a komi of {komi}" if subject.is_go else "{rule}, {size}x{size}, {row} in a row"
    )
    game = terms.format(**subject.game).capitalize()
    net = f"the net of the run {options.run.resolve().name}" if options.run else "the shipped net"
    document.paragraph(
        f"{game}. Every number was measured by tengen report{' --quick' * options.quick}, version "
        f"{_native.__version__}, on {cores()} cores of {platform.machine()} {platform.system()}. policy, "
        f"zero and qstar share {net}, and their searches use the bare rules, with no forced-win checks."
    )
    for name, section in SECTIONS.items():
        if name in found:
            section.write(document, subject, found[name])
    discussion.write(document, found)
    paths = [*map(str, document.save())]
    notes.unlink()
    print(json.dumps({"files": paths, **found}) if options.json else "\n".join(paths))
