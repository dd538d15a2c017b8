import csv
import json
from pathlib import Path

import h5py
import numpy as np
import pytest
from program import cave, checkpoints, refusal, report, run

import doline

MIXED = "sweep --threshold --rule 3,4 --rule 6,2 --rule life --size 16,48,32 --samples 30 --fill 0:1:0.0125 --seed 1"
FIGURES = ("rule", "steps", "fill", "error", "nu", "nu_error")


def test_every_output_has_the_same_thresholds():
    result = report(MIXED, "-o t.json -o t.csv -o t.h5")
    expected = [{name: each[name] for name in FIGURES} for each in result["thresholds"]]
    assert [each["fill"] for each in expected] == [pytest.approx(0.436, abs=0.01), pytest.approx(0.276, abs=0.02), None]
    assert json.loads(Path("t.json").read_text())["thresholds"] == result["thresholds"]
    own = doline.sweep(
        threshold=True, rule=["3,4", "6,2", "life"], size="16,48,32", samples=30, fill="0:1:0.0125", seed=1
    )
    stored = doline.read_sweep("t.h5")
    assert own.digest == stored.digest == result["digest"] and report("inspect t.h5")["intact"]
    for sweep in (own, stored, doline.read_sweep("t.json")):
        assert [{name: getattr(each, name) for name in FIGURES} for each in sweep.thresholds] == expected
        for threshold, item in zip(sweep.thresholds, result["thresholds"], strict=True):
            np.testing.assert_equal([vars(size) for size in threshold.sizes], item["sizes"])
    np.testing.assert_equal(own.critical, stored.critical)
    rows = list(csv.DictReader(Path("t.csv").read_text().splitlines()))
    assert [float(rows[243]["threshold"]), rows[-1]["threshold"]] == [expected[0]["fill"], ""]
    assert f"{expected[0]['fill']:.4f} ±" in run(MIXED).stdout


def test_a_sample_spans_up_to_its_critical_fill():
    run("sweep --threshold --rule 3,4 --size 40 --samples 3 --first-sample 5 --seed 1 -o t.h5")
    with h5py.File("t.h5") as file:
        assert file["critical/sample"][:].tolist() == [5, 6, 7]
        samples = list(zip(file["critical/seed"][:].tolist(), file["critical/spans"][:].tolist(), strict=True))
    for seed, fill in samples:
        flags = f"cave --size 40 --edge wrap --measure --seed {seed} --fill"
        assert report(flags, fill)["spans"] and not report(flags, fill + 2**-32)["spans"]


def test_the_fills_play_no_part_for_a_monotone_rule_and_its_curves_take_few_samples():
    flags = "sweep --threshold --rule 2,4 --size 8,12 --samples 1500 --seed 1"
    result = report(flags)
    assert report(flags, "--fill 0.9")["thresholds"] == result["thresholds"]
    assert (result["samples"], result["curve_samples"], result["thresholds"][0]["nu"]) == (1500, 1000, None)
    assert result["rules"] == report("sweep --rule 2,4 --size 8,12 --samples 1000 --seed 1")["rules"]


def test_threads_shards_and_damage_change_nothing():
    expected = report(MIXED)
    for number in (1, 2, 3, 4):
        run(MIXED, f"--shard {number}/4 --checkpoint s{number} --every 10 --keep 99 --threads {number}")
    for path in checkpoints("s2")[2:]:
        path.unlink()
    run("resume s2 --every 1h")
    segment = sorted(Path("s3/critical").iterdir())[1]
    assert report("inspect", segment)["intact"]
    segment.write_bytes(b"rubbish")
    assert not report("inspect s3", status=1)["intact"]
    run("resume s3 --every 1h")
    merged = report("merge s1 s2 s3 s4")
    assert (merged["digest"], merged["thresholds"]) == (expected["digest"], expected["thresholds"])


@pytest.mark.parametrize(
    ("flags", "rule", "steps"),
    [
        ("--preset roguebasin", "B5678/S45678 x4 sparse=2; B5678/S45678 x3", 7),
        ("--preset rotjs --steps 2", "B5678/S45678", 2),
        ("--stage 3,4x2 --stage 5,6x1 --edge open", "B5678/S345678 x2; B78/S5678 x1", 3),
        ("--rule 5,4 --steps settle --edge wrap", "B5678/S5678", "settle"),
    ],
)
def test_a_sweep_of_a_recipe_makes_the_caves_that_cave_does(flags, rule, steps):
    result = report("sweep --size 50x30 --samples 2 --seed 1 -o s.h5 -o s.png -o s.csv --checkpoint run", flags)
    sweep = doline.read_sweep("s.h5")
    assert (result["rules"][0]["rule"], result["rules"][0]["steps"]) == (rule, steps)
    assert (sweep.curves[0].rule, sweep.curves[0].steps) == (rule, steps)
    assert report("resume run")["digest"] == result["digest"]
    for fill in (10, 45, 55):
        walls = cave(flags, f"--size 50x30 --fill {fill}% --seed", sweep.samples["seed"][0, fill, 1])
        assert walls.sum() == sweep.samples["walls"][0, fill, 1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--threshold --samples 1", "--threshold needs at least 2 --samples"),
        ("--threshold --edge wall", "has no edge"),
        ("--threshold --size 64x32", "needs square sizes"),
        ("--threshold --size 2", "from 4 to 16384"),
        ("--threshold --rule life --fill 0.4", "tests each swept fill"),
        ("--stage lifex2 --rule 3,4", "each stage has its own"),
        ("--stage 3,4x2000000", "at most 1000000 steps"),
        ("--preset nothing", "roguebasin"),
    ],
)
def test_an_impossible_request_is_refused_before_any_work(flags, cause):
    assert cause in refusal("sweep -o good.csv --checkpoint run", flags)


def threshold(flags):
    return report("sweep --threshold --seed 1", flags)["thresholds"][0]


def test_a_transition_inside_the_first_step_is_found():
    coarse, fine = (threshold(f"--rule 8,0 --steps 8 {fills}") for fills in ("", "--fill 0:0.03:0.0005"))
    assert coarse["error"] < 0.002 and abs(coarse["fill"] - fine["fill"]) <= coarse["error"] + fine["error"]


def test_a_transition_that_falls_for_ever_has_no_limit():
    flags = "--rule 0,3 --steps settle --fill 0.05,0.1"
    found = threshold(flags)
    assert found["drifts"] and found["fill"] is None and found["sizes"][0]["wrapping"] < 0.1
    assert "drifts with size" in run("sweep --threshold --seed 1", flags).stdout


def test_few_samples_do_not_make_a_threshold_drift():
    found = [
        threshold(f"--rule 3,4 --size 16 --fill 0.5 --samples {n} --first-sample {10 * k}")
        for n in (2, 8)
        for k in range(25)
    ]
    assert not any(each["drifts"] for each in found)


def test_a_nu_that_the_data_cannot_fix_is_null():
    found = threshold("--rule 4,0 --size 64,128,256")
    assert found["nu"] is None or found["nu_error"] < found["nu"] < 10


def test_bounds_at_a_fine_step_hold_the_truth():
    def high_bound(flags):
        return report("sweep --rule 3,4 --size 16", flags)["rules"][0]["intervals"][-1]

    truth = high_bound("--fill 0.4:0.6:0.005 --samples 50000 --seed 1")["high"]
    found = [high_bound(f"--fill 0.4:0.6:0.0001 --seed {seed}") for seed in range(100, 200)]
    assert sum(abs(each["high"] - truth) <= each["high_error"] for each in found) >= 90
