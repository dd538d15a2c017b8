"""Opening doline's HDF5 files and the folders of runs, by the rules that the program has."""

import os
import re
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

NEWEST_VERSIONS = {"doline.cave": 3, "doline.sweep": 3, "doline.evolution": 3, "doline.history": 1}


# As in run/base/identity.cpp.
CHANGEABLE = {"generations", "max_games", "patience", "output", "scale", "every", "keep"}
CHANGEABLE |= {"tileset", "saved_in", "automatic_folder", "target", "log", "keep_older", "steered"}
CHANGEABLE_IN_CAVES = {"steps", "measure", "strip", "color_regions", "invert", "max_tries", "shrink", "autotile"}
STORED_IF_SET = {"rule", "rules", "fill", "size", "steps", "stage", "window", "input", "arena", "spar", "start_from"}


class Unusable(FormatError):
    """The file may well be whole, so an older checkpoint must not stand in for it."""


def plain(value: Any) -> Any:
    """An attribute as Python's own str, number, bool or list."""
    if isinstance(value, np.ndarray):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value.item() if isinstance(value, np.generic) else value


def attributes(file: h5py.Group) -> dict[str, Any]:
    return {name: plain(value) for name, value in file.attrs.items()}


def identity_of(checkpoint: h5py.File) -> dict[str, Any]:
    """The id and the settings of a checkpoint's run."""
    left_out = CHANGEABLE_IN_CAVES if plain(checkpoint.attrs["format"]) == "doline.cave" else set()
    settings = attributes(checkpoint["run"]) if "run" in checkpoint else {}
    return {name: value for name, value in settings.items() if name not in left_out}


def require_same_run(facts: dict[str, Any], identity: dict[str, Any], path: Path, other: str = "the rest") -> None:
    both_named = "run_id" in facts and "run_id" in identity
    if not facts or not identity or (both_named and facts["run_id"] == identity["run_id"]):
        return
    start = f"{path}: belongs to another run than {other}"
    steered = {*facts.get("steered", []), *identity.get("steered", [])}
    for name in sorted(((facts.keys() & identity.keys()) | STORED_IF_SET) - CHANGEABLE - steered - {"run_id"}):
        if facts.get(name) != identity.get(name):
            raise Unusable(f"{start}: its {name} is {facts.get(name)}, not {identity.get(name)}")
    if both_named:
        raise Unusable(f"{start}: it was started separately")


@contextmanager
def opened(path: Path, wanted: str | None) -> Iterator[h5py.File]:
    """The file, if it has that format. Damage that shows while it is read becomes a FormatError too."""
    try:
        # By its name, HDF5 would lock it, or else refuse it while the caller has it open with a lock.
        stream = path.open("rb")
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError) as error:
        raise FormatError(f"{path}: there is no such file") from error
    except OSError as error:
        raise Unusable(f"{path}: cannot be read: {error.strerror}") from error
    try:
        with stream, h5py.File(stream, "r") as file:
            name = plain(file.attrs.get("format", ""))
            if not str(name).startswith("doline."):
                raise FormatError(f"{path}: is an HDF5 file, but not one of doline's")
            if wanted and name != wanted:
                raise FormatError(f"{path}: holds {name}, not {wanted}")
            if wanted and (version := file.attrs["format_version"]) > NEWEST_VERSIONS[wanted]:
                raise Unusable(f"{path}: is {name} version {version}; use a newer doline")
            yield file
    except (OSError, KeyError, RuntimeError, OverflowError) as error:
        if re.search(r"bad version number for [\w ]+ message", str(error)):
            raise Unusable(f"{path}: needs a newer HDF5 than h5py's {h5py.version.hdf5_version}") from error
        raise FormatError(f"{path}: is not an HDF5 file, or is damaged or cut short") from error


def checkpoints(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(f"checkpoint-{16 * '[0-9]'}.h5"), reverse=True)


def require_one_run(identity: dict[str, Any], path: Path) -> None:
    """Compares a checkpoint with the newest in its folder, and with the oldest."""
    others = checkpoints(path.parent)
    for other in {*others[:3], *others[-1:]} - {path}:
        try:
            with opened(other, None) as file:
                theirs = identity_of(file)
        except FormatError:
            continue  # Its own damage shows when it is needed.
        require_same_run(identity, theirs, path, other.name)


def read_newest(folder: Path, wanted: str | None, read: Callable[[h5py.File], Result]) -> Result:
    """Reads the newest checkpoint that is intact, and warns of any newer ones that are not."""
    failures: dict[Path, FormatError] = {}
    # A running job may delete a checkpoint before it is opened, so the list is made again after each failure.
    while untried := [path for path in checkpoints(folder) if path not in failures]:
        try:
            with opened(untried[0], wanted) as file:
                require_one_run(identity_of(file), untried[0])
                result = read(file)
        except Unusable:
            raise
        except FormatError as error:
            failures[untried[0]] = error
            continue
        for path, failure in failures.items():
            if path.exists():
                warnings.warn(f"{failure}; using {untried[0].name}", stacklevel=3)
        return result
    raise next(iter(failures.values()), FormatError(f"{folder}: is not the folder of a run"))
