"""Finding the recipe of a cave. `scripts/trials like like_all` counts how often that succeeds."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import isas, refusal, report, run

import doline

FEW = "--rule 2:5,3:5 --seed 1"


@pytest.mark.parametrize(("rule", "fill"), [("3,4", 0.41), ("5,6", 0.76)])
def test_it_finds_the_rule_and_the_fill_among_the_threshold_rules(rule, fill):
    made = report(f"cave --rule {rule} --fill {fill} --seed 7 -o a.txt")
    found = report("sweep --like a.txt --seed 1")
    first = found["best"][0]
    assert (first["rule"], first["steps"], found["close"]) == (made["rule"], 7, True)
    assert first["fill"] == pytest.approx(fill, abs=0.02)
    distances = [one["distance"] for one in found["best"]]
    assert distances == sorted(distances) and len({one["rule"] for one in found["best"]}) == 20


def test_it_finds_the_steps_and_prints_commands_that_run():
    made = report("cave --rule 4,4 --fill 0.47 --steps 2 --edge wrap --seed 7 -o a.png")
    first = run("sweep --like a.png --rule 4,4 --rule 3,4 --steps 1:4 --quiet").stdout.splitlines()[0]
    again = report(first.removeprefix("doline ").split("#")[0])
    assert [again[name] for name in ("rule", "steps", "edge", "width")] == [made["rule"], 2, "wrap", 256]


@pytest.mark.parametrize(
    ("flags", "rules"),
    [("--neighborhood hex", "2:4,2:3"), ("--size 48x48x48", "12:13,13:14"), ("--radius 2", "11:12,12:13")],
)
def test_a_file_brings_its_lattice(flags, rules):
    made = report("cave --seed 2 -o a.h5", flags)
    first = report("sweep --like a.h5 --seed 1 -o a.png --fill 0.3,0.7 --rule", rules)["best"][0]
    assert first["rule"] == made["rule"] and first["fill"] == pytest.approx(made["fill"], abs=0.03)


def test_it_says_when_nothing_is_close():
    y, x = np.mgrid[:128, :128]
    np.save("rooms.npy", (x % 16 < 3) | (y % 16 < 3))
    assert "no recipe is a close match" in run("sweep --like rooms.npy", FEW).stderr
    found = report("sweep --like rooms.npy", FEW)
    assert not found["close"] and found["best"][0]["distance"] > 2 * found["usual_distance"]


def test_all_outputs_and_python_agree_on_any_threads():
    cave = doline.cave(size=(90, 61), seed=3, output="a.h5")
    flags = "sweep --like a.h5 --rule 3:4,4 --seed 1"
    best = report(flags, "-o b.json -o b.csv -o b.png -o b.html --threads 3")["best"]
    assert (
        report(flags, "--threads 1 --isa", isas()[0])["best"] == json.loads(Path("b.json").read_text())["best"] == best
    )
    assert [row["command"] for row in csv.DictReader(Path("b.csv").read_text().splitlines())] == [
        one["command"] for one in best
    ]
    assert best[0]["command"] in Path("b.html").read_text() and Image.open("b.png").width > 3 * 90
    found = doline.sweep(like=cave, rule="3:4,4", seed=1)
    assert found.to_pandas().to_dict("records") == best and found.best == doline.read_sweep("b.json").best


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--samples 3", "--samples cannot be used with --like"),
        ("--checkpoint run", "--checkpoint cannot be used with --like"),
        ("-o a.png", "--like"),
        ("-o b.h5", ".json"),
        ("--rule 3D13..26/14..26", "cubes"),
    ],
)
def test_what_does_not_suit_a_search_is_refused(flags, words):
    run("cave --size 32 -o a.png")
    assert words in refusal("sweep --like a.png", flags)


def test_a_tiny_example_is_refused():
    run("cave --size 20x7 -o a.txt")
    assert "at least 8x8" in refusal("sweep --like a.txt")
