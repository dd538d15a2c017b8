import csv
import json
import random
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import cave, checkpoints, refusal, report, run, start, wait_for
from scipy import ndimage

import doline


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("fill", [0, 0.38, 0.44, 0.5, 1])
def test_scipy_agrees_on_every_measure(fill, connectivity):
    flags = f"--size 700x333 --edge open --seed 2 --fill {fill}"
    walls = cave(flags)
    cross, square = ndimage.generate_binary_structure(2, 1), np.ones((3, 3))
    labels, regions = ndimage.label(1 - walls, cross if connectivity == 4 else square)
    expected = {
        "regions": regions,
        "largest_region": np.bincount(labels.ravel())[1:].max(initial=0),
        "islands": ndimage.label(walls, square if connectivity == 4 else cross)[1],
        "perimeter": (walls[1:] != walls[:-1]).sum() + (walls[:, 1:] != walls[:, :-1]).sum(),
        "spans": bool(set(labels[:, 0]) & set(labels[:, -1]) - {0}),
    }
    result = report("cave", flags, "--measure --connectivity", connectivity)
    assert {name: result[name] for name in expected} == expected


@pytest.mark.parametrize("fills", ["0:1:0.01", "0:1:0.05"])
def test_the_classic_rules_have_their_known_intervals(fills):
    known = {
        "B5678/S345678": (0.349, 0.506),
        "B5678/S2345678": (0.289, 0.452),
        "B78/S345678": (0.451, 0.701),
        "B78/S5678": (0.689, 0.799),
    }
    rules = report("sweep --seed 1 --fill", fills)["rules"]
    assert [each["rule"] for each in rules] == list(known)
    for each in rules:
        (interval,) = each["intervals"]
        assert (interval["low"], interval["high"]) == pytest.approx(known[each["rule"]], abs=0.004)
        assert 0 < interval["low_error"] < 0.005


def test_half_the_caves_span_at_the_known_fill_and_connection_narrows_the_interval():
    (curve,) = report("sweep --rule 3,4 --fill 0.33:0.47:0.005 --samples 64 --seed 1 --min-connected 0.8")["rules"]
    assert curve["percolation"] == pytest.approx(0.436, abs=0.004)
    assert 0 < curve["percolation_error"] < 0.005
    assert 0.41 < curve["intervals"][0]["high"] < 0.436


def test_the_outputs_agree_and_a_sample_can_be_made_again():
    flags = "--rule 3,4 --rule life --fill 0.3:0.5:0.1 --size 40x30,64 --steps 2,7 --samples 5 --edge wall --measure"
    result = report("sweep", flags, "--seed 1 -o s.json -o s.csv -o s.h5 -o s.png")
    assert json.loads(Path("s.json").read_text())["rules"] == result["rules"]
    sweep, rows = doline.read_sweep("s.h5"), list(csv.DictReader(Path("s.csv").read_text().splitlines()))
    assert len(rows) == 2 * 2 * 2 * 3
    for name in ("wall_share", "wall_share_sd"):
        assert [float(row[name]) for row in rows] == pytest.approx(np.ravel([getattr(c, name) for c in sweep.curves]))
    assert [c.intervals for c in sweep.curves] == [c.intervals for c in doline.read_sweep("s.json").curves]
    assert Image.open("s.png").width > 3 * 40 and report("inspect s.h5")["intact"]

    sample = {name: column[1, 2, 3] for name, column in sweep.samples.items()}
    walls = cave("--size 40x30 --fill 0.5 --seed", sample["seed"])
    sizes = np.bincount(ndimage.label(1 - walls)[0].ravel())[1:]
    assert (sample["walls"], sample["second_moment"]) == (walls.sum(), (sizes**2).sum())
    assert [sample[f"regions_of_{2**k}"] for k in range(11)] == list(
        np.bincount(np.log2(sizes).astype(int), minlength=11)
    )


def test_first_sample_extends_a_sweep():
    for name, samples in (("all", "5"), ("more", "2 --first-sample 3")):
        run(f"sweep --size 32 --seed 1 --samples {samples} -o {name}.h5")
    assert (
        doline.read_sweep("all.h5").samples["walls"][..., 3:] == doline.read_sweep("more.h5").samples["walls"]
    ).all()


def test_the_digest_is_pinned_at_any_thread_count():
    for threads in (1, 7):
        assert (
            report("sweep --size 50,600x500 --fill 0:1:0.2 --samples 3 --measure --seed 1 --threads", threads)["digest"]
            == "4c1647ab5b7dc4ab"
        )


def test_a_killed_and_damaged_sweep_resumes_to_the_same_files():
    flags = "sweep --size 64 --samples 40 --seed 1"
    expected = report(flags, "-o whole.csv")
    dice = random.Random(1)
    process = start(flags, "--checkpoint run --every 151 -o resumed.csv")
    wait_for(lambda: len(checkpoints("run")) > 1)
    for _ in range(5):
        process.kill()
        process.wait()
        process = start("resume run")
        time.sleep(dice.uniform(0.02, 0.12))
    process.wait()
    assert Path("resumed.csv").read_bytes() == Path("whole.csv").read_bytes()
    sorted(Path("run/samples").iterdir())[5].write_bytes(b"rubbish")
    assert not report("inspect run", status=1)["intact"]
    assert report("resume run --every 1h")["digest"] == expected["digest"]
    assert report("inspect run")["intact"] and len(doline.read_sweep("run").curves) == 4


def test_a_dry_run_writes_nothing():
    result = report("sweep --rules all --fill 0.1:0.9:0.1 --size 64 --samples 4 --checkpoint run -o a.csv --dry-run")
    assert result["caves"] == 2**18 * 9 * 4 and result["estimated_seconds"] > 0 and result["estimated_bytes"] > 1e8
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--fill 0.6:0.4:0.1", "--fill: '0.6:0.4:0.1' is reversed"),
        ("--fill 0:1:0", "a step of 0"),
        ("--fill 0:1", "FROM:TO:STEP"),
        ("--fill ::", "--fill"),
        ("--fill 0:1:1e-9", "over 100001 points"),
        ("--band 0.8:0.2", "--band"),
        ("--band 0.5", "LOW:HIGH"),
        ("--samples 0", "--samples"),
        ("--rules all --samples 1e9", "the limit is 1e12"),
        ("--rules all -o a.png", "at most 256 rules"),
        ("-o a.txt --checkpoint run", "end the name in"),
    ],
)
def test_a_mistake_is_refused_before_any_work(flags, cause):
    assert cause in refusal("sweep -o good.csv", flags)
