"""Many runs, grouped by the settings that differ and summarised over their seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from doline._run import Run

# Runs that differ only in these are repeats of one experiment.
INCIDENTAL = {"seed", "generations", "max_games", "patience", "target", "gauge_every", "gauge_games"}


@dataclass(frozen=True)
class Quartiles:
    generations: NDArray[np.int64]
    runs: NDArray[np.int64]
    low: NDArray[np.float64]
    median: NDArray[np.float64]
    high: NDArray[np.float64]


@dataclass(frozen=True)
class Group:
    settings: dict[str, Any]
    """Only those in which the groups differ."""
    runs: list[Run]

    def quartiles(self, column: str) -> Quartiles:
        """At each generation at which any run has that figure, over the runs that do."""
        values = np.full((len(self.runs), max(run.generations for run in self.runs)), np.nan)
        for row, run in zip(values, self.runs, strict=True):
            row[: run.generations] = run.history.get(column, np.nan)
        counts = np.isfinite(values).sum(axis=0)
        (kept,) = np.nonzero(counts)
        ordered, counts = np.sort(values[:, kept], axis=0), counts[kept]  # What is missing sorts last.

        def quantile(share: float) -> NDArray[np.float64]:  # numpy.nanquantile would loop over the generations.
            rank = share * (counts - 1)
            below, above = (ordered[end(rank).astype(int), np.arange(len(kept))] for end in (np.floor, np.ceil))
            return np.asarray(below + (above - below) * (rank % 1), dtype=np.float64)

        return Quartiles(kept + 1, counts, quantile(0.25), quantile(0.5), quantile(0.75))


def group_runs(runs: Sequence[Run]) -> list[Group]:
    names = sorted({name for run in runs for name in run.settings} - INCIDENTAL)
    differing = [name for name in names if len({str(run.settings.get(name)) for run in runs}) > 1]
    groups: dict[str, Group] = {}
    for run in runs:
        settings = {name: run.settings.get(name, "none") for name in differing}
        groups.setdefault(str(settings), Group(settings, [])).runs.append(run)
    return list(groups.values())
