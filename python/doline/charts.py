"""Charts as matplotlib figures. They need no display: save one with `figure.savefig`."""

from doline._run_charts import run_chart, runs_chart
from doline._study_chart import study_chart
from doline._sweep_charts import sweep_chart

__all__ = ["run_chart", "runs_chart", "study_chart", "sweep_chart"]
