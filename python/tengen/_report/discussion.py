"""What the measurements say of search and learning. Each comparison is worded by its own result."""

from __future__ import annotations

import math
from typing import Any

from .document import Document


def compare(standings: Any, first: str, second: str) -> str:
    """A clause that names the stronger player only if the gap is outside its 95% interval."""
    one, other = (next(entry for entry in standings if entry["name"] == name) for name in (first, second))
    gap, margin = one["elo"] - other["elo"], math.hypot(one["elo_margin"], other["elo_margin"])
    if abs(gap) <= margin:
        return f"these games do not tell {first} from {second} ({gap:+.0f} ± {margin:.0f} Elo)"
    verdict = "stronger" if gap > 0 else "weaker"
    return f"{first} is {verdict} than {second}, by {abs(gap):.0f} ± {margin:.0f} Elo"


def write(document: Document, found: Any) -> None:
    timed, counted = found["strength"]["time"], found["strength"]["evaluations"]
    names = {entry["name"] for entry in timed}
    document.heading("Adversarial search against reinforcement learning")
    if "alphabeta" in names:
        unlearned = "alphabeta"
        document.paragraph(
            "Alpha-beta is given its evaluation, and needs no training. At the same depth and with the same "
            f"weights it makes minimax's moves. At equal time, {compare(timed, 'alphabeta', 'minimax')}."
        )
    else:
        unlearned = "rave"
        document.paragraph(
            "Monte Carlo search judges a position by playing it out, and needs no training. rave adds "
            "rules of thumb to uct, and shares results between moves. "
            f"At equal time, {compare(timed, 'rave', 'uct')}."
        )
    hours = f", here for {found['training'][-1]['seconds'] / 3600:.1f} hours" if "training" in found else ""
    document.paragraph(
        f"AlphaZero learns its evaluation from its own searches{hours}. policy is its net with no search. At "
        f"equal time, {compare(timed, 'policy', unlearned)}, and {compare(timed, 'zero', 'policy')}."
    )
    rival = "engine" if {"engine", "alphabeta"} <= names else unlearned
    is_counted = any(entry["name"] == rival for entry in counted)
    document.paragraph(
        f"At equal time, {compare(timed, 'zero', rival)}."
        + (f" At equal evaluations, {compare(counted, 'zero', rival)}." if is_counted else "")
        + (
            " The engine is an alpha-beta search whose evaluation is learned too."
            if rival == "engine"
            else ""
        )
    )
    document.paragraph(
        "The published Q* is not adversarial: it follows one predicted defence, and learns nothing from a "
        f"line that fails. At equal evaluations, {compare(counted, 'qstar', 'policy')}, and "
        f"{compare(counted, 'qstar:replies=3', 'policy')}."
    )
