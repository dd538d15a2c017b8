import json
import os
import random
import time
from pathlib import Path

import h5py
import pytest
from program import checkpoints, refusal, report, run, start, wait_for

SOUP = "cave --size 300x200 --rule B34/S34 --edge wrap --seed 1"
ENDLESS = f"{SOUP} --steps 1e12 --checkpoint run"


def digest_at(steps):
    return report(SOUP, "--steps", steps)["digest"]


def test_resume_reaches_the_digest_of_an_unbroken_run_after_kills():
    dice = random.Random(1)
    process = start(ENDLESS, "--every 50")
    wait_for(lambda: checkpoints("run"))
    for _ in range(6):
        time.sleep(dice.uniform(0, 0.08))
        process.kill()
        process.wait()
        process = start("resume run")
    process.kill()
    process.wait()
    goal = report("inspect run")["steps"] + 77
    assert report("resume run --steps", goal)["digest"] == digest_at(goal)
    assert len(os.listdir("run")) == 3 + 1


@pytest.mark.parametrize("signal", [2, 15])
def test_a_signal_saves_and_the_folder_is_locked_until_then(signal):
    process = start(ENDLESS)
    wait_for(lambda: checkpoints("run"))
    assert "in use" in run("resume run", status=2).stderr
    process.send_signal(signal)
    assert "doline resume run" in process.communicate()[1]
    assert process.returncode == 128 + signal
    saved = report("inspect run")
    assert saved["steps"] > 0 and not saved["finished"] and saved["digest"] == digest_at(saved["steps"])


def test_a_script_that_is_queued_again_carries_on():
    done = [json.loads(run(ENDLESS, "--resume --time 0.05s --json", status=75).stdout)["done"] for _ in range(2)]
    assert 0 < done[0] < done[1]
    assert "already holds a run" in refusal(ENDLESS)
    assert "--edge is open here, but wrap" in refusal(ENDLESS, "--resume --edge open")


def test_resume_needs_neither_the_input_nor_the_same_working_folder():
    run(SOUP, "--steps 5 -o in.h5")
    run("cave --input in.h5 --steps 10 --checkpoint run -o out.txt")
    os.remove("in.h5")
    assert report("resume . --steps 20", cwd="run")["digest"] == report("inspect out.txt")["digest"] == digest_at(25)
    assert "already at step 20" in refusal("resume run --steps 19")


def test_a_damaged_checkpoint_falls_back_to_the_one_before():
    run(SOUP, "--steps 30 --every 10 --checkpoint run")
    newest = checkpoints("run")[-1]
    newest.write_bytes(newest.read_bytes()[:-100])
    assert not report("inspect run", status=1)["intact"]
    result = run("resume run --json")
    assert f"warning: {newest}" in result.stderr
    assert json.loads(result.stdout)["digest"] == digest_at(30)


def test_a_reader_holding_a_checkpoint_harms_nothing():
    run(SOUP, "--steps 10 --checkpoint run --keep 1")
    with h5py.File(checkpoints("run")[-1]) as held:
        assert report("resume run --steps 20")["digest"] == digest_at(20)
        assert held["cells"][:].any()


def test_a_folder_without_a_run_is_named():
    assert "no such folder" in refusal("resume run")
    Path("run").mkdir()
    assert "holds no checkpoint" in refusal("resume run")
