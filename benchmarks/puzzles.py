"""Times `tengen solve` on a table of puzzles. Usage: puzzles.py TENGEN FILE.tsv TIME

A row has either `black`, `white` and `attacker`, under renju, or a freestyle game's `pos`.
"""

from __future__ import annotations

import csv
import json
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any


def read(table: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def position(row: dict[str, str]) -> list[str]:
    """The flags that set up a puzzle."""
    if "pos" in row:
        return ["--rule", "freestyle", "--pos", row["pos"]]
    return ["--rule", "renju", "--black", row["black"], "--white", row["white"], "--to-move", row["attacker"]]


def solve(tengen: str, row: dict[str, str], time: str) -> Any:
    return json.loads(subprocess.check_output([tengen, "solve", *position(row), "--time", time, "--json"]))


def main(tengen: str, table: str, time: str) -> None:
    found = [solve(tengen, row, time) for row in read(Path(table))]
    millis = [1000 * solution["seconds"] for solution in found]
    results = dict(Counter(solution["result"] for solution in found))
    print(f"{results}; median {statistics.median(millis):.1f} ms, longest {max(millis):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
