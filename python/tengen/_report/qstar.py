"""betago's published experiment, repeated; and the improved Q* beside the other searches."""

from __future__ import annotations

from typing import Any

from .document import Document
from .subject import Subject, charts, first_players_points, score

DEPTHS = range(1, 6)
FIRST_ELO, STEP = 400, 16


def running_elo(points: list[float]) -> list[float]:
    """The rating after each game, against an opponent that stays at the first."""
    ratings = [float(FIRST_ELO)]
    for point in points:
        ratings.append(ratings[-1] + STEP * (point - 1 / (1 + 10 ** ((FIRST_ELO - ratings[-1]) / 400))))
    return ratings


def measure(subject: Subject) -> Any:
    effort, published = subject.effort, []
    for depth in DEPTHS:
        players = [subject.player(f"qstar:vertices=3,depth={depth}"), subject.player("policy:top=2")]
        match = subject.match(players, games=effort.qstar_games, openings="none", nodes=10**6)
        published.append(
            {
                "points": first_players_points(match),
                "distinct": len({game["moves"] for game in match["games"]}),
            }
        )
    pairs = [
        ("qstar", "policy"),
        ("qstar:replies=3", "policy"),
        ("zero", "policy"),
        ("qstar:replies=3", "zero"),
    ]
    duels = [
        subject.match([*map(subject.player, pair)], games=effort.duel_games, nodes=effort.nodes)
        for pair in pairs
    ]
    return {
        "published": published,
        "duels": [[*pair, first_players_points(duel)] for pair, duel in zip(pairs, duels)],
    }


def write(document: Document, subject: Subject, found: Any) -> None:
    document.heading("Q* search")
    document.paragraph(
        "betago reports about 75% for Q* against the same net sampling between its two best moves. Here the "
        f"search follows its README, with three vertices, for {subject.effort.qstar_games} games at each "
        f"depth, from the empty board with colours alternating. The running Elo starts at {FIRST_ELO} and "
        f"moves with K = {STEP}. At depth 1, Q* only takes a five if it is among its three moves, and "
        "otherwise plays the policy's best: so that row shows what not sampling is worth."
    )
    figure, [axes] = charts()
    table: list[list[object]] = [["Depth", "Score (95%)", "Distinct games", "Last running Elo"]]
    curves = [running_elo(match["points"]) for match in found["published"]]
    for depth, match, curve in zip(DEPTHS, found["published"], curves):
        table.append([depth, score(match["points"]), match["distinct"], round(curve[-1])])
        axes.plot(curve, label=f"depth {depth}", linewidth=1.2)
    axes.set(xlabel="games", ylabel="running Elo")
    axes.legend(ncols=len(DEPTHS))
    document.table("qstar-depths", table)
    drawn = [[game, *map(round, ratings)] for game, ratings in enumerate(zip(*curves))]
    document.figure(
        "qstar-elo",
        "Q*'s running Elo at each depth",
        figure,
        [["game", *(f"depth {d}" for d in DEPTHS)], *drawn],
    )
    document.paragraph(
        "With replies=3, Q* weighs three replies and plays by what it has backed up. These matches have "
        f"{subject.effort.duel_games} games from paired openings, with at most {subject.effort.nodes} "
        "evaluations a move. Plain Q* expects the net's likeliest reply, which is just what policy plays, so "
        "that opponent flatters it: the cross-tables show how the two versions fare against others."
    )
    document.table(
        "qstar-duels",
        [["Player", "Against", "Score (95%)"], *([*pair, score(points)] for *pair, points in found["duels"])],
    )
