"""Times the commands that users wait for against release 0.2.0, and prints each ratio beside its target.

A time is that of the whole process, and the best of nine runs by turns.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

RUNS = 9
LEAST_GAIN_OF_TWO_THREADS = 1.7
MOST_GROWTH = 1.03


@dataclass
class Wait:
    name: str
    command: str
    target: float
    two_threads: bool = False


WAITS = [
    Wait("write_h5", "cave --size 32768 --seed 1 -o a.h5", 2.7, True),
    Wait("write_png", "cave --size 32768 --seed 1 -o a.png", 2.5, True),
    Wait("read_h5", "cave --input large.h5 --steps 0", 1.6, True),
    Wait("mask", "cave --mask mask.txt --rule life --steps 8000 --seed 1", 6),
    Wait("measure", "cave --size 16384 --measure --connectivity 8 --seed 1", 1.25),
    Wait("threshold", "sweep --rule 3,4 --threshold --size 128,256,512 --samples 500 --seed 1", 1.4),
    Wait("all_rules", "sweep --rules all --fill 0.1:0.9:0.1 --size 64 --samples 1 --seed 1 -o all.h5", 1.3),
    Wait("life", "cave --size 4096 --rule life --steps 2000 --seed 1", 0.95),
    Wait("start", "cave --size 80x50 --seed 1 -o level.png", 1),
]


def make_inputs(program: Path, folder: Path) -> None:
    """The mask has a pillar and a clearing in every 64x64 cells, so that no tile is spared either kind of pin."""
    subprocess.run([program, "cave", "--size", "32768", "-o", "large.h5"], cwd=folder, check=True, capture_output=True)
    rows = [("#" * 6 + "?" * 26 + "." * 6 + "?" * 26 if y % 64 < 6 else "?" * 64) * 32 for y in range(2048)]
    (folder / "mask.txt").write_text("\n".join(rows) + "\n")


def run_once(program: Path, command: str, threads: int, folder: Path) -> tuple[float, int]:
    """Returns the seconds, and the bytes written."""
    words = command.split()
    start = time.perf_counter()
    subprocess.check_output([program, *words, f"--threads={threads}", "--quiet"], cwd=folder)
    seconds = time.perf_counter() - start
    size = 0
    if "-o" in words:
        size = (folder / words[-1]).stat().st_size
        (folder / words[-1]).unlink()
    return seconds, size


def digest_of(program: Path, command: str, folder: Path) -> str:
    report = subprocess.check_output([program, *command.split(), "--json", "--quiet"], cwd=folder)
    digests: list[str] = re.findall(r'"digest": "(\w+)"', report.decode())
    return digests[0]


def meets_targets(wait: Wait, own: Path, release: Path, folder: Path) -> bool:
    contenders = [(release, 1), (own, 1)] + [(own, 2)] * wait.two_threads
    turns = [[run_once(program, wait.command, threads, folder) for program, threads in contenders] for _ in range(RUNS)]
    if digest_of(own, wait.command, folder) != digest_of(release, wait.command, folder):
        sys.exit(f"the digests differ for: doline {wait.command}")
    best = [min(runs) for runs in zip(*turns, strict=True)]
    (before, size_before), (now, size_now) = best[:2]
    met: bool = before / now >= wait.target
    line = f"{wait.name:10}{before:8.4f} s to {now:.4f} s, {before / now:.2f} times as fast (target {wait.target})"
    if wait.two_threads:
        met &= now / best[2][0] >= LEAST_GAIN_OF_TWO_THREADS
        line += f"; two threads gain {now / best[2][0]:.2f}"
    if size_before > 0:
        met &= size_now / size_before <= MOST_GROWTH
        line += f"; the file is {size_now / size_before:.3f} times as large"
    print(line + ("" if met else "   MISSED"), flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("own", type=Path)
    parser.add_argument("release", type=Path)
    parser.add_argument("pattern", nargs="?", default=".")
    call = parser.parse_args()
    own, release = call.own.resolve(), call.release.resolve()
    with tempfile.TemporaryDirectory() as name:
        make_inputs(own, Path(name))
        met = [meets_targets(wait, own, release, Path(name)) for wait in WAITS if re.search(call.pattern, wait.name)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
