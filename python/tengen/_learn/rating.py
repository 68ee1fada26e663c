"""A net's Elo: against fixed opponents, or for the engine's net, against the best one so far."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any

from .. import _native
from .._files import replace
from .folder import RAVE_RUNG, Folder, Row
from .settings import Settings

# Each rung takes points from the next, so that all of them are tied to the first.
LADDER = ["random", "alphabeta:nodes=1", "alphabeta:depth=2", "alphabeta:depth=3"]
LADDER_FOR_FIVES = ["random", "alphabeta:depth=2", *(f"engine:level={level}" for level in (1, 3, 5, 6))]
LADDER_FOR_GO = ["random", "engine:level=1", "engine:level=3", RAVE_RUNG]
PLAYER = "zero:nodes=100"
# The linear evaluation is faster than a net, so they meet at equal time.
ENGINE = "engine:time=10ms,memory=4MB"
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


def _standings(players: list[Any], terms: dict[str, Any]) -> list[Any]:
    standings: list[Any] = json.loads(_native.play_match(players, json.dumps(terms))[1])["standings"]
    return standings


def _duel(player: Any, opponent: Any, terms: dict[str, Any]) -> tuple[float, int]:
    """The player's score, and the games."""
    [rival] = [entry for entry in _standings([opponent, player], terms) if entry["entry"] == 0]
    return 1 - rival["score"], rival["wins"] + rival["draws"] + rival["losses"]


class Ladder:
    """`random` is 0. The opponents' own ratings are stored, so the scale holds from stage to stage."""

    def __init__(
        self, settings: Settings, folder: Folder, others: list[str], games: int, threads: int
    ) -> None:
        self._terms = settings.terms() | {"games": games, "concurrency": threads}
        self._player = PLAYER + (",checks=on" if settings.checks else "")
        self._opponents = (
            LADDER_FOR_GO if settings.game == "go" else LADDER_FOR_FIVES if settings.row == 5 else LADDER
        )
        if stored := folder.load_opponents(self._opponents):
            self.elos = dict(stored)
        else:
            standings = _standings(self._opponents, self._terms | {"games": 2 * games})
            elos = {entry["name"]: entry["elo"] for entry in standings}
            self.elos = {rung: round(elos[rung] - elos["random"]) for rung in self._opponents}
        for spec in others:
            if spec not in self.elos:
                self.elos[spec] = round(self._rate(spec)[0])
        self._opponents = list(dict.fromkeys(self._opponents + others))
        if self.elos != stored:
            folder.save_opponents(self.elos)

    def _rate(self, player: str | _native.Player) -> tuple[float, float, dict[str, float]]:
        scores, results = {}, []
        for opponent in self._opponents:
            scores[opponent], games = _duel(player, opponent, self._terms)
            results.append((self.elos[opponent], scores[opponent] * games, games))
        return (*fit(results), scores)

    def rate(self, net: Path, own: _native.Guide | None = None) -> dict[str, Any]:
        """A person's `own` net plays in place of its file, which Rust cannot run."""
        elo, margin, scores = self._rate(_native.Player(self._player, own or _native.Net.load(net)))
        return {"elo": round(elo), "elo_margin": round(margin), "scores": scores}


class Gate:
    """Promotes a net that beats the best so far. The first is the linear evaluation, whose Elo is 0."""

    def __init__(
        self, settings: Settings, folder: Folder, others: list[str], games: int, threads: int, rows: list[Row]
    ) -> None:
        self._terms = settings.terms() | {"games": games, "concurrency": threads, "tolerance": "30s"}
        self._folder, self._others = folder, others
        self._elo = next((row["elo"] for row in reversed(rows) if row.get("promoted")), 0)

    def rate(self, net: Path, _: object = None) -> dict[str, Any]:
        def engine(name: str, file: bytes | None) -> _native.Player:
            linear = _native.Player(f"{ENGINE},net=off,name={name}", None)
            return linear.with_nnue(_native.Nnue(file)) if file else linear

        file, terms = net.read_bytes(), self._terms | {"openings": "generated", "seed": int(net.stem)}
        player = engine("new", file)
        score, games = _duel(player, engine("best", self._folder.load_best()), terms)
        scores = {"best": score} | {other: _duel(player, other, terms)[0] for other in self._others}
        elo, margin = map(round, fit([(self._elo, score * games, games)]))
        if score > 0.5:
            replace(self._folder.best, file)
            self._elo = elo
        return {"elo": elo, "elo_margin": margin, "promoted": score > 0.5, "scores": scores}
