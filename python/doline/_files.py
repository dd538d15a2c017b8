"""Opening doline's HDF5 files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from doline._errors import FormatError

PathLike = str | os.PathLike[str]
NEWEST_VERSION = 1


def plain(value: Any) -> Any:
    """An attribute as Python's own str, number, bool or list."""
    if isinstance(value, np.ndarray):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value.item() if isinstance(value, np.generic) else value


def attributes(file: h5py.File) -> dict[str, Any]:
    return {name: plain(value) for name, value in file.attrs.items()}


@contextmanager
def opened(path: Path, wanted: str | None = None) -> Iterator[h5py.File]:
    """The file, if it has that format. Damage that shows while it is read becomes a FormatError too."""
    if not path.is_file():
        raise FormatError(f"{path}: there is no such file")
    try:
        with h5py.File(path, "r", locking=False) as file:
            name = plain(file.attrs.get("format", ""))
            if not str(name).startswith("doline."):
                raise FormatError(f"{path}: is an HDF5 file, but not one of doline's")
            if wanted is not None and name != wanted:
                raise FormatError(f"{path}: holds {name}, not {wanted}")
            if (version := file.attrs["format_version"]) > NEWEST_VERSION:
                raise FormatError(f"{path}: is {name} version {version}; use a newer doline")
            yield file
    except (OSError, KeyError, RuntimeError) as error:
        raise FormatError(f"{path}: is not an HDF5 file, or is damaged or cut short") from error


def checkpoints(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob("checkpoint-*.h5"), reverse=True)
