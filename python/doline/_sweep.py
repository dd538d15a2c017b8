import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from doline._errors import FormatError
from doline._files import PathLike, attributes, checkpoints, identity_of, opened, read_newest, require_same_run
from doline._rules import limits_of
from doline._thresholds import Steps, Threshold, recipe_of, thresholds_from_hdf5, thresholds_from_json

MEASURES = ("regions", "largest_region", "connected_share", "islands", "perimeter", "spans", "second_moment")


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
    """In B/S form, or the stages of a longer recipe."""
    width: int
    height: int
    steps: Steps
    wall_share: NDArray[np.float64]
    wall_share_sd: NDArray[np.float64]
    intervals: list[Interval]
    percolation: float | None
    means: dict[str, NDArray[np.float64]] = field(default_factory=dict)
    """Each figure over the fills, named as in the CSV: `wall_share`, `interesting_share` and any measures."""
    depth: int = 0
    """0 if its caves are flat."""

    @property
    def size_text(self) -> str:
        return "x".join(str(side) for side in (self.width, self.height, self.depth) if side)

    @property
    def threshold(self) -> tuple[int, int] | None:
        """D and B, if it is a threshold rule."""
        return limits_of(self.rule)


@dataclass(frozen=True, eq=False)
class Sweep:
    fills: NDArray[np.float64]
    band: tuple[float, float]
    sample_count: int
    """At each fill."""
    seed: int
    digest: str | None
    """A `.json` file has none."""
    curves: list[Curve]
    samples: dict[str, NDArray[Any]] = field(default_factory=dict)
    """Each cave's `seed`, `walls` and any other measures, as `[curve, fill, sample]`. A `.json` file has none."""
    edge: str = "wrap"
    thresholds: list[Threshold] = field(default_factory=list)
    critical: dict[str, NDArray[Any]] = field(default_factory=dict)
    """With `threshold`, each sample's `seed` and its critical fills `wraps_x`, `wraps_y` and `spans`, as
    `[curve, sample]`. A rule that is not monotone has seeds of 0 and fills of NaN. A `.json` file has none."""


def figures_from(
    samples: dict[str, NDArray[Any]], cells: NDArray[Any], band: tuple[float, float], min_connected: float
) -> dict[str, NDArray[np.float64]]:
    """The means of `Curve.means`, as `[curve, fill]`."""
    shares = samples["walls"] / cells
    figures = {name: column for name, column in samples.items() if name in MEASURES or name.startswith("regions_of_")}
    if "largest_region" in samples:
        figures["connected_share"] = samples["largest_region"] / np.maximum(cells - samples["walls"], 1)
    interesting = (shares >= band[0]) & (shares <= band[1]) & (figures.get("connected_share", 0) >= min_connected)
    figures = {"wall_share": shares, "interesting_share": interesting, **figures}
    return {name: column.mean(axis=2) for name, column in figures.items()}


def critical_from_hdf5(file: h5py.File, curves: int, samples: int) -> dict[str, NDArray[Any]]:
    rows = file["critical/curve"][::samples]
    critical = {}
    for name in ("seed", "wraps_x", "wraps_y", "spans"):
        critical[name] = np.full((curves, samples), 0 if name == "seed" else np.nan, file["critical"][name].dtype)
        critical[name][rows] = file["critical"][name][:].reshape(-1, samples)
    return critical


def from_hdf5(file: h5py.File) -> Sweep:
    facts, fills = attributes(file), file["fills"][:]
    low, high = map(float, facts["band"].split(":"))
    keys = {name: column[:].tolist() for name, column in file["curves"].items()}
    shape = (len(keys["birth"]), len(fills), facts.get("curve_samples", facts["samples"]))
    samples = {name: column[:].reshape(shape) for name, column in file["samples"].items()}
    depths = keys.get("depth", [0] * shape[0])
    cells = (np.array(keys["width"]) * keys["height"] * np.maximum(depths, 1))[:, None, None]
    figures = figures_from(samples, cells, (low, high), facts["min_connected"])
    spreads = (samples["walls"] / cells).std(axis=2, ddof=1) if shape[2] > 1 else np.full(shape[:2], np.nan)
    curves = []
    for i in range(shape[0]):
        rule, steps = recipe_of(facts, keys["birth"][i], keys["survival"][i], keys["steps"][i])
        means = {name: figure[i] for name, figure in figures.items()}
        percolation = None if np.isnan(keys["percolation"][i]) else keys["percolation"][i]
        place = (keys["width"][i], keys["height"][i], steps)
        curves.append(Curve(rule, *place, means["wall_share"], spreads[i], [], percolation, means, depths[i]))
    columns = (file["intervals"][name][:].tolist() for name in ("curve", "low", "high", "low_error", "high_error"))
    for curve, *bounds in zip(*columns, strict=True):
        curves[curve].intervals.append(Interval(*bounds))
    sweep = Sweep(fills, (low, high), shape[2], facts["seed"], facts["digest"], curves, samples, facts["edge"])
    if facts.get("threshold"):
        sweep.thresholds.extend(thresholds_from_hdf5(file))
        sweep.critical.update(critical_from_hdf5(file, shape[0], facts["samples"]))
    return sweep


def curve_from_json(item: dict[str, Any]) -> Curve:
    means = {
        name: np.array(item[name], float) for name in ("wall_share", "interesting_share", *MEASURES) if name in item
    }
    means.update(
        {f"regions_of_{2**k}": counts for k, counts in enumerate(np.array(item.get("histogram", []), float).T)}
    )
    return Curve(
        item["rule"],
        item["width"],
        item["height"],
        item["steps"],
        means["wall_share"],
        np.array(item["wall_share_sd"], dtype=float),
        [Interval(each["low"], each["high"], each["low_error"], each["high_error"]) for each in item["intervals"]],
        item.get("percolation"),
        means,
        item.get("depth", 0),
    )


def from_json(report: dict[str, Any]) -> Sweep:
    return Sweep(
        np.array(report["fills"], float),
        (report["band"][0], report["band"][1]),
        report.get("curve_samples", report["samples"]),
        report["seed"],
        report.get("digest"),
        [curve_from_json(item) for item in report["rules"]],
        edge=report["edge"],
        thresholds=thresholds_from_json(report),
    )


def read_sweep(path: PathLike) -> Sweep:
    """Reads a sweep's `.h5` or `.json`, or the folder of one that has finished."""
    path = Path(path)
    identity: dict[str, Any] = {}
    if checkpoints(path):
        if not (path / "results.h5").exists():
            raise FormatError(f"{path}: has no results of a sweep yet; doline resume finishes it")
        identity = read_newest(path, None, identity_of)
        path = path / "results.h5"
    if path.suffix.lower() == ".json":
        try:
            return from_json(json.loads(path.read_bytes()))
        except (OSError, ValueError, KeyError, TypeError, IndexError) as error:
            raise FormatError(f"{path}: cannot be read as a sweep's JSON ({error})") from error
    with opened(path, "doline.sweep") as file:
        require_same_run(attributes(file), identity, path)
        return from_hdf5(file)
