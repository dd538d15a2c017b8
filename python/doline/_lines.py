"""The curves of one sweep or several, joined over their fills."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from doline._errors import InputError
from doline._sweep import Curve, Interval, Sweep
from doline._thresholds import Steps, limits_of


@dataclass(frozen=True, eq=False)
class Line:
    """One figure against the fill, for one rule, size, number of steps and edge."""

    curve: Curve
    """The first of those joined. Only its rule, size and steps are the line's."""
    edge: str
    fills: NDArray[np.float64]
    values: NDArray[np.float64]
    spreads: NDArray[np.float64]
    """Of single caves, for the wall share; else 0."""
    intervals: list[Interval]
    percolation: float | None


Part = tuple[Sweep, Curve]


def rule_title(rule: str) -> str:
    limits = limits_of(rule)
    return f"{limits[0]},{limits[1]}  ({rule})" if limits else rule.replace("; ", "\n")


def steps_text(steps: Steps) -> str:
    return "settled" if steps == "settle" else f"{steps} step{'' if steps == 1 else 's'}"


def joined_intervals(parts: Sequence[Part]) -> list[Interval]:
    """Two are one if they overlap, or if no fill was swept between them. Of its bounds the surest holds."""
    fills = np.concatenate([sweep.fills for sweep, _ in parts])
    groups: list[list[Interval]] = []
    for interval in sorted((each for _, curve in parts for each in curve.intervals), key=lambda each: each.low):
        last = max(groups[-1], key=lambda each: each.high) if groups else None
        unswept = last and not ((fills > last.high) & (fills < interval.low)).any()
        if last and (interval.low <= last.high or (unswept and last.high_error == 0 == interval.low_error)):
            groups[-1].append(interval)
        else:
            groups.append([interval])
    joined = []
    for group in groups:
        # An error of 0 marks the end of a swept range, which holds only if nothing goes beyond it.
        low = min(group, key=lambda each: (not each.low_error, each.low_error or 0, each.low))
        high = min(group, key=lambda each: (not each.high_error, each.high_error or 0, -each.high))
        joined.append(Interval(low.low, high.high, low.low_error, high.high_error))
    return joined


def joined_line(parts: Sequence[Part], figure: str) -> Line:
    """At a fill that several have, the one with the most samples holds."""
    parts = sorted(parts, key=lambda part: -part[0].sample_count)
    fills, first = np.unique(np.concatenate([sweep.fills for sweep, _ in parts]), return_index=True)
    values = np.concatenate([curve.means.get(figure, curve.wall_share) for _, curve in parts])[first]
    spreads = np.nan_to_num(np.concatenate([curve.wall_share_sd for _, curve in parts])[first]) * (
        figure == "wall_share"
    )
    finest = sorted(parts, key=lambda part: np.ptp(part[0].fills) / len(part[0].fills))
    percolation = next((curve.percolation for _, curve in finest if curve.percolation is not None), None)
    intervals = joined_intervals(parts) if len(parts) > 1 else parts[0][1].intervals
    return Line(parts[0][1], parts[0][0].edge, fills, values, spreads, intervals, percolation)


def lines_by_rule(sweeps: Sequence[Sweep], figure: str) -> list[list[Line]]:
    """Of the curves that have that figure."""
    if len(bands := {sweep.band for sweep in sweeps}) > 1:
        names = " and ".join(f"{low}:{high}" for low, high in sorted(bands))
        raise InputError(f"these sweeps have the bands {names}; plot those of each band by themselves")
    rules: dict[str, dict[object, list[Part]]] = {}
    for sweep in sweeps:
        for curve in sweep.curves:
            if figure == "wall_share" or figure in curve.means:
                key = (curve.width, curve.height, curve.steps, sweep.edge)
                rules.setdefault(curve.rule, {}).setdefault(key, []).append((sweep, curve))
    return [[joined_line(parts, figure) for parts in keys.values()] for keys in rules.values()]
