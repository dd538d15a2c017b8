"""Runs doline and its peers on the same work, checks that they agree, and prints the table of docs/performance.md.

Usage: compare.py BUILD_FOLDER [PATTERN]
"""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import h5py
import numpy as np
import peers
from peers import Cells, timed
from rates import Rates, bench_rates, best_of, doline

SIDE = 4096
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"

Peer = Callable[[], tuple[float, bool]]
"""Does the work, and gives its seconds and whether its answer is doline's."""


@dataclass
class Contest:
    title: str
    items: float
    """In the work, in the unit of the benchmark of the same name."""
    peers: dict[str, Peer]
    arguments: str = ""
    """For work that has no benchmark: what doline is run with."""


def cropped(cells: Cells) -> Cells:
    rows, columns = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    return cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def checked(work: Callable[[], object], agrees: Callable[[np.ndarray], object]) -> Peer:
    def peer() -> tuple[float, bool]:
        seconds, answer = timed(work)
        return seconds, bool(agrees(np.asarray(answer)))

    return peer


class Contests:
    def __init__(self, build: Path, folder: Path) -> None:
        self.build, self.folder = build, folder

    def cave(self, flags: str) -> Cells:
        doline(self.build, f"cave --seed 1 {flags} -o cells.h5", folder=self.folder)
        with h5py.File(self.folder / "cells.h5") as file:
            return np.unpackbits(file["cells"][:], axis=1, count=file.attrs["width"], bitorder="little")

    def golly(self, start: str, steps: int, algorithm: str, expected: Cells) -> tuple[float, bool]:
        seconds = peers.bgolly_steps(self.folder / start, steps, algorithm, self.folder / "golly.rle")
        return seconds, np.array_equal(cropped(self.cave("--input golly.rle --steps 0")), cropped(expected))

    def stepping(self, name: str, rule: str, fill: float, steps: int) -> Contest:
        flags = f"--size {SIDE} --rule {rule} --fill {fill} --edge open"
        start, expected = self.cave(f"{flags} --steps 0 -o {name}.rle"), self.cave(f"{flags} --steps {steps}")
        # A peer with another kind of edge is compared where no edge can have reached.
        middle = np.s_[steps:-steps, steps:-steps]

        def same(cells: np.ndarray) -> bool:
            return np.array_equal(cells[middle], expected[middle])

        def in_lifelib() -> tuple[float, bool]:
            seconds, cells = peers.lifelib_steps(start, rule, steps)
            return seconds, same(cells)

        others: dict[str, Peer] = {
            "python-lifelib": in_lifelib,
            "bgolly QuickLife": partial(self.golly, f"{name}.rle", steps, "QuickLife", expected),
        }
        if rule == "b3s23":
            others["NumPy"] = checked(partial(peers.numpy_life, start, steps), same)
        else:
            others["NumPy"] = checked(partial(peers.numpy_steps, start.view(np.bool_), 3, 4, steps), same)
            others["OpenCV"] = checked(partial(peers.opencv_steps, start, 3, 4, steps), same)
        return Contest(
            f"{'Life' if rule == 'b3s23' else '3,4'}, {steps} steps of {SIDE}x{SIDE}", steps * SIDE**2, others
        )

    def life_x200(self) -> Contest:
        return self.stepping("life", "b3s23", 0.5, 200)

    def cave_x7(self) -> Contest:
        return self.stepping("cave", "b5678s345678", 0.4, 7)

    def fill_x7(self) -> Contest:
        share = self.cave(f"--size {SIDE} --edge wrap").mean()
        peer = checked(partial(peers.numpy_fill_and_steps, SIDE), lambda cells: abs(cells.mean() - share) < 0.002)
        return Contest("fill and 7 steps", 7 * SIDE**2, {"NumPy": peer})

    def regions(self) -> Contest:
        floor, report = 1 - self.cave(f"--size {SIDE}"), doline(self.build, f"cave --size {SIDE} --seed 1 --measure")
        same = partial(np.array_equal, (report["regions"], report["largest_region"]))
        others = {"OpenCV": peers.opencv_regions, "connected-components-3d": peers.cc3d_regions}
        return Contest(
            "floor regions with sizes",
            SIDE**2,
            {name: checked(partial(work, floor), same) for name, work in others.items()},
        )

    def sweep(self) -> Contest:
        shares = [curve["wall_share"] for curve in doline(self.build, "sweep --seed 1")["rules"]]
        peer = checked(partial(peers.numpy_sweep, 2), lambda found: np.allclose(found, shares, atol=0.05))
        return Contest("2 samples of the default sweep", 2 * 4 * 101 * 7 * 256**2, {"NumPy": peer})

    def gun(self) -> Contest:
        (self.folder / "gun.rle").write_text(f"x = 36, y = 9, rule = B3/S23\n{GUN}\n")
        steps, flags = 16_000, "--input gun.rle --size 8192"
        start, expected = self.cave(f"{flags} --steps 0"), self.cave(f"{flags} --steps {steps}")

        def in_lifelib() -> tuple[float, bool]:
            seconds, cells = peers.lifelib_steps(start, "b3s23", steps)
            return seconds, np.array_equal(cells, expected)

        others = {
            f"bgolly {each}": partial(self.golly, "gun.rle", steps, each, expected)
            for each in ("QuickLife", "HashLife")
        }
        return Contest(
            "a glider gun, 16,000 steps", 1, {"python-lifelib": in_lifelib, **others}, f"cave {flags} --steps {steps}"
        )

    def all(self) -> dict[str, Callable[[], Contest]]:
        games = {
            "classic_5x4": "classic programs, 5x4",
            "classic_generations": "classic programs, in whole generations",
            "rater_5x4": "raters, 5x4",
            "rater_8x8": "raters, 8x8",
            "rater_generations": "raters, 8x8, in whole generations",
        }
        return {
            each.__name__: each
            for each in (self.life_x200, self.cave_x7, self.fill_x7, self.regions, self.sweep, self.gun)
        } | {name: partial(Contest, f"100,000 games of {title}", 1e5, {}) for name, title in games.items()}


def time_text(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def rows(build: Path, folder: Path, name: str, contest: Contest, isas: list[str]) -> Iterator[list[str]]:
    def own() -> Rates:
        if contest.arguments:
            return {
                isa: 1 / doline(build, f"{contest.arguments} --threads 1 --isa {isa}", folder=folder)["seconds"]
                for isa in isas
            }
        rates = bench_rates(build, f"^{name}/({'|'.join(isas)}|baseline)/")
        return {key.split("/")[1]: rate / contest.items for key, rate in rates.items()}

    def other(peer: str) -> Rates:
        seconds, agrees = contest.peers[peer]()
        if not agrees:
            raise SystemExit(f"{contest.title}: {peer} and doline give different answers")
        return {peer: 1 / seconds}

    rates = best_of([own, *(partial(other, peer) for peer in contest.peers)])
    first = [contest.title, " / ".join(time_text(1 / rates[isa]) for isa in isas)]
    for peer in sorted(rates.keys() - isas, key=lambda each: -rates[each]):
        yield [*first, peer, time_text(1 / rates[peer]), " / ".join(f"{rates[isa] / rates[peer]:.3g}" for isa in isas)]
        first = ["", ""]


def main() -> None:
    build, pattern = Path(sys.argv[1]).resolve(), (sys.argv[2] if len(sys.argv) > 2 else ".")
    best = doline(build, "cave")["isa"]
    isas = [best, "avx2"] if best == "avx512" else [best]
    print(f"| work | doline, {' / '.join(isas)} | peer | peer's time | peer's time / doline's |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, prepare in Contests(build, Path(folder)).all().items():
            for row in rows(build, Path(folder), name, prepare(), isas) if re.search(pattern, name) else []:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
