"""Students' submissions, good and bad, written into a folder for a test."""

import textwrap
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
FIRST_EMPTY = "return tuple(np.argwhere(chessboard == 0)[0])"


def robot(folder, body=FIRST_EMPTY, top="", name="algorithm.py"):
    """Writes a robot() that runs `body`, in a file that first runs `top`."""
    folder.mkdir(parents=True, exist_ok=True)
    head = "import os, sys, time\nimport numpy as np\n" + textwrap.dedent(top)
    code = textwrap.indent(textwrap.dedent(body), "    ")
    (folder / name).write_text(f"{head}\ndef robot(chessboard, robot_color, last_drop):\n{code}\n")
    return f"python:name=bot,file='{folder / name}'"


def write(folder, name, text, encoding="utf-8"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode(encoding))
