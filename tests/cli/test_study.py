import csv
import os
import random
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import checkpoints, refusal, report, run, start, wait_for
from scipy import stats

import doline

SMALL = "--population 16 --min-fill 3 --gauge-games 10"
STUDY = f"study {SMALL} --vary rounds=2,4 --vary spar=default,random:2 --seeds 1:3"


def test_each_run_is_the_one_that_evolve_makes_and_the_figures_follow_from_them():
    result = report(STUDY, "--generations 8 --checkpoint s -o table.csv -o chart.svg")
    arms = result["arms"]
    assert sorted(tuple(arm["settings"].items()) for arm in arms) == [
        (("rounds", rounds), ("spar", spar)) for rounds in (2, 4) for spar in ("default", "random:2")
    ]
    assert [arm["elo"] for arm in arms] == sorted((arm["elo"] for arm in arms), reverse=True)
    for arm in arms:
        flags = f"--rounds {arm['settings']['rounds']}" + " --spar random:2" * (arm["settings"]["spar"] != "default")
        alone = report("evolve", SMALL, flags, "--generations 8 --seed 2")
        assert arm["runs"][1]["digest"] == alone["digest"] == doline.read_run(f"s/{arm['runs'][1]['folder']}").digest
        assert arm["runs"][1]["vs_random"] == alone["vs_random"]
    ratings = [[each["elo"] for each in arm["runs"]] for arm in arms]
    assert arms[0]["error"] == pytest.approx(stats.t.ppf(0.975, 2) * stats.sem(ratings[0] - np.mean(ratings, axis=0)))
    assert len(result["differences"]) == 6
    for each in result["differences"]:
        assert each["p"] == pytest.approx(stats.ttest_rel(ratings[each["better"]], ratings[each["worse"]]).pvalue)
    rows = list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    assert [float(row["elo"]) for row in rows] == [elo for arm in ratings for elo in arm]
    assert Path("s/results.csv").read_text() == Path("table.csv").read_text()
    assert "spar random:2" in Path("chart.svg").read_text() and Image.open("s/results.png").width == 1400
    assert report("inspect s")["digest"] == result["digest"]


def test_a_real_difference_is_told_and_equal_arms_are_equal():
    flags = "--population 16 --islands 1 --generations 40 --tournament paired --max-length 12 --checkpoint s"
    text = run("study --vary players=classic,rater,rater", flags)
    assert "1 is significantly better than 3.\n2 is significantly better than 3." in text.stdout
    assert max(map(len, text.stdout.splitlines())) <= 80
    study = doline.read_study("s")
    assert study.arms[2].settings == {"players": "classic"} and not study.differences[0].significant


def test_kills_threads_and_new_goals_leave_the_digest():
    expected = report(STUDY, "--generations 150 --checkpoint whole --threads 1")
    dice = random.Random(1)
    for _ in range(4):
        process = start(STUDY, "--seeds 1:2 --generations 100 --checkpoint s --every 20 --resume --threads 3")
        wait_for(lambda: checkpoints("s"))
        time.sleep(dice.uniform(0.01, 0.2))
        process.kill()
        process.wait()
    assert not report("resume s --generations 1e6 --time 0.000001", status=75)["finished"]
    result = report("resume s --generations 150 --seeds 1:3 --every 1h")
    assert (result["digest"], result["arms"]) == (expected["digest"], expected["arms"])
    assert "--population is 9 here, but 16" in refusal(STUDY, "--checkpoint s --resume --population 9")


def test_a_study_without_python_lacks_only_its_chart():
    result = run("study --generations 1 --seeds 7 --checkpoint s", SMALL, env={**os.environ, "DOLINE_PYTHON": "/none"})
    assert "complete except for its chart" in result.stderr and Path("s/results.csv").exists()
    run("plot s -o chart.png")
    assert doline.read_study("s").arms[0].error is None


def test_python_gives_the_same():
    vary = {"rounds": [2, 4], "spar": [None, "random:2"]}
    study = doline.study(vary, seeds=range(1, 4), generations=3, population=16, min_fill=3, checkpoint="p")
    assert study.digest == report(STUDY, "--generations 3 --checkpoint s")["digest"]
    assert Path("p/results.png").exists()
    assert [each.generations for each in doline.resume("p", generations=5).runs_of(study.arms[0])] == [5, 5, 5]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--vary round=1,2", "did you mean rounds?"),
        ("--vary rounds", "FLAG=A,B,C"),
        ("--vary rounds=1,,2", "empty value"),
        ("--vary rounds=1,x", "--vary: rounds"),
        ("--vary rounds=1 --vary rounds=2", "twice"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary min-fill=3,21", "--min-fill 21"),
        ("--vary spar=random,nobody", "no such player"),
        ("--players net --vary board=5x4,6x6", "only on its own board"),
        ("--seeds 5:1", "range of seeds"),
        ("--seeds 1:18446744073709551615", "at most 256"),
        ("--seeds 1:200 --vary rounds=1,2", "at most 256"),
        ("-o a.txt", "end the name in"),
    ],
)
def test_a_mistake_gets_one_sentence_before_any_run_starts(flags, cause):
    assert cause in refusal("study --checkpoint s", flags)


def test_a_run_that_fails_is_named():
    assert (
        "seed-1: no more programs pass" in run("study --checkpoint s --seeds 1 --fuel 1 --min-fill 20", status=2).stderr
    )
