import numpy as np
import pytest
from program import refusal, run

import doline
from doline.charts import sweep_chart

SMALL = {"rule": "3,4", "size": 48, "samples": 6, "seed": 1}


def test_any_measure_is_drawn_alike_from_every_source():
    own = doline.sweep(**SMALL, fill="0.2:0.6:0.1", min_connected=0.5, output=["s.h5", "s.json"])
    for name in ("regions", "connected_share", "interesting_share", "regions_of_4"):
        for sweep in (own, doline.read_sweep("s.h5"), doline.read_sweep("s.json")):
            assert sweep_chart(sweep, name).axes[0].lines[0].get_ydata() == pytest.approx(own.curves[0].means[name])
    assert own.curves[0].means["regions"] == pytest.approx(own.samples["regions"][0].mean(axis=1))


def test_sweeps_of_different_fills_join_into_the_whole():
    whole = doline.sweep(**SMALL, fill="0.2:0.7:0.01")
    parts = [doline.sweep(**SMALL, fill=fills) for fills in ("0.45:0.7:0.01", "0.2:0.4:0.01", "0.41:0.47:0.01")]
    joined, alone = (sweep_chart(each).axes[0] for each in (parts, whole))
    np.testing.assert_equal(joined.lines[0].get_xydata(), alone.lines[0].get_xydata())
    assert joined.get_legend_handles_labels()[1] == alone.get_legend_handles_labels()[1]


@pytest.mark.parametrize("settings", [{"threshold": True}, {"measure": True, "fill": "0.3:0.5:0.005"}])
def test_the_sizes_cross_at_the_threshold_and_collapse_onto_one_curve(settings):
    sweep = doline.sweep(rule="3,4", steps=0, size="24,64", samples=1000, seed=1, **settings)

    def gap(show, at):
        small, large = (np.interp(at, *line.get_data()) for line in sweep_chart(sweep, show).axes[0].lines[:2])
        return large - small

    assert gap("crossing", 0.38) > 0.1 and abs(gap("crossing", 0.407)) < 0.06 and gap("crossing", 0.435) < -0.1
    assert np.abs(gap("collapse", [-0.4, 0, 0.4])).max() < 0.08


def test_many_thresholds_are_a_map_by_d_and_b():
    sweep = doline.sweep(rule="0:3,4:7", size=16, steps=1, samples=4, threshold=True, seed=1)
    fills = sweep_chart(sweep).axes[0].images[0].get_array()
    assert fills[:4, 4:8].ravel().tolist() == [each.fill for each in sweep.thresholds] and fills.count() == 16


def test_plot_joins_files_and_says_what_it_cannot_show():
    run("sweep --rule 3,4 --size 32 --samples 2 --fill 0:0.5:0.1 -o a.h5")
    run("sweep --rule 2,4 --size 32 --samples 2 --threshold -o b.json")
    run("plot a.h5 b.json --show wall_share -o both.svg")
    with open("both.svg") as chart:
        assert chart.read().count("(B5678/S") == 2
    assert "with measure" in refusal("plot a.h5 --show regions -o x.png")
    assert "with threshold" in refusal("plot a.h5 --show map -o x.png")
    assert "use wall_share, interesting_share, crossing" in refusal("plot a.h5 --show walls -o x.png")
