"""Classic programs learn to look, and to act on what they see. scripts/slow-checks has the full targets."""

import re
from pathlib import Path

import pytest
from program import ROOT, refusal, report, run

import doline

CONFIGS = ROOT / "examples/configs"


def test_self_play_soon_gives_a_champion_that_blocks_and_can_be_read():
    result = report("evolve --seed 1 --generations 150 --checkpoint run -o champion.txt")
    match = report("match champion.txt random --games 4000 --seed 1")
    assert match["score"] > 0.85 and match["passes"][0] == 0
    assert match["blocks"][0] > 0.4 > match["blocks_by_chance"][0]
    assert result["blocks"] == pytest.approx(match["blocks"][0], abs=0.1)
    assert re.search(r"champion.txt completes \d+% of its lines \(by chance", run("match champion.txt random").stdout)

    facts = report("inspect champion.txt")
    assert facts["completes"] > facts["completes_by_chance"]
    scans = [unit["text"] for unit in facts["worth"]["instructions"] if unit["length"] > 1]
    assert scans == re.findall(r"# \d+: (first empty cell.*)", facts["listing"]) and any(
        "theirs at" in s for s in scans
    )
    assert (
        report("inspect run")["listing"] == facts["listing"] and facts["listing"] in run("inspect champion.txt").stdout
    )
    Path("listing.txt").write_text(facts["listing"])
    first, second = (report(f"match {name}.txt greedy --games 50 --seed 1 --moves") for name in ("champion", "listing"))
    assert first["records"] == second["records"]

    ladder = doline.ladder("run", games=20)
    assert ladder.blocks[-1] > ladder.blocks_by_chance[-1] + 0.1
    assert doline.match("champion.txt", "random", games=4000, seed=1).blocks == tuple(match["blocks"])


@pytest.mark.parametrize(
    ("flags", "least"),
    [
        ("--origin 0", 0.7),
        ("--illegal pass", 0.7),
        ("--sight taken", 0.55),
        ("--game connect-four", 0.8),
        ("--board 6x6 --arena cave --line 3", 0.7),
        ("--board 9x9 --rounds 2", 0.9),
    ],
)
def test_structured_mutations_work_under_any_rules(flags, least):
    result = report("evolve --seed 1 --population 32 --generations 40 --gauge-every 1000 --gauge-games 400", flags)
    assert result["vs_random"] > least and "look" in result["champion"]


def test_the_point_scheme_is_that_of_release_0_2_0():
    for flags in ("--mutations point", f"--config {CONFIGS}/point.toml"):
        assert report("evolve --seed 1 --generations 20", flags)["digest"] == "997f6dac60319bb8"
    assert (
        report(f"evolve --seed 1 --generations 20 --config {CONFIGS}/point-strict.toml")["digest"] == "9f3de655dc3eb5cf"
    )


def test_a_run_of_point_mutations_goes_on_without_being_told_so():
    flags = "evolve --seed 1 --population 20 --checkpoint run --resume"
    run(flags, "--mutations point --generations 3")
    expected = report("evolve --seed 1 --population 20 --mutations point --generations 6")["digest"]
    assert report(flags, "--generations 6")["digest"] == expected
    assert "--mutations" in refusal(flags, "--mutations structured --generations 6")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players rater --mutations point", "is for classic programs"),
        ("--mutations point --without scan", "needs --mutations structured"),
        ("--tournament paired --race 2", "needs --tournament common"),
    ],
)
def test_a_flag_of_another_scheme_is_refused(flags, cause):
    assert cause in refusal("evolve", flags)
