import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from doline._files import FormatError, PathLike, attributes, checkpoints, opened

# The attributes of a checkpoint that say where the run is, not how it was set up.
STATE = {"format", "format_version", "doline_version", "generation", "matches", "digest", "champion", "played_off"}
STATE |= {"champion_stride", "generated", "passed_calls", "passed_one_cell", "passed_min_fill", "filter_work"}
STATE |= {"sparring", "spar_games"}


@dataclass(frozen=True)
class Run:
    """An evolution, as of its newest checkpoint."""

    path: Path
    settings: dict[str, Any]
    generation: int
    champion: str
    """Its text. Before the play-off, this is the best of the last generation."""
    history: dict[str, NDArray[Any]]
    """A column for each figure, with a row for each generation. It is empty before the first."""


def newest_facts(folder: Path) -> dict[str, Any]:
    """A running job may delete a checkpoint before it is opened, so the list is made again after each failure."""
    failures: dict[Path, FormatError] = {}
    while untried := [path for path in checkpoints(folder) if path not in failures]:
        try:
            with opened(untried[0], "doline.evolution") as file:
                facts = attributes(file)
        except FormatError as error:
            failures[untried[0]] = error
            continue
        for path, failure in failures.items():
            if path.exists():
                warnings.warn(f"{failure}; using {untried[0].name}", stacklevel=3)
        return facts
    raise next(iter(failures.values()), FormatError(f"{folder}: is not the folder of a run"))


def read_run(path: PathLike) -> Run:
    """Reads an evolution's folder, which may be in use."""
    folder = Path(path)
    facts = newest_facts(folder)
    generation = int(facts["generation"])
    pieces: dict[str, list[NDArray[Any]]] = {}
    rows = 0
    while rows < generation:
        with opened(folder / "history" / f"{rows:016}.h5", "doline.history") as file:
            for name, column in file.items():
                pieces.setdefault(name, []).append(column[: generation - rows])
            rows += max(1, len(file["generation"]))
    history = {name: np.concatenate(column) for name, column in pieces.items()}
    settings = {name: value for name, value in facts.items() if name not in STATE}
    return Run(folder, settings, generation, facts.get("champion", ""), history)
