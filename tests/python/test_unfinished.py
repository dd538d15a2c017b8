"""Python writes nothing unasked, and the state of a job that an exception stops is on that exception."""

import os
import signal
from pathlib import Path

import numpy as np
import pytest

import doline

EVOLVE = {"population": 8, "min_fill": 1, "generations": 8, "seed": 1}


@pytest.fixture(autouse=True)
def temporary_files_in_sight(in_an_empty_folder, monkeypatch):
    monkeypatch.setenv("TMPDIR", os.getcwd())


def test_an_evolution_that_its_callback_stops():
    def stop(row):
        if row.generation == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        doline.evolve(stop, **EVOLVE, output="champion.txt")
    state = caught.value.state
    so_far = state.so_far()
    assert list(Path().iterdir()) == [Path("champion.txt")]
    whole = doline.evolve(**EVOLVE)
    assert len(so_far.population) == 8 and so_far.path is None
    assert np.array_equal(so_far.history["best_score"], whole.history["best_score"][:3])

    state.save("run")
    assert doline.resume("run").digest == whole.digest
    assert Path("champion.txt").read_text() == whole.champion
    with pytest.raises(doline.InputError, match="already exists"):
        state.save("run")


@pytest.mark.parametrize(
    ("job", "settings"),
    [
        (doline.cave, {"size": 1500, "rule": "B2/S", "steps": 100_000}),
        (doline.sweep, {"size": 200, "rule": "life", "fill": "0.3,0.4", "samples": 40, "steps": 30_000}),
    ],
)
def test_ctrl_c_in_a_cave_or_a_sweep(job, settings):
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            job(**settings, seed=1, threads=1)
    finally:
        signal.signal(signal.SIGVTALRM, before)
    assert list(Path().iterdir()) == []
    caught.value.state.save("run")
    assert doline.resume("run").digest == job(**settings, seed=1).digest


def test_an_output_that_cannot_be_written_at_the_end():
    Path("out").mkdir()

    def remove_the_folder(row):
        if row.generation == 1:
            Path("out").rmdir()

    with pytest.raises(doline.InputError, match="no folder") as caught:
        doline.evolve(remove_the_folder, **EVOLVE, output="out/champion.txt")
    assert caught.value.state.so_far().champion == doline.evolve(**EVOLVE).champion
