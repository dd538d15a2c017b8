"""A player for `doline match mine greedy --engine "mine=python3 examples/engine.py"`: it keeps near the middle."""

import sys

for line in sys.stdin:
    width, height, _, rows = line.split()
    empty = [(x, y) for y, row in enumerate(rows.split("/"), 1) for x, cell in enumerate(row, 1) if cell == "."]
    middle = complex(int(width) + 1, int(height) + 1) / 2
    print(*min(empty, key=lambda cell: abs(complex(*cell) - middle)), flush=True)
