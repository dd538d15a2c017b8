"""The same work in other libraries, on one thread. Each function sets its work up and returns it."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
SIDE = 4096


@dataclass
class Work:
    items: float
    run: Callable[[], object]


def noise(generator: np.random.SFC64, side: int) -> NDArray[np.uint16]:
    return generator.random_raw(side * side // 4).view(np.uint16).reshape(side, side)


def numpy_steps(start: NDArray[np.bool_], d: int, b: int, steps: int) -> Cells:
    """Separable sums in bytes, on a torus, with no allocation in a step."""
    padded = np.pad(start.view(np.uint8), 1)
    inside = padded[1:-1, 1:-1]
    columns = np.empty_like(padded[1:-1])
    total, bonus = np.empty_like(inside), np.empty_like(inside)
    for _ in range(steps):
        padded[0], padded[-1] = padded[-2], padded[1]
        padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
        np.add(padded[:-2], padded[2:], out=columns)
        columns += padded[1:-1]
        np.add(columns[:, :-2], columns[:, 2:], out=total)
        total += columns[:, 1:-1]
        # A wall needs d + 1 in its 3x3 and a floor b + 1, so a wall gets the difference as a bonus.
        total += inside if b - d == 1 else np.multiply(inside, np.uint8(b - d), out=bonus)
        np.greater(total, b, out=inside.view(np.bool_))
    return inside


def numpy_fill_and_steps(_: Path) -> Work:
    generator = np.random.SFC64(1)
    return Work(7 * SIDE**2, lambda: numpy_steps(noise(generator, SIDE) < int(0.4 * 2**16), 3, 4, 7))


def numpy_sweep(_: Path) -> Work:
    """Two samples of the default sweep. Like doline, it draws a sample's noise once for all rules."""
    generator, rules, fills = np.random.SFC64(1), [(3, 4), (2, 4), (3, 6), (5, 6)], range(101)

    def sample() -> list[int]:
        field = noise(generator, 256)
        starts = (field < min(fill * 2**16 // 100, 2**16 - 1) for fill in fills)
        return [int(np.count_nonzero(numpy_steps(start, d, b, 7))) for start in starts for d, b in rules]

    return Work(2 * len(rules) * len(fills) * 7 * 256**2, lambda: (sample(), sample()))


def opencv_regions(doline: Path, fill: float = 0.4) -> Work:
    cv2.setNumThreads(1)
    words = [str(doline), *f"cave --size {SIDE} --fill {fill} --seed 1 --quiet -o -".split()]
    text = np.frombuffer(subprocess.check_output(words), np.uint8).reshape(SIDE, SIDE + 1)
    floor = (text[:, :SIDE] == ord(".")).astype(np.uint8)
    return Work(SIDE**2, lambda: cv2.connectedComponentsWithStats(floor, connectivity=4))


PEERS: dict[str, Callable[[Path], Work]] = {
    "fill_x7/numpy": numpy_fill_and_steps,
    "sweep/numpy": numpy_sweep,
    "regions/opencv": opencv_regions,
    "regions/opencv_at_47": lambda doline: opencv_regions(doline, 0.47),
}
