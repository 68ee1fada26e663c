"""What a report is about, and how hard it looks."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import _native
from .._board import Board
from .._nets import Net
from .._player import Player
from .._records import Record

SHIPPED_METRICS = Path(__file__).with_name("shipped-metrics.jsonl")


@dataclass(frozen=True)
class Effort:
    games: int
    """Between each two players of a tournament."""
    time: float
    nodes: int
    duel_games: int
    qstar_games: int
    seconds_for_depth: float
    """The longest that one search may take while nodes are counted."""
    training_steps: int


FULL = Effort(
    games=20, time=0.05, nodes=250, duel_games=120, qstar_games=400, seconds_for_depth=1, training_steps=420
)
QUICK = Effort(
    games=2, time=0.02, nodes=100, duel_games=10, qstar_games=4, seconds_for_depth=0.2, training_steps=24
)


@dataclass(frozen=True)
class Subject:
    effort: Effort
    run: Path | None
    others: list[str]
    records: Path | None
    named_game: str | None = None

    @cached_property
    def net(self) -> Net:
        return Net(self.run / "net.safetensors" if self.run else None, game=self.named_game or "gomoku")

    @cached_property
    def game(self) -> dict[str, Any]:
        card = self.net.card
        if self.named_game not in (None, card["game"]):
            raise ValueError(f"{self.run} is a run of {card['game']}, not of {self.named_game}")
        if card["game"] == "go":
            return {"game": "go", "size": int(card["size"]), "komi": float(card["komi"])}
        return {"rule": card["rule"], "size": int(card["size"]), "row": int(card["row"])}

    @property
    def is_go(self) -> bool:
        return "komi" in self.game

    def player(self, spec: str) -> Player:
        return Player(spec, self.net if spec.startswith(("policy", "zero", "qstar")) else None)

    def match(self, players: list[Player], **terms: object) -> Any:
        """The JSON of `tengen match`. A slow player is shown by its times, and loses only if it hangs."""
        options = json.dumps({**self.game, "tolerance": "30s", **terms})
        return json.loads(_native.play_match([player._native for player in players], options)[1])

    def own_games(self, count: int) -> list[Record]:
        """Games between two copies of the strongest player that does not learn."""
        spec = "engine:nodes=3000" if self.game["row"] == 5 else "alphabeta:depth=3,seed=1"
        games = self.match([Player(spec), Player(spec + ",name=again")], games=2 * count)["games"]
        return [Record(Board(game["moves"], **self.game)) for game in games[::2]]


def charts(columns: int = 1, height: float = 3.2) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(9, height), layout="constrained")
    row = [figure.add_subplot(1, columns, column + 1) for column in range(columns)]
    for axes in row:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.set_axisbelow(True)
    return figure, row


def result(entry: Any) -> str:
    return f"{entry['wins']}-{entry['draws']}-{entry['losses']}"


def first_players_points(match: Any) -> list[float]:
    """In a match of two, game by game."""
    [name] = [entry["name"] for entry in match["standings"] if entry["entry"] == 0]
    return [
        0.5 if game["result"] == "draw" else float(game[game["result"]] == name) for game in match["games"]
    ]


def score(points: list[float]) -> str:
    """The share of the points, with Wilson's 95% interval, which takes the games as unrelated."""
    count, share, z = len(points), sum(points) / len(points), 1.96
    middle = (share + z * z / (2 * count)) / (1 + z * z / count)
    margin = z * (share * (1 - share) / count + (z / (2 * count)) ** 2) ** 0.5 / (1 + z * z / count)
    return f"{share:.1%} ({max(0, middle - margin):.0%} to {middle + margin:.0%})"
