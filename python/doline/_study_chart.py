from matplotlib.figure import Figure

from doline._groups import Group
from doline._run_charts import NAMES, draw_band, set_scales
from doline._study import Study


def study_chart(study: Study) -> Figure:
    """Each arm's rating with those of its seeds, and how its runs grew stronger."""
    figure = Figure((14, max(4.6, 1.5 + 0.3 * len(study.arms))), layout="constrained")
    ratings, *curves = figure.subplots(1, 3)
    for rank, arm in enumerate(study.arms):
        colour = f"C{rank}"
        ratings.errorbar(arm.elo, rank, xerr=arm.error, fmt="o", color=colour, capsize=4)
        ratings.plot([run["elo"] for run in arm.runs], [rank + 0.15] * len(arm.runs), "|", color=colour)
        if rank < 10:  # Then the colours repeat.
            group = Group(arm.settings, study.runs_of(arm))
            for axes, column in zip(curves, ("vs_random", "vs_greedy"), strict=True):
                draw_band(axes, group, column, color=colour)
    labels = [", ".join(f"{name} {value}" for name, value in arm.settings.items()) for arm in study.arms]
    ratings.set_yticks(range(len(labels)), labels, parse_math=False)
    ratings.set(ylim=(len(labels) - 0.5, -0.5), xlabel="Elo", title="Mean, 95% interval and individual seeds")
    for axes, column in zip(curves, ("vs_random", "vs_greedy"), strict=True):
        axes.set(title="Median and quartiles", ylabel=NAMES[column])
        set_scales(axes, column)
    figure.suptitle(study.path.resolve().name, parse_math=False)
    return figure
