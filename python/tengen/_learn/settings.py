"""What a run is, which never changes, and how one stage of it is carried out, which may."""

from __future__ import annotations

import json
import math
import os
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from .. import _native

FOR_GO: dict[str, Any] = {"size": 9, "komi": 7.5, "threats": True}
FOR_NNUE: dict[str, Any] = {
    "positions": 16384,
    "window": 2_000_000,
    "reuse": 6.0,
    "batch": 1024,
    "rate": 0.01,
    "design": 2,
}
WINDOW_SHARE = 0.25
# A run of the engine's own scored games can hold this many.
SCORED_WINDOW = 30_000_000
# How far the board of each generation of varied games is from the run's own size.
VARIED_SIZES, GO_SIZES = [0, 0, 4, 0, 0, -2, 0, 0, 2, 0], range(5, 20)


class Kind(NamedTuple):
    """What a generation plays."""

    rule: str
    size: int


# The engine's varied games, in turn. `None` is the run's own rule and size.
VARIED_KINDS = [
    *[None, Kind("standard", 15), Kind("renju", 15), None, Kind("freestyle", 20), Kind("standard", 15)],
    *[None, Kind("freestyle", 15), Kind("standard", 15), Kind("renju", 15), None, Kind("freestyle", 10)],
]


def flag(default: Any, text: str, **parsing: Any) -> Any:
    """A setting, with what the command line needs to know of it."""
    return field(default=default, metadata={"help": text, **parsing})


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _check(owner: Any) -> None:
    for setting in fields(owner):
        value, choices = getattr(owner, setting.name), setting.metadata.get("choices")
        least, most = setting.metadata.get("range", (None, None))
        if choices and value not in choices and (setting.name, value) != ("net", "own"):
            raise ValueError(f"{setting.name} is one of {', '.join(choices)}, not {value!r}")
        if least is not None and value is not None and not least <= value <= most:
            raise ValueError(f"{setting.name} runs from {least} to {most}, and is {value}")


@dataclass(frozen=True)
class Settings:
    game: str = flag("gomoku", "the game", choices=["gomoku", "go"])
    rule: str = flag("standard", "Gomoku's rule", choices=["standard", "freestyle", "renju"])
    size: int = flag(15, "the board's size; 9 in Go")
    row: int = flag(5, "the stones in a winning row")
    komi: float | None = flag(None, "the points added to White's in Go [default: 7.5]", type=float)
    net: str = flag("unet", "the net's shape; nnue is the engine's", choices=["unet", "resnet", "nnue"])
    width: int = flag(32, "channels at full resolution, a multiple of 16", range=(16, 512))
    depth: int = flag(6, "residual blocks", range=(1, 64))
    threats: bool = flag(False, "give the net planes of threats, as it always has in Go")
    checks: bool = flag(False, "use forced-win checks in self-play")
    varied: bool = flag(
        False,
        "vary Go's komi, handicap and size, or for nnue the rule and size, so that one net plays them all",
    )
    simulations: int = flag(32, "simulations for each move of self-play", range=(2, 100_000))
    brief: float = flag(
        0.0, "the share of moves that get a quarter of that, and teach nothing", range=(0, 0.95)
    )
    positions: int = flag(2048, "moves of self-play in a generation", range=(16, 10_000_000))
    window: int = flag(300_000, "the most samples that are learned from at once", range=(16, 100_000_000))
    keep: float | None = flag(
        None,
        "the newest share of all samples that the window holds [default: 0.25, and 1 for the engine's games]",
        type=float,
        metavar="SHARE",
        range=(0, 1),
    )
    reuse: float = flag(4.0, "how often a sample is learned from, on average", range=(0.01, 1000))
    batch: int = flag(256, "samples in a gradient step", range=(1, 65536))
    rate: float = flag(0.003, "the first learning rate", range=(1e-9, math.inf))
    reply: float = flag(0.15, "the weight of predicting the opponent's reply", range=(0, 10))
    seed: int = flag(0, "decides the first weights, the openings and the batches", range=(0, 2**32 - 1))
    records: str | None = flag(None, "learn from the records in this file, folder or archive", metavar="PATH")
    teacher: str | None = flag(
        None, "learn this net's opinion of the engine's games, or that of `shipped`", metavar="FILE"
    )
    nodes: int = flag(500, "the engine's nodes for each move of its games", range=(1, 10**9))
    leaves: int = flag(
        0, "for nnue, the positions from each move's search that are labelled too", range=(0, 32)
    )
    design: int = field(default=1, metadata={"range": (1, 2)})
    """That of the engine's net. It has no flag: a new run has the newest, or its first net's."""

    def __post_init__(self) -> None:
        _check(self)
        if self.is_datagen() and (self.game, self.row) != ("gomoku", 5):
            raise ValueError("nnue and a teacher need Gomoku with rows of five")
        if self.net == "own" and (self.teacher or self.varied):
            raise ValueError("a model of your own takes no teacher and no varied games")
        if self.teacher and self.records:
            raise ValueError("learn from a teacher or from records, but not from both")
        if self.net == "nnue" and (self.width not in (32, 64, 96, 128) or self.threats or self.checks):
            raise ValueError("nnue has a width of 32, 64, 96 or 128, and no threats or checks to choose")
        if self.game == "go" and (self.rule, self.row, self.checks, self.threats) != (
            "standard",
            5,
            False,
            True,
        ):
            raise ValueError("Go has no rule, row or checks to choose, and its net always sees threats")
        if self.game != "go" and self.komi is not None:
            raise ValueError("a komi needs --game go")
        if self.varied and self.game != "go" and not self.keeps_scored_games():
            raise ValueError("varied games need --game go, or a new nnue that learns from its own games")
        if self.leaves and not self.keeps_scored_games():
            raise ValueError("leaves need a new nnue that learns from its own games")
        self.variant()
        if self.width % 16:
            raise ValueError(f"width must be a multiple of 16, not {self.width}")
        if self.net == "unet" and self.depth < 3:
            raise ValueError("a U-Net needs a depth of 3 or more")
        if (self.threats or self.checks) and self.row != 5:
            raise ValueError("threats and checks need rows of five")

    @classmethod
    def usual(cls, **given: Any) -> Settings:
        """These settings, and for the rest those that are usual in their game."""
        usual = FOR_GO if given.get("game") == "go" else FOR_NNUE if given.get("net") == "nnue" else {}
        settings = cls(**usual | given)
        return (
            replace(settings, window=given.get("window", SCORED_WINDOW))
            if settings.keeps_scored_games()
            else settings
        )

    def keeps_scored_games(self) -> bool:
        """Whether its samples are kept as games, and not as boards."""
        return (self.net, self.design, self.teacher, self.records) == ("nnue", 2, None, None)

    def is_datagen(self) -> bool:
        """Whether the engine plays the games, and not the net's own search."""
        return self.net == "nnue" or self.teacher is not None

    def window_share(self) -> float:
        """A new net's first games are best forgotten soon. The engine's are good from the start."""
        if self.keep is not None:
            return self.keep
        return 1 if self.is_datagen() else WINDOW_SHARE

    def variant(self, kind: Kind | None = None) -> _native.Variant:
        terms = self.terms()
        changes = {key: value for key, value in kind._asdict().items() if key in terms} if kind else {}
        return _native.Variant(json.dumps(terms | changes))

    def kinds(self) -> list[Kind]:
        """What each generation plays, in turn."""
        own = Kind(self.rule, self.size)
        if not self.varied:
            return [own]
        if self.game != "go":
            return [kind or own for kind in VARIED_KINDS]
        sizes = [self.size + step for step in VARIED_SIZES]
        return [Kind(self.rule, size) if size in GO_SIZES else own for size in sizes]

    def kind_in(self, generation: int) -> Kind:
        kinds = self.kinds()
        return kinds[(generation - 1) % len(kinds)]

    def terms(self) -> dict[str, Any]:
        """The game, as a match takes it."""
        keys = ["game", "size", "komi"] if self.game == "go" else ["rule", "size", "row"]
        return {key: getattr(self, key) for key in keys}


def shape_of(file: bytes) -> dict[str, Any]:
    """The settings that a net's file fixes. One that is not varied can go on to learn varied games."""
    card = _native.card(file)
    shape: dict[str, Any] = {
        "game": card.get("game"),
        "net": card.get("net"),
        "threats": card.get("threats") == "true",
    }
    if card.get("net") == "nnue":
        shape |= {"design": int(card["features"])}
    elif card.get("varied") == "true":
        shape |= {"varied": True}
    return shape | {key: int(card[key]) for key in ["width", "depth", "row"] if key in card}


@dataclass(frozen=True)
class Stage:
    time: float = flag(
        3600.0, "how long to train now, such as 2m or 1h", type=_native.seconds, metavar="T", range=(0, 1e9)
    )
    generations: int | None = flag(None, "stop once the run has this many", type=int, range=(0, 10**9))
    init: str | None = flag(None, "start a new run from this net, or from `shipped`", metavar="FILE")
    anneal: bool = flag(
        False, "play no more games, and learn from the window while the rate falls to nothing"
    )
    blend: float = flag(
        0.0,
        "in a run that began with --init, the share of that net in those that are saved now",
        metavar="SHARE",
        range=(0, 1),
    )
    threads: int | None = flag(None, "threads; the default is one for each core", type=int, range=(1, 256))
    device: str = flag("cpu", "where training and self-play's net run, such as cuda or mps")
    ray: str | None = flag(
        None, "spread self-play over this Ray cluster, `auto` or `local`", metavar="ADDRESS"
    )
    opponent: list[str] | None = flag(
        None, "another fixed opponent to be rated against", action="append", metavar="SPEC"
    )
    rate_every: float | None = flag(
        None, "time between ratings; by default a twelfth of --time", type=_native.seconds, metavar="T"
    )
    rating_games: int | None = flag(
        None,
        "games against each opponent in a rating; 0 turns ratings off [default: 20, and 100 for nnue]",
        type=int,
        range=(0, 100_000),
    )
    disk: int = flag(
        2 << 30,
        "the most that the folder may hold, such as 500MB",
        type=_native.size_in_bytes,
        metavar="SIZE",
    )
    wandb: str | None = flag(None, "also log to this Weights & Biases project", metavar="PROJECT")

    def __post_init__(self) -> None:
        _check(self)
