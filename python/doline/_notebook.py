"""The picture of a cave in Jupyter."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory

from doline._cave import Cave
from doline._jobs import step
from doline._keywords import Setting

PIXELS = 600
"""About the longest side of a picture."""
HEXAGON_PIXELS = 8


def cave_picture(cave: Cave) -> bytes:
    """A large flat cave is shrunk to an overview. Of a large one in three dimensions, a corner is shown."""
    side = max(cave.cells.shape)
    look: dict[str, Setting]
    if cave.cells.ndim == 3:
        side = min(side, PIXELS // 2)
        look = {"window": (0, 0, 0)}
        look["size"] = tuple(min(length, side) for length in reversed(cave.cells.shape))
    else:
        least_scale = HEXAGON_PIXELS if str(cave.facts.get("rule")).endswith("H") else 1
        fits = side * least_scale <= 2 * PIXELS
        look = {"scale": min(max(PIXELS // side, 1), 16)} if fits else {"shrink": max(math.ceil(side / PIXELS), 2)}
    with TemporaryDirectory() as folder:
        path = Path(folder, "cave.png")
        step(cave, steps=0, output=path, **look)
        return path.read_bytes()
