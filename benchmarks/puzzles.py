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


def solve(tengen: str, row: dict[str, str], time: str) -> Any:
    if "pos" in row:
        position = ["--rule", "freestyle", "--pos", row["pos"]]
    else:
        position = [
            "--rule",
            "renju",
            "--black",
            row["black"],
            "--white",
            row["white"],
            "--to-move",
            row["attacker"],
        ]
    return json.loads(subprocess.check_output([tengen, "solve", *position, "--time", time, "--json"]))


def main(tengen: str, table: str, time: str) -> None:
    rows = csv.DictReader(Path(table).read_text(encoding="utf-8").splitlines(), delimiter="\t")
    found = [solve(tengen, row, time) for row in rows]
    millis = [1000 * solution["seconds"] for solution in found]
    results = dict(Counter(solution["result"] for solution in found))
    print(f"{results}; median {statistics.median(millis):.1f} ms, longest {max(millis):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
