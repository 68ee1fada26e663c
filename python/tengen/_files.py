"""Writing a file so that it is never seen half done."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from pathlib import Path

# How long a file that another program has open is waited for, in seconds.
PATIENCE = 10


def patiently(change: Callable[[], None]) -> None:
    """Windows refuses to replace or delete a file while another program, such as the page, reads it."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            return change()
        except PermissionError:
            time.sleep(0.05)
    return change()


def replace(path: Path, content: bytes) -> None:
    """Writes a file whole or not at all. A link, a pipe or a device is written through."""
    target = Path(os.path.realpath(path))
    aside = target.with_name(target.name + ".partial")
    try:
        path.parent.mkdir(exist_ok=True)
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        with aside.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: os.replace(aside, target))
    except OSError as error:
        if os.path.lexists(aside) and not aside.is_dir():
            aside.unlink()
        raise OSError(f"cannot write {path}: {error.strerror}") from None
