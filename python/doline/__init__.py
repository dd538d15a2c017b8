"""Readers for the files that doline writes. The charts are in `doline.charts`, which needs matplotlib."""

from doline._files import FormatError
from doline._run import Run, read_run
from doline._snapshot import Snapshot, read_snapshot
from doline._sweep import Curve, Interval, Sweep, read_sweep

__all__ = ["Curve", "FormatError", "Interval", "Run", "Snapshot", "Sweep", "read_run", "read_snapshot", "read_sweep"]
