"""Prints the thresholds of the rules D,B as Markdown: on squares, on hexagons, and near the majority on cubes.

Usage: atlas.py PROGRAM [squares|hexagons|cubes]...
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

PROGRAM = sys.argv[1]


@dataclass
class Table:
    lattice: str
    limits: range
    sizes: list[str]
    samples: int
    """Of a monotone rule. The others take three tenths as many."""


TABLES = {
    "squares": Table("", range(9), ["128", "256", "512"], 1000),
    "hexagons": Table("--neighborhood hex", range(7), ["64", "128", "256"], 400),
    "cubes": Table("", range(11, 16), ["32x32x32", "48x48x48", "64x64x64"], 100),
}


def threshold(flags: str) -> dict[str, Any]:
    words = [PROGRAM, "sweep", "--threshold", "--json", "--quiet", *flags.split()]
    found: dict[str, Any] = json.loads(subprocess.check_output(words))["thresholds"][0]
    return found


def fills_around(rule: str, sizes: list[str]) -> str:
    """A rule that is not monotone needs close fills over its transition. Another seed's caves find where that is."""
    fills = "--fill 0:0.05:0.0005 --fill 0.05:1:0.005"
    first = threshold(f"{rule} {fills} --size {sizes[0]} --samples 64 --seed 2")["sizes"][0]
    if first["width"] is None or first["width"] > first["wrapping"]:  # It ran into the next transition.
        first = threshold(f"{rule} --fill 0:0.02:0.0002 --size {sizes[-1]} --samples 32 --seed 2")["sizes"][0]
    if first["width"] is None:
        return fills
    middle, width = first["wrapping"], first["width"]
    return f"--fill {max(0, middle - width):.6f}:{min(1, middle + width):.6f}:{width / 16:.6f}"


def cell(table: Table, d: int, b: int) -> str:
    rule = f"{table.lattice} --rule {d},{b}"
    if d <= b + 1:
        flags = f"--fill 0.5 --samples {table.samples}"
    else:
        flags = f"{fills_around(rule, table.sizes)} --samples {table.samples * 3 // 10}"
    found = threshold(f"{rule} {flags} --size {','.join(table.sizes)} --seed 1")
    if found["drifts"]:
        return "drifts"
    return "none" if found["fill"] is None else f"{found['fill']:.5f}({round(found['error'] * 1e5)})"


def main() -> None:
    for name in sys.argv[2:] or TABLES:
        table = TABLES[name]
        print("| D \\ B | " + " | ".join(map(str, table.limits)) + " |\n" + "|---" * (len(table.limits) + 1) + "|")
        for d in table.limits:
            print(f"| **{d}** | " + " | ".join(cell(table, d, b) for b in table.limits) + " |", flush=True)
        print()


if __name__ == "__main__":
    main()
