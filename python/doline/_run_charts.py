from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from doline._groups import Group, group_runs
from doline._run import Change, Ladder, Run

NAMES = {
    "vs_random": "score against random",
    "vs_greedy": "score against greedy",
    "draw_share": "fraction of games drawn",
    "pass_share": "fraction of turns passed",
    "distinct_programs": "distinct programs",
    "lineages": "surviving families",
    "mean_length": "mean length",
    "max_length": "maximum length",
}
RUN_PANELS = {
    "Strength of the champion": ("vs_random", "vs_greedy"),
    "Draws and passes": ("draw_share", "pass_share"),
    "Diversity": ("distinct_programs", "lineages"),
    "Program length (instructions)": ("mean_length", "max_length"),
}
NET_TITLES = {
    "Program length (instructions)": "Network size (rows of 32 numbers)",
}


def thinned(values: NDArray[Any]) -> NDArray[np.float64]:
    """The means of at most 500 spans, so that a long run is neither a blot nor a huge file."""
    if len(values) <= 500:
        return values.astype(np.float64)
    return np.array([part.mean() for part in np.array_split(values, 500)])


def set_scales(axes: Axes, column: str) -> None:
    axes.set_xlabel("generation")
    if column.startswith("vs_") or column.endswith("_share"):
        axes.set_ylim(-0.02, 1.02)
    else:
        axes.set_ylim(0, max(1, 1.05 * axes.dataLim.y1))
    if column.startswith("vs_"):
        axes.axhline(0.5, color="grey", linestyle=":", linewidth=1)


def draw_matrix(axes: Axes, generations: Sequence[float], scores: ArrayLike) -> None:
    labels = [f"{generation:.0f}" for generation in generations]
    image = axes.imshow(np.reshape(scores, (len(labels), -1)), cmap="RdBu", vmin=0, vmax=1)
    axes.set_xticks(range(len(labels)), labels, rotation=90)
    axes.set_yticks(range(len(labels)), labels)
    axes.set(title="Past champions against one another", xlabel="opponent's generation", ylabel="generation")
    axes.figure.colorbar(image, ax=axes, label="score of the row against the column", shrink=0.6)
    axes.set_anchor("C")


def draw_ladder(axes: Axes, ladder: Ladder) -> None:
    axes.errorbar(ladder.matches, ladder.elo, np.array(ladder.errors, float), marker=".", capsize=2)
    title = f"Ratings of past {'leaders' if ladder.leaders else 'champions'}"
    axes.set(title=title, xlabel="games played", xscale="log", ylabel="Elo rating, with 95% interval")


def draw_skills(axes: Axes, ladder: Ladder) -> None:
    for label, shares, by_chance in (
        ("completes its line", ladder.completes, ladder.completes_by_chance),
        ("blocks a threat", ladder.blocks, ladder.blocks_by_chance),
    ):
        (line,) = axes.plot(ladder.matches, np.array(shares, float), marker=".", label=label)
        axes.plot(ladder.matches, np.array(by_chance, float), ":", color=line.get_color(), label="by chance")
    axes.set(title="Skills in games against random", xlabel="games played", xscale="log", ylim=(-0.02, 1.02))
    axes.set_ylabel("fraction of opportunities taken")
    axes.legend(fontsize="small")


def draw_families(axes: Axes, families: NDArray[Any]) -> None:
    """The eight that were ever largest are stacked, and all others fill the rest."""
    generations, columns = np.unique(families["generation"], return_inverse=True)
    founders, rows = np.unique(families["founder"], return_inverse=True)
    shares = np.zeros((len(founders), len(generations)))
    shares[rows, columns] = families["share"]
    largest = np.argsort(-shares.max(axis=1), kind="stable")[:8]
    axes.stackplot(generations, shares[largest], labels=[str(founder) for founder in founders[largest]])
    axes.set(title="Fraction of the population in each family", xlabel="generation", xscale="log", ylim=(0, 1))
    axes.margins(x=0)
    axes.legend(title="founder id", fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5))


def mark_changes(axes: Axes, changes: Sequence[Change], by_games: bool = False) -> None:
    for place in {change.matches if by_games else change.generation for change in changes}:
        axes.axvline(place, color="dimgrey", linestyle="--", linewidth=1)


def changes_text(changes: Sequence[Change]) -> str:
    moments = [
        f"after generation {generation}, " + ", ".join(f"{change.setting} = {change.after}" for change in together)
        for generation, together in groupby(changes, lambda change: change.generation)
    ]
    return shorten("Dashed lines mark changed settings: " + "; ".join(moments), 160)


def draw_band(axes: Axes, group: Group, column: str, **style: Any) -> None:
    band = group.quartiles(column)
    generations = thinned(band.generations)
    (line,) = axes.plot(generations, thinned(band.median), marker="." if len(generations) < 20 else None, **style)
    axes.fill_between(generations, thinned(band.low), thinned(band.high), color=line.get_color(), alpha=0.25, lw=0)


def run_chart(
    run: Run, matrix: tuple[Sequence[float], ArrayLike] | None = None, ladder: Ladder | None = None
) -> Figure:
    """Strength, draws, diversity, lengths and families. `matrix` is generations, and their champions' scores."""
    if ladder and not matrix:
        matrix = (ladder.generations, ladder.scores)
    has_skills = bool(ladder and ladder.blocks)
    widths = [1, 1, *([1.2] if matrix else []), *([1.2] if has_skills else [])]
    heights = [3.5, 3.5, *([2.5] if len(np.unique(run.families["generation"])) > 1 else [])]
    figure = Figure((5 * len(widths), sum(heights)), layout="constrained")
    grid = figure.add_gridspec(len(heights), len(widths), width_ratios=widths, height_ratios=heights)
    (group,) = group_runs([run])
    for i, (title, columns) in enumerate(RUN_PANELS.items()):
        axes = figure.add_subplot(grid[divmod(i, 2)], title=NET_TITLES.get(title, title) if run.net else title)
        for column in columns:
            line = group.quartiles(column)
            marker = "." if len(line.median) < 20 else None
            axes.plot(
                thinned(line.generations),
                thinned(line.median),
                label=NAMES[column].replace("programs", "nets" if run.net else "programs"),
                marker=marker,
            )
        set_scales(axes, columns[0])
        axes.legend(fontsize="small")
        mark_changes(axes, run.changes)
    if matrix:
        draw_matrix(figure.add_subplot(grid[1, 2] if ladder and not has_skills else grid[:2, -1]), *matrix)
    if ladder:
        draw_ladder(axes := figure.add_subplot(grid[0, 2]), ladder)
        mark_changes(axes, run.changes, by_games=True)
    if ladder and has_skills:
        draw_skills(axes := figure.add_subplot(grid[1, 2]), ladder)
        mark_changes(axes, run.changes, by_games=True)
    if len(heights) > 2:
        draw_families(axes := figure.add_subplot(grid[2, :]), run.families)
        mark_changes(axes, run.changes)
    if run.changes:
        figure.supxlabel(changes_text(run.changes), fontsize="medium", parse_math=False)
    about = "{} on {board}, lines of {line}, seed {seed}".format(
        "nets" if run.net else f"{run.settings['players']} programs", **run.settings
    )
    figure.suptitle(f"{run.path.resolve().name}: {about}" if run.path else about, parse_math=False)
    return figure


def runs_chart(runs: Sequence[Run]) -> Figure:
    """Medians and quartiles over seeds, with a colour for each group of runs that share their other settings."""
    groups = group_runs(runs)
    key_height = 0.4 + 0.22 * len(groups)
    figure = Figure((13, 6.8 + key_height), layout="constrained")
    grid = figure.add_gridspec(3, 3, height_ratios=[3, 3, key_height])
    for i, column in enumerate(
        ("vs_random", "vs_greedy", "draw_share", "distinct_programs", "lineages", "mean_length")
    ):
        axes = figure.add_subplot(grid[i], title=NAMES[column].capitalize())
        for group in groups:
            words = [f"{name} {value}" for name, value in group.settings.items()] + [f"{len(group.runs)} runs"]
            draw_band(axes, group, column, label=None if i else ", ".join(words))
        set_scales(axes, column)
    # The last row is left empty for it, since matplotlib 3.6 makes no room for a figure's legend.
    for text in figure.legend(
        loc="lower center", title="Lines are medians over the seeds, and bands are quartiles"
    ).get_texts():
        text.set_parse_math(False)
    return figure
