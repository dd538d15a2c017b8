"""A cave that is read in, from a file or in Python, is the cave that was made."""

import numpy as np
import pytest
from program import report, run

import doline

TORUS = {"size": (60, 40), "rule": "2,4", "fill": 0.35, "edge": "wrap", "steps": 2, "seed": 4}


@pytest.mark.parametrize("name", ["l.png", "l.h5", "l.txt", "l.rle", "l.json", "l.csv", "l.pbm", "l.tmx"])
def test_it_takes_no_steps_unasked(name):
    made = report("cave --size 80x50 --connect --seed 4 -o", name)
    read = report("cave --measure --input", name)
    assert (read["digest"], read["steps"], read["regions"]) == (made["digest"], 0, 1)


@pytest.mark.parametrize(
    ("flag", "steps"), [("--steps 2", 2), ("--rule life", 7), ("--stage 4,4x3", 3), ("--preset rotjs", 4)]
)
def test_steps_a_rule_a_stage_or_a_preset_ask_for_steps(flag, steps):
    run("cave --size 20 --steps 0 --seed 1 -o noise.h5")
    assert report("cave --input noise.h5", flag)["steps"] == steps


def test_it_keeps_its_connectivity():
    made = report("cave --size 60 --steps 0 --fill 0.6 --connectivity 8 --measure --seed 1 -o l.h5")
    assert report("cave --input l.h5 --measure")["regions"] == made["regions"]
    assert report("cave --input l.h5 --measure --connectivity 4")["regions"] > made["regions"]


def test_a_run_from_an_input_is_resumed_with_its_own_steps():
    run("cave --size 20 --steps 0 --seed 1 -o noise.h5")
    digest = report("cave --input noise.h5 --steps 5 --checkpoint run")["digest"]
    assert (
        report("cave --input noise.h5 --checkpoint run --resume")["digest"] == report("resume run")["digest"] == digest
    )


@pytest.mark.parametrize("invert", [False, True])
def test_python_steps_and_measures_a_cave_by_its_own_rule_and_edge(invert):
    cave = doline.cave(**TORUS, measure=True, invert=invert, output="cave.h5")
    for same in (cave, doline.read_cave("cave.h5")):
        assert doline.step(same, steps=3).digest == doline.cave(**TORUS | {"steps": 5}).digest
        assert doline.step(same).digest == doline.cave(**TORUS | {"steps": 9}).digest
        assert vars(doline.measure(same)).items() <= cave.facts.items()


def test_python_lets_keywords_override_a_caves_own_settings():
    cave = doline.cave(**TORUS)
    assert doline.measure(cave, edge="wall") == doline.measure(cave.cells) != doline.measure(cave)
    assert doline.step(cave, rule="3,4", edge="wall").digest == doline.step(cave.cells).digest


def test_python_carries_on_a_pattern_without_bounds(tmp_path):
    (tmp_path / "glider.rle").write_text("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    later = doline.step(doline.cave(input="glider.rle", steps=8), steps=32)
    assert np.array_equal(later, doline.cave(input="glider.rle", steps=40))
