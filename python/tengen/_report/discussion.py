"""What the measurements say of adversarial search and reinforcement learning."""

from __future__ import annotations

from typing import Any

from .document import Document


def _gap(standings: Any, first: str, second: str) -> str:
    elo = {entry["name"]: entry["elo"] for entry in standings}
    gap = elo[first] - elo[second]
    return f"{abs(gap):.0f} Elo {'above' if gap >= 0 else 'below'} {second}"


def write(document: Document, found: Any) -> None:
    timed, counted = found["strength"]["time"], found["strength"]["evaluations"]
    rival = "engine" if any(entry["name"] == "engine" for entry in timed) else "alphabeta"
    document.heading("Adversarial search against reinforcement learning")
    document.paragraph(
        "Alpha-beta is given its judgement, and buys strength with depth. It needs no training, it is exact "
        "as far as it looks, and each ply multiplies its cost. Pruning leaves minimax's answer as it is; a "
        "better evaluation and a narrower choice of moves change it. At equal time, alphabeta stands "
        f"{_gap(timed, 'alphabeta', 'minimax')}."
    )
    document.paragraph(
        "AlphaZero needs only the rules, and learns its judgement from its own searches. Its cost is "
        f"paid in advance, here {found['training'][-1]['seconds'] / 3600:.1f} hours, and again at each "
        f"evaluation. The net alone stands {_gap(timed, 'policy', 'alphabeta')} at equal time, and search "
        f"puts zero {_gap(timed, 'zero', 'policy')}."
    )
    document.paragraph(
        "What is counted decides the comparison. At equal evaluations zero is "
        f"{_gap(counted, 'zero', rival)}, and at equal time it is {_gap(timed, 'zero', rival)}. A net's "
        "evaluation knows more and costs far more, while Gomoku's long forcing sequences reward cheap, "
        "exact calculation. Learning is the method that carries over to a game for which nobody has written "
        "an evaluation."
    )
    document.paragraph(
        "The published Q* is not adversarial: it looks for a five against one predicted defence, and learns "
        f"nothing from a line that fails. At equal evaluations it stands {_gap(counted, 'qstar', 'policy')}, "
        f"and with three replies weighed, {_gap(counted, 'qstar:replies=3', 'policy')}."
    )
