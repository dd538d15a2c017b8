import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from doline._errors import FormatError
from doline._files import PathLike, attributes, checkpoints, opened

FILTERS = ("generated", "passed_calls", "passed_one_cell", "passed_min_fill")

# The attributes of a checkpoint that say where the run is, not how it was set up.
STATE = {"format", "format_version", "doline_version", "generation", "matches", "digest", "champion", "played_off"}
STATE |= {"champion_stride", "filter_work", "sparring", "spar_games", *FILTERS}


@dataclass(frozen=True)
class Generation:
    """A row of the history. The last two are NaN in a generation that was not gauged."""

    generation: int
    matches: int
    draw_share: float
    pass_share: float
    distinct_programs: int
    lineages: int
    mean_length: float
    max_length: int
    best_score: int
    games_per_second: float
    vs_random: float
    vs_greedy: float


@dataclass(frozen=True, eq=False)
class Run:
    """An evolution, as it ended or as of its newest checkpoint."""

    path: Path | None
    """Its folder, if it has one."""
    settings: dict[str, Any]
    generations: int
    matches: int
    digest: str
    champion: str
    """Its text. Before the play-off, this is the best of the last generation."""
    filters: dict[str, int]
    history: dict[str, NDArray[Any]]
    """A column for each field of Generation, with a row for each generation. It may be empty before the first."""


def run_from(folder: Path | None, facts: dict[str, Any], history: dict[str, NDArray[Any]]) -> Run:
    settings = {name: value for name, value in facts.items() if name not in STATE}
    counts = (facts["generation"], facts["matches"], facts["digest"])
    return Run(folder, settings, *counts, facts.get("champion", ""), {name: facts[name] for name in FILTERS}, history)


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
    return run_from(folder, facts, {name: np.concatenate(column) for name, column in pieces.items()})
