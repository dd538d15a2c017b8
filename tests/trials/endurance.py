"""Kills, a full disk, and long or crowded runs."""

import csv
import random
import re
import shlex
import shutil
import subprocess
import time
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path

import h5py
from program import checkpoints, command, report, start, wait_for
from slow_phases import SLOW_PHASES, interrupted

# Each with an output, and how often it saves.
JOBS = [
    ("cave --size 1500 --rule B34/S34 --steps 6000 --edge wrap", "out.png", 96),
    ("cave --size 700 --window=-9,4 --rule life --steps 1200", "out.h5", 16),
    ("sweep --rules threshold --size 32,100 --samples 2", "out.h5", 500),
    ("sweep --size 64 --samples 16 --measure", "out.csv", 200),
    ("evolve --population 64 --min-fill 4 --generations 500 --hall-games 2", "out.txt", 10),
    ("evolve --players rater --islands 3 --migrate-every 7 --generations 100 --arena cave", "out.h5", 3),
    ("cave --size 1500 --steps settle --show-spawn --wall-color navy", "out.png", 8),
    ("sweep --size 32,64 --samples 200 --rule 3,4 --threshold", "out.html", 5000),
    ("evolve --players net --game tic-tac-toe --population 4 --lessons 128 --generations 60", "out.h5", 4),
    ("cave --size 200x100x100 --rule 3D4..7/5..7 --steps 800", "out.vox", 16),
    ("cave --size 1500 --rule B245/S3H --steps 6000 --edge wrap", "out.rle", 96),
    ("cave --size 600 --rule R5,C0,M1,S34..58,B34..45,NM --fill 0.5 --steps 2000", "out.npy", 40),
    ("cave --size 500 --rule life --fill 0.3 --steps settle", "out.h5", 200),
    ("sweep --neighborhood hex --rules threshold --size 32 --samples 2 --steps settle --activity", "out.csv", 500),
    ("sweep --size 16x16x16,24x24x24 --samples 100 --rule 13,13 --threshold", "out.h5", 2000),
    ("evolve --game connect-four --population 16 --islands 2 --generations 40", "out.txt", 3),
]


def kills(wanted=200):
    """All the while, h5py holds the checkpoints open."""
    dice, done, finished = random.Random(1), 0, 0
    for seed, (job, output, every) in enumerate(cycle(JOBS)):
        if done >= wanted and seed % len(JOBS) == 0:
            break
        expected = report(job, "--seed", seed, f"-o whole-{output}")["digest"]
        with ExitStack() as readers:
            longest_life = 0.25
            while True:
                saved = checkpoints("run")
                process = start(job, f"--seed {seed} --checkpoint run --resume --every {every} -o {output}")
                try:
                    assert process.wait(dice.uniform(0, longest_life)) == 0, process.stderr.read()
                    break
                except subprocess.TimeoutExpired:
                    process.kill()
                    done += process.wait() < 0
                assert "warning" not in process.communicate()[1]
                # A slow machine, or a slow phase, needs longer to reach the next checkpoint.
                longest_life = 1.2 * longest_life if checkpoints("run") == saved else 0.25
                for path in checkpoints("run")[-1:]:
                    readers.enter_context(h5py.File(path))
        result = report("inspect run")
        assert result["intact"] and not list(Path("run").rglob(".doline-*"))
        assert report("resume run")["digest"] == expected, job
        assert Path(output).read_bytes() == Path(f"whole-{output}").read_bytes(), job
        shutil.rmtree("run")
        finished += 1
    return f"{done} kills in {finished} runs; every digest and output as in an unbroken run"


DEVICE_JOBS = [
    ("cave --size 1000 --rule life --steps 6000 --edge wrap", 160),
    ("cave --size 128x64x64 --rule 3D4..7/5..7 --steps 1000", 32),
    ("cave --size 1000 --rule B245/S3H --steps 3000", 96),
    ("sweep --rules threshold --size 64 --samples 4", 1000),
    ("sweep --size 64 --samples 16 --measure", 200),
]


def devices():
    """Each job is killed soon after each start's first checkpoint, and resumed on the other device."""
    dice, switches = random.Random(1), 0
    for job, every in DEVICE_JOBS:
        for device in cycle(["opencl", "cpu"]):
            known = set(checkpoints("run"))
            process = start(job, f"--seed 1 --device {device} --checkpoint run --resume --every {every} --quiet")
            wait_for(lambda: process.poll() is not None or set(checkpoints("run")) - known)  # noqa: B023
            time.sleep(dice.uniform(0, 0.02))
            process.kill()
            if process.wait() >= 0:
                break
            switches += 1
        assert process.returncode == 0, process.stderr.read()
        assert report("resume run")["digest"] == report(job, "--seed 1")["digest"], job
        shutil.rmtree("run")
    assert switches >= len(DEVICE_JOBS)
    return f"{switches} kills and changes of device in {len(DEVICE_JOBS)} jobs; every digest as on the CPU alone"


def disk():
    """Each job runs in a file system that has too little room, and goes on after it is moved to one with enough."""
    failures = tries = 0
    for job, output, every in JOBS:
        expected = report(job, "--seed 1")["digest"]
        for kibibytes in (8, 40, 100, 200, 400, 1000):
            Path("small").mkdir()
            words = shlex.join(command(job, f"--seed 1 --checkpoint small/run --every {every} -o small/{output}"))
            script = (
                f"mount -t tmpfs -o size={kibibytes}k none small || exit 99; {words}; s=$?; cp -r small kept; exit $s"
            )
            result = subprocess.run(["unshare", "-rm", "sh", "-c", script], capture_output=True, text=True, timeout=300)
            assert result.returncode == 0 or (result.returncode in (1, 2) and re.search("space|free", result.stderr)), (
                result
            )
            assert not list(Path("kept").rglob(".doline-*"))
            assert not checkpoints("kept/run") or report("inspect kept/run")["intact"]
            assert report(job, "--seed 1 --checkpoint kept/run --resume")["digest"] == expected
            failures, tries = failures + (result.returncode != 0), tries + 1
            for folder in ("small", "kept"):
                shutil.rmtree(folder)
    return f"{failures} of {tries} runs filled their disk; each said so, and went on to the right digest"


def million():
    flags = "evolve --population 4 --rounds 1 --min-fill 2 --generations 1e6 --every 5e4 --gauge-every 1e5 --threads 1"
    process = start(flags, "--seed 1 --checkpoint run -o history.csv --quiet")
    mebibytes = {}
    while process.poll() is None:
        with suppress(TypeError, IndexError):
            resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            mebibytes.setdefault(int(checkpoints("run")[-1].stem[-16:]), []).append(int(resident[1]) / 1024)
        time.sleep(0.05)
    assert process.returncode == 0
    with open("history.csv") as table:
        costs = [4e6 / float(row["games_per_second"]) for row in csv.DictReader(table)]
    early, late = (sorted(costs[first : first + 100_000])[50_000] for first in (100_000, 900_000))
    before, after = max(mebibytes[150_000]), max(mebibytes[950_000])
    assert len(costs) == 10**6 and after < before + 2
    return f"{before:.0f} MiB and {early:.0f} µs a generation early; {after:.0f} MiB and {late:.0f} µs late"


def threads():
    jobs = [job for job, _, _ in JOBS] + ["cave --size 30000 --measure", "cave --size 2000 --steps settle --connect"]
    for job in jobs:
        assert report(job, "--seed 1 --threads 64")["digest"] == report(job, "--seed 1 --threads 1")["digest"], job
    assert report("bench --time 0.1s --threads 1")["signature"] == report("bench --time 0.1s --threads 64")["signature"]
    return f"{len(jobs)} jobs and the benchmark's signature are the same on 64 threads as on 1"


def interrupts():
    delays = {}
    for phase in SLOW_PHASES:
        for after in (0.3, 1.1, 2.7):
            status, seconds = interrupted(phase, after)
            assert status == 130, phase
            delays[phase] = max(seconds, delays.get(phase, 0))
    slowest = max(delays, key=delays.get)
    assert delays[slowest] < 1, delays
    return f"{3 * len(delays)} interruptions; the slowest took {delays[slowest]:.2f} s, in {slowest}"
