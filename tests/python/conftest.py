"""Finds the programs that `cargo test` has built."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target")).resolve()
SUFFIX = ".exe" if os.name == "nt" else ""
os.environ["TENGEN_PYTHON"] = sys.executable
# Tests run side by side, and PyTorch's threads crawl when they share a core.
os.environ["OMP_NUM_THREADS"] = "1"
# A shell's background job ignores Ctrl-C, as would its children, and the tests of Ctrl-C would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def pbrain():
    return str(TARGET / "debug" / f"pbrain-tengen{SUFFIX}")


class Tengen:
    """Runs `tengen` in a folder, and checks its exit code."""

    binary = TARGET / "debug" / f"tengen{SUFFIX}"

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *args, code=0, stdin=""):
        command = [self.binary, *map(str, args)]
        result = subprocess.run(
            command, cwd=self.folder, input=stdin, capture_output=True, encoding="utf-8", timeout=120
        )
        assert result.returncode == code, result.stderr
        return result

    def json(self, *args):
        return json.loads(self(*args, "--json").stdout)


@pytest.fixture
def tengen(tmp_path):
    return Tengen(tmp_path)


@pytest.fixture
def show(tengen):
    def show(rule, size, moves, *flags):
        pos = "".join(f"{chr(97 + column)}{row + 1}" for column, row in moves)
        return tengen.json("show", "--pos", pos, "--rule", rule, "--size", size, *flags)

    return show
