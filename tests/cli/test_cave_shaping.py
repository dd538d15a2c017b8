import gzip
import json
import os
import shlex
import shutil
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from program import cave, cells, isas, refusal, report, run
from scipy import ndimage

import doline

LEVEL = "--preset roguebasin --size 90x60 --seed 1 --border 2 --min-region 5 --min-island 4 --connect --passage-width 2"


def regions(walls):
    return ndimage.label(1 - walls)[1]


def dark(picture):
    return np.array(picture.convert("L")) < 40


def test_a_shaped_cave_is_pinned_and_its_picture_says_how_to_make_it_again():
    for threads, isa in enumerate(isas(), 1):
        assert (
            report("cave", LEVEL, "--spawn --scale 2 -o a.png --isa", isa, "--threads", threads)["digest"]
            == "733fb0db6d0be293"
        )
    run(*map(Path, shlex.split(report("inspect a.png")["command"])[1:]), "-o b.png")
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_the_roguebasin_preset_is_its_published_method_and_fits_a_config_file():
    walls = cave("--size 130x70 --seed 1 --steps 0")
    wide = np.ones((5, 5), int)
    wide[::4, ::4] = 0
    for step in range(7):
        near, far = (ndimage.convolve(walls, kernel, mode="constant", cval=1) for kernel in (np.ones((3, 3)), wide))
        walls = np.uint8((near >= 5) | ((far <= 2) & (step < 4)))
    Path("c.toml").write_text('size = "130x70"\nseed = 1\nstage = ["4,4 x4 sparse=2", "4,4 x3"]\n')
    assert (cave("--size 130x70 --seed 1 --preset roguebasin") == walls).all()
    assert (cave("--config c.toml --checkpoint run --every 3") == walls).all()
    assert report("resume run -o a.h5")["steps"] == 7 and (cells("a.h5") == walls).all()


def test_a_mask_keeps_a_room_and_a_sealed_one_is_named():
    room = ["#######", "#.....#", "#.....?", "#######"]
    Path("m.txt").write_text("\n".join(room))
    shades = {"#": (0, 0, 0, 255), ".": (255, 255, 0, 255), "?": (0, 0, 0, 0)}
    Image.fromarray(np.uint8([[shades[c] for c in row] for row in room])).save("m.png")
    walls = cave("--size 41x30 --seed 1 --mask m.txt --connect")
    assert regions(walls) == 1 and walls[13, 17:24].all() and not walls[14:16, 18:23].any()
    for name in ("m.txt", "m.png"):
        Path(f"{name}.gz").write_bytes(gzip.compress(Path(name).read_bytes()))
    for name in ("m.png", "m.txt.gz", "m.png.gz"):
        assert (cave("--size 41x30 --seed 1 --connect --mask", name) == walls).all()
    Path("m.txt").write_text("\n".join(room).replace("?", "#"))
    assert "pinned wall seals off" in refusal("cave --size 41x30 --seed 1 --mask m.txt --connect -o a.png")


@pytest.mark.parametrize(
    "flags", ["--size 40x25 --fill 0.5", "--size 3x2 --fill 1", "--size 32 --min-region 99 --passage-width 3"]
)
def test_any_block_of_chunks_is_one_region(flags):
    chunks = [[cave(flags, f"--seed 1 --chunk={i},{j}") for i in range(-1, 2)] for j in range(-2, 1)]
    spans = [slice(a, b) for a in range(3) for b in range(a + 1, 4)]
    assert all(regions(np.block([row[across] for row in chunks[down]])) == 1 for down in spans for across in spans)


def places(walls, width):
    """1 where a square of that width, with its corner there, covers any wall."""
    return np.lib.stride_tricks.sliding_window_view(walls, (width, width)).max(axis=(2, 3))


def test_a_wide_passage_spares_the_rim():
    rooms = cave("--input", Path(__file__).parent / "inputs/two-rooms.txt", "--steps 0 --connect --passage-width 3")
    assert np.array_equal(rooms[[0, -1]], np.ones((2, 11))) and rooms[:, [0, -1]].all()
    assert rooms[1:-1, 4:7].sum() == 3 and regions(places(rooms, 3)) == 1


@pytest.mark.parametrize("shaping", [{}, {"border": 2}, {"min_island": 12}, {"connectivity": 8}])
@pytest.mark.parametrize("width", [2, 3, 5])
def test_a_square_of_the_passage_width_reaches_every_place_where_it_fits(width, shaping):
    caves = doline.caves(20, size=(60, 40), fill=0.47, seed=1, connect=True, passage_width=width, **shaping)
    assert [regions(places(each.cells.astype(int), width)) for each in caves] == [1] * 20


def test_the_wall_share_finds_its_fill():
    found = report("cave --rule 5,6 --wall-share 0.45 --seed 1")
    assert found["wall_share"] == pytest.approx(0.45, abs=0.002)
    assert report("cave --rule 5,6 --seed 1 --fill", found["fill"])["digest"] == found["digest"]
    assert len({report("cave --wall-share 0.5 --seed 1 --size 9 --window", at)["fill"] for at in ("0,0", "9,0")}) == 1


def test_require_floor_reports_the_first_seed_that_does():
    shares = [1 - each["wall_share"] for each in report("cave --size 24 --keep-largest --seed 1 --count 30")["caves"]]
    found = report("cave --size 24 --keep-largest --seed 1 --require-floor", max(shares) - 1e-9)
    assert found["seed"] == found["tries"] == 1 + shares.index(max(shares))
    assert "after 3 seeds" in refusal("cave --require-floor 0.99 --max-tries 3")


def test_a_solid_cave_gets_a_hint():
    assert (
        "all wall; this rule gives caves at a --fill of about 0.3" in run("cave --size 30 --fill 0.95 --seed 1").stderr
    )


def test_a_gif_and_a_strip_show_the_steps():
    run("cave --size 40x30 --seed 1 --steps 3 --strip -o a.gif -o a.png")
    steps = [cave("--size 40x30 --seed 1 --steps", n) for n in range(4)]
    assert np.array_equal([dark(frame) for frame in ImageSequence.Iterator(Image.open("a.gif"))], steps + steps[-1:])
    places = np.lib.stride_tricks.sliding_window_view(np.array(Image.open("a.png")), (30, 40))
    assert all((places == step).all((2, 3)).any() for step in steps)


def test_drift_redraws_its_share_of_the_noise():
    run("cave --size 200 --seed 1 --steps 0 --count 4 --drift 0.1 -o a.gif")
    frames = np.array([dark(frame) for frame in ImageSequence.Iterator(Image.open("a.gif"))])
    assert (frames[0] == cave("--size 200 --seed 1 --steps 0")).all()
    assert (frames[1:] != frames[:-1]).mean((1, 2)) == pytest.approx([0.1 * 2 * 0.4 * 0.6] * 3, abs=0.005)


def test_tables_inversion_and_colours():
    walls = cave("--size 70x50 --seed 1 --fill 0.47 --color-regions -o a.png -o a.csv -o a.json")
    assert (np.loadtxt("a.csv", delimiter=",") == walls).all()
    assert json.loads(Path("a.json").read_text())["cells"] == walls.tolist()
    labels, colours = ndimage.label(1 - walls)[0], np.array(Image.open("a.png"))
    assert len(np.unique(colours)) > 4 and all(len(set(colours[labels == n])) == 1 for n in np.unique(labels))
    assert (cave("--input a.png --steps 0 --invert -o b.csv -o b.h5") == 1 - walls).all()
    assert (np.loadtxt("b.csv", delimiter=",") == 1 - cells("b.h5")).all()


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="tiled is not installed")
def test_tiled_draws_the_map():
    name = Path("a & <b>: 'é\".tmx")
    start = report("cave", LEVEL, "--spawn -o a.h5 -o", name)["start"]
    words = ["tmxrasterizer", "--hide-layer", "spawn", name.resolve(), "out.png"]
    subprocess.run(words, check=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    picture = np.array(Image.open("out.png").convert("RGBA"))[8::16, 8::16]
    assert (picture == np.where(cells("a.h5")[..., None], (0, 0, 0, 255), (255, 255, 0, 255))).all()
    marker = ET.parse(name).find("objectgroup/object")
    assert [int(marker.get(axis)) // 16 for axis in "xy"] == start


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--connect --window 0,0", "needs the whole cave"),
        ("--min-region 5 --size 100000", "needs the whole cave"),
        ("--chunk 0,0 --border 1", "cannot be used with --border"),
        ("--wall-share 0.4 --fill 0.4", "cannot be used with --fill"),
        ("--preset roguebasin --steps 3", "in stages"),
        ("--stage 4,4", "is not a stage"),
        ("--drift 0.1", "needs --count"),
        ("--passage-width 2", "needs --connect"),
        ("--size 70000x1 -o a.gif", "65535"),
    ],
)
def test_a_mistake_gets_one_sentence(flags, cause):
    assert cause in refusal("cave", flags)
