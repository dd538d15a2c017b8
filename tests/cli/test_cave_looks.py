"""Colours, marks, the recipes of contact sheets, and tilesets."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from program import refusal, report, run

import doline

START, EXIT = [0, 114, 178], [213, 94, 0]


def pixels(name, frame=0):
    with Image.open(name) as image:
        image.seek(frame % getattr(image, "n_frames", 1))
        return np.asarray(image.convert("RGB"))


def again(command, *more):
    return report(*(Path(word) if " " in word else word for word in shlex.split(command)[1:]), *more)


@pytest.mark.parametrize(
    "flags",
    [
        "--wall-share 0.5",
        "--wall-share 0.5 --drift 0.1",
        "--preset roguebasin --keep-largest --require-floor 0.5",
        "--steps settle --edge wrap --show-spawn --wall-color navy",
    ],
)
def test_a_sheet_has_the_command_of_each_cave(flags):
    made = report("cave --size 40x30 --count 5 -o sheet.png --seed 7", flags)["caves"]
    sheet = report("inspect sheet.png")
    assert sheet["count"] == 5 and sheet["commands"] == [each["command"] for each in sheet["caves"]]
    for cave, stored in zip(made, sheet["caves"], strict=True):
        assert (stored["seed"], stored["fill"]) == (cave["seed"], cave["fill"])
        remade = again(stored["command"])
        assert remade.get("caves", [remade])[-1]["digest"] == cave["digest"]
    assert sheet["commands"][4] in run("inspect sheet.png").stdout


def test_a_caption_has_the_seed_and_the_fill_that_was_found():
    fill = report("cave --size 60 --count 2 --wall-share 0.5 --seed 71 -o sheet.png")["fill"]
    ink = pixels("sheet.png").sum(axis=2) == 0
    digits = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717]
    letters = {glyph: str(digit) for digit, glyph in enumerate(digits)} | {2: "."}

    def number(top, left):
        glyphs = (ink[top : top + 5, x : x + 3].ravel() for x in range(left + 20, left + 60, 4))
        return "".join(letters.get(int("".join(str(int(dot)) for dot in glyph), 2), "") for glyph in glyphs)

    assert [number(top, left) for left in (4, 68) for top in (65, 71)] == ["71", str(fill), "72", str(fill)]


def test_a_sweeps_sheet_has_its_commands_too():
    sweep = doline.sweep(size=24, fill=[0.4, 0.5], steps="settle", max_steps=3, samples=1, seed=1, output="sheet.png")
    walls = [again(command)["walls"] for command in doline.inspect("sheet.png")["commands"]]
    assert walls == sweep.samples["walls"].ravel().tolist()


def test_a_huge_sheet_keeps_its_first_recipes():
    run("cave --size 2 --steps 0 --count 40000 --seed 1 -o sheet.png --quiet")
    sheet = report("inspect sheet.png")
    assert sheet["count"] == 40000 > len(sheet["caves"]) > 20000 and sheet["caves"][-1]["seed"] == len(sheet["caves"])
    with Image.open("sheet.png") as image:
        assert len(json.loads(image.text["doline"])["caves"]) == len(sheet["caves"])


@pytest.mark.parametrize("scale", [1, 3])
def test_pictures_take_colours_and_marks(scale):
    flags = f"--size 30x20 --seed 1 --show-spawn --floor-color #024 --wall-color 250,240,230 --scale {scale}"
    made = report("cave", flags, "-o a.png -o a.gif -o a.tmx")
    expected = np.where(doline.cave(size=(30, 20), seed=1).cells[..., None], [250, 240, 230], [0, 0x22, 0x44])
    expected[tuple(made["start"][::-1])], expected[tuple(made["exit"][::-1])] = START, EXIT
    for name in ("a.png", "a.gif"):
        np.testing.assert_array_equal(pixels(name, -1), expected.repeat(scale, 0).repeat(scale, 1))
    assert pixels("a-tiles.png")[0, ::16].tolist() == [[0, 0x22, 0x44], [250, 240, 230]]
    again(report("inspect a.png")["command"], "-o b.png")
    assert Path("b.png").read_bytes() == Path("a.png").read_bytes()


@pytest.mark.parametrize(("flags", "marks"), [("--strip", 1), ("--count 3", 3), ("--color-regions", 1)])
def test_other_pictures_have_the_marks(flags, marks):
    run("cave --size 30x20 --seed 1 --show-spawn --exit-color red -o a.png", flags)
    assert [(pixels("a.png") == colour).all(axis=2).sum() for colour in (START, [255, 0, 0])] == [marks, marks]


@pytest.mark.parametrize("more", ["", "--color-regions", "--invert", "--scale 4"])
@pytest.mark.parametrize(
    "look", ["--show-spawn", "--floor-color black --wall-color e69f00 --show-spawn --exit-color white"]
)
def test_any_look_reads_back_as_the_plain_one(look, more):
    run("cave --size 50 --seed 1 -o plain.png", more)
    run("cave --size 50 --seed 1 -o a.png", look, more)
    assert report("inspect a.png")["digest"] == report("inspect plain.png")["digest"]


@pytest.mark.parametrize("name", ["a.png", "a.json"])
@pytest.mark.parametrize("look", ["", "--show-spawn --scale 3", "--floor-color black --wall-color white"])
def test_an_inverted_file_reads_back_as_the_cave_was(name, look):
    digest = report("cave --size 50x30 --seed 1 --invert -o", name, look)["digest"]
    assert report("cave --steps 0 --input", name)["digest"] == report("inspect", name)["digest"] == digest
    assert report("cave --seed 2 --steps 0 --fill 0 --mask", name)["digest"] == digest
    assert doline.cave(input=name, steps=0).digest == digest
    again(report("inspect", name)["command"], "-o b" + Path(name).suffix)
    assert Path("b" + Path(name).suffix).read_bytes() == Path(name).read_bytes()


def test_a_resumed_cave_keeps_its_look():
    run("cave --size 30 --seed 1 --show-spawn --wall-color navy --checkpoint run -o a.png")
    run("resume run --steps 9")
    run("cave --size 30 --seed 1 --show-spawn --wall-color navy --steps 9 -o b.png")
    assert Path("b.png").read_bytes() == Path("a.png").read_bytes()


def tileset(path):
    return (Path(path).parent / ElementTree.parse(path).find("tileset/image").get("source")).resolve()


@pytest.mark.parametrize(
    ("name", "tiles"), [("a.tmx", "a"), ("a-{}.tmx", "a"), ("a%03d.tmx", "a"), ("{}_a.tmx", "a"), ("{}.tmx", "cave")]
)
def test_many_maps_share_one_tileset(name, tiles):
    maps = [cave["files"][0] for cave in report("cave --size 8 --count 3 -o", name)["caves"]]
    assert (
        list(Path.cwd().glob("*.png")) == [Path.cwd() / f"{tiles}-tiles.png"] == list({tileset(each) for each in maps})
    )


@pytest.mark.parametrize("flags", ["", "--wall-color red", "--count 2"])
def test_a_painted_tileset_is_kept(flags):
    run("cave --size 8 --wall-color navy -o level.tmx")
    with Image.open("level-tiles.png") as image:
        image.putpalette([1, 2, 3, 4, 5, 6])
        image.save("level-tiles.png")
    for painted in (Path("level-tiles.png").read_bytes(), b"no picture"):
        Path("level-tiles.png").write_bytes(painted)
        made = report("cave --size 8 -o level.tmx", flags)
        assert tileset(made["files"][0]).read_bytes() == Path("level-tiles.png").read_bytes() == painted
    assert not list(Path().glob(".doline-*"))


def test_an_untouched_tileset_follows_the_colours():
    for flags, wall in (("", [0, 0, 0]), ("--wall-color navy", [0, 0, 128]), ("--wall-color red", [255, 0, 0])):
        run("cave --size 8 -o level.tmx", flags)
        assert pixels("level-tiles.png")[0, 16].tolist() == wall


def test_a_named_tileset_is_written_once_and_then_kept():
    for folder in ("art", "maps"):
        Path(folder).mkdir()
    run("cave --size 8 --chunk 0,0 --tileset art/tiles.png -o maps/a.tmx")
    assert pixels("art/tiles.png").shape == (16, 32, 3)
    Path("art/tiles.png").write_bytes(b"painted")
    run("cave --size 8 --chunk 1,0 --tileset art/tiles.png -o b.tmx")
    assert tileset("maps/a.tmx") == tileset("b.tmx") == Path.cwd() / "art/tiles.png"
    assert tileset("b.tmx").read_bytes() == b"painted" and len(list(Path().rglob("*.png"))) == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--wall-color 12345", "not a colour"),
        ("--wall-color 0x1234", "not a colour"),
        ("--floor-color 1,2,256", "255"),
        ("--floor-color black", "could not be read"),
        ("--show-spawn --exit-color 000", "the exit"),
        ("--show-spawn --window 0,0", "--show-spawn cannot be used with --window"),
        ("--tileset t.png", "FILE.tmx"),
        ("--tileset t.gif -o a.tmx", ".png"),
        ("--tileset a.png -o a.tmx", "would both be written"),
        ("--tileset nowhere/t.png -o a.tmx", "nowhere"),
    ],
)
def test_mistakes_get_a_sentence(flags, cause):
    assert cause in refusal("cave -o a.png", flags)
