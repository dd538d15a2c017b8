"""A long job keeps its work unless it is told not to, and a refused command changes nothing."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from program import checkpoints, command, contents, file_limit, refusal, report, run, start, wait_for
from slow_phases import cpu_seconds

NETS = "evolve --players net --board 3x3 --line 3 --population 2 --generations 2 --gauge-games 4 --seed 1"
PROGRAMS = "evolve --population 8 --min-fill 1 --generations 6 --seed 1"
STUDY = "study --vary rounds=2,4 --seeds 1:2 --population 4 --min-fill 1 --games 4"

# Each takes about a second, with a file to write.
LONG_JOBS = {
    "evolve": ("evolve --population 64 --min-fill 1 --generations 100 --gauge-games 2 --seed 1", "champion.txt"),
    "sweep": ("sweep --size 200 --rule life --fill 0.3,0.4 --samples 24 --steps 30000 --seed 1", "curves.h5"),
    "cave": ("cave --size 1500 --rule B2/S --steps 60000 --border 1 --seed 1", "cave.pbm"),
    "study": (f"{STUDY} --generations 600", "table.csv"),
}


def names():
    return sorted(path.name for path in Path().iterdir())


def interrupt(*words, number=signal.SIGINT):
    process = start(*words, "--threads 1")
    wait_for(lambda: process.poll() is not None or cpu_seconds(process) > 0.15)
    process.send_signal(number)
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 128 + number, errors
    return errors


def resume_command_in(errors):
    return re.findall(r"doline (resume \S+)", errors)[-1]


@pytest.mark.parametrize("kind", LONG_JOBS)
def test_an_interrupted_job_resumes_to_the_same_result_and_then_leaves_only_that(kind):
    job, output = LONG_JOBS[kind]
    run(job, "-o", output)
    assert names() == [output]
    expected = Path(output).read_bytes()
    Path(output).unlink()

    errors = interrupt(job, "-o", output, number=signal.SIGTERM)
    assert [name for name in names() if name != "champion.txt"] == [f"doline-{kind}-1"]  # That has the champion so far.
    run(resume_command_in(errors))
    assert names() == [output]
    assert Path(output).read_bytes() == expected


@pytest.mark.parametrize("kind", LONG_JOBS)
def test_no_checkpoint_keeps_nothing(kind, monkeypatch):
    monkeypatch.setenv("TMPDIR", os.getcwd())
    assert interrupt(LONG_JOBS[kind][0], "--no-checkpoint --quiet") == "doline: interrupted\n"
    assert names() == []


@pytest.mark.parametrize("flag", ["--checkpoint run", "--every 5", "--time 1h", "--keep 2"])
def test_no_checkpoint_excludes_what_asks_for_one(flag):
    assert f"--no-checkpoint cannot be used with {flag.split()[0]}" in refusal(PROGRAMS, "--no-checkpoint", flag)


def test_the_folder_appears_with_the_first_checkpoint_and_survives_a_kill():
    job = "evolve --population 8 --min-fill 1 --seed 1 --quiet -o history.csv -o champion.txt"
    process = start(job, "--generations 1e9 --every 50")
    assert "doline resume doline-evolve-1" in process.stderr.readline()
    process.kill()
    process.communicate()
    goal = f"--generations {report('inspect doline-evolve-1 --games 0')['generations'] + 5}"
    resumed = report("resume doline-evolve-1", goal)
    history = Path("history.csv").read_text().splitlines()
    assert resumed["digest"] == report(job, goal)["digest"]
    assert len(history) == len(Path("history.csv").read_text().splitlines()) == resumed["generations"] + 1
    assert not Path("doline-evolve-1").exists()


def test_samples_from_before_the_folder_are_all_kept():
    job = "sweep --size 8 --rule 3,4 --fill 0:1:0.01 --samples 20000 --seed 1"  # About four segments.
    expected = report(job)["digest"]
    assert names() == []
    with open("/dev/full", "w") as full:
        result = subprocess.run(command(job), stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert result.returncode == 1
    assert len(list(Path("doline-sweep-1/samples").iterdir())) == 4
    assert report(resume_command_in(result.stderr))["digest"] == expected
    assert names() == []


def test_a_net_without_an_output_stays_in_a_folder_until_it_is_written():
    assert "doline resume doline-evolve-1 -o FILE" in run(NETS).stderr
    assert report(NETS)["checkpoint"] == "doline-evolve-2"
    run(NETS, "-o direct.h5")
    run("resume doline-evolve-1")
    assert names() == ["direct.h5", "doline-evolve-1", "doline-evolve-2"]
    run("resume doline-evolve-1 -o net.h5")
    assert names() == ["direct.h5", "doline-evolve-2", "net.h5"]
    assert Path("net.h5").read_bytes() == Path("direct.h5").read_bytes()


def test_a_program_is_printed_or_else_kept():
    champion = report(PROGRAMS)["champion"]
    printed = [line for line in run(PROGRAMS, "-o history.csv").stdout.splitlines() if line and line[0] != "#"]
    assert "\n".join([*printed, ""]).endswith(champion)
    assert names() == ["history.csv"]
    run(PROGRAMS, "--quiet")
    assert report("resume doline-evolve-1")["champion"] == champion


def test_a_cave_whose_output_cannot_be_written_is_kept_as_it_was_before_its_shaping():
    job = "cave --size 300 --steps 100 --connect --seed 1"
    errors = run(job, "-o cave.csv", status=1, **file_limit(100_000)).stderr
    assert report(resume_command_in(errors))["digest"] == report(job)["digest"]
    assert names() == ["cave.csv"]


def test_only_the_runs_own_files_are_removed_and_a_renamed_folder_stays():
    run(NETS)
    run(NETS)
    Path("doline-evolve-1/history/notes.txt").write_text("mine")
    Path("doline-evolve-2").rename("mine")
    run("resume doline-evolve-1 -o a.h5")
    run("resume mine -o b.h5")
    assert list(contents("doline-evolve-1")) == [Path("doline-evolve-1/history/notes.txt")]
    assert report("inspect mine")["finished"]


def test_time_alone_saves_and_stops():
    result = run("evolve --population 8 --min-fill 1 --generations 1e9 --time 0.1s --json", status=75)
    assert checkpoints(json.loads(result.stdout)["checkpoint"])


def test_a_job_goes_on_if_the_folder_that_nobody_asked_for_cannot_be_written():
    result = run(NETS, **file_limit(100))
    assert "this run is not being saved" in result.stderr and "digest" in result.stdout
    assert names() == []


def test_a_study_without_a_folder_draws_its_chart_and_leaves_nothing_else():
    assert report(STUDY, "--generations 2 -o chart.svg")["files"] == ["chart.svg"]
    assert report(STUDY, "--generations 2 --no-checkpoint -o table.csv")["files"] == ["table.csv"]
    assert names() == ["chart.svg", "table.csv"]


@pytest.mark.parametrize(
    ("job", "mistake", "cause"),
    [
        (f"{STUDY} --generations 4", "--generations 2", "already at generation 4"),
        (f"{STUDY} --generations 4 --spar a.txt", "--generations 6 --seeds 1:3", "no such player"),
        (f"{PROGRAMS} --every 2", "--generations 2", "already at generation 4"),
        ("cave --steps 6 --every 2", "--steps 2", "already at step 4"),
        ("cave --steps 6 --every 2", "--steps 9 -o missing/cave.png", "no folder"),
        ("sweep --size 8 --fill 0.5 --samples 6 --every 2", "-o missing/sweep.csv", "no folder"),
    ],
)
def test_a_refused_resume_changes_nothing(job, mistake, cause):
    run(PROGRAMS, "-o a.txt")
    digest = report(job, "--checkpoint run")["digest"]
    Path("a.txt").unlink()
    Path("run/lock").unlink()
    if not job.startswith("study"):
        checkpoints("run")[-1].write_bytes(b"damaged")
    before = contents("run")
    assert cause in run("resume run", mistake, status=2).stderr
    assert contents("run") == before
    assert report("resume run")["digest"] == digest


def test_a_refused_start_leaves_no_folder():
    assert "no folder" in refusal(PROGRAMS, "--checkpoint runs/new/a -o missing/champion.txt")
