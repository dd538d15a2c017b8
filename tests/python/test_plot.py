import csv
import json
import os
import xml.etree.ElementTree as ET
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image
from program import cave, checkpoints, file_limit, refusal, report, run, start, wait_for

import doline
from doline.charts import run_chart, runs_chart, sweep_chart

SMALL = "evolve --population 16 --min-fill 2 --gauge-games 10 --gauge-every 5"


def svg_text(path):
    return " ".join(ET.parse(path).getroot().itertext())


def past_champions(folder):
    """The raters' texts, from the layout in docs/files.md."""
    with h5py.File(checkpoints(folder)[-1]) as file:
        programs = np.split(file["ladder/code"][:], np.cumsum(file["ladder/length"][:])[:-1])
    forms = {0: "set r{a} {k}", 16: "look r{a} {plane} {x} {y}", 17: "shift r{a} r{b} {x} {y}"}
    forms |= {18: "addshift r{a} r{b} r{c} {x} {y}"}
    forms |= {op: name + " r{a} r{b} r{c}" for op, name in {1: "add", 2: "sub", 3: "mul", 14: "min", 15: "max"}.items()}

    def line(op, a, b, c, k, x, y):
        return forms[op].format(a=a, b=b, c=c, k=k, x=x, y=y, plane=["mine", "theirs", "empty", "owner"][b % 4])

    return ["\n".join(["rater", *(line(*row) for row in code)]) for code in programs]


def test_a_snapshot_is_read():
    expected = cave("--size 21x9 --seed 4 -o a.h5")
    snapshot = doline.read_cave("a.h5")
    assert (snapshot.cells == expected).all() and snapshot.facts["rule"] == "B5678/S345678"
    with pytest.raises(doline.FormatError, match=r"holds doline\.cave, not doline\.sweep"):
        doline.read_sweep("a.h5")


def test_a_sweep_is_charted_in_every_format():
    run("sweep --size 64 --seed 1 -o s.h5")
    run("plot s.h5 -o a.png -o a.svg -o a.pdf")
    (interval,) = doline.read_sweep("s.h5").curves[0].intervals
    assert f"{interval.low:.3f} to {interval.high:.3f}" in svg_text("a.svg")
    assert Image.open("a.png").width > 600 and Path("a.pdf").read_bytes().startswith(b"%PDF")


def test_a_sweeps_chart_draws_its_numbers():
    reported = report("sweep --rule 3,4 --rule 2,4 --size 32,48 --samples 4 --measure --seed 1 -o s.h5")
    panels = sweep_chart(doline.read_sweep("s.h5")).axes
    assert [panel.get_title() for panel in panels] == ["3,4  (B5678/S345678)", "2,4  (B5678/S2345678)"]
    for curve in reported["rules"]:
        (panel,) = (panel for panel in panels if f"({curve['rule']})" in panel.get_title())
        (line,) = (line for line in panel.lines if line.get_label().startswith(f"{curve['width']}x"))
        assert line.get_xdata().tolist() == reported["fills"]
        assert line.get_ydata() == pytest.approx(curve["wall_share"])
        assert [curve["percolation"]] * 2 in [list(line.get_xdata()) for line in panel.lines]
        (interval,) = curve["intervals"]
        extents = [
            patch.get_patch_transform().transform_path(patch.get_path()).get_extents() for patch in panel.patches
        ]
        assert pytest.approx((interval["low"], interval["high"])) in [(box.x0, box.x1) for box in extents]


def test_many_rules_get_a_map():
    run("sweep --rules threshold --size 16 --samples 1 --fill 0:1:0.1 -o s.json")
    run("plot s.json -o a.svg")
    assert "D: a wall stays" in svg_text("a.svg")
    (image,) = sweep_chart(doline.read_sweep("s.json")).axes[1].images
    curves = json.loads(Path("s.json").read_text())["rules"]  # By D, and then by B.
    widths = [sum(each["high"] - each["low"] for each in curve["intervals"]) for curve in curves]
    assert image.get_array().filled(0).ravel().tolist() == pytest.approx(widths)


def test_a_runs_chart_draws_its_history():
    run(SMALL, "--generations 12 --seed 1 --checkpoint run -o history.csv")
    rows = list(csv.DictReader(Path("history.csv").read_text().splitlines()))
    figure = run_chart(doline.read_run("run"), ([1, 12], [0.5, 0.2, 0.8, 0.5]))
    lines = {line.get_label(): line.get_xydata().tolist() for panel in figure.axes for line in panel.lines}
    for label, column in {
        "score against random": "vs_random",
        "score against greedy": "vs_greedy",
        "fraction of games drawn": "draw_share",
        "fraction of turns passed": "pass_share",
        "distinct programs": "distinct_programs",
        "surviving families": "lineages",
        "mean length": "mean_length",
        "maximum length": "max_length",
    }.items():
        assert lines[label] == [[float(row["generation"]), float(row[column])] for row in rows if row[column]]
    assert figure.axes[4].images[0].get_array().tolist() == [[0.5, 0.2], [0.8, 0.5]]


def test_the_matrix_is_of_matches_between_past_champions():
    run("evolve --players rater --islands 1 --seed 1 --checkpoint run --generations 3")
    spy = Path("python").resolve()
    spy.write_text('#!/bin/sh\nfor word; do case $word in --ladder=*) echo "${word#*=}" >matrix.json;; esac; done\n')
    spy.chmod(0o755)
    run("plot run -o a.png --games 50", env={**os.environ, "DOLINE_PYTHON": str(spy)})
    matrix = json.loads(Path("matrix.json").read_text())
    scores = np.reshape(matrix["scores"], (3, 3))
    assert matrix["generations"] == [1, 2, 3]
    assert scores + scores.T == pytest.approx(np.ones((3, 3)))
    first, second = past_champions("run")[:2]
    assert scores[0, 1] == doline.match(first, second, games=50, seed=1).score != 0.5
    assert doline.ladder("run", games=50) == doline.Ladder(**matrix)
    assert matrix["matches"] == [256, 512, 768] and matrix["elo"][0] == 0 and not matrix["leaders"]


def test_a_chart_that_cannot_be_written_leaves_every_output_as_it_was():
    run(SMALL, "--generations 2 --seed 1 --checkpoint run")
    run("plot run -o a.svg")  # matplotlib makes its caches.
    for name in ("a.csv", "a.png"):
        Path(name).write_text("old")
        Path(name).chmod(0o640)
    assert "cannot write a.png: File too large" in refusal("plot run -o a.csv -o a.png", status=1, **file_limit(9000))
    assert Path("a.csv").read_text() == Path("a.png").read_text() == "old"
    run("plot run -o a.png")
    assert Image.open("a.png").size == (2000, 950) and Path("a.png").stat().st_mode & 0o777 == 0o640


def test_a_run_is_charted_while_it_runs():
    folder = Path("<a> $x^$")
    process = start(SMALL, "--generations 1e9 --every 0.2s --checkpoint", folder)
    try:
        wait_for(lambda: len(list(folder.glob("history/*.h5"))) > 1)
        wait_for(lambda: doline.read_run(folder).generations > 10)  # A ladder takes two gauges.
        run("plot", folder, "-o a.svg --games 10")
        so_far = doline.read_run(folder)
    finally:
        process.kill()
    assert all(part in svg_text("a.svg") for part in ("<a> $x^$", "against greedy", "Past champions"))
    assert (so_far.history["generation"] == np.arange(1, so_far.generations + 1)).all()


def test_runs_are_grouped_by_the_settings_that_differ():
    names = [f"o{origin}s{seed}" for origin in (0, 1) for seed in (1, 2, 3)]
    for name in names:
        run(SMALL, f"--generations 10 --origin {name[1]} --seed {name[3]} --checkpoint", name)
    run("plot", *names, "-o a.svg -o a.csv")
    assert "origin 0, 3 runs" in svg_text("a.svg")
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    (row,) = (r for r in rows if (r["origin"], r["generation"], r["measure"]) == ("1", "7", "draw_share"))
    shares = [doline.read_run(name).history["draw_share"][6] for name in names[3:]]
    assert [float(row[name]) for name in ("q1", "median", "q3")] == pytest.approx(np.percentile(shares, [25, 50, 75]))
    draws = runs_chart([doline.read_run(name) for name in names]).axes[2]
    assert draws.lines[1].get_xydata()[6].tolist() == [7, np.median(shares)]


def test_mistakes_get_one_sentence():
    run("cave -o a.h5")
    assert "holds doline.cave" in refusal("plot a.h5 -o a.png")
    assert "no such file" in refusal("plot b.h5 -o a.png")
    assert "needs -o" in refusal("plot a.h5")
    assert "pip install" in refusal("plot a.h5 -o a.png", status=1, env={**os.environ, "DOLINE_PYTHON": "missing"})
