"""From a sweep to a chart: which fills give caves under two rules? Writes sweep.png, and a cave of each."""

import doline
from doline.charts import sweep_chart

sweep = doline.sweep(rule=[(3, 4), (5, 6)], fill="0.2:0.9:0.01", size=128, seed=1)
sweep_chart(sweep).savefig("sweep.png")

for number, curve in enumerate(sweep.curves, 1):
    (interval,) = curve.intervals
    cave = doline.cave(
        rule=curve.rule, fill=(interval.low + interval.high) / 2, seed=1, scale=3, output=f"cave-{number}.png"
    )
    print(
        f"{curve.rule}: fills {interval.low:.3f} to {interval.high:.3f}; in the middle, {cave.cells.mean():.0%} is wall"
    )
