import math
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from doline._errors import InputError
from doline._lines import Line, lines_by_rule, rule_title, steps_text
from doline._panels import FILL_LABEL, MOST_LABELLED, MOST_PANELS, label_map, panels
from doline._rules import map_side
from doline._size_chart import size_chart
from doline._sweep import BEHAVIORS, MEASURES, Sweep
from doline._threshold_charts import VIEWS, threshold_chart

Band = tuple[float, float]


AXIS_LABELS = {
    "wall_share": "wall density",
    "interesting_share": "fraction of caves in the interesting range",
    "connected_share": "fraction of the floor in the largest region",
    "spans": "fraction of caves whose floor spans",
    "regions": "number of floor regions",
    "largest_region": "size of the largest region (cells)",
    "mean_region": "mean region size (cells)",
    "correlation_length": "correlation length (cells)",
    "islands": "number of wall islands",
    "activity": "fraction of cells changed in the last step",
    "dies": "fraction of caves that die out",
    "freezes": "fraction of caves that freeze",
    "cycles": "fraction of caves that cycle",
    "boils": "fraction of caves that never settle",
}


def name_axes(axes: Axes, figure: str) -> None:
    label = AXIS_LABELS.get(figure, figure.replace("_", " ").replace("$", r"\$"))
    axes.set(xlabel=FILL_LABEL, ylabel=label)
    if figure.endswith("_share") or figure == "spans":
        axes.set_ylim(-0.02, 1.02)


def draw_lines(axes: Axes, lines: Sequence[Line], figure: str, band: Band) -> None:
    """One rule, at each of its sizes and steps."""
    for line in lines:
        curve = line.curve
        label = f"{curve.size_text}, {steps_text(curve.steps)}"
        label += f", edge {line.edge}" if any(other.edge != line.edge for other in lines) else ""
        label += (
            "".join(f": {each.low:.3f} to {each.high:.3f}" for each in line.intervals[:2]) or ": no interesting fills"
        )
        (drawn,) = axes.plot(line.fills, line.values, label=label, marker="." if len(line.fills) < 25 else None)
        colour, spread = drawn.get_color(), line.spreads
        axes.fill_between(line.fills, line.values - spread, line.values + spread, color=colour, alpha=0.3, lw=0)
        for interval in line.intervals:
            axes.axvspan(interval.low, interval.high, color=colour, alpha=0.15 / math.sqrt(len(lines)), lw=0)
        if line.percolation is not None:
            axes.axvline(line.percolation, color=colour, linestyle="--", linewidth=1)
    for level in band if figure == "wall_share" else ():
        axes.axhline(level, color="grey", linestyle=":", linewidth=1)
    axes.set_title(rule_title(lines[0].curve.rule))
    name_axes(axes, figure)
    if len(lines) <= 8:
        axes.legend(fontsize="small")


def draw_map(axes: Axes, lines: Sequence[Line]) -> None:
    """Each threshold rule's intervals, coloured by their width."""
    side = map_side(lines[0].curve.rule)
    widths = np.full((side, side), np.nan)
    for line in (each for each in lines if map_side(each.curve.rule) == side):
        assert line.curve.threshold is not None
        d, b = line.curve.threshold
        widths[d, b] = sum(each.high - each.low for each in line.intervals) if line.intervals else np.nan
        text = "\n".join(f"{each.low:.3f}\n{each.high:.3f}" for each in line.intervals[:2]) or "none"
        if side <= MOST_LABELLED:
            colour = "white" if widths[d, b] > 0.35 else "black"
            axes.text(b, d, text, ha="center", va="center", fontsize=8, color=colour)
    image = axes.imshow(widths, cmap=colormaps["YlGnBu"].with_extremes(bad="0.92"), vmin=0, vmax=0.6)
    axes.figure.colorbar(image, ax=axes, label="width of the range", extend="max", shrink=0.8)
    label_map(axes, side)
    curve = lines[0].curve
    shown = "Range of interesting fills" if side <= MOST_LABELLED else "Width of the range of interesting fills"
    axes.set_title(f"{shown} ({curve.size_text}, {steps_text(curve.steps)})")


def draw_overview(axes: Axes, lines: Sequence[Line], figure: str, band: Band) -> None:
    """Too many rules for a panel each: an even spread of them, faintly, in one."""
    shown = lines[:: math.ceil(len(lines) / 500)]
    for line in shown:
        axes.plot(line.fills, line.values, color="C0", alpha=0.25, linewidth=0.8)
    if figure == "wall_share":
        axes.axhspan(*band, color="C1", alpha=0.12, lw=0)
    share = np.mean([bool(line.intervals) for line in lines])
    axes.set_title(f"{len(shown)} of {len(lines)} rules; {share:.0%} have interesting fills")
    name_axes(axes, figure)


def figure_chart(sweeps: Sequence[Sweep], name: str) -> Figure:
    rules, band = lines_by_rule(sweeps, name), sweeps[0].band
    if not rules and name in MEASURES:
        raise InputError(f"{name} was not measured; sweep again with measure")
    if not rules and name in ("activity", *BEHAVIORS):
        raise InputError(f"{name} was not measured; sweep again with activity{' and settle' * (name != 'activity')}")
    if not rules:
        known = [*dict.fromkeys(known for sweep in sweeps for known in sweep.curves[0].means), *VIEWS, "region_sizes"]
        raise InputError(f"cannot show {name!r}; use {', '.join(known[:-1])} or {known[-1]}")
    if len(rules) <= MOST_PANELS:
        figure, all_axes = panels(len(rules))
        for axes, lines in zip(all_axes, rules, strict=True):
            draw_lines(axes, lines, name, band)
        key = "Band: 95% of single caves." if name == "wall_share" else "Band: one standard error."
        key += " Shaded: interesting fills."
        if any(line.percolation is not None for lines in rules for line in lines):
            key += "\nDashed: the fill at which half the caves span."
        figure.supxlabel(key, fontsize="small")
        return figure
    last = [lines[-1] for lines in rules]
    mapped = [line for line in last if line.curve.threshold and name == "wall_share"]
    figure = Figure((13 if mapped else 8, 6.6), layout="constrained")
    grid = figure.add_gridspec(1, 5 if mapped else 2)
    draw_overview(figure.add_subplot(grid[0, :2]), last, name, band)
    if mapped:
        draw_map(figure.add_subplot(grid[0, 2:]), mapped)
    return figure


def sweep_chart(sweep: Sweep | Sequence[Sweep], show: str | None = None) -> Figure:
    """As `doline plot`, of one sweep or of several joined.

    `show` is a metric to draw against the fill, such as `wall_share` or `regions`; or `region_sizes`,
    `crossing`, `collapse` or `map`.
    By default the chart shows the thresholds if there are any, and otherwise the wall density.
    """
    sweeps = [sweep] if isinstance(sweep, Sweep) else sweep
    if not sweeps:
        raise InputError("there is no sweep to draw")
    if not all(each.curves for each in sweeps):
        raise InputError("the result of like has no curves to plot; give that search a .png or .html output instead")
    name = show if not show or show in sweeps[0].curves[0].means else show.lower().replace("-", "_")
    if name == "region_sizes":
        return size_chart(sweeps)
    if name in VIEWS or (not name and any(each.thresholds for each in sweeps)):
        return threshold_chart(sweeps, name)
    return figure_chart(sweeps, name or "wall_share")
