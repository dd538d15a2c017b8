"""Python reads a run's folder as the program does."""

import shutil
from pathlib import Path

import h5py
import pytest
from program import checkpoints, refusal, report, run

import doline

CAVE = ("cave --size 40 --rule life --steps 6 --seed 1", doline.read_cave)
EVOLVE = ("evolve --population 4 --min-fill 1 --generations 6 --seed 1", doline.read_run)


def begin(command):
    run(command, "--checkpoint run --every 2")
    return checkpoints("run")[-1]


@pytest.mark.parametrize(("command", "read"), [CAVE, EVOLVE])
def test_a_damaged_checkpoint_gives_way_to_the_one_before(command, read):
    newest = begin(command)
    newest.write_bytes(newest.read_bytes()[:500])
    shutil.copy(newest, "run/checkpoint-copy.h5")
    with pytest.warns(UserWarning, match="using checkpoint-0000000000000004.h5") as warnings:
        assert read("run").digest == report("inspect run", status=1)["digest"]
    assert len(warnings) == 1


@pytest.mark.parametrize(
    ("job", "attribute"), [(CAVE, "format_version"), (EVOLVE, "format_version"), (EVOLVE, "scheme")]
)
def test_a_checkpoint_of_a_newer_version_does_not(job, attribute):
    command, read = job
    with h5py.File(begin(command), "r+") as file:
        file.attrs[attribute] = 99
    assert "use a newer doline" in refusal("inspect run")
    with pytest.raises(doline.FormatError, match="use a newer doline"):
        read("run")


def test_a_segment_of_the_history_must_be_the_one_that_its_name_says():
    begin(EVOLVE[0])
    first, second, _ = sorted(Path("run/history").iterdir())
    shutil.copy(first, second)
    assert "does not contain the segment" in report("inspect run", status=1)["damaged"][0]
    with pytest.raises(doline.FormatError, match="does not contain the segment"):
        doline.read_run("run")
