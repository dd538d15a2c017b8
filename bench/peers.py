"""The same work in other programs, on one thread. Loading a pattern and reading the answer are not timed."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TypeVar

import cc3d
import cv2
import lifelib
import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
Answer = TypeVar("Answer")


def timed(work: Callable[[], Answer]) -> tuple[float, Answer]:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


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


def numpy_life(start: Cells, steps: int) -> Cells:
    """The same, with floor beyond the edge."""
    padded = np.pad(start, 1)
    inside = padded[1:-1, 1:-1]
    columns, total = np.empty_like(padded[1:-1]), np.empty_like(inside)
    for _ in range(steps):
        np.add(padded[:-2], padded[2:], out=columns)
        columns += padded[1:-1]
        np.add(columns[:, :-2], columns[:, 2:], out=total)
        total += columns[:, 1:-1]
        total -= inside
        total |= inside
        np.equal(total, 3, out=inside.view(np.bool_))
    return inside


def opencv_steps(start: Cells, d: int, b: int, steps: int) -> Cells:
    """With floor beyond the edge."""
    cv2.setNumThreads(1)
    kernel = np.ones((3, 3), np.float32)
    kernel[1, 1] += b - d
    cells = start
    for _ in range(steps):
        total = cv2.filter2D(cells, -1, kernel, borderType=cv2.BORDER_CONSTANT)
        cells = np.asarray(cv2.threshold(total, b, 1, cv2.THRESH_BINARY)[1], np.uint8)
    return cells


def numpy_fill_and_steps(side: int) -> Cells:
    return numpy_steps(noise(np.random.SFC64(1), side) < int(0.4 * 2**16), 3, 4, 7)


def numpy_sweep(samples: int) -> NDArray[np.float64]:
    """The default sweep's wall shares, as `[rule, fill]`. Like doline, it draws a sample's noise once for all rules."""
    generator, rules = np.random.SFC64(1), [(3, 4), (2, 4), (3, 6), (5, 6)]
    shares = np.zeros((len(rules), 101))
    for _ in range(samples):
        field = noise(generator, 256)
        for fill in range(101):
            start = field < min(fill * 2**16 // 100, 2**16 - 1)
            shares[:, fill] += [np.count_nonzero(numpy_steps(start, d, b, 7)) for d, b in rules]
    return shares / (samples * 256**2)


def opencv_regions(floor: Cells) -> tuple[int, int]:
    """Their number, and the size of the largest."""
    cv2.setNumThreads(1)
    count, _, figures, _ = cv2.connectedComponentsWithStats(floor, connectivity=4)
    return count - 1, int(figures[1:, cv2.CC_STAT_AREA].max())


def cc3d_regions(floor: Cells) -> tuple[int, int]:
    labels, count = cc3d.connected_components(floor.view(np.bool_), connectivity=4, return_N=True)
    return count, int(cc3d.statistics(labels, no_slice_conversion=True)["voxel_counts"][1:].max())


def lifelib_steps(start: Cells, rule: str, steps: int) -> tuple[float, Cells]:
    """On the endless plane. What leaves the start's area is not in the answer."""
    with redirect_stdout(sys.stderr):
        pattern = lifelib.load_rules(rule).lifetree(memory=8000).pattern("", rule)
    places = np.argwhere(start)[:, ::-1]
    pattern[places] = np.ones(len(places))
    seconds, later = timed(lambda: pattern.advance(steps))
    x, y = later.coords().T
    inside = (x >= 0) & (x < start.shape[1]) & (y >= 0) & (y < start.shape[0])
    cells = np.zeros_like(start)
    cells[y[inside], x[inside]] = 1
    return seconds, cells


def bgolly_steps(start: Path, steps: int, algorithm: str, result: Path) -> float:
    """Writes the result, cropped to its live cells. The time is from bgolly's own clock, and leaves out loading."""
    stride = ["-i", str(steps)] if algorithm == "HashLife" else []
    words = ["bgolly", "-q", "-a", algorithm, "-m", str(steps), *stride]
    subprocess.run([*words, "-q", "-o", result, start], check=True, capture_output=True)
    log = subprocess.run([*words, "-b", start], check=True, capture_output=True, text=True).stdout
    times = [float(line.split()[0]) for line in log.splitlines() if line[:1].isdigit()]
    return times[-1] - times[0]
