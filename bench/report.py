"""Runs doline_bench and the peers, and prints each rate and the ratios that have a target.

Usage: report.py BUILD_FOLDER [PATTERN]

Other load on a machine only ever slows a run, so each figure is the best of several rounds that take turns.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers import PEERS

ROUNDS = int(os.environ.get("ROUNDS", "5"))

# (what, compared with, the least ratio). "best" stands for the fastest instruction set.
TARGETS = [
    ("life_x200/best", "life_x200/baseline", 2.5),
    ("cave_x7/best", "cave_x7/baseline", 2.5),
    ("fill_x7/best", "fill_x7/numpy", 50),
    ("cave_x7/ten_times", "cave_x7/best", 1),
    ("fill_x7/ten_times", "fill_x7/best", 1),
    ("long_life/threads_2", "long_life/threads_1", 1.8),
    ("streamed/threads_2", "streamed/threads_1", 1.8),
    ("regions/doline", "regions/opencv", 8),
    ("regions/connect", "regions/opencv_at_47", 0.2),
    ("sweep/doline", "sweep/numpy", 50),
    ("sweep/size_64", "sweep/size_4096", 0.33),
    ("long_sweep/threads_2", "long_sweep/threads_1", 1.8),
    ("classic_5x4/best", "classic_5x4/baseline", 1),
    ("rater_5x4/best", "rater_5x4/baseline", 15),
    ("rater_8x8/best", "rater_8x8/baseline", 15),
    ("generations/threads_2", "generations/threads_1", 1.8),
    ("population/of_100000", "population/of_10000", 0.9),
]

# (name, arguments, the most MiB)
MEMORY = [
    ("memory/cave_json", "cave --size 1048576 --json", 256),
    ("memory/cave_h5", "cave --size 131072 -o big.h5", 256),
    ("memory/all_rules", "sweep --rules all --fill 0.1:0.9:0.1 --size 64 --samples 4 --json -o all.h5", 512),
    ("memory/population", "evolve --population 100000 --generations 30 --min-fill 2 --checkpoint run", 256),
]


def measure_rates(build: Path, pattern: str) -> dict[str, float]:
    rates: dict[str, float] = {}

    def note(name: str, rate: float) -> None:
        rates[name] = max(rates.get(name, 0), rate)

    peers = {name: prepare(build / "doline") for name, prepare in PEERS.items() if re.search(pattern, name)}
    flags = [f"--benchmark_filter={pattern}", "--benchmark_min_time=0.2", "--benchmark_format=json"]
    for _ in range(ROUNDS):
        output = subprocess.run([str(build / "doline_bench"), *flags], capture_output=True, check=True).stdout
        for result in json.loads(output)["benchmarks"] if output.strip() else []:
            note(result["name"].removesuffix("/real_time"), result["rate"])
        for name, work in peers.items():
            start = time.perf_counter()
            work.run()
            note(name, work.items / (time.perf_counter() - start))
    return rates


def measure_memory(build: Path, arguments: str) -> tuple[float, float]:
    """Peak resident MiB, and seconds."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        words = [str(build / "doline"), *arguments.split(), "--seed", "1", "--quiet"]
        process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:  # Not getrusage, whose figure starts at the size of this process.
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.02)
        if process.returncode != 0:
            sys.exit(f"doline {arguments} failed")
        return peak / 1024, time.perf_counter() - start


def main() -> None:
    build, pattern = Path(sys.argv[1]).resolve(), (sys.argv[2] if len(sys.argv) > 2 else ".")
    best = json.loads(subprocess.check_output([str(build / "doline"), "cave", "--json"]))["isa"]
    rates = measure_rates(build, pattern)
    for name, rate in sorted(rates.items()):
        print(f"{name:34}{rate / 1e6:14,.3f} million a second")
    print()
    for *names, least in TARGETS:
        ours, theirs = (str(name).replace("/best", f"/{best}") for name in names)
        if ours in rates and theirs in rates:
            ratio = rates[ours] / rates[theirs]
            print(f"{ours:34}{ratio:7.2f} x {theirs:32}at least {least:<5}{'' if ratio >= least else 'MISSED'}")
    for name, arguments, most in MEMORY:
        if re.search(pattern, name):
            peak, seconds = measure_memory(build, arguments)
            print(
                f"{name:34}{peak:7.0f} MiB in {seconds:6.1f} s{'':20}under {most:<8}{'' if peak < most else 'MISSED'}"
            )


if __name__ == "__main__":
    main()
