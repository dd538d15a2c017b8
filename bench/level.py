"""Times a connected level of 80x50 in the C library, beside the full program: python bench/level.py LIBRARY PROGRAM"""

import ctypes
import json
import subprocess
import sys
import time

LEVELS = 5000


def in_library(library: ctypes.CDLL) -> float:
    start = time.perf_counter()
    for seed in range(LEVELS):
        cave = library.doline_cave_new(b"size=80x50 border=1 connect=true seed=%d" % seed, None, 0)
        library.doline_cave_free(ctypes.c_void_p(cave))
    return time.perf_counter() - start


def in_program(program: str) -> float:
    """The program reads its flags once for all the levels, and its own start is left out."""
    flags = f"cave --size 80x50 --border 1 --connect --seed 0 --count {LEVELS} --threads 1 --json"
    return float(json.loads(subprocess.check_output([program, *flags.split()]))["seconds"])


if __name__ == "__main__":
    c_library = ctypes.CDLL(sys.argv[1])
    c_library.doline_cave_new.restype = ctypes.c_void_p
    rounds = [(in_library(c_library), in_program(sys.argv[2])) for _ in range(9)]
    embedded, full = (1000 * min(times) / LEVELS for times in zip(*rounds, strict=True))
    print(f"C library {embedded:.3f} ms, program {full:.3f} ms, ratio {embedded / full:.2f}")
