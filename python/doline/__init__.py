"""Caves by cellular automata, and game players by evolution. The charts are in `doline.charts`."""

from importlib.util import find_spec

from doline._cave import Cave, Measures, read_cave
from doline._errors import Error, FormatError, InputError, OutOfTime
from doline._match import Game, Match, Seat, Sprt
from doline._population import Member, Net
from doline._run import STOP, Change, Generation, Ladder, Run, read_run
from doline._study import Arm, Difference, Study, read_study
from doline._sweep import Curve, Interval, Resemblance, Sweep, read_sweep
from doline._thresholds import Threshold, Transition
from doline._unfinished import Unfinished

# The copy that `doline plot` uses beside an installed program has only the readers and the charts.
if find_spec("doline._core"):
    from doline import _core
    from doline._api import cave, caves, evolve, inspect, match, measure, merge, resume, solve, step, study, sweep
    from doline._jobs import ladder, watch, write_page

    __version__ = _core.version

__all__ = [
    "STOP",
    "Arm",
    "Cave",
    "Change",
    "Curve",
    "Difference",
    "Error",
    "FormatError",
    "Game",
    "Generation",
    "InputError",
    "Interval",
    "Ladder",
    "Match",
    "Measures",
    "Member",
    "Net",
    "OutOfTime",
    "Resemblance",
    "Run",
    "Seat",
    "Sprt",
    "Study",
    "Sweep",
    "Threshold",
    "Transition",
    "Unfinished",
    "cave",
    "caves",
    "evolve",
    "inspect",
    "ladder",
    "match",
    "measure",
    "merge",
    "read_cave",
    "read_run",
    "read_study",
    "read_sweep",
    "resume",
    "solve",
    "step",
    "study",
    "sweep",
    "watch",
    "write_page",
]
