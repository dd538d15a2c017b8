import os
import resource
import runpy
import signal
import subprocess
import sys
import threading
import time
from dataclasses import asdict
from pathlib import Path

import h5py
import numpy as np
import pytest
from program import ROOT, cave, report, run

import doline

SMALL = {"population": 24, "min_fill": 4, "seed": 1, "gauge_games": 10}
SMALL_FLAGS = "evolve --population 24 --min-fill 4 --seed 1 --gauge-games 10"
ENDLESS_SOUP = {"size": 512, "rule": "B34/S34", "steps": 1e12}


def test_a_cave_is_that_of_the_command_line():
    flags = "--size 83x50 --rule 2,4 --fill 0.35 --connect --spawn --measure --seed 3"
    made = doline.cave(size=(83, 50), rule=(2, 4), fill=0.35, connect=True, spawn=True, measure=True, seed=np.uint64(3))
    assert made.cells.dtype == bool and np.array_equal(made, cave(flags))
    assert made.facts.items() <= report("cave", flags).items()
    assert asdict(doline.measure(made)).items() <= made.facts.items()
    assert doline.cave(seed=doline.cave().facts["seed"]).cells.shape == (256, 256)
    assert [each.digest for each in doline.caves(2, seed=1)] == [doline.cave(seed=seed).digest for seed in (1, 2)]


def test_any_array_can_be_stepped():
    noise = doline.cave(size=(70, 33), steps=0, seed=1).cells
    expected = doline.cave(size=(70, 33), rule="life", steps=20, edge="wrap", seed=1)
    for start in (noise, noise * 255.0, np.asfortranarray(noise), noise.tolist(), noise.repeat(2, axis=1)[:, ::2]):
        assert doline.step(start, rule="life", steps=20, edge="wrap").digest == expected.digest


def test_a_sweep_is_that_of_the_command_line():
    result = doline.sweep(
        rule=[(3, 4), "life"], fill=np.arange(0.3, 0.61, 0.1), size=40, samples=3, measure=True, seed=1
    )
    expected = report(
        "sweep --rule 3,4 --rule life --fill 0.3:0.6:0.1 --size 40 --samples 3 --measure --seed 1 -o s.h5"
    )
    stored = doline.read_sweep("s.h5")
    assert result.digest == expected["digest"] == stored.digest
    assert result.curves[0].intervals == stored.curves[0].intervals != []
    assert all(np.array_equal(column, stored.samples[name]) for name, column in result.samples.items())
    for number in (1, 2):
        run(f"sweep --size 16 --seed 1 --shard {number}/2 --checkpoint s{number}")
    assert doline.merge(["s1", Path("s2")]).digest == doline.sweep(size=16, seed=1).digest


def test_an_evolution_is_that_of_the_command_line():
    seen = []
    result = doline.evolve(seen.append, generations=20, **SMALL)
    expected = report(SMALL_FLAGS, "--generations 20")
    assert all(getattr(result, name) == expected[name] for name in ("digest", "champion", "filters", "matches"))
    assert [each.generation for each in seen] == result.history["generation"].tolist() == list(range(1, 21))
    assert list(asdict(seen[0])) == list(result.history)
    assert doline.match(result, result.champion, games=10).games == 10


def test_an_exception_in_the_callback_saves_the_run():
    def stop(generation):
        if generation.generation == 7:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        doline.evolve(stop, checkpoint="run", **SMALL)
    assert doline.inspect("run")["generations"] == 7
    resumed = doline.resume("run", generations=12)
    assert resumed.digest == report(SMALL_FLAGS, "--generations 12")["digest"]
    assert len(resumed.history["matches"]) == 12


def test_caves_and_sweeps_are_resumed():
    doline.step(doline.cave(steps=0, seed=1), rule="life", steps=10, checkpoint="soup")
    assert doline.resume("soup", steps=30).digest == doline.cave(rule="life", steps=30, seed=1).digest
    with pytest.raises(doline.OutOfTime):
        doline.sweep(size=[16, 32], seed=1, checkpoint="sweep", every=100, time=1e-6)
    assert doline.resume("sweep", every="1h").digest == doline.sweep(size=[16, 32], seed=1).digest


def test_a_match_is_that_of_the_command_line():
    arena = doline.cave(size=(7, 6), fill=0.1, steps=0, seed=1, output="arena.txt")
    result = doline.match("classic-30", ROOT / "players/rater-13.txt", arena=arena, games=5, moves=True, seed=2)
    expected = report("match classic-30 rater-13 --arena arena.txt --games 5 --moves --seed 2")
    assert (result.score, list(result.points)) == (expected["score"], expected["points"])
    assert result.records[4].moves.tolist() == [move or [0, 0] for move in expected["records"][4]["moves"]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: doline.cave(fil=0.4), "did you mean fill"),
        (lambda: doline.cave(fill=2), "fill"),
        (lambda: doline.cave(size=[64, 32, 16, 8]), "size"),
        (lambda: doline.cave(output="a.txt\0.png"), "NUL"),
        (lambda: doline.cave(output="caf\udce9.png"), "not UTF-8"),
        (lambda: doline.cave(size=10**6), "memory"),
        (lambda: doline.step(np.zeros(3)), "two or three dimensions"),
        (lambda: doline.step(np.zeros((0, 3))), "3x0"),
        (lambda: doline.match("nobody", "random"), "no such player"),
        (lambda: doline.match("rater\nplace r0 r0", "random"), "line 2"),
        (lambda: doline.resume("nowhere"), "no such folder"),
        (lambda: doline.cave(max_steps=5), "^max_steps needs steps='settle'$"),
        (
            lambda: doline.cave(window=(0, 0), keep_largest=True),
            "^keep_largest cannot be used with window, .* see chunk$",
        ),
        (lambda: doline.evolve(min_fill=99), "^min_fill=99 is more than"),
        (lambda: doline.evolve(screen=2), "^screen is for raters; .* players='rater'$"),
        (lambda: doline.sweep(size=10**5, measure=True), "^size: .* with measure$"),
    ],
)
def test_a_mistake_raises_its_sentence(call, cause):
    with pytest.raises(doline.InputError, match=cause):
        call()


def test_warnings_are_pythons():
    with pytest.warns(UserWarning, match="all wall; this rule gives caves at a fill of"):
        doline.cave(fill=0.9)


def test_a_full_disk_raises_and_h5py_still_works():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with h5py.File("mine.h5", "w") as mine:
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
        try:
            with pytest.raises(OSError, match="File too large"):
                doline.cave(size=2000, output="cave.h5")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
        mine["cells"] = doline.cave(seed=1, output="cave.h5").cells
        assert np.array_equal(mine["cells"], doline.read_cave("cave.h5"))
    assert sorted(os.listdir()) == ["cave.h5", "mine.h5"]


@pytest.mark.parametrize(
    "endless",
    [
        lambda: doline.cave(**ENDLESS_SOUP),
        lambda: doline.sweep(rules="all", size=512, samples=1, fill=0.5, steps=1000),
        lambda: doline.evolve(generations=1e9, checkpoint="run", **SMALL),
        lambda: doline.match("random", "greedy", games=1e12),
    ],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_work(endless):
    def press():
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Thread(target=press).start()
            endless()
    finally:
        signal.signal(signal.SIGINT, before)


def test_the_example_draws_its_chart():
    runpy.run_path(str(ROOT / "examples/sweep_chart.py"))
    assert sorted(os.listdir()) == ["cave-1.png", "cave-2.png", "sweep.png"]


def test_a_forked_child_gets_the_same_cave():
    expected = doline.cave(size=2000, seed=1, threads=2).digest
    script = "import doline, os\ndoline.cave(size=2000, threads=2)\nif os.fork() == 0:\n"
    script += "    print(doline.cave(size=2000, seed=1, threads=2).digest, flush=True)\n    os._exit(0)\nos.wait()"
    found = os.environ | {"PYTHONPATH": str(Path(doline.__file__).parents[1])}
    assert subprocess.check_output([sys.executable, "-c", script], env=found, text=True, timeout=60).strip() == expected
