"""Who beats whom, at equal time and at equal evaluations, and what a move costs."""

from __future__ import annotations

from typing import Any

from .._player import Player
from .document import Document
from .labels import name_rows
from .subject import Subject, charts, result

TEXTBOOK, MONTE_CARLO = ["minimax", "alphabeta"], ["uct", "rave"]
GUIDED = ["policy", "zero", "qstar", "qstar:replies=3"]


def measure(subject: Subject) -> Any:
    """A textbook search that cannot finish two plies plays by its order of moves, so it is left out."""
    effort, game = subject.effort, subject.game
    methods = [
        *(MONTE_CARLO if subject.is_go else TEXTBOOK),
        *["engine"] * (game.get("row", 5) == 5),
        *GUIDED,
    ]
    counted = [spec for spec in methods if spec not in TEXTBOOK or effort.nodes >= game["size"] ** 4]

    def standings(specs: list[str], **limit: object) -> Any:
        players = [*map(subject.player, specs), *map(Player, subject.others)]
        return subject.match(players, games=effort.games, **limit)["standings"]

    return {
        "time": standings(methods, time=f"{effort.time}s"),
        "evaluations": standings(counted, nodes=effort.nodes),
    }


def write(document: Document, subject: Subject, found: Any) -> None:
    effort = subject.effort
    terms = {"time": f"{effort.time * 1000:g} ms a move", "evaluations": f"{effort.nodes} evaluations a move"}
    document.heading("Strength")
    document.paragraph(
        f"Each two players meet in {effort.games} games, on one thread, with both colours of each opening. A "
        "cell is the row's wins, draws and losses. Elo is relative to the field's mean, with a 95% "
        "interval. An evaluation is a position that a search enters, plays out or has the net judge; policy "
        "always uses one, and outside programs are not held to the count."
    )
    if not subject.is_go:
        is_counted = any(entry["name"] in TEXTBOOK for entry in found["evaluations"])
        left_out = f" Both are left out at {terms['evaluations']}, which is too few to be sure of two plies."
        document.paragraph(
            "minimax stops at three plies, and alphabeta deepens with its attacking weights."
            + ("" if is_counted else left_out)
        )
    figure, panels = charts(2, height=1.2 + 0.3 * len(found["time"]))
    drawn: list[list[object]] = [["equal", "player", "elo", "margin"]]
    for (kind, standings), axes in zip(found.items(), panels):
        document.heading(f"Equal {kind}: {terms[kind]}", level=3)
        names = [entry["name"] for entry in standings]
        rows: list[list[object]] = [["Player", "Elo", "Score", *(f"({n + 1})" for n in range(len(names)))]]
        for number, entry in enumerate(standings, 1):
            cells = [result(entry["against"][name]) if name in entry["against"] else "" for name in names]
            rows.append(
                [
                    f"({number}) {entry['name']}",
                    f"{entry['elo']:.0f} ± {entry['elo_margin']:.0f}",
                    f"{entry['score']:.0%}",
                    *cells,
                ]
            )
            drawn.append([kind, entry["name"], round(entry["elo"]), round(entry["elo_margin"])])
        document.table(f"equal-{kind}", rows)
        for entry in (entry for entry in standings if entry["forfeits"]):
            counts = ", ".join(f"{count} by {reason}" for reason, count in entry["forfeits"].items())
            document.paragraph(f"Forfeits of {entry['name']}: {counts}.")
        elos, margins = ([entry[key] for entry in standings] for key in ["elo", "elo_margin"])
        axes.barh(range(len(names)), elos, xerr=margins)
        name_rows(axes, names)
        axes.set(title=f"Elo at {terms[kind]}")
        axes.invert_yaxis()
    document.figure("elo", "Each player's Elo, at equal time and at equal evaluations", figure, drawn)

    document.heading("Time per move")
    timed, counted = (
        {entry["name"]: 1000 * entry["seconds"] / max(1, entry["turns"]) for entry in found[kind]}
        for kind in terms
    )
    document.paragraph(
        "The mean in those games, of times that are rounded to the millisecond. A search ends early once it "
        "sees the end of the game, or its own depth."
    )
    header = ["Player", *(f"Milliseconds at {limit}" for limit in terms.values())]
    times = (
        [name, *(f"{each[name]:.1f}" if name in each else "" for each in (timed, counted))] for name in timed
    )
    document.table("time-per-move", [header, *times])
