from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import DTypeLike, NDArray

from doline._files import PathLike, attributes, opened, read_newest


@dataclass(frozen=True, eq=False)
class Cave:
    """It can stand wherever an array of its cells can."""

    cells: NDArray[np.bool_]
    """`cells[y, x]`, or in three dimensions `cells[z, y, x]`, is true for wall."""
    facts: dict[str, Any]
    """What `doline cave --json` reports: the recipe, `walls`, `digest`, and any measures."""

    @property
    def digest(self) -> str:
        return str(self.facts["digest"])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)

    def _repr_png_(self) -> bytes:
        """Jupyter shows this picture."""
        from doline._notebook import cave_picture

        return cave_picture(self)


@dataclass(frozen=True)
class Measures:
    regions: int
    largest_region: int
    islands: int
    perimeter: int
    spans: bool
    mean_region: float = field(default=0.0, compare=False)
    correlation_length: float = field(default=0.0, compare=False)


def unpacked(rows: NDArray[np.uint8], facts: dict[str, Any]) -> Cave:
    shape = [facts[side] for side in ("depth", "height") if side in facts]
    cells = np.unpackbits(rows.reshape(*shape, -1), axis=-1, count=facts["width"], bitorder="little")
    return Cave(cells.view(np.bool_), facts)


def snapshot(file: h5py.File) -> Cave:
    return unpacked(file["cells"][:], attributes(file))


def read_cave(path: PathLike) -> Cave:
    """Reads a cave's `.h5`, or the newest intact checkpoint in its folder. It takes a byte a cell."""
    path = Path(path)
    if path.is_dir():
        return read_newest(path, "doline.cave", snapshot)
    with opened(path, "doline.cave") as file:
        return snapshot(file)
