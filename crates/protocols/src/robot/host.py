"""Runs someone's robot() for Tengen, under any Python 3 that has NumPy. Arguments: FILE SEED.

It says `ready`, and answers each `SIZE CELLS COLOR ROW COLUMN` with `move ROW COLUMN`.
A failure is some `trace TEXT` lines and then `error TEXT`.
"""

import faulthandler
import importlib.machinery
import importlib.util
import io
import operator
import os
import queue
import random
import sys
import threading
import traceback
from typing import Any, TextIO

VALUES = {".": 0, "b": -1, "w": 1}
TRACEBACK_LINES = 40


class Refusal(Exception):
    """A breach of the contract, which needs no traceback."""


def take_streams() -> "tuple[TextIO, TextIO]":
    """Moves the pipes out of the robot's reach. Its prints go nowhere, and input() reads blank lines."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="backslashreplace", buffering=1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    # They run out, so that a loop which waits for a real answer ends.
    sys.stdin = io.StringIO("\n" * 10000)
    return requests, replies


def listen(requests: TextIO, inbox: "queue.Queue[str]") -> None:
    """Ends the process as soon as Tengen has gone, even while the robot hangs."""
    for line in requests:
        inbox.put(line)
    os._exit(0)


def load(path: str) -> Any:
    name = os.path.splitext(os.path.basename(path))[0]
    sys.argv = [path]
    os.chdir(os.path.dirname(path))
    sys.path.insert(0, os.path.dirname(path))
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    if not callable(getattr(module, "robot", None)):
        raise Refusal(f"{os.path.basename(path)} defines no function robot")
    return module.robot


def indices(answer: Any) -> "list[int]":
    """The course's interface takes a tuple and nothing else, so a list would fail there."""
    try:
        if isinstance(answer, tuple) and len(answer) == 2:
            return [max(-(2**62), min(operator.index(number), 2**62)) for number in answer]
    except TypeError:
        pass
    raise Refusal(f"robot() must return a tuple of two integers, not {answer!r}")


def serve(path: str, seed: str, inbox: "queue.Queue[str]", replies: TextIO) -> None:
    try:
        import numpy
    except ImportError:
        raise Refusal(f"{sys.executable} cannot import numpy: install it, or choose with python=") from None
    if seed:
        random.seed(int(seed))
        numpy.random.seed(int(seed))
    robot = load(path)
    replies.write("\nready\n")
    while True:
        size, cells, color, row, column = inbox.get().split()
        board = numpy.array([VALUES[cell] for cell in cells], dtype=numpy.float64).reshape(int(size), -1)
        move = indices(robot(board, VALUES[color], (int(row), int(column))))
        replies.write(f"move {move[0]} {move[1]}\n")


def report(error: BaseException, replies: TextIO) -> None:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(("<string>", "<frozen")):
        frames = frames.tb_next
    summary = str(error)
    if not isinstance(error, Refusal):
        summary = f"{type(error).__name__}: {summary}".rstrip(": ")
        lines = "".join(traceback.format_exception(type(error), error, frames)).splitlines()
        replies.writelines(f"trace {line[:500]}\n" for line in lines[-TRACEBACK_LINES:])
    replies.write("error {}\n".format(" ".join(summary[:500].split())))


def main() -> None:
    requests, replies = take_streams()
    faulthandler.enable()
    inbox: queue.Queue[str] = queue.Queue()
    threading.Thread(target=listen, args=(requests, inbox), daemon=True).start()
    # Room in which to write the traceback of a robot that has used up its memory.
    reserve = bytearray(8 << 20)
    try:
        serve(sys.argv[1], sys.argv[2], inbox, replies)
    except BaseException as error:
        del reserve
        report(error, replies)
    os._exit(1)


main()
