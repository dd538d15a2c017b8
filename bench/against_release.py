"""Prints each benchmark's rate as a ratio to that of the release, and fails if any is over 5% slower.

Usage: against_release.py BUILD_FOLDER RELEASED_BUILD_FOLDER PATTERN
"""

import re
import statistics
import sys
from pathlib import Path

from rates import ROUNDS, bench_names, bench_rates

LEAST_RATIO = 0.95


def ratio(today: Path, released: Path, name: str) -> float:
    """The median over rounds in which the two run one after the other, so that both meet the same load.

    A benchmark that looks slow gets four times the rounds, and is judged by them all.
    """
    ratios: list[float] = []
    while len(ratios) < ROUNDS or (statistics.median(ratios) < LEAST_RATIO and len(ratios) < 4 * ROUNDS):
        order = (today, released) if len(ratios) % 2 else (released, today)
        rates = {build: bench_rates(build, f"^{name}/")[name] for build in order}
        ratios.append(rates[today] / rates[released])
    return statistics.median(ratios)


def main() -> int:
    today, released, pattern = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
    own = bench_names(today)
    slower = 0
    for name in bench_names(released):
        if name in own and re.search(pattern, name) and not name.endswith("/baseline"):
            figure = ratio(today, released, name)
            slower += figure < LEAST_RATIO
            print(f"{name:42}{figure:.2f} x the release{'   SLOWER' if figure < LEAST_RATIO else ''}", flush=True)
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main())
