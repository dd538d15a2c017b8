import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from doline._errors import FormatError
from doline._files import PathLike, attributes, checkpoints, opened


@dataclass(frozen=True)
class Interval:
    """Fills that give interesting caves. The errors are half the widths of 95% intervals."""

    low: float
    high: float
    low_error: float
    high_error: float


@dataclass(frozen=True, eq=False)
class Curve:
    """One rule, size and number of steps, over all the fills."""

    rule: str
    width: int
    height: int
    steps: int
    wall_share: NDArray[np.float64]
    wall_share_sd: NDArray[np.float64]
    intervals: list[Interval]
    percolation: float | None

    @property
    def threshold(self) -> tuple[int, int] | None:
        """D and B, if it is a threshold rule."""
        birth, survival = self.rule[1:].split("/S")
        d, b = 9 - len(survival), 8 - len(birth)
        digits = "012345678"
        return (d, b) if d <= 8 and b >= 0 and survival == digits[d:] and birth == digits[b + 1 :] else None


@dataclass(frozen=True, eq=False)
class Sweep:
    fills: NDArray[np.float64]
    band: tuple[float, float]
    sample_count: int
    seed: int
    digest: str | None
    """A `.json` file has none."""
    curves: list[Curve]
    samples: dict[str, NDArray[Any]] = field(default_factory=dict)
    """Each cave's `seed`, `walls` and any other measures, as `[curve, fill, sample]`. A `.json` file has none."""


def rule_name(birth: int, survival: int) -> str:
    return "B{}/S{}".format(*("".join(str(n) for n in range(9) if counts >> n & 1) for counts in (birth, survival)))


def from_hdf5(file: h5py.File) -> Sweep:
    facts, fills = attributes(file), file["fills"][:]
    keys = {name: column[:].tolist() for name, column in file["curves"].items()}
    shape = (len(keys["birth"]), len(fills), facts["samples"])
    samples = {name: column[:].reshape(shape) for name, column in file["samples"].items()}
    shares = samples["walls"] / (np.array(keys["width"]) * keys["height"])[:, None, None]
    means = shares.mean(axis=2)
    spreads = shares.std(axis=2, ddof=1) if shape[2] > 1 else np.full(shape[:2], np.nan)
    curves = []
    for i in range(shape[0]):
        rule, percolation = rule_name(keys["birth"][i], keys["survival"][i]), keys["percolation"][i]
        place = (keys["width"][i], keys["height"][i], keys["steps"][i])
        curves.append(Curve(rule, *place, means[i], spreads[i], [], None if np.isnan(percolation) else percolation))
    columns = (file["intervals"][name][:].tolist() for name in ("curve", "low", "high", "low_error", "high_error"))
    for curve, *bounds in zip(*columns, strict=True):
        curves[curve].intervals.append(Interval(*bounds))
    low, high = map(float, facts["band"].split(":"))
    return Sweep(fills, (low, high), shape[2], facts["seed"], facts["digest"], curves, samples)


def from_json(report: dict[str, Any]) -> Sweep:
    curves = [
        Curve(
            item["rule"],
            item["width"],
            item["height"],
            item["steps"],
            np.array(item["wall_share"], dtype=float),
            np.array(item["wall_share_sd"], dtype=float),
            [Interval(each["low"], each["high"], each["low_error"], each["high_error"]) for each in item["intervals"]],
            item.get("percolation"),
        )
        for item in report["rules"]
    ]
    band = (report["band"][0], report["band"][1])
    return Sweep(
        np.array(report["fills"], float), band, report["samples"], report["seed"], report.get("digest"), curves
    )


def read_sweep(path: PathLike) -> Sweep:
    """Reads a sweep's `.h5` or `.json`, or the folder of one that has finished."""
    path = Path(path)
    if checkpoints(path):
        if not (path / "results.h5").exists():
            raise FormatError(f"{path}: has no results of a sweep yet; doline resume finishes it")
        path = path / "results.h5"
    if path.suffix.lower() == ".json":
        try:
            return from_json(json.loads(path.read_bytes()))
        except (OSError, ValueError, KeyError, TypeError, IndexError) as error:
            raise FormatError(f"{path}: cannot be read as a sweep's JSON ({error})") from error
    with opened(path, "doline.sweep") as file:
        return from_hdf5(file)
