"""How the net was trained."""

from __future__ import annotations

import json
from typing import Any

from .document import Document
from .subject import SHIPPED_METRICS, Subject, charts

COLUMNS = ["generation", "seconds", "games", "positions", "policy_loss", "result_loss", "elo", "elo_margin"]
SHIPPED_STAGES = (
    "The first 0.58 hours were on two cores, with the bare rules. The next 1.55 were on one slower core, "
    "with twice the simulations, and with forced-win checks in self-play and in the ratings. The rest had "
    "the checks and no ratings: about three hours on one core, 1.3 on two, and then 1.7 and 1.5 on one. Each "
    "of those last three ended with some minutes of annealing."
)


def measure(subject: Subject) -> Any:
    path = subject.run / "metrics.jsonl" if subject.run else SHIPPED_METRICS
    try:
        rows = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        if not rows or not all(row.keys() >= set(COLUMNS[:4]) for row in rows):
            raise ValueError("it lacks a run's counters")
    except (OSError, ValueError, AttributeError) as error:
        raise ValueError(f"cannot read {path}: {error}") from None
    return [{key: row[key] for key in COLUMNS if key in row} for row in rows]


def write(document: Document, subject: Subject, rows: Any) -> None:
    card, last = subject.net.card, rows[-1]
    shape = "U-Net" if card["net"] == "unet" else "ResNet"
    sight = "planes of threats as well as the stones" if card["threats"] == "true" else "the stones alone"
    document.heading("Training")
    document.paragraph(
        f"The net is a {shape} of {card['depth']} residual blocks and {card['width']} channels, which sees "
        f"{sight}. It learned from {last['games']:,} games and {last['positions']:,} positions in "
        f"{last['seconds'] / 3600:.2f} hours. Its Elo is that of zero with 100 simulations, against fixed "
        "opponents, where random play is 0. In self-play the losses need not fall as it improves, since the "
        "games get harder to predict."
    )
    if not subject.run:
        document.paragraph(SHIPPED_STAGES)
    figure, panels = charts(4, height=2.5)
    titles = {"policy_loss": "Policy loss", "result_loss": "Result loss", "games": "Games", "elo": "Elo"}
    for axes, (key, title) in zip(panels, titles.items()):
        known = [row for row in rows if key in row]
        margins = [row["elo_margin"] for row in known] if key == "elo" else None
        axes.errorbar([row["seconds"] / 3600 for row in known], [row[key] for row in known], margins)
        axes.set(title=title, xlabel="hours", xlim=(0, None))
        axes.locator_params(axis="x", nbins=3)
    drawn = [COLUMNS, *([row.get(key, "") for key in COLUMNS] for row in rows)]
    document.figure("training", "Losses, games and Elo against the hours of training", figure, drawn)
