"""Evolutions that are left running, watched, steered, forked and explained."""

import json
import re
import shutil
import signal
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from program import ROOT, checkpoints, contents, refusal, report, run, start, wait_for

import doline

SMALL = "evolve --population 16 --min-fill 2 --rounds 2 --race 1 --gauge-games 20 --gauge-every 5 --seed 1"
KINDS = {
    "classic": SMALL,
    "rater": "evolve --players rater --population 8 --islands 2 --migrate-every 3 --gauge-games 20 --seed 1",
    "net": "evolve --players net --board 3x3 --line 3 --population 4 --lessons 16 --gauge-games 20 --seed 1",
}
for_each_kind = pytest.mark.parametrize("evolve", KINDS.values(), ids=KINDS)


def at(generation, folder="run"):
    return f"{folder}/checkpoint-{generation:016}.h5"


def same_history(one, other):
    a, b = (doline.read_run(folder).history for folder in (one, other))
    return all(np.array_equal(a[name], b[name], equal_nan=True) for name in a if name != "games_per_second")


def test_time_alone_sets_no_end_and_a_stopped_run_writes_its_outputs():
    tiny = "evolve --mutations point --population 2 --min-fill 1 --rounds 1 --seed 1"
    stop = report(tiny, "--time 2s --checkpoint run --resume -o a.txt -o a.csv -o a.h5", status=75)
    assert stop["total"] is None and stop["done"] > 0
    assert Path("a.txt").read_text() == report("inspect run --games 0")["champion"]
    assert len(Path("a.csv").read_text().splitlines()) == stop["done"] + 1
    assert report("inspect a.h5 --games 0")["generations"] == stop["done"]
    assert report(tiny, "--time 1s --checkpoint run --resume", status=75)["done"] > stop["done"]


def test_a_queued_command_keeps_the_end_that_its_run_has():
    run(SMALL, "--generations 3 --checkpoint run")
    assert report(SMALL, "--checkpoint run --resume --time 1h")["generations"] == 3


@pytest.mark.parametrize("keeping", ["--checkpoint run", "--no-checkpoint", ""])
def test_a_signal_leaves_the_champion_so_far(keeping):
    process = start(SMALL, "--generations 1e9 --log a.jsonl -o a.txt -o a.csv", keeping)
    wait_for(Path("a.jsonl").exists)
    process.send_signal(signal.SIGTERM)
    assert "champion so far" in process.communicate()[0] and process.returncode == 128 + signal.SIGTERM
    assert report("match a.txt random --games 2")["games"] == 2 and Path("a.csv").read_text().count("\n") > 1


def test_a_target_ends_the_run_at_the_first_gauge_that_shows_it():
    result = report(SMALL, "--target random:0.7 --checkpoint run --log a.jsonl")
    scores = [json.loads(line)["vs_random"] for line in Path("a.jsonl").read_text().splitlines()]
    assert result["reached_target"] and max(scores[:-1]) < 0.7 <= scores[-1] == result["vs_random"]
    assert report(SMALL, "--generations", result["generations"])["digest"] == result["digest"]
    assert report("resume run")["digest"] == result["digest"]
    assert report("resume run --target none --generations", result["generations"] + 1)["digest"] != result["digest"]
    for wrong, words in (
        ("perfect:0.5", "random or greedy"),
        ("0.5", "greedy:0.9"),
        ("greedy:1 --gauge-games 0", "off"),
    ):
        assert words in refusal("evolve --target", wrong)


def test_stop_from_a_callback_is_as_if_so_many_generations_had_been_asked_for():
    settings = {"population": 16, "min_fill": 2, "rounds": 2, "seed": 1}
    stopped = doline.evolve(lambda row: doline.STOP if row.generation == 7 else True, checkpoint="a", **settings)
    asked = doline.evolve(generations=7, checkpoint="b", **settings)
    assert (stopped.digest, stopped.champion, stopped.settings) == (asked.digest, asked.champion, asked.settings)
    assert same_history("a", "b") and doline.resume("a").generations == 7


def test_the_log_has_each_gauge_once_even_if_work_is_done_again():
    Path("a.jsonl").write_text('{"cut": "sho')
    run(SMALL, "--generations 12 --every 4 --checkpoint run --log a.jsonl")
    for generation in (8, 12):
        Path(at(generation)).unlink()
    run("resume run --generations 16")
    lines = [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()[1:]]
    assert [line["generation"] for line in lines] == [1, 5, 10, 12, 15, 16]
    assert lines[2]["vs_greedy"] == doline.read_run("run").history["vs_greedy"][9]
    assert ".jsonl" in refusal(SMALL, "--log a.txt")


def test_watch_follows_a_run_until_it_stops_and_changes_nothing():
    process = start(SMALL, "--generations 1e9 --every 0.2s --checkpoint run")
    wait_for(lambda: len(checkpoints("run")) > 1)
    watcher = start("watch run")
    assert all("of 1000000000 generations" in watcher.stdout.readline() for _ in range(2))
    assert report("watch run --once")["running"] and next(doline.watch("run"))["running"]
    process.terminate()
    process.wait()
    rest = watcher.communicate(timeout=60)[0]
    assert watcher.returncode == 0 and "doline resume run" in rest
    before = contents("run")
    status, stored = report("watch run"), doline.read_run("run")
    assert (status["generation"], status["running"], status["finished"]) == (stored.generations, False, False)
    assert status["vs_random"] == stored.history["vs_random"][status["gauged_at"] - 1]
    assert f"random {status['vs_random']:.2f}" in run("watch run").stdout and contents("run") == before


def test_watch_lists_the_runs_of_a_study():
    run("study --vary rounds=1,2 --seeds 1:2 --population 4 --min-fill 1 --games 4 --generations 2 --checkpoint s")
    status = report("watch s")
    assert status["finished"] and [one["generation"] for one in status["runs"]] == [2] * 4
    assert "comparable" in refusal("resume s --mutation-rate 0.7")


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("classic", "--mutation-rate 0.7 --rounds 3 --slip 0.1 --spar greedy:2 --replace 0.25 --population 20"),
        ("rater", "--population 5 --hall-games 2 --migrants 1 --screen 2 --tournament common"),
        ("net", "--learning-rate 0.5"),
    ],
)
def test_the_same_changes_at_the_same_generation_give_the_same_bits(kind, changes):
    plain = report(KINDS[kind], "--generations 12 --every 6 --checkpoint plain")
    run(KINDS[kind], "--generations 6 --checkpoint run")
    run("resume run --generations 9 --threads 1", changes)
    # The first command, without the flags that were changed, goes on with the new values.
    first = re.sub(f" ({'|'.join(changes.split()[::2])}) \\S+", "", KINDS[kind])
    steered = report(first, "--generations 12 --checkpoint run --resume")
    forked = report("resume", at(6, "plain"), "--checkpoint fork --threads 3", changes)
    assert forked["digest"] == steered["digest"] != plain["digest"]
    assert forked["matches"] == steered["matches"] == doline.read_run("run").history["matches"][-1]
    listed = report("inspect run --games 0")["changes"]
    assert {change["setting"].replace("_", "-") for change in listed} == {flag[2:] for flag in changes.split()[::2]}
    assert {change["generation"] for change in listed} == {6}
    assert doline.read_run("fork").changes == [doline.Change(**change) for change in listed]


def test_what_cannot_change_is_refused_with_the_reason_and_changes_nothing():
    run(SMALL, "--generations 4 --checkpoint run")
    before = contents("run")
    for flags, words in (
        ("--board 8x8", "one game"),
        ("--islands 2", "population"),
        ("--min-fill 3", "first population"),
        ("--rounds 3", "more --generations"),
        ("--generations 9 --max-length 3", "has a program of"),
        ("--generations 9 --learning-rate 0.5", "nets"),
        ("--generations 9 --spar nobody", "no such player"),
    ):
        assert words in refusal("resume run", flags)
    assert "make them agree" in refusal(SMALL, "--generations 9 --slip 0.1 --checkpoint run --resume")
    with pytest.raises(doline.InputError, match="one game"):
        doline.resume("run", board=8)
    assert contents("run") == before


def test_sparring_can_begin_change_and_end_within_a_limit_of_games():
    run(SMALL, "--generations 2 --checkpoint run")
    doline.resume("run", generations=4, spar=(doline.read_run("run"), 2))
    run("resume run --generations 6 --spar random:40")
    result = report("resume run --max-games 20000 --spar none")
    assert 20000 - 128 < result["matches"] <= 20000
    assert [change.after for change in doline.read_run("run").changes][1:] == ["random:40", "none"]


def test_older_checkpoints_stay_at_doubling_distances():
    tiny = "evolve --mutations point --population 4 --min-fill 1 --gauge-games 0 --every 1 --generations"
    run(tiny, "300 --checkpoint run")
    ages = [300 - int(path.stem[-16:]) for path in checkpoints("run")][::-1]
    assert len(ages) < 20 and ages[:3] == [0, 1, 2] and ages[-1] == 300
    assert all(older <= 2 * newer for newer, older in pairwise(ages[1:]))
    run(tiny, "9 --checkpoint few --keep 2")
    assert len(checkpoints("few")) == 2


@for_each_kind
def test_a_fork_reaches_the_originals_digest_and_leaves_it_alone(evolve):
    original = report(evolve, "--generations 8 --every 2 --checkpoint run -o a.csv --log a.jsonl")
    before = contents(".")
    assert report("resume", at(4), "--checkpoint fork")["digest"] == original["digest"]
    assert same_history("run", "fork") and report("inspect fork --games 0")["forked_from"].endswith(at(4))
    assert report("inspect fork --ancestry")["ancestry"] == report("inspect run --ancestry")["ancestry"]
    assert doline.resume("run", checkpoint="later", generations=9).path == Path("later")
    assert "--checkpoint NEW" in refusal("resume", at(4))
    assert "folder of its own" in refusal("resume", at(4), "--checkpoint fork")
    assert {path: data for path, data in contents(".").items() if path.parts[0] not in ("fork", "later")} == before
    shutil.rmtree("run/history")
    assert "history" in refusal("resume", at(4), "--checkpoint third")


@for_each_kind
def test_ancestry_leads_from_a_founder_to_the_champion(evolve):
    run(evolve, "--generations 40 --checkpoint run")
    steps = doline.inspect("run", ancestry=True)["ancestry"]
    assert (steps[0]["parent"], steps[0]["born"], steps[0]["mutation"]) == (-1, 0, "founder")
    assert len(steps) > 2 or "net" in evolve  # A net that has trained all its life may beat its children.
    assert all(b["parent"] == a["id"] and b["born"] > a["born"] and b["mutation"] for a, b in pairwise(steps))
    families = doline.read_run("run").families
    assert steps[0]["id"] in families["founder"] and families["share"][families["generation"] == 40].sum() == 1


def test_the_diffs_add_up_to_the_champion_and_jumps_are_marked():
    run(SMALL, "--generations 60 --checkpoint run")
    steps, lines = report("inspect run --ancestry")["ancestry"], []
    for diff in (step["diff"] for step in steps):
        lines += [line[2:] for line in diff if line.startswith("+ first")]
        for line in (line[2:] for line in diff if line.startswith("- first")):
            lines.remove(line)
    listing = report("inspect run --games 0")["listing"].splitlines()
    assert sorted(lines) == sorted(line.split(": ", 1)[1] for line in listing if ": first" in line)
    jumps = [b["strength"] - a["strength"] for a, b in pairwise(steps) if b["jump"]]
    assert jumps and min(jumps) > 0.01 and run("inspect run --ancestry").stdout.count("JUMP") == len(jumps)


@pytest.mark.parametrize("stored", ["0.1.0/classic-run", "0.2.0/net-run"])
def test_a_stored_run_can_be_steered_and_forked_and_its_ancestry_starts_there(stored):
    shutil.copytree(ROOT / "tests/stored" / stored, "run")
    first = doline.read_run("run").generations
    run("resume run --checkpoint fork --generations", first + 9)
    run("resume run --mutation-rate 0.7 --population 6 -o a.csv --generations", first + 9)
    assert report("inspect run --games 0")["intact"] and doline.read_run("run").generations == first + 9
    steps = report("inspect run --ancestry --games 0")["ancestry"]
    assert steps[0]["born"] <= first and all(step["born"] >= first for step in steps[1:])


def test_charts_and_the_page_mark_the_changes():
    run(SMALL, "--generations 10 --checkpoint run")
    run("resume run --generations 20 --slip 0.2")
    run("plot run --games 10 -o a.html -o a.svg")
    assert "slip = 0.2" in Path("a.svg").read_text() and "each family" in Path("a.svg").read_text()
    assert '"setting": "slip"' in Path("a.html").read_text()
    doline.write_page("run", "b.html", games=10)
    assert Path("b.html").read_bytes() == Path("a.html").read_bytes()
