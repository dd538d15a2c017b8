"""The C library through ctypes, and the command line's caves for the same settings."""

import ctypes
import json
import os
import shlex
from ctypes import POINTER, c_char_p, c_double, c_int, c_int32, c_size_t, c_uint8, c_uint64, c_void_p
from functools import cache
from pathlib import Path

import numpy as np
from program import ROOT, report

LIBRARY = Path(os.environ.get("DOLINE_LIBRARY", ROOT / "build/libdoline.so"))
CASES = json.loads((ROOT / "tests/capi/cases.json").read_text())


class Grid(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("cells", c_void_p), ("width", c_int32), ("height", c_int32), ("depth", c_int32))


SIGNATURES = {
    "new": (c_void_p, c_char_p, c_char_p, c_size_t),
    "new_with": (c_void_p, c_char_p, c_void_p, c_size_t, c_char_p, c_size_t),
    "free": (None, c_void_p),
    **dict.fromkeys(("width", "height", "depth"), (c_int32, c_void_p)),
    "cells": (POINTER(c_uint8), c_void_p),
    "seed": (c_uint64, c_void_p),
    "digest": (c_char_p, c_void_p),
    **dict.fromkeys(("start", "exit", "regions"), (c_int, c_void_p, c_void_p)),
    **dict.fromkeys(("door", "tiles"), (c_int, c_void_p, c_int, c_void_p)),
    **dict.fromkeys(("object", "stamp"), (c_char_p, c_void_p, c_int32, c_void_p)),
    "outline": (POINTER(c_double), c_void_p, c_int32, c_void_p),
}


@cache
def function(name):
    found = getattr(ctypes.CDLL(LIBRARY), f"doline_cave_{name}")
    found.restype, *found.argtypes = SIGNATURES[name]
    return found


class CCave:
    """Raises ValueError with the library's message."""

    def __init__(self, settings, **grids):
        arrays = {name: np.ascontiguousarray(grid, np.uint8) for name, grid in grids.items()}
        passed = [Grid(name.encode(), cells.ctypes.data, *reversed(cells.shape)) for name, cells in arrays.items()]
        error = ctypes.create_string_buffer(1024)
        self.handle = function("new_with")(settings.encode(), (Grid * len(passed))(*passed), len(passed), error, 1024)
        if not self.handle:
            raise ValueError(error.value.decode())
        shape = [side for name in ("depth", "height", "width") if (side := self.ask(name))]
        self.cells = np.ctypeslib.as_array(self.ask("cells"), shape).copy()
        self.digest = self.ask("digest").decode()

    def __del__(self):
        function("free")(self.handle)

    def ask(self, name, *arguments):
        return function(name)(self.handle, *arguments)

    def cell(self, name, *arguments):
        """What the function returns, and the cell that it writes."""
        cell = (c_int32 * 3)()
        return self.ask(name, *arguments, cell), list(cell)[: self.cells.ndim]


def made_by_command(settings, *more):
    return report("cave", *(Path("--" + word.replace("_", "-")) for word in shlex.split(settings)), *more)
