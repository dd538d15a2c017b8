"""Cutting, shrinking and streaming a cave that has been saved."""

import random
import time
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image
from program import refusal, report, run, start


@pytest.mark.parametrize(("size", "name"), [("300x200", "a.h5"), ("300x200", "a.png"), ("70x9x11", "a.h5")])
def test_a_window_is_that_part_of_the_file(size, name):
    run("cave --steps 1 --seed 1 -o whole.npy -o", name, "--size", size)
    whole, dice = np.load("whole.npy"), random.Random(1)
    for trial in range(12):
        parts = [sorted(dice.sample(range(side + 1), 2)) if dice.random() < 0.7 else (0, side) for side in whole.shape]
        corner = ",".join(str(first) for first, _ in reversed(parts))
        lengths = "x".join(str(end - first) for first, end in reversed(parts))
        run(f"cave --input {name} --window {corner} --size {lengths} -o part.npy", "--spawn" * (trial % 2))
        assert np.array_equal(np.load("part.npy"), whole[tuple(slice(*part) for part in parts)])


def test_a_window_reads_only_the_chunks_that_it_needs():
    run("cave --size 20000000x4 --window 0,0 --seed 1 -o a.h5")
    with h5py.File("a.h5") as file:
        chunks = [file["cells"].id.get_chunk_info(i) for i in range(file["cells"].id.get_num_chunks())]
    with Path("a.h5").open("r+b") as file:
        for chunk in chunks:
            if chunk.chunk_offset[0] != 2 or chunk.chunk_offset[1] == 0:
                file.seek(chunk.byte_offset + 100)
                file.write(b"rubbish")
    flags = "--window 9000001,2 --size 9000000x1"
    assert report("cave --input a.h5", flags)["digest"] == report("cave --seed 1", flags)["digest"]
    assert "damaged" in refusal("cave --input a.h5 -o b.h5")


def test_a_part_remembers_how_it_was_cut_and_can_be_stepped():
    run("cave --size 100 --edge wrap --rule life -o a.h5")
    made = report("cave --input a.h5 --window 10,20 --size 30 --steps 2 -o part.png")
    assert (made["rule"], made["edge"], made["window"]) == ("B3/S23", "wall", "10,20")
    assert report(report("inspect part.png")["command"].removeprefix("doline "))["digest"] == made["digest"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--window 90,0 --size 11", "do not fit inside the 100x100"),
        ("--window -1,0 --size 11", "do not fit inside"),
        ("--window 0,0", "needs its --size"),
        ("--window 0,1 --size 10", "Y must be even"),
        ("--window 0,0 --size 10 -o a.h5", "--input"),
        ("--shrink 4 -o b.txt", "needs -o FILE.png"),
        ("--shrink 4 --scale 2 -o b.png", "cannot be used with"),
    ],
)
def test_mistakes_are_refused(flags, words):
    run("cave --size 100 --neighborhood hex -o a.h5")
    assert words in refusal("cave --input a.h5", flags)


@pytest.mark.parametrize("side", [2, 7, 64, 150, 1000])
def test_a_pixel_of_an_overview_has_the_wall_share_of_its_cells(side):
    run(f"cave --size 333x170 --shrink {side} --floor-color white -o a.png -o a.npy")
    cells = np.load("a.npy")
    shares = [[cells[y : y + side, x : x + side].mean() for x in range(0, 333, side)] for y in range(0, 170, side)]
    assert 1 - np.array(Image.open("a.png").convert("L")) / 255 == pytest.approx(np.array(shares), abs=0.51 / 255)
    assert "only an overview" in refusal("cave --input a.png")


def test_converting_measuring_and_shrinking_take_less_memory_than_the_cave():
    made = report("cave --size 16384x131072 --seed 1 --fill 0.3 --measure --shrink 100 -o a.png -o a.h5")
    process = start("cave --input a.h5 --measure --shrink 100 -o b.png -o b.h5 --threads 2")
    peak = 0
    while process.poll() is None:
        lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        peak = max([peak, *(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))])
        time.sleep(0.01)
    assert 0 < 1024 * peak < 16384 * 131072 / 8 / 2
    assert f"correlation length {made['correlation_length']:.2f}" in process.stdout.read()
    assert report("inspect b.h5")["digest"] == made["digest"]
    assert np.array_equal(Image.open("a.png"), Image.open("b.png"))
