"""The distribution of the regions' sizes, on log-log axes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from doline._errors import InputError
from doline._lines import rule_title, steps_text
from doline._panels import MOST_PANELS, panels
from doline._sweep import Curve, Sweep

FISHER_EXPONENTS = {2: (187 / 91, "187/91"), 3: (2.189, "2.189")}
"""At the threshold of percolation in so many dimensions, the number of regions falls as the size to this power."""


def draw_sizes(axes: Axes, sweep: Sweep, curve: Curve) -> tuple[float, float] | None:
    """Draws the fill at which the regions are largest. Returns a point in the middle of the line, if there is one."""
    at = int(np.argmax(curve.means.get("mean_region", curve.means["regions"])))
    least = 2 ** np.arange(sum(name.startswith("regions_of_") for name in curve.means))
    counts = np.array([curve.means[f"regions_of_{size}"][at] for size in least])
    seen = counts > 0
    sizes = np.sqrt(least * (2.0 * least - 1))[seen]
    densities = (counts / least)[seen] / (curve.width * curve.height * max(curve.depth, 1))
    label = f"{curve.size_text}, {steps_text(curve.steps)}, fill {sweep.fills[at]:g}"
    axes.plot(sizes, densities, marker="o", markersize=4, label=label)
    return (sizes[len(sizes) // 2], densities[len(sizes) // 2]) if seen.any() else None


def size_chart(sweeps: Sequence[Sweep]) -> Figure:
    rules: dict[str, list[tuple[Sweep, Curve]]] = {}
    for sweep in sweeps:
        for curve in sweep.curves:
            if "regions" in curve.means:
                rules.setdefault(curve.rule, []).append((sweep, curve))
    if not rules:
        raise InputError("the regions were not measured; sweep again with measure")
    if len(rules) > MOST_PANELS:
        raise InputError(f"region_sizes shows at most {MOST_PANELS} rules, not {len(rules)}")
    figure, all_axes = panels(len(rules))
    for axes, (rule, parts) in zip(all_axes, rules.items(), strict=True):
        middles = [middle for part in parts if (middle := draw_sizes(axes, *part))]
        axes.set(title=rule_title(rule), xlabel="region size (cells)", ylabel="regions of that size, per cell")
        if middles:
            (size, density), (exponent, name) = middles[-1], FISHER_EXPONENTS[3 if parts[0][1].depth else 2]
            ends = np.array([1.0, size**2])
            axes.plot(ends, density * (ends / size) ** -exponent, "--", color="grey", label=f"slope -{name}")
            axes.set(xscale="log", yscale="log")
        axes.legend(fontsize="small")
    figure.supxlabel(
        "Each curve is at the fill with the largest mean region.\nDashed: the slope for critical percolation.",
        fontsize="small",
    )
    return figure
