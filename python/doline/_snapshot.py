from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from doline._files import PathLike, attributes, checkpoints, opened


@dataclass(frozen=True)
class Snapshot:
    cells: NDArray[np.bool_]
    """`cells[y, x]` is true for wall."""
    settings: dict[str, Any]
    """The recipe, with `width`, `height`, `walls` and `digest`."""


def read_snapshot(path: PathLike) -> Snapshot:
    """Reads a cave's `.h5`, or the newest checkpoint in its folder. It takes a byte a cell."""
    path = Path(path)
    with opened(next(iter(checkpoints(path)), path), "doline.cave") as file:
        settings = attributes(file)
        cells = np.unpackbits(file["cells"][:], axis=1, count=settings["width"], bitorder="little")
        return Snapshot(cells.view(np.bool_), settings)
