"""The curves of one sweep or several, joined over their fills."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from doline._errors import InputError
from doline._rules import limits_of
from doline._sweep import Curve, Interval, Sweep
from doline._thresholds import Steps


@dataclass(frozen=True, eq=False)
class Line:
    """One figure against the fill, for one rule, size, number of steps and edge."""

    curve: Curve
    """The first of those joined. Only its rule, size and steps are the line's."""
    edge: str
    fills: NDArray[np.float64]
    values: NDArray[np.float64]
    spreads: NDArray[np.float64]
    """How far from the mean 95% of single caves lie, for the wall density; otherwise one standard error of the mean."""
    intervals: list[Interval]
    percolation: float | None


Part = tuple[Sweep, Curve]
FEW_SAMPLES_T = {1: 1.0, 2: 12.71, 3: 4.30}
"""Student's t where its series is too rough. One sample has no deviation to scale."""


def rule_title(rule: str) -> str:
    limits = limits_of(rule)
    return f"{limits[0]},{limits[1]}  ({rule})" if limits else rule.replace("; ", "\n")


def steps_text(steps: Steps) -> str:
    return "settled" if steps == "settle" else f"{steps} step{'' if steps == 1 else 's'}"


def spread_of(sweep: Sweep, curve: Curve, figure: str = "wall_share") -> NDArray[np.float64]:
    """For the wall density, Student's prediction interval, which allows for the samples being few."""
    if figure != "wall_share":
        return np.nan_to_num(curve.standard_errors.get(figure, np.zeros(len(sweep.fills))))
    count = sweep.sample_count
    t = FEW_SAMPLES_T.get(count) or 1.96 + 2.37 / (count - 1) + 3.9 / (count - 1) ** 2
    return np.nan_to_num(curve.wall_share_sd) * t * math.sqrt(1 + 1 / count)


@dataclass(frozen=True, order=True)
class Bound:
    """Ordered by how well it is known."""

    ends_range: bool
    error: float
    fill: float


def bounds_of(sweep: Sweep, interval: Interval) -> tuple[Bound, Bound]:
    """One sample gives no error."""
    low, high = (math.inf if e is None or math.isnan(e) else e for e in (interval.low_error, interval.high_error))
    return Bound(interval.low == sweep.fills[0], low, interval.low), Bound(
        interval.high == sweep.fills[-1], high, interval.high
    )


def surest(bounds: Sequence[Bound], outermost: Callable[..., Bound]) -> Bound:
    """The end of a swept range holds only if nothing goes beyond it."""
    return outermost(bounds, key=lambda bound: bound.fill) if min(bounds).ends_range else min(bounds)


def joined_intervals(parts: Sequence[Part]) -> list[Interval]:
    """Two are one if they overlap, or if no fill was swept between them. Of its bounds the surest holds."""
    fills = np.concatenate([sweep.fills for sweep, _ in parts])
    pairs = (bounds_of(sweep, interval) for sweep, curve in parts for interval in curve.intervals)
    groups: list[tuple[list[Bound], list[Bound]]] = []
    for low, high in sorted(pairs, key=lambda pair: pair[0].fill):
        last = max(groups[-1][1], key=lambda bound: bound.fill) if groups else None
        unswept = last and not ((fills > last.fill) & (fills < low.fill)).any()
        if not (last and (low.fill <= last.fill or (unswept and last.ends_range and low.ends_range))):
            groups.append(([], []))
        groups[-1][0].append(low)
        groups[-1][1].append(high)
    ends = ((surest(lows, min), surest(highs, max)) for lows, highs in groups)
    return [Interval(low.fill, high.fill, low.error, high.error) for low, high in ends]


def joined_line(parts: Sequence[Part], figure: str) -> Line:
    """At a fill that several have, the one with the most samples holds."""
    parts = sorted(parts, key=lambda part: -part[0].sample_count)
    fills, first = np.unique(np.concatenate([sweep.fills for sweep, _ in parts]), return_index=True)
    values = np.concatenate([curve.means.get(figure, curve.wall_share) for _, curve in parts])[first]
    spreads = np.concatenate([spread_of(*part, figure) for part in parts])[first]
    finest = sorted(parts, key=lambda part: np.ptp(part[0].fills) / len(part[0].fills))
    percolation = next((curve.percolation for _, curve in finest if curve.percolation is not None), None)
    intervals = joined_intervals(parts) if len(parts) > 1 else parts[0][1].intervals
    return Line(parts[0][1], parts[0][0].edge, fills, values, spreads, intervals, percolation)


def lines_by_rule(sweeps: Sequence[Sweep], figure: str) -> list[list[Line]]:
    """Of the curves that have that figure."""
    if len(bands := {sweep.band for sweep in sweeps}) > 1:
        names = " and ".join(f"{low}:{high}" for low, high in sorted(bands))
        raise InputError(f"these sweeps have different bands, {names}; plot each band separately")
    rules: dict[str, dict[object, list[Part]]] = {}
    for sweep in sweeps:
        for curve in sweep.curves:
            if figure == "wall_share" or figure in curve.means:
                key = (curve.size_text, curve.steps, sweep.edge)
                rules.setdefault(curve.rule, {}).setdefault(key, []).append((sweep, curve))
    return [[joined_line(parts, figure) for parts in keys.values()] for keys in rules.values()]
