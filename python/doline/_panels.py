"""What the charts of sweeps share."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure

FILL_LABEL = "fill (initial wall probability)"
MOST_PANELS = 12
MOST_LABELLED = 9
"""A map with more rules a side has no room for their figures."""


def panels(count: int, columns: int = 0) -> tuple[Figure, list[Axes]]:
    """In that many columns, or else in a square."""
    columns = columns or math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    figure = Figure((max(7, 4.6 * columns), max(4.6, 3.4 * rows)), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, i + 1) for i in range(count)]


def label_map(axes: Axes, side: int) -> None:
    axes.set(
        xticks=range(0, side, math.ceil(side / 14)), xlabel="B: a floor becomes wall with more than B wall neighbours"
    )
    axes.set(yticks=range(0, side, math.ceil(side / 14)), ylabel="D: a wall stays with at least D wall neighbours")
