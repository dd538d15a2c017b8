"""Prints this build's speed as a ratio to another's, and fails if anything is over 5% slower.

It times whole commands on one thread, and checks that their digests agree. If the other program has a doline_bench
beside it, the benchmarks that both have are timed too.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rates import PLAIN_SCHEME, ROUNDS, bench_names, bench_rates

LEAST_RATIO = 0.95

COMMANDS = {
    "command/life": "cave --size 4096 --rule life --steps 2000",
    "command/other_rule": "cave --size 4096 --rule B34/S34 --steps 1000",
    "command/fill_x7": "cave --size 65536",
    "command/measure": "cave --size 16384 --measure",
    "command/settle": "cave --size 16384 --steps settle",
    "command/narrow": "cave --size 1x10000000",
    "command/classic": f"evolve {PLAIN_SCHEME} --population 2048 --generations 300 --gauge-games 0",
    "command/raters": "evolve --players rater --board 8x8 --generations 100 --gauge-games 0",
    "command/sweep": "sweep --samples 256",
    "command/sweep_1001_fills": "sweep --fill 0:1:0.001",
    "command/sweep_measure": "sweep --measure",
    "command/sweep_steps": "sweep --steps 1:1000 --rule life --fill 0.1:0.8:0.1 --samples 1",
    "command/sweep_1_fill": "sweep --fill 0.4 --samples 8192",
}


def ratio(rate_of: Callable[[Path], float], own: Path, other: Path) -> float:
    """The median over rounds in which the two run one after the other, so that both meet the same load.

    Work that looks slow gets four times the rounds, and is judged by them all.
    """
    ratios: list[float] = []
    while len(ratios) < ROUNDS or (statistics.median(ratios) < LEAST_RATIO and len(ratios) < 4 * ROUNDS):
        rates = {program: rate_of(program) for program in ((own, other) if len(ratios) % 2 else (other, own))}
        ratios.append(rates[own] / rates[other])
    return statistics.median(ratios)


def command_rate(arguments: str, digests: set[str], program: Path) -> float:
    if "--mutations" in arguments and b"--mutations" not in subprocess.check_output([program, "evolve", "--help"]):
        arguments = arguments.replace("--mutations point", "")  # That build has no others.
    words = [str(program), *arguments.split(), "--seed", "1", "--threads", "1", "--json", "--quiet"]
    with tempfile.TemporaryDirectory() as folder:
        report = json.loads(subprocess.check_output(words, cwd=folder))
    digests.add(report["digest"])
    if len(digests) > 1:
        sys.exit(f"the two programs give different digests for: doline {arguments}")
    return 1 / float(report["seconds"])


def benchmark_rate(name: str, program: Path) -> float:
    return bench_rates(program.parent, f"^{name}/")[name]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("own", type=Path)
    parser.add_argument("other", type=Path)
    parser.add_argument("pattern", nargs="?", default=".")
    call = parser.parse_args()
    own, other = call.own.resolve(), call.other.resolve()

    work = {name: partial(command_rate, arguments, set()) for name, arguments in COMMANDS.items()}
    if (other.parent / "doline_bench").exists():
        shared = set(bench_names(own.parent)) & set(bench_names(other.parent))
        work |= {name: partial(benchmark_rate, name) for name in sorted(shared) if not name.endswith("/baseline")}
    slower = 0
    for name, rate_of in work.items():
        if re.search(call.pattern, name):
            figure = ratio(rate_of, own, other)
            slower += figure < LEAST_RATIO
            print(f"{name:42}{figure:.2f} times as fast{'   SLOWER' if figure < LEAST_RATIO else ''}", flush=True)
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main())
