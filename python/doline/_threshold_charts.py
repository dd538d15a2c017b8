"""The crossing of the sizes' curves, their scaling collapse, and the map of thresholds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from doline._errors import InputError
from doline._lines import lines_by_rule, rule_title, steps_text
from doline._panels import FILL_LABEL, MOST_LABELLED, MOST_PANELS, label_map, panels
from doline._rules import limits_of, map_side
from doline._sweep import Sweep
from doline._thresholds import Steps, Threshold

VIEWS = ("crossing", "collapse", "map")


def critical_figures(rule: str) -> tuple[float, float, str]:
    """On that rule's lattice: the chance of wrapping at the threshold, and 1/nu as a number and as text."""
    if rule.startswith("3D"):
        return 0.2578, 1.141, "1.141"
    return 0.520326726 if "H" in rule else 0.521058290, 3 / 4, "(3/4)"


@dataclass
class Family:
    """The share of caves that percolate against the fill, for each size of one rule and number of steps."""

    rule: str
    steps: Steps
    verb: str
    fill: float | None
    """The threshold, or else the fill at which half of the largest caves span."""
    caption: str
    sizes: dict[int, tuple[NDArray[np.float64], NDArray[np.float64]]] = field(default_factory=dict)


def with_error(value: float | None, error: float | None, separator: str = " ") -> str:
    """With two digits of its error."""
    if value is None or error is None:
        return "none"
    decimals = min(9, max(2, 1 - math.floor(math.log10(error or 1e-9))))
    return f"{value:.{decimals}f}{separator}±{error:.{decimals}f}"


def threshold_text(threshold: Threshold, separator: str = " ") -> str:
    return f"drifts{separator}with size" if threshold.drifts else with_error(threshold.fill, threshold.error, separator)


def thresholds_by_recipe(sweeps: Sequence[Sweep]) -> list[list[Threshold]]:
    """For each rule and number of steps, the surest first."""
    found: dict[tuple[str, Steps], list[Threshold]] = {}
    for threshold in (each for sweep in sweeps for each in sweep.thresholds):
        found.setdefault((threshold.rule, threshold.steps), []).append(threshold)
    return [sorted(each, key=lambda one: math.inf if one.error is None else one.error) for each in found.values()]


def wrapping_families(sweeps: Sequence[Sweep]) -> list[Family]:
    families = []
    for thresholds in thresholds_by_recipe(sweeps):
        best = thresholds[0]
        caption = f"threshold {threshold_text(best)}"
        caption += f", nu {with_error(best.nu, best.nu_error)}" if best.nu else ""
        families.append(Family(best.rule, best.steps, "wrap", best.fill, caption))
        for size in (size for threshold in thresholds for size in threshold.sizes):
            families[-1].sizes.setdefault(size.size, (size.fills, size.wraps))
    return families


def spanning_families(sweeps: Sequence[Sweep]) -> list[Family]:
    families: dict[object, Family] = {}
    for lines in lines_by_rule(sweeps, "spans"):
        for line in sorted(lines, key=lambda each: -each.curve.width):
            curve, fill = line.curve, line.percolation
            caption = "" if fill is None else f"half of the largest caves span at fill {fill:.4f}"
            key = (curve.rule, curve.steps, line.edge, curve.width / curve.height)
            family = families.setdefault(key, Family(curve.rule, curve.steps, "span", fill, caption))
            family.sizes[curve.width] = (line.fills, line.values)
    return list(families.values())


def draw_family(axes: Axes, family: Family, collapsed: bool) -> None:
    scaled = collapsed and family.fill is not None
    wrapping, exponent, exponent_text = critical_figures(family.rule)
    shown: list[float] = []
    for side, (fills, shares) in sorted(family.sizes.items()):
        x = (fills - (family.fill or 0)) * side**exponent if scaled else fills
        axes.plot(x, shares, label=f"L = {side}", marker=".", markersize=3, linewidth=1)
        # Only the first fall is shown, from the last point before it to the first after.
        end = next((i for i in range(1, len(x)) if shares[i] < 0.01 < shares[:i].max()), len(x) - 1)
        start = max((i for i in range(end) if shares[i] > 0.99), default=0)
        shown += [x[start], x[end]] if family.fill is not None else []
    if shown and min(shown) < max(shown):
        axes.set_xlim(min(shown), max(shown))
    if family.fill is not None:
        axes.axvline(0 if scaled else family.fill, color="grey", linestyle="--", linewidth=1)
    axes.axhline(wrapping if family.verb == "wrap" else 0.5, color="grey", linestyle=":", linewidth=1)
    axes.set_title(f"{rule_title(family.rule)}, {steps_text(family.steps)}\n{family.caption}", fontsize="medium")
    axes.set(xlabel=f"(fill - {family.fill:.5f}) L^{exponent_text}" if scaled else FILL_LABEL, ylim=(-0.02, 1.02))
    axes.set_ylabel(f"fraction of caves that {family.verb}")
    axes.locator_params(axis="x", nbins=6)
    axes.legend(fontsize="small")


def map_chart(thresholds: Sequence[Threshold]) -> Figure:
    """At the last number of steps."""
    mapped = {
        limits: each for each in thresholds if each.steps == thresholds[-1].steps and (limits := limits_of(each.rule))
    }
    if not mapped:
        raise InputError("a map needs the thresholds of rules D,B; sweep those with threshold")
    figure = Figure((10, 8.4), layout="constrained")
    axes = figure.add_subplot()
    side = max(map_side(each.rule) for each in mapped.values())
    fills = np.full((side, side), np.nan)
    for (d, b), threshold in mapped.items():
        fills[d, b] = np.nan if threshold.fill is None else threshold.fill
        text = threshold_text(threshold, "\n")
        if side <= MOST_LABELLED:
            colour = "white" if fills[d, b] > 0.55 else "black"
            axes.text(b, d, text, ha="center", va="center", fontsize=8, color=colour)
    image = axes.imshow(fills, cmap=colormaps["YlGnBu"].with_extremes(bad="0.92"), vmin=0, vmax=1)
    figure.colorbar(image, ax=axes, label="threshold (fill)", shrink=0.8)
    label_map(axes, side)
    axes.set_title(f"Percolation threshold of the floor ({steps_text(thresholds[-1].steps)}), with 95% errors")
    return figure


def threshold_chart(sweeps: Sequence[Sweep], view: str | None) -> Figure:
    """With no view: the crossing beside the collapse for a few rules, the crossing alone for more, and then the map."""
    families = wrapping_families(sweeps) or spanning_families(sweeps)
    thresholds = [each[0] for each in thresholds_by_recipe(sweeps)]
    if view == "map" or (not view and len({each.rule for each in thresholds if limits_of(each.rule)}) > MOST_PANELS):
        return map_chart(thresholds)
    if not families:
        raise InputError(f"a {view} needs to know which caves percolate; sweep again with threshold or measure")
    paired = not view and len(families) <= 4
    shown = families[:: math.ceil(len(families) / MOST_PANELS)]
    views = [(family, each) for family in shown for each in ((False, True) if paired else (view == "collapse",))]
    figure, all_axes = panels(len(views), columns=2 if paired else 0)
    for axes, (family, collapsed) in zip(all_axes, views, strict=True):
        draw_family(axes, family, collapsed)
    if len(shown) < len(families):
        figure.suptitle(f"Showing {len(shown)} of {len(families)} combinations of rule and steps")
    return figure
