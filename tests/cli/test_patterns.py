"""Golly's formats, and patterns without bounds."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import cave, checkpoints, refusal, report, run

INPUTS = Path(__file__).parent / "inputs"
GOLLY_PATTERNS = Path("/usr/share/golly/Patterns/Life")
needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="golly is not installed")

GLIDER = INPUTS / "glider-plain.rle"
SPELLINGS = {
    "a.lif": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "b.lif": "#Life 1.05\n#D two blocks\n#R 23/3\n#P 5 5\n.*\n#P 5 6\n..*\n***\n",
    "a.cells": " O\n  O\nOOO\n",
    "a.rle": "#r 23/3\nx=3,y=3\nbx$2by$3\no!",
    "b.rle": "x = 1, y = 1, rule = B3_S23, skip = 2\n.A$2.A$3A!",
    "c.rle": "  x = 3, y = 3, rule = 23/3/2:T0,0\nbo$2bo$3o! and a remark",
    "a.mc": "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "a.mcl": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "a.txt": "#C pasted\nx = 3, y = 3\nbo$2bo$3o!",
}


@pytest.mark.parametrize(
    "name", [*SPELLINGS, *(path.name for path in INPUTS.glob("glider*") if "hensel" not in path.name)]
)
def test_a_glider_flies_on_in_every_spelling(name):
    Path(name).write_bytes(SPELLINGS[name].encode() if name in SPELLINGS else (INPUTS / name).read_bytes())
    expected = np.zeros((103, 103), np.uint8)
    expected[100:, 100:] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert np.array_equal(cave("--steps 400 --input", name), expected)
    assert ("may be cut short" in run("cave --quiet --input", name).stderr) == ("no-bang" in name)


def test_a_blank_line_in_plaintext_is_a_row():
    Path("a.cells").write_text("!Name: two\nO.\n\n!A remark\n.O\n\n")
    assert cave("--input a.cells --steps 0").tolist() == [[1, 0], [0, 0], [0, 1]]


@pytest.mark.parametrize("rule", ["B2-a/S34", "345/2/4", "WireWorld"])
def test_other_kinds_of_rule_are_named(rule):
    Path("a.rle").write_text(f"x = 1, y = 1, rule = {rule}\no!")
    assert re.search(f"'{rule}' .* only totalistic two-state", refusal("cave --input a.rle"))


def test_a_size_an_edge_or_b0_keeps_a_box():
    assert report("cave --steps 4 --edge open --input", GLIDER)["walls"] == 4
    assert cave("--steps 40 --size 5 --input", GLIDER).shape == (5, 5)
    result = run("cave --steps 4 --rule B03/S23 -o - --input", GLIDER)
    assert "bounding box of 3x3" in result.stderr
    assert result.stdout == run("cave --steps 4 --rule B03/S23 --edge open -o - --input", GLIDER).stdout


def walls_of(path):
    """In the file's own coordinates."""
    x, y = map(int, re.search(r"Pos=(-?\d+),(-?\d+)", Path(path).read_text()).groups())
    return {(x + column, y + row) for row, column in np.argwhere(cave("--steps 0 --input", path))}


def cropped(grid):
    rows, columns = np.nonzero(grid)
    return grid[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].tolist() if len(rows) else []


def assert_as_golly(path, steps):
    subprocess.run(["bgolly", "-q", "-q", "-m", str(steps), "-o", "golly.rle", path], check=True, capture_output=True)
    assert cropped(cave("--input", path, "--steps", steps)) == cropped(cave("--input golly.rle --steps 0")), path


@needs_golly
@pytest.mark.parametrize("trial", range(8))
def test_an_endless_soup_is_as_in_golly(trial):
    dice = random.Random(trial)
    rule = ["life", "B1/S012", "B2/S", "B36/S23"][trial % 4]  # Two of them grow at the speed of light.
    run(f"cave --size {dice.randint(5, 90)}x{dice.randint(5, 90)} --rule {rule} --seed {trial} --steps 0 -o in.rle")
    Path("in.rle").write_text(Path("in.rle").read_text().replace("#C doline: wall around", "#C a soup of"))
    assert_as_golly("in.rle", dice.randint(100, 400))


@needs_golly
@pytest.mark.skipif(not GOLLY_PATTERNS.exists(), reason="golly's patterns are not installed")
def test_gollys_own_patterns_are_as_in_golly():
    paths = [path for kind in ("Methuselahs", "Guns") for path in (GOLLY_PATTERNS / kind).iterdir()]
    small = [path for path in paths if path.suffix in (".rle", ".lif") and path.stat().st_size < 4000]
    assert len(small) > 10
    for path in small:
        assert_as_golly(path, 30)


@pytest.mark.parametrize("extension", ["rle", "h5", "png", "json", "tmx"])
def test_a_saved_pattern_goes_on_without_bounds_from_where_it_was(extension):
    Path("r.rle").write_text("#CXRLE Pos=7,-9\nx = 3, y = 3\nb2o$2o$bo!")
    run("cave --input r.rle --steps 300 -o whole.rle")
    run(f"cave --input r.rle --steps 100 -o part.{extension}")
    run(f"cave --input part.{extension} --steps 200 -o rest.rle")
    assert walls_of("rest.rle") == walls_of("whole.rle")


def test_an_endless_run_resumes_to_the_same_grid_and_settles():
    Path("diehard.rle").write_text("x = 8, y = 3\n6bo$2o$bo3b3o!")
    settled = report("cave --input diehard.rle --steps settle")
    assert (settled["steps"], settled["walls"], settled["width"], settled["height"]) == (131, 0, 8, 3)
    run("cave --input diehard.rle --steps 100 --checkpoint run --every 30")
    checkpoints("run")[-1].unlink()
    for steps in (100, 10**15):
        assert (
            report("resume run --every 1h --steps", steps)["digest"]
            == report("cave --input diehard.rle --steps", steps)["digest"]
        )
    assert "has no bounds" in refusal("cave --input diehard.rle --edge open --checkpoint run --resume")


def test_an_animation_holds_every_step_and_changes_no_result():
    Path("diehard.rle").write_text("x = 8, y = 3\n6bo$2o$bo3b3o!")
    result = report("cave --input diehard.rle --steps 130 -o a.gif -o a.png --strip")
    assert result["digest"] == report("cave --input diehard.rle --steps 130")["digest"]
    with Image.open("a.gif") as animation:
        animation.seek(100)
        assert cropped(np.array(animation.convert("L")) < 128) == cropped(cave("--input diehard.rle --steps 100"))


def test_inspect_gives_the_command_that_makes_it_again():
    digest = report("cave --steps 9 -o a.h5 --input", GLIDER)["digest"]
    assert report(report("inspect a.h5")["command"].removeprefix("doline"))["digest"] == digest
