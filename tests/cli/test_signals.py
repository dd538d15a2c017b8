"""Signals save and stop, in every phase. scripts/trials times how soon."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import checkpoints, command, report, start, wait_for
from slow_phases import SLOW_PHASES, cpu_seconds, interrupted

EVOLVE = "evolve --population 8 --min-fill 1 --seed 1 --quiet"


def wait_for_a_generation(process):
    """The first checkpoint holds the founders. A generation then takes about a millisecond of the CPU."""
    wait_for(lambda: checkpoints("run"))
    founded = cpu_seconds(process)
    wait_for(lambda: cpu_seconds(process) > founded + 0.5)


@pytest.mark.parametrize("number", [signal.SIGUSR1, signal.SIGUSR2, signal.SIGHUP, signal.SIGXCPU])
def test_a_schedulers_warning_saves_and_stops(number):
    process = start(EVOLVE, "--generations 1e9 --checkpoint run --every 1h")
    wait_for_a_generation(process)
    process.send_signal(number)
    assert "interrupted and saved" in process.communicate(timeout=60)[1]
    assert process.returncode == 128 + number
    assert report("inspect run")["generations"] > 0


def test_nohup_keeps_a_hangup_ignored():
    words = ["nohup", *command(EVOLVE, "--generations 1e9 --checkpoint run")]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_for(lambda: checkpoints("run"))
    process.send_signal(signal.SIGHUP)
    process.send_signal(signal.SIGTERM)
    assert process.wait(timeout=60) == 128 + signal.SIGTERM  # It tells of the first that it caught.


@pytest.mark.parametrize("phase", SLOW_PHASES)
def test_ctrl_c_ends_a_phase_that_would_take_minutes(phase):
    status, _ = interrupted(phase)
    assert status == 130
    assert list(Path().glob(".doline-*")) == []


@pytest.mark.parametrize(
    "job",
    [
        "evolve --players rater --board 24x24 --population 8 --islands 2 --rounds 1 --generations 6 --gauge-games 2",
        "cave --size 4000 --rule life --steps settle --max-steps 6000",
        "sweep --size 200 --rule life --fill 0.3,0.4 --samples 16 --steps 30000",
    ],
)
def test_a_job_that_is_interrupted_in_mid_work_resumes_to_the_same_bits(job):
    expected = report(job, "--seed 1")["digest"]
    for _ in range(3):
        process = start(job, "--seed 1 --checkpoint run --resume")
        wait_for(lambda: process.poll() is not None or cpu_seconds(process) > 0.08)  # noqa: B023
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) in (0, 130)
    assert report(job, "--seed 1 --checkpoint run --resume")["digest"] == expected


def test_a_second_ctrl_c_ends_the_process():
    # Nothing reads its standard error, which is full, so it cannot say that it was interrupted.
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    os.write(writing, bytes(1 << 20))
    os.set_blocking(writing, True)
    process = start(EVOLVE, "--generations 1e9 --checkpoint run --every 1h", stderr=writing)
    wait_for_a_generation(process)
    process.send_signal(signal.SIGINT)
    wait_for(lambda: len(checkpoints("run")) == 2)
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == -signal.SIGINT
    os.close(reading)
    os.close(writing)
