"""Mean regions, correlation lengths, activity, long cycles and standard errors."""

import numpy as np
import pandas as pd
import pytest
from program import cave, needs_opencl, report, run

import doline

CRITICAL_FILL = 1 - 0.592746
PULSAR = (
    "x = 13, y = 13, rule = B3/S23\n"
    + "2b3o3b3o2$"
    + 3 * "o4bobo4bo$"
    + "2b3o3b3o2$2b3o3b3o$"
    + 3 * "o4bobo4bo$"
    + "$2b3o3b3o!"
)


def slope(x, y):
    return np.polyfit(np.log(x), np.log(y), 1)[0]


def test_both_measures_peak_near_the_threshold():
    sweep = doline.sweep(rule=(3, 4), fill="0.38:0.5:0.005", size=512, samples=24, measure=True, seed=1)
    for name in ("mean_region", "correlation_length"):
        assert sweep.fills[np.argmax(sweep.curves[0].means[name])] == pytest.approx(0.436, abs=0.0095)


def test_plain_percolation_has_its_known_exponents():
    sides = [64, 128, 256, 512, 1024]
    sweep = doline.sweep(rule=(3, 4), steps=0, fill=CRITICAL_FILL, size=sides, samples=150, measure=True, seed=1)
    means = {name: [curve.means[name][0] for curve in sweep.curves] for name in sweep.curves[0].means}
    assert slope(sides, means["largest_region"]) == pytest.approx(91 / 48, abs=0.02)
    assert slope(sides, means["correlation_length"]) == pytest.approx(1, abs=0.06)
    sizes = 2 ** np.arange(7, 13)
    assert 1 - slope(sizes, [means[f"regions_of_{size}"][-1] for size in sizes]) == pytest.approx(187 / 91, abs=0.04)


@pytest.mark.parametrize(
    "flags",
    [
        "--size 70x33",
        "--size 40 --window 5,-9",
        "--size 20x9x8",
        "--size 40 --radius 2",
        "--size 40 --neighborhood hex",
    ],
)
def test_activity_is_the_share_that_the_last_step_changed(flags):
    def cells(steps):
        return report("cave --seed 1 --activity -o a.npy --steps", steps, flags)["activity"], np.load("a.npy")

    (none, start), (first, one), (second, two) = cells(0), cells(1), cells(2)
    assert (none, first, second) == (0, (start != one).mean(), (one != two).mean())


@pytest.mark.parametrize("more", [{}, {"size": 600}, pytest.param({"device": "opencl"}, marks=needs_opencl)])
def test_a_sweeps_samples_are_those_of_its_caves(more):
    settings = {"size": 24, "rule": ["life", "3,4"], "fill": [0.3, 0.45], "samples": 2, "max_steps": 60} | more
    sweep = doline.sweep(steps=[0, 1, 5, "settle"], activity=True, measure=True, seed=1, **settings)
    for row in sweep.to_pandas(samples=True).to_dict("records"):
        recipe = {name: row[name] for name in ("rule", "steps", "fill", "seed")}
        recipe |= {"max_steps": 60} if row["steps"] == "settle" else {}
        facts = doline.cave(size=row["width"], edge="wrap", activity=True, measure=True, **recipe).facts
        assert (facts.get("period") or 0) == row["period"]
        assert all(facts[name] == row[name] for name in ("walls", "activity", "mean_region", "correlation_length"))


def test_a_sweep_sorts_rules_by_what_they_do():
    rules = {"B/S": "dies", "B/S012345678": "freezes", "B012345678/S": "cycles", "B2/S": "boils"}
    flags = [
        "sweep --size 32 --fill 0.3 --steps settle --max-steps 300 --activity",
        *(f"--rule {rule}" for rule in rules),
    ]
    result = run(*flags, "-o a.h5 -o a.json -o a.csv")
    assert "dies 1, freezes 1, cycles 1, boils 1" in result.stdout
    assert list(pd.read_csv("a.csv")["behavior"]) == list(rules.values())
    for name in ("a.h5", "a.json"):
        assert {curve.rule: curve.behavior for curve in doline.read_sweep(name).curves} == rules


def test_a_pulsar_settles_with_period_three(tmp_path):
    (tmp_path / "pulsar.rle").write_text(PULSAR)
    flags = "--input pulsar.rle --steps settle"
    for more in ("", "--size 30", "-o a.gif", "--checkpoint run --every 1", "--checkpoint run --resume"):
        facts = report("cave", flags, more)
        assert (facts["steps"], facts["settled"], facts["period"]) == (3, True, 3)
    assert (cave(flags) == cave("--input pulsar.rle")).all()
    assert not report("cave", flags, "--max-period 2 --max-steps 50")["settled"]


def test_every_mean_has_its_standard_error_in_every_format():
    run("sweep --rule 3,4 --size 20 --fill 0.4,0.5 --samples 9 --measure --activity -o a.h5 -o a.json -o a.csv")
    table = pd.read_csv("a.csv")
    for name in ("a.h5", "a.json"):
        pd.testing.assert_frame_equal(doline.read_sweep(name).to_pandas(), table, check_like=True, check_dtype=False)
    samples = doline.read_sweep("a.h5").to_pandas(samples=True).groupby("fill")
    for name in ("regions", "spans", "regions_of_4", "mean_region", "correlation_length", "activity"):
        assert list(table[f"{name}_se"]) == pytest.approx(list(samples[name].sem()))
    assert list(table["wall_share_se"]) == pytest.approx(list(samples["walls"].sem() / 400))
