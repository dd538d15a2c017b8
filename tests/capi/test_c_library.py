"""The C library gives the command line's caves."""

import ctypes
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from c_library import CASES, LIBRARY, SIGNATURES, CCave, function, made_by_command
from PIL import Image
from program import ROOT, run
from scipy import ndimage


def listed(cave, name):
    return list(takewhile(lambda found: found[0], (cave.cell(name, i) for i in count())))


@pytest.mark.parametrize("settings", CASES)
def test_it_gives_the_commands_cave(settings):
    facts, cave = made_by_command(settings, "-o a.npy"), CCave(settings)
    assert (cave.digest, cave.ask("seed")) == (facts["digest"], facts["seed"])
    assert np.array_equal(cave.cells, np.load("a.npy"))
    for name in ("start", "exit"):
        found, cell = cave.cell(name)
        assert (cell if found else None) == facts.get(name)
    assert [cell for _, cell in listed(cave, "door")] == [
        cell for name, cell in facts.items() if name.startswith("door_")
    ]
    objects = [[name.decode(), *cell] for name, cell in listed(cave, "object")]
    assert objects == [list(thing.values()) for thing in facts.get("objects", [])]
    corners = ctypes.c_int32()
    for i, outline in enumerate(facts.get("outlines", [])):
        assert cave.ask("outline", i, ctypes.byref(corners))[: 2 * corners.value] == list(np.ravel(outline))
    assert not cave.ask("outline", len(facts.get("outlines", [])), ctypes.byref(corners))


def test_grids_from_memory_stand_in_for_files():
    dice = np.random.default_rng(1)
    start, grey = dice.integers(0, 2, (30, 70)), dice.integers(100, 200, (3, 5), np.uint8)
    mask, room = dice.choice(3, (30, 70), p=[0.02, 0.02, 0.96]), np.array([[1, 1, 1], [1, 0, 2], [1, 1, 1]])
    np.save("start.npy", start)
    Image.fromarray(grey).save("grey.png")
    for name, grid in (("mask.txt", mask), ("room.txt", room)):
        Path(name).write_text("\n".join("".join(".#?"[cell] for cell in row) for row in grid))
    grids = {"start.npy": start, "grey.png": grey, "mask.txt": mask, "room.txt": room}
    for settings in (
        "input=start.npy",
        "input=start.npy rule=life steps=9 size=90x40",
        "input=start.npy mask=mask.txt steps=3",
        "mask=mask.txt seed=1 fill_map=grey.png",
        "size=40 seed=1 stamp=room.txt stamp=room.txt@3,4 connect",
    ):
        facts, cave = made_by_command(settings), CCave(settings, **grids)
        assert cave.digest == facts["digest"], settings
        assert [cell for _, cell in listed(cave, "stamp")] == [[one["x"], one["y"]] for one in facts.get("stamps", [])]


def test_regions_are_scipys_and_tiles_are_the_maps():
    cave = CCave("size=70x33 seed=1 fill=0.45")
    labels, tiles = np.full(cave.cells.shape, -1, np.int32), np.zeros_like(cave.cells)
    expected, regions = ndimage.label(cave.cells == 0)
    assert cave.ask("regions", labels.ctypes.data) == regions and np.array_equal(labels, expected)
    assert cave.ask("tiles", 47, tiles.ctypes.data) == 1 and cave.ask("tiles", 48, tiles.ctypes.data) == 0
    run("cave --size 70x33 --seed 1 --fill 0.45 --autotile 47 -o a.tmx")
    assert list(tiles.flat) == [int(tile) - 1 for tile in ElementTree.parse("a.tmx").find("layer/data").text.split(",")]


def test_settings_may_be_written_as_people_do():
    assert (
        CCave(' SIZE = "30x20"\r\n\tSeed=9 seed=1\nmin-region=5 Connect ').digest
        == CCave("size=30x20 seed=1 min_region=5 connect=true").digest
    )
    drawn = CCave("")
    assert CCave(f"seed={drawn.ask('seed')}").digest == drawn.digest != CCave("").digest


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("sise=3", "did you mean size"),
        ("size", "needs a value"),
        ("stage='4,4 x3", "not closed"),
        ("fill=2", "fill: '2' is not a fraction"),
        ("output=a.png", "no setting"),
        ("count=3", "no setting"),
        ("size=100000", "over 2^30"),
        ("size=1x1000000000 connect", "memory"),
        ("mask=a.txt", "reads no files"),
        ("mask=three", "has a cell with the value 3"),
        ("input=three window=0,0", "cannot cut a window"),
        ("chunk=0,0 border=1", "cannot be used with"),
        ("max_steps=5", "needs steps=settle"),
        ("size=9x9x9 clearance=2", "does not apply to cubes"),
    ],
)
def test_a_mistake_gets_a_message(settings, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        CCave(settings, three=[[3]])


def test_a_message_is_cut_to_its_buffer_between_characters():
    for size in range(40):
        buffer = ctypes.create_string_buffer(b"x" * 50)
        assert function("new")("éééééé=1".encode(), buffer, size) is None
        assert buffer.raw[size:50] == b"x" * (50 - size) and (size == 0 or len(buffer.value.decode()) < size)
    assert function("new")(None, None, 9) is None


def test_many_threads_may_call_it_at_once():
    with ThreadPoolExecutor(8) as threads:
        assert (
            list(threads.map(lambda case: CCave(case).digest, CASES * 4)) == [CCave(case).digest for case in CASES] * 4
        )


def test_it_needs_only_the_runtimes_and_exports_only_its_header():
    needed = re.findall(r"NEEDED\s+lib([^.]+)", subprocess.check_output(["objdump", "-p", LIBRARY], text=True))
    assert set(needed) <= {"stdc++", "m", "gcc_s", "c"}
    symbols = subprocess.check_output(["nm", "-D", LIBRARY], text=True)
    declared = set(re.findall(r"^DOLINE_API .*?(doline_\w+)\(", (ROOT / "capi/doline.h").read_text(), re.M))
    assert (
        set(re.findall(r" T (\w+)", symbols))
        == declared
        == {"doline_version", *(f"doline_cave_{name}" for name in SIGNATURES)}
    )
    assert not re.findall(r" U \S*(?:open|pthread_create|_M_start_thread|signal|sigaction|filebuf)", symbols)


def test_the_example_compiles_as_c_and_prints_the_cave():
    flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT}/capi", f"-Wl,-rpath,{LIBRARY.parent}"]
    subprocess.run(["cc", *flags, ROOT / "examples/embed/level.c", LIBRARY, "-o", "level"], check=True)
    drawing = run("cave --size 60x20 --seed 7 --border 1 --connect -o -").stdout
    assert subprocess.check_output(["./level"], text=True).startswith(drawing)
