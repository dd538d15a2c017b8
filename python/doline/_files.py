"""Opening doline's HDF5 files and the folders of runs, by the rules that the program has."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import h5py
import numpy as np

from doline._errors import FormatError

PathLike = str | os.PathLike[str]
Result = TypeVar("Result")

NEWEST_VERSIONS = {"doline.cave": 1, "doline.sweep": 2, "doline.evolution": 2, "doline.history": 1}


class TooNew(FormatError):
    """The file is whole, so an older checkpoint must not stand in for it."""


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
def opened(path: Path, wanted: str) -> Iterator[h5py.File]:
    """The file, if it has that format. Damage that shows while it is read becomes a FormatError too."""
    if not path.is_file():
        raise FormatError(f"{path}: there is no such file")
    try:
        with h5py.File(path, "r", locking=False) as file:
            name = plain(file.attrs.get("format", ""))
            if not str(name).startswith("doline."):
                raise FormatError(f"{path}: is an HDF5 file, but not one of doline's")
            if name != wanted:
                raise FormatError(f"{path}: holds {name}, not {wanted}")
            if (version := file.attrs["format_version"]) > NEWEST_VERSIONS[wanted]:
                raise TooNew(f"{path}: is {name} version {version}; use a newer doline")
            yield file
    except (OSError, KeyError, RuntimeError) as error:
        raise FormatError(f"{path}: is not an HDF5 file, or is damaged or cut short") from error


def checkpoints(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(f"checkpoint-{16 * '?'}.h5"), reverse=True)


def read_newest(folder: Path, wanted: str, read: Callable[[h5py.File], Result]) -> Result:
    """Reads the newest checkpoint that is intact, and warns of any newer ones that are not."""
    failures: dict[Path, FormatError] = {}
    # A running job may delete a checkpoint before it is opened, so the list is made again after each failure.
    while untried := [path for path in checkpoints(folder) if path not in failures]:
        try:
            with opened(untried[0], wanted) as file:
                result = read(file)
        except TooNew:
            raise
        except FormatError as error:
            failures[untried[0]] = error
            continue
        for path, failure in failures.items():
            if path.exists():
                warnings.warn(f"{failure}; using {untried[0].name}", stacklevel=3)
        return result
    raise next(iter(failures.values()), FormatError(f"{folder}: is not the folder of a run"))
