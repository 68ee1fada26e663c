"""The `tengen` command."""

import importlib
import signal
import sys

from . import _native

# The commands that are written in Python, and their packages.
COMMANDS = {"train": "_learn", "grid": "_grid", "export": "_export", "report": "_report"}


def main() -> int:
    name, flags = "".join(sys.argv[1:2]), sys.argv[2:]
    if name not in COMMANDS:
        # Python would only note a Ctrl-C for later, and the command would go on.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        return _native.run(["tengen", *sys.argv[1:]])
    try:
        importlib.import_module(f"tengen.{COMMANDS[name]}.command").main(flags)
    except KeyboardInterrupt:
        return fail("interrupted; the same command resumes", 130)
    except ModuleNotFoundError as error:
        return fail(
            f'`tengen {name}` needs {error.name}: run `pip install ".[train]"` in Tengen\'s folder', 2
        )
    except ValueError as error:
        return fail(error, 2)
    except (OSError, RuntimeError, FloatingPointError) as error:
        return fail(error, 1)
    return 0


def fail(cause: object, code: int) -> int:
    print(f"error: {cause}", file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
