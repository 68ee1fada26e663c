"""Finds the programs that `cargo test` has built."""

import json
import os
import subprocess
from pathlib import Path

import pytest

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
SUFFIX = ".exe" if os.name == "nt" else ""


@pytest.fixture
def pbrain():
    return str(TARGET / "debug" / f"pbrain-tengen{SUFFIX}")


@pytest.fixture
def show():
    def show(rule, size, moves, *flags):
        pos = "".join(f"{chr(97 + column)}{row + 1}" for column, row in moves)
        command = [TARGET / "debug" / f"tengen{SUFFIX}", "show", "--json", "--pos", pos]
        command += ["--rule", rule, "--size", str(size), *flags]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    return show
