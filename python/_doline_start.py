"""The `doline` command of a wheel. It lies outside the package, so that starting the program does not load NumPy."""

import os
import signal
import sys


def main() -> None:
    os.environ.setdefault("DOLINE_PYTHON", sys.executable)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and the program would inherit that.
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(os.path.abspath(__file__)), "doline", "bin", "doline")
    os.execv(program, [program, *sys.argv[1:]])
