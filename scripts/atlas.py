"""Prints the thresholds of all 81 rules D,B as Markdown.

Usage: atlas.py PROGRAM
"""

import json
import subprocess
import sys
from typing import Any

PROGRAM = sys.argv[1]
SIZES = "--size 128,256,512"


def threshold(flags: str) -> dict[str, Any]:
    words = [PROGRAM, "sweep", "--threshold", "--json", "--quiet", *flags.split()]
    found: dict[str, Any] = json.loads(subprocess.check_output(words))["thresholds"][0]
    return found


def fills_around(rule: str) -> str:
    """A rule that is not monotone needs close fills over its transition. Another seed's caves find where that is."""
    fills = "--fill 0:0.05:0.0005 --fill 0.05:1:0.005"
    first = threshold(f"--rule {rule} {fills} --size 128 --samples 64 --seed 2")["sizes"][0]
    if first["width"] is None or first["width"] > first["wrapping"]:  # It ran into the next transition.
        first = threshold(f"--rule {rule} --fill 0:0.02:0.0002 --size 512 --samples 32 --seed 2")["sizes"][0]
    middle, width = first["wrapping"], first["width"]
    return f"--fill {max(0, middle - width):.6f}:{min(1, middle + width):.6f}:{width / 16:.6f}"


def cell(d: int, b: int) -> str:
    flags = "--fill 0.5 --samples 1000" if d <= b + 1 else f"{fills_around(f'{d},{b}')} --samples 300"
    found = threshold(f"--rule {d},{b} {flags} {SIZES} --seed 1")
    if found["drifts"]:
        return "drifts"
    return "none" if found["fill"] is None else f"{found['fill']:.5f}({round(found['error'] * 1e5)})"


def main() -> None:
    print("| D \\ B | " + " | ".join(map(str, range(9))) + " |\n" + "|---" * 10 + "|")
    for d in range(9):
        print(f"| **{d}** | " + " | ".join(cell(d, b) for b in range(9)) + " |", flush=True)


if __name__ == "__main__":
    main()
