"""The `sudoku-check` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on `sys.argv`, and returns its exit status."""
    # Python's own handler would keep Ctrl-C waiting until the command is done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["sudoku-check", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
