"""How often the 95% error bars hold the truth, over many seeds. `scripts/trials coverage` runs it.

The truth is a known constant, or else comes from a far longer run with a seed of its own.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from program import report

Report = dict[str, Any]
Verdicts = Iterator[tuple[str, bool | None]]
"""The name of each figure, and whether its error holds the truth; None if it claims nothing."""

FIRST_SEED = 5000
SEEDS = 200
TRUTH_SEED = "--seed 987654321"
SITE_THRESHOLD = 0.40725395
CUBIC_SITE_THRESHOLD = 0.6883923
NU = 4 / 3
NU_IN_3D = 0.876


def holds(value: float | None, error: float | None, truth: float) -> bool | None:
    return None if value is None or error is None else abs(value - truth) <= error


def bounds(found: Report, truth: Report) -> Verdicts:
    curve, true_curve = found["rules"][0], truth["rules"][0]
    for interval in curve["intervals"]:
        for end in ("low", "high"):
            # The true bound is cut off at the ends of the swept range too.
            true_ends = [min(max(each[end], found["fills"][0]), found["fills"][-1]) for each in true_curve["intervals"]]
            nearest = min(true_ends, key=lambda fill: abs(fill - interval[end]))
            if interval[f"{end}_error"] or nearest != interval[end]:
                yield end, holds(interval[end], interval[f"{end}_error"], nearest)
    if "percolation" in curve:
        yield "percolation", holds(curve["percolation"], curve["percolation_error"], true_curve["percolation"])


def thresholds(fill: float, nu: float = NU) -> Callable[[Report, Report], Verdicts]:
    def judge(found: Report, truth: Report) -> Verdicts:
        threshold = found["thresholds"][0]
        yield "fill", holds(threshold["fill"], threshold["error"], fill)
        yield "nu", holds(threshold["nu"], threshold["nu_error"], nu)
        yield from largest_size(found, truth)

    return judge


def largest_size(found: Report, truth: Report) -> Verdicts:
    size, true_size = (each["thresholds"][0]["sizes"][-1] for each in (found, truth))
    for name in ("wrapping", "spanning", "width"):
        yield name, holds(size[name], size[f"{name}_error"], true_size[name])


def drift(found: Report, truth: Report) -> Verdicts:
    yield "no limit", found["thresholds"][0]["fill"] is None
    yield from largest_size(found, truth)


def score(found: Report, truth: Report) -> Verdicts:
    yield "score", found["interval"][0] <= truth["score"] <= found["interval"][1]


def ratings(found: Report, truth: Report) -> Verdicts:
    """Where a player wins or loses every game, the others are rated against their own mean."""
    true_elo = {each["number"]: each["elo"] for each in truth["ratings"]}
    bounded = [each for each in found["ratings"] if each["error"] is not None]
    for each in found["ratings"]:
        offset = sum(one["elo"] - true_elo[one["number"]] for one in bounded) / max(len(bounded), 1)
        yield "elo", holds(each["elo"] - offset, each["error"], true_elo[each["number"]])


THRESHOLD = "sweep --threshold --rule"
# How to judge, the command, what it takes for the truth, and what it takes in each case.
CASES: list[tuple[Callable[[Report, Report], Verdicts], str, str, list[str]]] = [
    (
        bounds,
        "sweep --rule 3,4 --size 16",
        "--fill 0.2:0.7:0.005 --samples 100000",
        [
            "--fill 0.4:0.6:0.0001",
            "--fill 0.3:0.6:0.001",
            "--fill 0:1:0.01",
            "--fill 0:1:0.1",
            "--samples 2",
            "--samples 4",
            "--fill 0.50:0.51:0.0001",
        ],
    ),
    (
        bounds,
        "sweep --rule 3,4 --size 32 --measure --min-connected 0.6",
        "--fill 0.3:0.6:0.005 --samples 20000",
        ["--fill 0.3:0.55:0.001", "--fill 0:1:0.05", "--fill 0.3:0.6:0.01 --samples 8"],
    ),
    (bounds, "sweep --rule 3,4", "--fill 0.3:0.55:0.002 --samples 4000", ["--samples 8"]),
    (
        bounds,
        "sweep --rule 6,2 --size 16",
        "--fill 0.1:0.9:0.005 --samples 50000",
        ["--fill 0.15:0.35:0.0002", "--fill 0:1:0.01"],
    ),
    (
        bounds,
        "sweep --rule 0,3 --size 16 --steps 40",
        "--fill 0:0.3:0.002 --samples 50000",
        ["--fill 0:0.3:0.001", "--fill 0:0.3:0.01 --samples 8"],
    ),
    (
        thresholds(SITE_THRESHOLD),
        f"{THRESHOLD} 3,4 --steps 0 --fill 0.5",
        "--size 32 --samples 100000",
        ["--size 8,16,32", "--size 8,16,32 --samples 400", "--size 8,16,32 --samples 3", "--size 32 --samples 100"],
    ),
    (
        thresholds(0.43627),  # From the atlas.
        f"{THRESHOLD} 3,4 --fill 0.5",
        "--size 64 --samples 50000",
        ["--size 16,32,64", "--size 16,32,64 --samples 400", "--size 32,64 --samples 100"],
    ),
    (
        thresholds(SITE_THRESHOLD),  # The sparse limit changes nothing near the threshold, but is not monotone.
        "sweep --threshold --stage 0,8x1sparse=0",
        "--size 32 --fill 0.3:0.5:0.005 --samples 20000",
        [
            "--size 8,16,32 --fill 0.2:0.7:0.25",
            "--size 16,32 --fill 0.3:0.5:0.002",
            "--size 32 --fill 0.2,0.7 --samples 8",
        ],
    ),
    (
        thresholds(0.5),  # Wall and floor are alike under this rule.
        f"{THRESHOLD} 3,3 --neighborhood hex --fill 0.5",
        "--size 64 --samples 20000",
        ["--size 16,32,64 --samples 100"],
    ),
    (
        thresholds(CUBIC_SITE_THRESHOLD, NU_IN_3D),
        f"{THRESHOLD} 13,13 --steps 0 --fill 0.5",
        "--size 16x16x16 --samples 20000",
        ["--size 8x8x8,12x12x12,16x16x16 --samples 100"],
    ),
    (
        drift,
        f"{THRESHOLD} 0,3 --steps settle --fill 0.5",
        "--size 32 --samples 20000",
        ["--size 16,32", "--size 32 --samples 8"],
    ),
    (
        score,
        "match random random --board 8x8",
        "--games 1000000",
        ["--games 2", "--games 5", "--games 10", "--games 100"],
    ),
    (score, "match greedy random", "--games 1000000", ["--games 10", "--games 40", "--games 400"]),
    (score, "match greedy greedy", "--games 1000000", ["--games 4", "--games 20"]),
    (ratings, "match random random random", "--games 200000", ["--games 4", "--games 100"]),
    (
        ratings,
        "match random greedy champion-5x4 classic-30",
        "--games 200000",
        ["--games 10", "--games 100", "--games 1000"],
    ),
]


def is_too_rare(held: int, count: int) -> bool:
    """By three standard errors, which chance gives to one figure in 700."""
    return held < 0.95 * count - 3 * math.sqrt(0.95 * 0.05 * count)


def coverage(first_seed: int = FIRST_SEED, seeds: int = SEEDS, only: str = "") -> str:
    """Prints each case's figures as it goes."""
    all_counts = []
    for judge, command, for_truth, cases in (case for case in CASES if only in case[1]):
        truth = report(command, for_truth, TRUTH_SEED)
        for flags in cases:
            verdicts = defaultdict(list)
            for seed in range(first_seed, first_seed + seeds):
                for name, held in judge(report(command, flags, f"--seed {seed} --threads 1"), truth):
                    verdicts[name] += [] if held is None else [held]
            figures = {name: (sum(each), len(each)) for name, each in verdicts.items() if each}
            all_counts += figures.values()
            cells = (
                f"{name} {held / count:.1%} of {count}{' TOO FEW' * is_too_rare(held, count)}"
                for name, (held, count) in figures.items()
            )
            print(f"{command} {flags}: {', '.join(cells)}", flush=True)
    assert not any(is_too_rare(*counts) for counts in all_counts)
    held, count = map(sum, zip(*all_counts, strict=True))
    return f"{len(all_counts)} figures; {held / count:.1%} of their {count} error bars hold the truth"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--seeds", type=int, default=SEEDS)
    parser.add_argument("--only", default="", help="the cases whose command has these words")
    print(coverage(**vars(parser.parse_args())))
