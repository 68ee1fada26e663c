"""The `tengen` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python would only note a Ctrl-C for later, and the command would go on.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["tengen", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
