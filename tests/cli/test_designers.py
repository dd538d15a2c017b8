"""Clearance, varied fills, stamps, scattered things, autotiles and outlines."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.path import Path as Polygon
from PIL import Image
from program import cave, refusal, report, run
from scipy import ndimage
from scipy.spatial.distance import pdist

import doline

ROOM = "#######\n#.....#\n#..#...\n#.....#\n###?###\n"


def grid_of(text):
    return np.array([[".#?".index(cell) for cell in row] for row in text.split()])


def places_of(cells, side):
    """The labels of the places at which a body fits, and their number."""
    return ndimage.label(~np.lib.stride_tricks.sliding_window_view(cells.astype(bool), (side, side)).any(axis=(2, 3)))


@pytest.mark.parametrize("side", [1, 2, 3, 5])
def test_a_body_can_travel_wherever_it_fits_and_to_the_exit(side):
    for seed in range(25):
        settings = {"size": (70, 40), "fill": 0.4 + seed / 200, "border": seed % 2, "seed": seed}
        settings |= {"connect": seed % 3 == 0, "min_island": 6 * (seed % 5 == 0)}
        before = doline.cave(**settings | {"connect": False}).cells
        made = doline.cave(clearance=side, spawn=True, scatter={"key": 1} if seed < 9 else None, **settings)
        places, groups = places_of(made.cells, side)
        assert groups == 1 and not (made.cells & ~before).any()
        ends = [
            made.facts["start"],
            made.facts["exit"],
            *([one["x"], one["y"]] for one in made.facts.get("objects", [])),
        ]
        assert all(places[y, x] for x, y in ends)
        assert made.cells[0].all() or not seed % 2
        assert doline.measure(made).regions == 1 or not settings["connect"]


def test_the_cheapest_neck_is_widened_and_nothing_else():
    cells = grid_of("""
        #############
        #...#####...#
        #...........#
        #...#####...#
        #...#####...#
        #...##..#...#
        #...........#
        #...........#
        #############""")
    widened = doline.step(cells, steps=0, clearance=3).cells
    assert [tuple(cell) for cell in np.argwhere(widened != cells)] == [(5, 4), (5, 5), (5, 8)]
    assert (doline.step(widened, steps=0, clearance=3).cells == widened).all()


def test_a_body_can_cross_from_chunk_to_chunk():
    chunks = [
        [doline.cave(size=(30, 20), chunk=(i, j), fill=0.5, clearance=3, seed=1).cells for i in (-1, 0, 1)]
        for j in (0, 1)
    ]
    assert places_of(np.block(chunks), 3)[1] == 1


def test_each_row_has_the_noise_of_its_own_fill():
    flags = "--size 150x90 --steps 0 --seed 1 --window -70,-20"
    varied = cave(flags, "--fill-by-depth 0:0.25,32:0.75,48:1")
    for row, fill in ((0, 0.25), (20, 0.25), (21, 0.265625), (36, 0.5), (60, 0.875), (89, 1)):
        assert (varied[row] == cave(flags, "--fill", fill)[row]).all()
    for more in ("--size 300", "--size 70x9x8", "--size 50 --radius 3 --window 7,9"):
        assert (
            report("cave --seed 1 --fill-by-depth 5:0.43", more)["digest"]
            == report("cave --seed 1 --fill 0.43", more)["digest"]
        )


def test_windows_and_chunks_of_a_varied_fill_join():
    world = {"fill_by_depth": {0: 0.3, 100: 0.5}, "seed": 2}
    parts = [[doline.cave(size=(45, 35), window=(x, y), **world).cells for x in (-45, 0)] for y in (0, 35, 70)]
    assert (np.block(parts) == doline.cave(size=(90, 105), window=(-45, 0), **world).cells).all()
    chunks = [[doline.cave(size=40, chunk=(0, j), **world).cells] for j in range(3)]
    assert doline.measure(np.block(chunks)).regions == 1 and chunks[0][0].mean() < chunks[2][0].mean()


@pytest.mark.parametrize("mode", ["L", "RGB", "LA", "P", "I;16"])
def test_a_fill_map_is_stretched_and_black_is_wall(mode):
    grey = np.array([[0, 51, 255], [153, 204, 102]], np.uint8)
    (Image.fromarray(grey.astype(np.uint16) * 257) if mode == "I;16" else Image.fromarray(grey).convert(mode)).save(
        "map.png"
    )
    flags = "--size 150x80 --steps 0 --seed 1"
    varied = cave(flags, "--fill-map map.png")
    for (y, x), shade in np.ndenumerate(grey):
        part = np.s_[40 * y : 40 * y + 40, 50 * x : 50 * x + 50]
        assert (varied[part] == cave(flags, "--fill", (255 - int(shade)) / 255)[part]).all()
    assert (doline.cave(size=(150, 80), steps=0, seed=1, fill_map=(255 - grey) / 255).cells == varied).all()


def test_stamps_are_pinned_apart_and_reached():
    Path("room.txt").write_text(ROOM)
    room, places = grid_of(ROOM), set()
    for seed in range(20):
        made = doline.cave(
            size=(40, 30),
            border=1,
            fill=0.5,
            stamp=["room.txt", ("room.txt", (3, 4)), room == 1],
            connect=True,
            seed=seed,
        )
        covered = np.zeros(made.cells.shape, int)
        for stamp in made.facts["stamps"]:
            part = np.s_[stamp["y"] : stamp["y"] + 5, stamp["x"] : stamp["x"] + 7]
            covered[part] += 1
            assert (made.cells[part] == room)[room != 2].all()
            places.add((stamp["x"], stamp["y"]))
        assert ndimage.label(covered)[1] == 3 and doline.measure(made).regions == 1
    assert (3, 4) in places and len(places) > 30


@pytest.mark.parametrize("lattice", ["--size 80x50", "--size 60x40 --neighborhood hex", "--size 60x40x20"])
def test_things_lie_spread_on_floor_that_can_be_reached(lattice):
    facts = report("cave --seed 1 --spawn --scatter gold:15 --scatter key:5 -o a.npy", lattice)
    run("cave --seed 1 --keep-largest -o largest.npy", lattice)
    cells = [[thing[axis] for axis in "xyz" if axis in thing] for thing in facts["objects"]]
    assert [thing["name"] for thing in facts["objects"]] == 15 * ["gold"] + 5 * ["key"]
    assert not any(np.load("largest.npy")[tuple(reversed(cell))] for cell in cells)
    assert pdist([*cells, facts["start"], facts["exit"]]).min() > 4


def test_every_free_cell_can_be_filled():
    assert (
        len({(one["x"], one["y"]) for one in doline.cave(size=9, fill=0, steps=0, scatter="a:81").facts["objects"]})
        == 81
    )


def test_a_map_has_the_objects_and_a_picture_remembers_its_command():
    Path("room.txt").write_text("####\n#...\n#...\n####\n")
    run("cave --size 50x30 --seed 1 -o start.txt")
    flags = [
        "--stamp room.txt --clearance 2 --spawn --scatter",
        Path("<a & 'b'>:3"),
        "-o a.tmx -o a.png -o a.svg -o a.json",
    ]
    for source in ("--input start.txt", "--size 50x30 --fill-by-depth 0:0.3,30:0.4"):
        facts = report("cave", source, *flags)
        things = ElementTree.parse("a.tmx").findall("objectgroup[@name='objects']/object")
        assert [
            {"name": one.get("name"), "x": int(one.get("x")) / 16, "y": int(one.get("y")) / 16} for one in things
        ] == facts["objects"]
        assert json.loads(Path("a.json").read_text())["objects"] == facts["objects"]
        assert len(ElementTree.parse("a.svg").findall("{*}circle")) == 5
        again = report(*map(Path, shlex.split(report("inspect a.png")["command"])[1:]))
        assert (again["digest"], again["objects"]) == (facts["digest"], facts["objects"])
        assert report("cave --input a.json")["digest"] == report("cave --input a.tmx")["digest"] == facts["digest"]


def test_a_tileset_that_was_drawn_for_other_tiles_is_refused():
    for _ in range(2):
        run("cave --size 8 --tileset plain.png -o a.tmx")
        run("cave --size 8 --autotile 16 --tileset sixteen.png -o b.tmx")
    assert "has 32x16 pixels" in refusal("cave --size 8 --autotile 16 --tileset plain.png -o c.tmx")
    assert "needs 32x16" in refusal("cave --size 8 --tileset sixteen.png -o c.tmx")
    assert not Path("c.tmx").exists()


@pytest.mark.parametrize(("tiles", "edge"), [(16, "wall"), (47, "wall"), (47, "wrap"), (47, "open")])
def test_autotiles_follow_their_neighbours(tiles, edge):
    facts = report(
        f"cave --size 90x60 --steps 0 --fill 0.65 --seed 1 --edge {edge} --autotile {tiles} -o a.tmx -o a.npy"
    )
    cells = np.load("a.npy")
    padded = np.pad(cells, 1, "wrap") if edge == "wrap" else np.pad(cells, 1, constant_values=edge == "wall")
    near = [
        np.roll(padded, (-y, -x), (0, 1))[1:-1, 1:-1]
        for x, y in ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
    ]
    counted = [near[i] & (i % 2 == 0 or (tiles == 47) & near[i - 1] & near[(i + 1) % 8]) for i in range(8)]
    masks, numbers = np.unique(sum(2**i * bits for i, bits in enumerate(counted))[cells], return_inverse=True)
    written = np.array(ElementTree.parse("a.tmx").find("layer/data").text.split(","), int).reshape(cells.shape) - 1
    assert len(masks) == tiles and (written[cells] == numbers).all() and (written[~cells] == tiles).all()
    assert report("cave --input a.tmx")["digest"] == facts["digest"]
    assert Image.open(f"a-tiles{tiles}.png").size == (128, 16 * (tiles // 8 + 1))


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")
def test_tiled_draws_an_autotiled_map(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    run("cave --size 30x20 --seed 1 --autotile 47 -o a.tmx -o a.npy")
    subprocess.run(["tmxrasterizer", "a.tmx", "drawn.png"], check=True, capture_output=True)
    assert ((np.array(Image.open("drawn.png").convert("L"))[8::16, 8::16] == 0) == np.load("a.npy")).all()


@pytest.mark.parametrize("hexagons", [False, True])
def test_outlines_wind_once_round_each_wall_and_not_round_floor(hexagons):
    made = doline.cave(
        size=(31, 20),
        steps=0,
        fill=0.6,
        seed=1,
        outlines=True,
        neighborhood="hex" if hexagons else None,
        output="a.svg",
    )
    y, x = np.indices(made.cells.shape).reshape(2, -1)
    centres = np.column_stack([x + 0.5 + hexagons * (y % 2) / 2, y * (0.75 if hexagons else 1) + 0.5])
    winding = np.zeros(len(centres))
    for corners in map(np.array, made.facts["outlines"]):
        sides = np.roll(corners, -1, 0) - corners
        winding += np.sign((corners[:, 0] * sides[:, 1] - corners[:, 1] * sides[:, 0]).sum()) * Polygon(
            corners
        ).contains_points(centres)
        assert (sides[:, 0] * np.roll(sides[:, 1], 1) != sides[:, 1] * np.roll(sides[:, 0], 1)).all()
    assert (winding == made.cells.ravel()).all()
    assert ElementTree.parse("a.svg").find("{*}path").get("d").count("M") == len(made.facts["outlines"])


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--clearance 31", "does not fit"),
        ("--clearance 2 --neighborhood hex", "does not apply to hexagons"),
        ("--clearance 3 --stamp room.txt", "pinned wall keeps a body"),
        ("--fill-by-depth 0.3", "0:0.3,400:0.5"),
        ("--fill-by-depth 9:0.3,2:0.5", "from the top down"),
        ("--fill-by-depth 0:0.3 --fill 0.4", "cannot be used with"),
        ("--fill-map room.txt", ".png"),
        ("--fill-map map.png --chunk 0,0", "cannot be used with"),
        ("--fill-map map.png -o map.png", "--fill-map"),
        ("--stamp room.txt@28,0", "do not fit inside"),
        ("--stamp room.txt@1,1 --stamp room.txt@2,2", "pinned as"),
        ("--stamp room.txt --border 12", "no free place"),
        ("--stamp room.txt -o room.txt", "--stamp"),
        ("--scatter gold", "gold:12"),
        ("--scatter gold:5,gem:3", "repeat the setting"),
        ("--stamp room.txt:5,3", "room.txt@5,3"),
        ("--stamp room.jpg", "convert the file"),
        ("--outlines -o a.tmx", "needs --json"),
        ("--autotile 47 --tileset map.png -o a.tmx", "needs 128x96"),
        ("--scatter gold:900", "ask for fewer"),
        ("--autotile 47", "needs -o FILE.tmx"),
        ("--autotile 16 --neighborhood hex -o a.tmx", "does not apply to hexagons"),
    ],
)
def test_mistakes_are_refused(flags, words):
    Path("room.txt").write_text("#####\n#...#\n#....\n#...#\n#####\n")
    Image.new("L", (2, 2), 150).save("map.png")
    assert words in refusal("cave --size 30 --seed 1", flags)
