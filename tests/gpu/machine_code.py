"""Compiles the kernels for an H100 with nvcc, and checks their machine code. It needs no GPU.

Usage: machine_code.py DOLINE_GPU_SPEED, with nvcc and cuobjdump on the path.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

KERNELS = Path(__file__).resolve().parents[2] / "kernels/gpu"
WORDS_IN_LOOP = 3 * 8 * 4  # Three rows of eight steps of four words.
NOT_INTEGER = {"LDG", "STG", "LDC", "ULDC", "BRA", "BSSY", "BSYNC", "NOP"}


def compiled(source):
    """Its instructions as (address, operation, operands), and the most registers of any kernel. It must not spill."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.cu").write_text(source)
        nvcc = ["nvcc", "-arch=sm_90", "-cubin", "-Xptxas", "-v", "-diag-suppress", "177", "a.cu"]
        log = subprocess.run(nvcc, cwd=folder, capture_output=True, text=True, check=False)
        assert log.returncode == 0, log.stderr
        assert set(re.findall(r"(\d+) bytes (?:stack frame|spill)", log.stderr)) == {"0"}, log.stderr
        listing = subprocess.check_output(["cuobjdump", "-sass", "a.cubin"], cwd=folder, text=True)
    lines = re.findall(r"/\*(\w{4,})\*/\s+(?:@!?\w+ )?(\w+)\S*([^;]*);", listing)
    registers = max(map(int, re.findall(r"Used (\d+) registers", log.stderr)))
    return [(int(address, 16), *rest) for address, *rest in lines], registers


def inner_loop(instructions):
    """The operations of the shortest loop that holds all the counting of three rows."""
    loops = []
    for end, operation, operands in instructions:
        if operation == "BRA" and (start := int(operands.split()[-1], 16)) < end:
            loops.append(Counter(each for address, each, _ in instructions if start <= address <= end))
    return min((loop for loop in loops if loop["LOP3"] >= 7 * WORDS_IN_LOOP and loop["LDG"] == 15), key=Counter.total)


def main():
    common = "#define GROUP_SIZE 64\n" + (KERNELS / "common.cl").read_text()
    for name in ("noise", "steps", "levels", "grids"):
        print(f"{name}.cl: at most {compiled(common + (KERNELS / f'{name}.cl').read_text())[1]} registers, no spills")
    costs = {}
    for rule in ("life", "3,4", "B25/S036"):
        instructions, registers = compiled(subprocess.check_output([sys.argv[1], "--source", rule], text=True))
        loop = inner_loop(instructions)
        costs[rule] = sum(count for name, count in loop.items() if name not in NOT_INTEGER) / WORDS_IN_LOOP
        print(f"{rule}: {costs[rule]:.2f} integer instructions a word, {registers} registers, no spills; {dict(loop)}")
    assert costs["life"] <= 12 and costs["life"] / max(costs.values()) >= 0.6


if __name__ == "__main__":
    main()
