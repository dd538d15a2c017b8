"""A user's own measure in a sweep, tables for pandas, and pictures in Jupyter."""

import io
import math

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from program import refusal, run

import doline
from doline.charts import sweep_chart

SMALL = {"rule": [(3, 4), "life"], "fill": [0.3, 0.45], "size": (30, 20), "samples": 3, "seed": 1}


def figures(cells):
    return {"mass": cells.sum(), "top row": cells[0].mean(), "odd": 1 if cells.sum() % 2 else math.nan}


@pytest.mark.parametrize("more", [{}, {"size": (6, 5, 4), "rule": (13, 13)}, {"size": 16, "threshold": True}])
def test_each_cave_is_observed_once_and_in_order(more):
    seen = []
    sweep = doline.sweep(observe=lambda cells: seen.append(cells.sum()) or figures(cells), **SMALL | more)
    assert seen == list(sweep.samples["walls"].flat) == list(sweep.samples["mass"].flat)
    assert list(sweep.curves[0].means["mass"]) == pytest.approx(sweep.samples["walls"][0].mean(axis=1))
    assert sweep.digest == doline.sweep(**SMALL | more).digest


def test_the_figures_are_stored_and_drawn():
    sweep = doline.sweep(observe=figures, output=["a.h5", "a.json", "a.csv", "a.html"], **SMALL)
    assert set(sweep.to_pandas()["odd"].dropna()) == {1}
    for table in (doline.read_sweep("a.h5").to_pandas(), doline.read_sweep("a.json").to_pandas(), pd.read_csv("a.csv")):
        pd.testing.assert_frame_equal(table, sweep.to_pandas(), check_like=True, check_dtype=False)
    assert list(sweep_chart(sweep, "top row").axes[0].lines[0].get_ydata()) == list(sweep.curves[0].means["top row"])
    run("plot a.h5 --show mass -o a.png")
    run("inspect a.h5")


@pytest.mark.parametrize("folder", ["run", None])
def test_a_sweep_whose_function_fails_resumes_with_that_cave(folder):
    calls = []

    def failing_once(cells):
        calls.append(1)
        return 1 / 0 if len(calls) == 5 else figures(cells)

    with pytest.raises(ZeroDivisionError) as stop:
        doline.sweep(observe=failing_once, checkpoint=folder, **SMALL)
    if not folder:
        stop.value.state.save("run")
    assert "resume it from Python" in refusal("resume run")
    resumed = doline.resume("run", observe=failing_once)
    assert len(calls) == 12 + 1
    pd.testing.assert_frame_equal(resumed.to_pandas(True), doline.sweep(observe=figures, **SMALL).to_pandas(True))


@pytest.mark.parametrize(
    ("observe", "words"),
    [
        (lambda cells: cells.sum(), "a dict of names and numbers"),
        (lambda cells: {"a": "1"}, "a dict of names and numbers"),
        (lambda cells: {}, "from 1 to"),
        (lambda cells: {"regions": 1}, "doline's own"),
        (lambda cells: {"a/b": 1}, "not a valid name"),
        (lambda cells: {"=1+1": 1}, "not a valid name"),
        (lambda cells: {f"n{cells.sum()}": 1}, "for every cave"),
    ],
)
def test_a_wrong_answer_is_refused(observe, words):
    with pytest.raises(doline.InputError, match=words):
        doline.sweep(observe=observe, **SMALL)


def test_runs_and_studies_become_tables():
    few = {"population": 4, "min_fill": 1, "generations": 3, "gauge_games": 2}
    assert list(doline.evolve(seed=1, **few).to_pandas()["generation"]) == [1, 2, 3]
    table = doline.study({"rounds": [2, 4]}, seeds=[1, 2], games=4, checkpoint="s", **few).to_pandas()
    assert sorted(zip(table["rounds"].astype(int), table["seed"], strict=True)) == [(2, 1), (2, 2), (4, 1), (4, 2)]


@pytest.mark.parametrize(
    "settings", [{"size": (80, 50)}, {"size": 3000}, {"size": (40, 30, 20)}, {"size": 60, "neighborhood": "hex"}]
)
def test_jupyter_gets_a_picture_of_a_cave(settings):
    picture = Image.open(io.BytesIO(doline.cave(seed=1, **settings)._repr_png_()))
    assert 300 <= max(picture.size) <= 1300 and len(np.unique(picture)) > 1


def test_jupyter_gets_a_sweeps_chart_and_sizes_are_on_log_axes():
    sweep = doline.sweep(measure=True, **SMALL)
    assert Image.open(io.BytesIO(sweep._repr_png_())).width > 600
    axes = sweep_chart(sweep, "region_sizes").axes[0]
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
