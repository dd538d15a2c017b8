import csv
import os
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import cave, refusal, run, start, wait_for

import doline

SMALL = "evolve --population 16 --min-fill 2 --gauge-games 10 --gauge-every 5"


def svg_text(path):
    return " ".join(ET.parse(path).getroot().itertext())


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


def test_many_rules_get_a_map():
    run("sweep --rules threshold --size 16 --samples 1 --fill 0:1:0.1 -o s.json")
    run("plot s.json -o a.svg")
    assert "D: a wall stays" in svg_text("a.svg")


def test_a_run_is_charted_while_it_runs():
    folder = Path("<a> $x^$")
    process = start(SMALL, "--generations 1e9 --every 0.2s --checkpoint", folder)
    try:
        wait_for(lambda: len(list(folder.glob("history/*.h5"))) > 1)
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


def test_mistakes_get_one_sentence():
    run("cave -o a.h5")
    assert "holds doline.cave" in refusal("plot a.h5 -o a.png")
    assert "no such file" in refusal("plot b.h5 -o a.png")
    assert "needs -o" in refusal("plot a.h5")
    assert "pip install" in refusal("plot a.h5 -o a.png", status=1, env={**os.environ, "DOLINE_PYTHON": "missing"})
