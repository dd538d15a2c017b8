"""What `sweep --threshold` finds, and the names of rules."""

from dataclasses import dataclass
from typing import Any, Literal

import h5py
import numpy as np
from numpy.typing import NDArray

from doline._files import attributes
from doline._rules import rule_name

Steps = int | Literal["settle"]
ESTIMATES = ("wrapping", "wrapping_error", "spanning", "spanning_error", "width", "width_error")


@dataclass(frozen=True, eq=False)
class Transition:
    """How the floor stops percolating in the caves of one size. A figure is None if the swept fills miss it."""

    size: int
    used: bool
    """In the extrapolation."""
    wrapping: float | None
    """The fill at which as many wrap as do at an endless cave's threshold."""
    wrapping_error: float | None
    spanning: float | None
    """The fill at which half span."""
    spanning_error: float | None
    width: float | None
    """From the fill at which 90% wrap to that at which 10% do."""
    width_error: float | None
    fills: NDArray[np.float64]
    wraps: NDArray[np.float64]
    """The share of the samples that wrap a given way, at each of `fills`."""
    spans: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Threshold:
    """The fill at which the floor of an endless cave stops percolating, if it does. The errors are 95%."""

    rule: str
    steps: Steps
    fill: float | None
    error: float | None
    nu: float | None
    nu_error: float | None
    monotone: bool
    sizes: list[Transition]

    @property
    def drifts(self) -> bool:
        """The caves have a transition, but it moves as they grow, and these sizes show no limit."""
        return self.fill is None and self.sizes[-1].wrapping is not None


def recipe_of(facts: dict[str, Any], birth: int, survival: int, steps: int) -> tuple[str, Steps]:
    """A row of an `.h5`, as the JSON has it."""
    stages = facts.get("stage", [])
    if len(stages) > 1 or any("sparse" in stage for stage in stages):
        return "; ".join(stages), steps
    return rule_name(facts, birth, survival), "settle" if steps < 0 else steps


def rows_of(group: h5py.Group) -> list[dict[str, Any]]:
    """With None in place of NaN."""
    columns = ([None if np.isnan(value) else value for value in column[:].tolist()] for column in group.values())
    return [dict(zip(group, row, strict=True)) for row in zip(*columns, strict=True)]


def threshold_from(item: dict[str, Any]) -> Threshold:
    sizes = [
        Transition(
            size["size"],
            bool(size["used"]),
            fills=np.array(size["fills"], float),
            wraps=np.array(size["wraps"], float),
            spans=np.array(size["spans"], float),
            **{name: size[name] for name in ESTIMATES},
        )
        for size in item["sizes"]
    ]
    figures = {name: item[name] for name in ("fill", "error", "nu", "nu_error")}
    return Threshold(item["rule"], item["steps"], **figures, monotone=bool(item["monotone"]), sizes=sizes)


def thresholds_from_json(report: dict[str, Any]) -> list[Threshold]:
    return [threshold_from(item) for item in report.get("thresholds", [])]


def thresholds_from_hdf5(file: h5py.File) -> list[Threshold]:
    facts, items, sizes = attributes(file), rows_of(file["thresholds"]), rows_of(file["transitions"])
    for item in items:
        item["rule"], item["steps"] = recipe_of(facts, item["birth"], item["survival"], item["steps"])
        item["sizes"] = []
    shares = {name: column[:] for name, column in file["shares"].items()}
    starts = np.searchsorted(shares["transition"], range(len(sizes) + 1))
    for size, start, end in zip(sizes, starts, starts[1:], strict=False):
        size.update(fills=shares["fill"][start:end], wraps=shares["wraps"][start:end], spans=shares["spans"][start:end])
        items[size["threshold"]]["sizes"].append(size)
    return [threshold_from(item) for item in items]
