"""Prints each benchmark's rate, and each figure that has a target. The comparison with peers is compare.py.

Usage: report.py BUILD_FOLDER [PATTERN]
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rates import PLAIN_SCHEME, ROUNDS, Rates, bench_names, bench_rates, best_of, doline

# (what, compared with, the least ratio). "best" stands for the fastest instruction set. Those of it against a
# baseline are set for AVX-512.
TARGETS = [
    ("life_x200/best", "life_x200/baseline", 4),
    ("life_x200/avx2", "life_x200/baseline", 2.8),
    ("cave_x7/best", "cave_x7/baseline", 4),
    ("gibibyte/life_x200", "life_x200/best", 0.8),
    ("gibibyte/cave_x7", "cave_x7/best", 0.8),
    ("other_rule_x200/best", "life_x200/best", 0.33),
    ("lattice/cubes_26", "life_x200/best", 0.2),
    ("lattice/hex", "life_x200/best", 0.9),
    ("lattice/von_neumann", "life_x200/best", 0.9),
    ("lattice/radius_5", "life_x200/best", 0.06),
    ("lattice/radius_16", "lattice/radius_2", 2 / 16),
    ("fill_x7/ten_times", "fill_x7/best", 0.9),
    ("settle/skipping", "settle/every_tile", 1),
    ("sweep/size_64", "sweep/size_4096", 0.33),
    ("classic_5x4/best", "classic_5x4/baseline", 3),
    ("classic_generations/best", "classic_generations/baseline", 3),
    ("rater_5x4/best", "rater_5x4/baseline", 30),
    ("rater_8x8/best", "rater_8x8/baseline", 30),
    ("rater_generations/best", "rater_generations/baseline", 30),
    ("net_generations/best", "rater_8x8/baseline", 4),
    ("population/of_100000", "population/of_10000", 0.9),
]

RANKS = {
    "ranks/sweep": "sweep --rules threshold --samples 32",
    "ranks/classic": f"evolve {PLAIN_SCHEME} --islands 8 --min-fill 4 --generations 300",
    "ranks/raters": "evolve --players rater --board 8x8 --generations 100",
}

FILLS = [i / 100 for i in range(101)]
# (a sweep's other flags, the flag whose values share work, its range, the same values one by one)
SHARED_WORK: dict[str, tuple[str, str, str, Sequence[float]]] = {
    "sharing/samples": ("--samples 256", "--fill", "0:1:0.01", FILLS),
    "sharing/fills": ("", "--fill", "0:1:0.001", [i / 1000 for i in range(1001)]),
    "sharing/measure": ("--measure", "--fill", "0:1:0.01", FILLS),
    "sharing/steps": ("--rule life --fill 0.4", "--steps", "1:1000", range(1, 1001)),
}

# Each saves after a step or so, and the last number says how many times.
CHECKPOINTS = {
    "checkpoints/cave": ("cave --size 16384 --rule life --steps 80", "--every 16", 6),
    "checkpoints/sweep": ("sweep --size 64 --samples 2000", "--every 80800", 11),
    "checkpoints/evolve": ("evolve --mutations point --population 4096 --min-fill 2 --generations 20", "--every 1", 22),
}

# (name, arguments, the most MiB)
MEMORY = [
    ("memory/cave_json", "cave --size 1048576", 256),
    ("memory/cave_h5", "cave --size 131072 -o big.h5", 256),
    ("memory/cave_3d", "cave --size 4096x4096x4096", 1024),
    ("memory/all_rules", "sweep --rules all --fill 0.1:0.9:0.1 --size 64 --samples 4 -o all.h5", 512),
    ("memory/levels", "sweep --size 32768 --samples 1 --rule 3,4", 256),
    ("memory/levels_measure", "sweep --size 4096 --samples 2 --rule 3,4 --fill 0:1:0.005 --measure", 1024),
    ("memory/threshold", "sweep --size 4096 --samples 2 --rule 3,4 --threshold", 1024),
    ("memory/nets_short", "evolve --players net --board 8x8 --generations 20", 256),
    ("memory/nets_long", "evolve --players net --board 8x8 --generations 100", 256),
    (
        "memory/population",
        "evolve --mutations point --population 100000 --generations 30 --min-fill 2 --checkpoint run",
        256,
    ),
    ("memory/structured", "evolve --population 1024 --generations 200 --checkpoint run", 256),
]


def show(name: str, figure: str, target: str, met: bool) -> None:
    print(f"{name:38}{figure:48}{target:16}{'' if met else 'MISSED'}", flush=True)


def show_rates(build: Path, pattern: str, names: list[str]) -> None:
    best = doline(build, "cave")["isa"]
    chosen = [name for name in names if re.search(pattern, name) and not name.startswith("scaling_")]
    rates = best_of([partial(bench_rates, build, f"^({'|'.join(chosen)})/")]) if chosen else {}
    for name, rate in sorted(rates.items()):
        print(f"{name:38}{rate / 1e6:14,.3f} million a second")
    for *pair, least in TARGETS:
        ours, theirs = (str(name).replace("/best", f"/{best}") for name in pair)
        if ours in rates and theirs in rates:
            show(
                ours,
                f"{rates[ours] / rates[theirs]:.2f} x {theirs}",
                f"at least {least}",
                rates[ours] >= least * rates[theirs],
            )


def show_scaling(build: Path, work: str) -> None:
    def in_two_processes() -> Rates:
        return {"processes": sum(bench_rates(build, f"^{work}/threads_1/", copies=2).values())}

    rates = best_of([partial(bench_rates, build, f"^{work}/"), in_two_processes])
    threads, processes = (rates[name] / rates[f"{work}/threads_1"] for name in (f"{work}/threads_2", "processes"))
    figure = f"two threads gain {threads:.2f}, two processes {processes:.2f}"
    show(work, figure, "95% of theirs", threads >= 0.95 * processes)


def show_ranks(build: Path, name: str) -> None:
    digests: set[str] = set()

    def rate(ranks: int) -> Rates:
        launcher = f"mpirun --allow-run-as-root -n {ranks}"
        result = doline(build, f"{RANKS[name]} --seed 1 --threads 1", launcher)
        digests.add(result["digest"])
        if len(digests) > 1:
            sys.exit(f"{name}: the digest depends on the number of ranks")
        return {str(ranks): 1 / result["seconds"]}

    rates = best_of([partial(rate, 1), partial(rate, 2)])
    show(name, f"{rates['2'] / rates['1']:.2f} x one rank", "at least 1.8", rates["2"] >= 1.8 * rates["1"])


def show_shared_work(build: Path, name: str) -> None:
    others, flag, together, apart = SHARED_WORK[name]

    def seconds(values: str | float) -> float:
        return float(doline(build, f"sweep {others} {flag} {values} --seed 1 --threads 1")["seconds"])

    whole = min(seconds(together) for _ in range(ROUNDS))
    gain = sum(map(seconds, apart)) / whole
    show(name, f"{1000 * whole:.0f} ms, {gain:.1f} x separate sweeps", "at least 1", gain >= 1)


def show_checkpoints(build: Path, name: str) -> None:
    arguments, every, saves = CHECKPOINTS[name]

    def rate(label: str, flags: str) -> Rates:
        with tempfile.TemporaryDirectory(dir=build) as folder:
            return {
                label: 1
                / doline(build, f"{arguments} --seed 1 --checkpoint run {flags}", folder=Path(folder))["seconds"]
            }

    # Without --every, such a short run saves only at its start and its end.
    rates = best_of([partial(rate, "often", every), partial(rate, "twice", "")])
    each = (1 / rates["often"] - 1 / rates["twice"]) / (saves - 2)
    share = each / (each + max(30, 50 * each))
    show(name, f"{share:.2%} of a run, at {1000 * each:.0f} ms each", "under 2%", share < 0.02)


def show_serial_shares(build: Path) -> None:
    for name, figures in json.loads(subprocess.check_output(build / "doline_serial_share")).items():
        share = figures["serial_share"]
        show(
            f"serial/{name}", f"{share:.2%}; 64 threads would gain {figures['speed_up']:.0f}", "under 1%", share < 0.01
        )


def measure_memory(build: Path, arguments: str) -> tuple[float, float]:
    """Peak resident MiB, and seconds."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        words = [str(build / "doline"), *arguments.split(), "--seed", "1", "--quiet", "--json"]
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
    build = Path(sys.argv[1]).resolve()
    pattern = sys.argv[2] if len(sys.argv) > 2 else "."
    names = bench_names(build)
    show_rates(build, pattern, names)
    for name in names:
        if name.endswith("/threads_2") and re.search(pattern, name):
            show_scaling(build, name.removesuffix("/threads_2"))
    for name in RANKS:
        if re.search(pattern, name) and shutil.which("mpirun"):
            show_ranks(build, name)
    for name in SHARED_WORK:
        if re.search(pattern, name):
            show_shared_work(build, name)
    for name in CHECKPOINTS:
        if re.search(pattern, name):
            show_checkpoints(build, name)
    if re.search(pattern, "serial/"):
        show_serial_shares(build)
    for name, arguments, most in MEMORY:
        if re.search(pattern, name):
            peak, seconds = measure_memory(build, arguments)
            show(name, f"{peak:.0f} MiB in {seconds:.1f} s", f"under {most}", peak < most)


if __name__ == "__main__":
    main()
