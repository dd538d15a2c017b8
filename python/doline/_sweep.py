import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import h5py
import numpy as np
from numpy.typing import NDArray

from doline._errors import FormatError, InputError
from doline._files import PathLike, attributes, checkpoints, identity_of, opened, read_newest, require_same_run
from doline._rules import limits_of
from doline._tables import data_frame
from doline._thresholds import Steps, Threshold, recipe_of, thresholds_from_hdf5, thresholds_from_json

if TYPE_CHECKING:
    from pandas import DataFrame

MEASURES = {"regions", "largest_region", "connected_share", "islands", "perimeter", "spans", "second_moment"}
MEASURES |= {"mean_region", "correlation_length"}
BEHAVIORS = ("dies", "freezes", "cycles", "boils")
NOT_FIGURES = {"fill", "sample", "seed", "curve", "walls", "period"}
"""The columns of the samples that have no mean of that name."""
Figures = dict[str, NDArray[np.float64]]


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
    standard_errors: Figures = field(default_factory=dict)
    """Of each of the `means`."""

    @property
    def behavior(self) -> str | None:
        """With `activity` and `settle`, what most of its caves do: dies, freezes, cycles or boils."""
        if self.steps != "settle" or BEHAVIORS[0] not in self.means:
            return None
        return max(BEHAVIORS, key=lambda name: round(float(self.means[name].sum()), 9))

    @property
    def size_text(self) -> str:
        return "x".join(str(side) for side in (self.width, self.height, self.depth) if side)

    @property
    def threshold(self) -> tuple[int, int] | None:
        """D and B, if it is a threshold rule."""
        return limits_of(self.rule)


@dataclass(frozen=True)
class Resemblance:
    """A recipe that `like` found."""

    rule: str
    fill: float
    steps: Steps
    distance: float
    command: str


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
    best: list[Resemblance] = field(default_factory=list)
    """With `like`, the recipes that were found, best first. There are then no curves."""
    close: bool | None = None
    """With `like`, whether the first of those is close."""
    usual_distance: float | None = None
    """With `like`, the distance between two caves of the first recipe."""

    def to_pandas(self, samples: bool = False) -> "DataFrame":
        """A row for each curve and fill, as in the CSV, or with `samples` for each cave. A search gives its `best`."""
        if self.best:
            return data_frame([asdict(recipe) for recipe in self.best])
        if samples and not self.samples:
            raise InputError("a sweep's .json has no samples; read its .h5")
        each = self.sample_count if samples else 1
        names = ["rule", "width", "height", *["depth"] * (self.curves[0].depth > 0), "steps"]
        names += ["behavior"] * (BEHAVIORS[0] in self.curves[0].means and not samples)
        columns: dict[str, Any] = {
            name: [getattr(curve, name) for curve in self.curves for _ in range(len(self.fills) * each)]
            for name in names
        }
        columns["fill"] = np.tile(np.repeat(self.fills, each), len(self.curves))
        if samples:
            return data_frame(
                columns | {name: values.ravel() for name, values in self.samples.items() if name != "curve"}
            )
        columns["samples"] = self.sample_count
        columns["wall_share_sd"] = np.concatenate([curve.wall_share_sd for curve in self.curves])
        for name in self.curves[0].means:
            columns[name] = np.concatenate([curve.means[name] for curve in self.curves])
        for name in self.curves[0].standard_errors:
            columns[f"{name}_se"] = np.concatenate([curve.standard_errors[name] for curve in self.curves])
        return data_frame(columns)

    def _repr_png_(self) -> bytes | None:
        """Jupyter shows its chart."""
        from doline._plot import picture
        from doline.charts import sweep_chart

        return picture(sweep_chart(self), "png") if self.curves else None


def figures_from(
    samples: dict[str, NDArray[Any]], cells: NDArray[Any], band: tuple[float, float], min_connected: float
) -> dict[str, NDArray[Any]]:
    """Each cave's figures, as `[curve, fill, sample]`."""
    shares = samples["walls"] / cells
    figures = {name: column for name, column in samples.items() if name not in NOT_FIGURES}
    if "largest_region" in samples:
        figures["connected_share"] = samples["largest_region"] / np.maximum(cells - samples["walls"], 1)
    interesting = (shares >= band[0]) & (shares <= band[1]) & (figures.get("connected_share", 0) >= min_connected)
    return {"wall_share": shares, "interesting_share": interesting, **figures}


def behaviors_from(periods: NDArray[Any], shares: NDArray[Any], settles: NDArray[Any]) -> Figures:
    uniform = (shares == 0) | (shares == 1)
    kinds = ((periods == 1) & uniform, (periods == 1) & ~uniform, periods > 1, periods == 0)
    return {name: np.where(settles, kind, np.nan) for name, kind in zip(BEHAVIORS, kinds, strict=True)}


def mean_and_error(values: NDArray[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Over the samples that are numbers."""
    counts = (~np.isnan(values)).sum(axis=2)
    with np.errstate(invalid="ignore", divide="ignore"):
        means = np.nansum(values, axis=2, dtype=float) / counts
        variances = np.nansum((values - means[..., None]) ** 2, axis=2) / (counts - 1)
        return means, np.sqrt(variances / counts)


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
    if "period" in samples:
        settles = (np.array(keys["steps"]) < 0)[:, None, None]
        figures |= behaviors_from(samples["period"], figures["wall_share"], settles)
    averages = {name: mean_and_error(values) for name, values in figures.items()}
    spreads = (samples["walls"] / cells).std(axis=2, ddof=1) if shape[2] > 1 else np.full(shape[:2], np.nan)
    curves = []
    for i in range(shape[0]):
        rule, steps = recipe_of(facts, keys["birth"][i], keys["survival"][i], keys["steps"][i])
        means, errors = ({name: average[part][i] for name, average in averages.items()} for part in (0, 1))
        percolation = None if np.isnan(keys["percolation"][i]) else keys["percolation"][i]
        place = (keys["width"][i], keys["height"][i], steps)
        curves.append(Curve(rule, *place, means["wall_share"], spreads[i], [], percolation, means, depths[i], errors))
    columns = (file["intervals"][name][:].tolist() for name in ("curve", "low", "high", "low_error", "high_error"))
    for curve, *bounds in zip(*columns, strict=True):
        curves[curve].intervals.append(Interval(*bounds))
    sweep = Sweep(fills, (low, high), shape[2], facts["seed"], facts["digest"], curves, samples, facts["edge"])
    if facts.get("threshold"):
        sweep.thresholds.extend(thresholds_from_hdf5(file))
        sweep.critical.update(critical_from_hdf5(file, shape[0], facts["samples"]))
    return sweep


def figures_from_json(item: dict[str, Any], suffix: str) -> Figures:
    """A figure has a standard error, unless it is from before those were written."""
    names = [name for name in item if f"{name}_se" in item or name in {"wall_share", "interesting_share", *MEASURES}]
    figures = {name: np.array(item[name + suffix], float) for name in names if name + suffix in item}
    figures.pop("histogram", None)
    histogram = np.array(item.get(f"histogram{suffix}", []), float)
    return figures | {f"regions_of_{2**k}": counts for k, counts in enumerate(histogram.T)}


def curve_from_json(item: dict[str, Any]) -> Curve:
    means = figures_from_json(item, "")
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
        figures_from_json(item, "_se"),
    )


def search_from_json(report: dict[str, Any]) -> Sweep:
    found = {"close": report["close"], "usual_distance": report["usual_distance"]}
    return Sweep(
        np.zeros(0), (0, 1), 0, report["seed"], None, [], best=[Resemblance(**one) for one in report["best"]], **found
    )


def from_json(report: dict[str, Any]) -> Sweep:
    if "best" in report:
        return search_from_json(report)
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
