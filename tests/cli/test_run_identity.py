"""Every file in a run's folder is of that run, and only damage is called damage."""

import os
import shutil
import subprocess
from pathlib import Path

import h5py
import pytest
from program import ROOT, checkpoints, command, contents, refusal, report, run, start, wait_for

import doline

SWEEP = "sweep --size 16 --rule 3,4 --fill 0.3,0.5 --samples 4 --every 4"
EVOLVE = "evolve --population 4 --min-fill 1 --generations 4 --every 2"
CAVE = "cave --size 40 --rule life --steps 4 --every 2"
ENDLESS = {
    "sweep": "sweep --size 64 --rules all --samples 100",
    "evolve": "evolve --population 4 --min-fill 1 --generations 1e9",
    "cave": "cave --size 500 --rule B2/S --steps 1e12",
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_a_run_stops_when_its_folder_is_replaced(kind):
    first = start(ENDLESS[kind], "--seed 1 --threads 1 --checkpoint run --quiet")
    wait_for(lambda: checkpoints("run"))
    first.send_signal(19)  # SIGSTOP, so that it notices only once the other run is there.
    shutil.rmtree("run")
    expected = report(SWEEP, "--seed 2 --checkpoint run")["digest"]
    before = contents("run")
    first.send_signal(18)
    assert "no longer the folder that this run locked" in first.communicate(timeout=60)[1]
    assert first.returncode == 1
    assert contents("run") == before
    assert report("resume run")["digest"] == expected


@pytest.mark.parametrize(
    ("mine", "theirs", "how"),
    [
        ("--seed 1", "--seed 2", "seed is 2, not 1"),
        ("--seed 1 --shard 1/2", "--seed 1 --shard 2/2", "shard is 2/2, not 1/2"),
        ("--seed 1", "--seed 1", "started separately"),
    ],
)
def test_a_segment_of_another_sweep_is_refused(mine, theirs, how):
    run(SWEEP, mine, "--checkpoint run")
    run(SWEEP, theirs, "--checkpoint other")
    shutil.copytree("other/samples", "run/samples", dirs_exist_ok=True)
    assert how in report("inspect run", status=1)["damaged"][0]
    assert how in refusal("resume run")
    assert "shard" not in mine or how in refusal("merge run other")


@pytest.mark.parametrize(("name", "journal"), [("sweep-run", "samples"), ("classic-run", "history")])
def test_a_released_folder_tells_its_segments_by_their_settings(name, journal):
    shutil.copytree(ROOT / "tests/stored/0.1.0" / name, "run")
    assert report("inspect run")["intact"]
    with h5py.File(min(Path("run", journal).iterdir()), "r+") as file:
        file.attrs["seed"] = 99
    assert "seed is 99" in report("inspect run", status=1)["damaged"][0]


def test_python_refuses_the_history_or_the_results_of_another_run():
    for job, part, read in (
        (EVOLVE, "history/0000000000000000.h5", doline.read_run),
        (SWEEP, "results.h5", doline.read_sweep),
    ):
        for seed in (1, 2):
            run(job, f"--seed {seed} --checkpoint {job[0]}{seed}")
        shutil.copy(f"{job[0]}2/{part}", f"{job[0]}1/{part}")
        assert "seed is 2, not 1" in report(f"inspect {job[0]}1", status=1)["damaged"][0]
        with pytest.raises(doline.FormatError, match="seed is 2, not 1"):
            read(f"{job[0]}1")


@pytest.mark.parametrize(
    ("job", "read"), [(CAVE, doline.read_cave), (EVOLVE, doline.read_run), (SWEEP, doline.read_sweep)]
)
def test_a_checkpoint_of_another_run_is_refused(job, read):
    run(job, "--seed 1 --checkpoint run")
    run(job, "--seed 2 --checkpoint other")
    shutil.copy(checkpoints("other")[-1], "run")
    for words in ("resume run", "inspect run"):
        assert "belongs to another run" in refusal(words)
    with pytest.raises(doline.FormatError, match="belongs to another run"):
        read("run")


def test_truncated_results_are_found_and_written_again():
    run(SWEEP, "--seed 1 --checkpoint run")
    whole = Path("run/results.h5").read_bytes()
    Path("run/results.h5").write_bytes(whole[:-100])
    assert report("inspect run", status=1)["damaged"][0].startswith("results.h5: ")
    run("resume run")
    assert Path("run/results.h5").read_bytes() == whole


@pytest.mark.parametrize("pattern", ["checkpoint-*8.h5", "samples/*0.h5"])
def test_a_file_that_cannot_be_opened_is_not_set_aside(pattern):
    run(SWEEP, "--seed 1 --checkpoint run")
    (path,) = Path("run").glob(pattern)
    names = set(Path().rglob("*"))
    path.chmod(0)
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    result = subprocess.run([*as_a_user, *command("resume run")], capture_output=True, text=True)
    assert (result.returncode, "Permission denied" in result.stderr) == (2, True), result.stderr
    assert set(Path().rglob("*")) == names


@pytest.mark.parametrize(("job", "read"), [(CAVE, doline.read_cave), (EVOLVE, doline.read_run)])
@pytest.mark.filterwarnings("error")
def test_a_checkpoint_that_h5py_has_open_is_still_the_newest(job, read):
    digest = report(job, "--seed 1 --checkpoint run")["digest"]
    with h5py.File(checkpoints("run")[-1]):
        assert read("run").digest == doline.inspect("run")["digest"] == digest
    with h5py.File(checkpoints("run")[-1], "r+"):
        assert read("run").digest == digest
        result = subprocess.run(command("resume run"), capture_output=True, text=True)
        assert result.returncode == 0 or "open for writing" in result.stderr
    assert report("resume run")["digest"] == digest
    assert not list(Path("run").glob("*.damaged"))
