import math
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from doline._sweep import Curve, Sweep

MOST_PANELS = 12


def draw_curves(axes: Axes, sweep: Sweep, curves: Sequence[Curve]) -> None:
    """One rule, at each of its sizes and steps."""
    for curve in curves:
        label = f"{curve.width}x{curve.height}, {curve.steps} steps"
        label += "".join(f": {each.low:.3f} to {each.high:.3f}" for each in curve.intervals[:2]) or ": no interval"
        (line,) = axes.plot(sweep.fills, curve.wall_share, label=label, marker="." if len(sweep.fills) < 25 else None)
        colour, spread = line.get_color(), 1.96 * np.nan_to_num(curve.wall_share_sd)
        axes.fill_between(
            sweep.fills, curve.wall_share - spread, curve.wall_share + spread, color=colour, alpha=0.3, lw=0
        )
        for interval in curve.intervals:
            axes.axvspan(interval.low, interval.high, color=colour, alpha=0.15 / math.sqrt(len(curves)), lw=0)
        if curve.percolation is not None:
            axes.axvline(curve.percolation, color=colour, linestyle="--", linewidth=1)
    for level in sweep.band:
        axes.axhline(level, color="grey", linestyle=":", linewidth=1)
    limits = curves[0].threshold
    title = f"{limits[0]},{limits[1]}  ({curves[0].rule})" if limits else curves[0].rule
    axes.set(title=title, xlabel="fill", ylabel="wall share", ylim=(-0.02, 1.02))
    if len(curves) <= 8:
        axes.legend(fontsize="small")


def draw_panels(figure: Figure | SubFigure, sweep: Sweep, rules: list[list[Curve]]) -> None:
    rows, columns = panel_grid(len(rules))
    for i, curves in enumerate(rules):
        draw_curves(figure.add_subplot(rows, columns, i + 1), sweep, curves)
    dashes = "; dashed: half the caves span" if any(curve.percolation is not None for curve in sweep.curves) else ""
    figure.supxlabel(f"Band: 95% of single caves; shaded: the interesting fills{dashes}", fontsize="small")


def panel_grid(count: int) -> tuple[int, int]:
    columns = math.ceil(math.sqrt(count))
    return math.ceil(count / columns), columns


def draw_map(axes: Axes, curves: Sequence[Curve]) -> None:
    """Each threshold rule's intervals, coloured by their width."""
    widths = np.full((9, 9), np.nan)
    for curve in curves:
        assert curve.threshold is not None
        d, b = curve.threshold
        widths[d, b] = sum(each.high - each.low for each in curve.intervals) if curve.intervals else np.nan
        text = "\n".join(f"{each.low:.3f}\n{each.high:.3f}" for each in curve.intervals[:2]) or "none"
        axes.text(b, d, text, ha="center", va="center", fontsize=8, color="white" if widths[d, b] > 0.35 else "black")
    image = axes.imshow(widths, cmap=colormaps["YlGnBu"].with_extremes(bad="0.92"), vmin=0, vmax=0.6)
    axes.figure.colorbar(image, ax=axes, label="width of the interval", extend="max", shrink=0.8)
    axes.set(xticks=range(9), xlabel="B: a floor becomes wall with more than B wall neighbours")
    axes.set(yticks=range(9), ylabel="D: a wall stays with at least D wall neighbours")
    axes.set_title(
        f"Interesting fills, from and to, at {curves[0].width}x{curves[0].height} and {curves[0].steps} steps"
    )


def draw_overview(axes: Axes, sweep: Sweep, curves: Sequence[Curve]) -> None:
    """Too many rules for a panel each: an even spread of them, faintly, in one."""
    shown = curves[:: math.ceil(len(curves) / 500)]
    axes.plot(sweep.fills, np.array([curve.wall_share for curve in shown]).T, color="C0", alpha=0.25, linewidth=0.8)
    axes.axhspan(*sweep.band, color="C1", alpha=0.12, lw=0)
    share = np.mean([bool(curve.intervals) for curve in curves])
    axes.set(
        xlabel="fill", ylabel="wall share", title=f"{len(shown)} of {len(curves)} rules; {share:.0%} have an interval"
    )


def sweep_chart(sweep: Sweep) -> Figure:
    """Wall share against fill, with the intervals shaded. Many rules share a panel, beside a D by B map."""
    by_rule: dict[str, list[Curve]] = {}
    for curve in sweep.curves:
        by_rule.setdefault(curve.rule, []).append(curve)
    rules = list(by_rule.values())
    if len(rules) <= MOST_PANELS:
        rows, columns = panel_grid(len(rules))
        figure = Figure((max(7, 4.6 * columns), max(4.6, 3.4 * rows)), layout="constrained")
        draw_panels(figure, sweep, rules)
        return figure
    last = [curves[-1] for curves in rules]
    thresholds = [curve for curve in last if curve.threshold]
    figure = Figure((13 if thresholds else 8, 6.6), layout="constrained")
    grid = figure.add_gridspec(1, 5 if thresholds else 2)
    draw_overview(figure.add_subplot(grid[0, :2]), sweep, last)
    if thresholds:
        draw_map(figure.add_subplot(grid[0, 2:]), thresholds)
    return figure
