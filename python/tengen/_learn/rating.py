"""A net's Elo against fixed opponents, on a scale where `random` is 0."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any

from .. import _native
from .folder import Folder, replace
from .settings import Settings

# Each rung takes points from the next, so that all of them are tied to the first.
LADDER = ["random", "alphabeta:nodes=1", "alphabeta:depth=2", "alphabeta:depth=3"]
LADDER_FOR_FIVES = ["random", "alphabeta:depth=2", *(f"engine:level={level}" for level in (1, 3, 5, 6))]
LADDER_FOR_GO = ["random", *(f"engine:level={level}" for level in (1, 3, 5))]
PLAYER = "zero:nodes=100"
ELO_PER_LOGIT = 400 / math.log(10)


def fit(results: list[tuple[float, float, int]]) -> tuple[float, float]:
    """The likeliest rating and its 95% margin, from each opponent's Elo, the points taken and the games.

    One imaginary draw, spread over the opponents, keeps it finite.
    """
    padded = [(elo, points + 0.5 / len(results), games + 1 / len(results)) for elo, points, games in results]

    def chance(rating: float, elo: float) -> float:
        return 1 / (1 + math.exp((elo - rating) / ELO_PER_LOGIT))

    low, high = -10_000.0, 10_000.0
    while high - low > 0.01:
        middle = (low + high) / 2
        is_too_low = sum(points - games * chance(middle, elo) for elo, points, games in padded) > 0
        low, high = (middle, high) if is_too_low else (low, middle)
    information = sum(games * chance(low, elo) * (1 - chance(low, elo)) for elo, _, games in padded)
    return low, 1.96 * ELO_PER_LOGIT / math.sqrt(information)


class Ladder:
    """The opponents' own ratings are measured once and stored, so the scale holds from stage to stage."""

    def __init__(
        self, settings: Settings, folder: Folder, others: list[str], games: int, threads: int
    ) -> None:
        self._terms = settings.terms() | {"games": games, "concurrency": threads}
        self._player = PLAYER + (",checks=on" if settings.checks else "")
        self._opponents = (
            LADDER_FOR_GO if settings.game == "go" else LADDER_FOR_FIVES if settings.row == 5 else LADDER
        )
        path = folder.path / "opponents.json"
        if path.exists():
            self.elos: dict[str, float] = json.loads(path.read_bytes())
        else:
            elos = {entry["name"]: entry["elo"] for entry in self._match(self._opponents, games=2 * games)}
            self.elos = {rung: round(elos[rung] - elos["random"]) for rung in self._opponents}
        for spec in others:
            if spec not in self.elos:
                self.elos[spec] = round(self._rate(spec)[0])
        self._opponents = list(dict.fromkeys(self._opponents + others))
        replace(path, json.dumps(self.elos, indent=2).encode())

    def _match(self, players: list[Any], **terms: object) -> list[Any]:
        standings: list[Any] = json.loads(_native.play_match(players, json.dumps(self._terms | terms))[1])[
            "standings"
        ]
        return standings

    def _rate(self, player: str | _native.Player) -> tuple[float, float, dict[str, float]]:
        scores, results = {}, []
        for opponent in self._opponents:
            [rival] = [entry for entry in self._match([opponent, player]) if entry["entry"] == 0]
            games = rival["wins"] + rival["draws"] + rival["losses"]
            scores[opponent] = 1 - rival["score"]
            results.append((self.elos[opponent], scores[opponent] * games, games))
        return (*fit(results), scores)

    def rate(self, net: Path) -> dict[str, Any]:
        elo, margin, scores = self._rate(_native.Player(self._player, _native.Net.load(net)))
        return {"elo": round(elo), "elo_margin": round(margin), "scores": scores}
