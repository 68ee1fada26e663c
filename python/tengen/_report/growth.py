"""How the searches' work grows with their depth, beside the theory."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._board import Board
from .._player import Player
from .document import Document
from .subject import Subject, charts

POSITIONS, MAX_DEPTH = 5, 16
# Each search with its order of growth, and the power of b by which that grows with each ply.
SEARCHES = {
    "minimax:": ("minimax", "b^d", 1.0),
    "alphabeta:ordering=off,table=off,": ("alpha-beta, unordered", "about b^(3d/4) in random order", 0.75),
    "alphabeta:": ("alpha-beta", "b^(d/2) in perfect order", 0.5),
    "engine:": ("engine", "none: it prunes by guesswork", None),
}


def _counts(prefix: str, boards: list[Board], seconds: float) -> list[float]:
    """The geometric mean of the nodes at each depth, as far as the next depth is likely to end in time."""
    counts: list[float] = []
    for depth in range(1, MAX_DEPTH + 1):
        # Under a time limit the search would deepen step by step, and count the shallower steps too.
        if Player(f"{prefix}depth={depth}").analyze(boards[0], time=seconds).depth < depth:
            break
        nodes = [Player(f"{prefix}depth={depth}").analyze(board).nodes for board in boards]
        counts.append(float(np.exp(np.log(np.maximum(nodes, 1)).mean())))
    return counts


def measure(subject: Subject) -> Any:
    stones = subject.game["size"] - 3
    longest = sorted(subject.own_games(4 * POSITIONS), key=lambda game: -len(game.moves))
    boards = [game.board(min(stones, len(game.moves) // 3)) for game in longest[:POSITIONS]]
    prefixes = [prefix for prefix in SEARCHES if prefix != "engine:" or subject.game["row"] == 5]
    counts = {prefix: _counts(prefix, boards, subject.effort.seconds_for_depth) for prefix in prefixes}
    return {"moves": float(np.mean([len(board.legal_moves()) for board in boards])), "counts": counts}


def write(document: Document, subject: Subject, found: Any) -> None:
    moves = found["moves"]
    document.heading("Nodes against depth")
    document.paragraph(
        f"The geometric mean over {POSITIONS} middlegames with b = {moves:.0f} legal moves. The branching "
        "factor is fitted by least squares to the logarithm of the nodes. Alpha-beta's best case is b^⌈d/2⌉ "
        "+ b^⌊d/2⌋ − 1, which grows in steps, so a fit over a few plies is rough. The searches that a net "
        "guides have no depth of this kind: zero costs one evaluation for each simulation, and qstar at "
        "most 2(V + V² + … + V^D) for V vertices and D turns."
    )
    figure, [axes] = charts()
    table: list[list[object]] = [
        ["Search", "Deepest", "Fitted branching factor", "Theory's", "Theoretical complexity"]
    ]
    drawn: list[list[object]] = [["search", "depth", "nodes"]]
    for prefix, counts in found["counts"].items():
        (name, order, power), depths = SEARCHES[prefix], range(1, len(counts) + 1)
        fitted = f"{np.exp(np.polyfit(depths, np.log(counts), 1)[0]):.1f}" if len(counts) > 1 else ""
        table.append([name, len(counts), fitted, f"{moves**power:.1f}" if power else "", order])
        drawn += ([name, depth, round(count)] for depth, count in zip(depths, counts))
        axes.semilogy(depths, counts, "o-", label=name)
    axes.set(xlabel="depth in plies", ylabel="nodes")
    axes.legend()
    document.figure("nodes", "Nodes against depth, on a logarithmic scale", figure, drawn)
    document.table("branching", table)
