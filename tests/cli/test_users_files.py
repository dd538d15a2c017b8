"""Grids, boards and settings as other programs and people write them. `inputs` has a small file of each kind."""

import gzip
import json
import struct
import subprocess
import zlib
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
from PIL import Image, PngImagePlugin
from program import cave, command, refusal, report, run

import doline

INPUTS = Path(__file__).parent / "inputs"
ROOM = np.array([[1, 1, 1, 1, 1, 1], [1, 0, 0, 0, 0, 1], [1, 0, 1, 0, 0, 1], [1, 1, 1, 1, 1, 1]])


def read(path, *flags):
    return cave("--steps 0 --input", path, *flags).tolist()


def warnings(*words):
    return run("cave --quiet", *words).stderr


@pytest.mark.parametrize(
    "name",
    [
        *("room.txt", "room.tmx", "room-ground.tmx", "room-erased.tmx", "room-infinite.tmx", "room-floats.txt"),
        *("room-savetxt.txt", "room-bare.json", "room-booleans.json", "room-booleans.csv", "room-nested.json"),
        *("room-flat.json", "room-values-0-1.png", "tiled-export.csv", "room-inverted.png"),
    ],
)
def test_the_room_is_read_without_a_warning(name):
    assert read(INPUTS / name) == ROOM.tolist()
    assert warnings("--input", INPUTS / name) == ""


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("corridor-spaces.txt", "line 1: spaces are not floor"),
        ("room-spaces.txt", "line 2: spaces are not floor"),
        ("room-wrong-size.json", "height is '4', but it has 3 rows"),
        ("trailing-comma.json", "line 1, column 29"),
        ("missing-tileset.tmx", "its tileset set.tsx: there is no such file"),
        ("glider-hensel.rle", "only totalistic two-state rules are supported"),
    ],
)
def test_a_refusal_names_the_cause(name, cause):
    assert cause in refusal("cave --input", INPUTS / name)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        *((name, "#### #..# ####") for name in ("own-tileset.tmx", "only-floor-typed.tmx", "tiled-json1.json")),
        *((name, ".#. ..# ###") for name in ("aged-glider.mcl", "xlife-bare-R.lif")),
        ("records-sorted-keys.json", "..........##"),
    ],
)
def test_a_file_is_read_as_its_author_means_it(name, rows):
    result = run("cave --steps 0 --quiet -o - --input", INPUTS / name)
    assert (result.stdout.split(), result.stderr) == (rows.split(), "")


def test_a_rule_in_a_comment_needs_no_slash():
    assert report("cave --input", INPUTS / "hash-r-no-slash.rle")["rule"] == "B36/S23"


def test_bools_are_read_as_numpy_reads_them():
    assert read(INPUTS / "pillow-bool.npy") == np.load(INPUTS / "pillow-bool.npy").tolist()


def test_a_snapshot_that_this_hdf5_cannot_read_is_not_called_damaged():
    run("cave --size 64 --fill 0.1 --seed 1 -o lzf.h5")
    with h5py.File("lzf.h5", "r+", libver="v110") as file:
        file.create_dataset("packed", data=file.pop("cells")[:], compression="lzf")
        file.move("packed", "cells")
    assert "a filter that this HDF5 lacks" in refusal("cave --input lzf.h5")
    words = command("cave --steps 0 -o - --input", INPUTS / "h5py-libver-latest.h5")
    result = subprocess.run(words, capture_output=True, text=True)
    assert result.stdout.count("#") == 181 or (result.returncode == 2 and "needs a newer HDF5" in result.stderr)


def test_a_layout_of_a_future_hdf5_is_named_in_python_too():
    run("cave --size 8 -o a.h5")
    with h5py.File("a.h5") as source, h5py.File("b.h5", "w", libver="earliest") as copy:  # It has no checksums.
        copy.attrs.update(source.attrs)
        place = struct.pack("<Q", copy.create_dataset("cells", data=source["cells"][:]).id.get_offset())
    Path("b.h5").write_bytes(Path("b.h5").read_bytes().replace(b"\3\1" + place, b"\x63\1" + place))
    assert "needs a newer HDF5" in refusal("cave --input b.h5")
    with pytest.raises(doline.FormatError, match="needs a newer HDF5"):
        doline.read_cave("b.h5")


def test_a_map_keeps_its_rule_and_edge_and_a_comment_is_no_layer():
    result = report("cave --steps 0 --input", INPUTS / "room.tmx")
    assert (result["rule"], result["edge"]) == ("B3/S23", "wrap")
    assert read(INPUTS / "commented-layer.tmx") == [[1, 0]]


WRITERS = {
    "savetxt.txt": np.savetxt,
    "savetxt.txt.gz": np.savetxt,
    "commas.txt": lambda name, a: np.savetxt(name, a, delimiter=",", fmt="%d"),
    "header.txt": lambda name, a: np.savetxt(name, a, fmt="%d", header="a room\nof 6 by 4", footer="the end"),
    "header.csv": lambda name, a: np.savetxt(name, a, delimiter=",", header="a, b"),
    "printed.txt": lambda name, a: Path(name).write_text(str(a.astype(float))),
    "printed-bools.txt": lambda name, a: Path(name).write_text(str(a.astype(bool))),
    "bools.npy": lambda name, a: np.save(name, a.astype(bool)),
    "columns.npy": lambda name, a: np.save(name, np.asfortranarray(a)),
    "big-endian.npy": lambda name, a: np.save(name, a.astype(">f4")),
    "doubles.npy": lambda name, a: np.save(name, a.astype(float)),
    "negative-zeros.npy": lambda name, a: np.save(name, np.where(a, 1.0, -0.0)),
    "labels.png": lambda name, a: Image.fromarray(a.astype(np.uint8)).save(name),
    "labels-16.png": lambda name, a: Image.fromarray(a.astype(np.uint16)).save(name),
    "labels-rgb.png": lambda name, a: Image.fromarray(a.astype(np.uint8)).convert("RGB").save(name),
    "grey-16.png": lambda name, a: Image.fromarray((60000 - 59000 * a).astype(np.uint16)).save(name),
    "frame.csv": lambda name, a: pd.DataFrame(a).to_csv(name),
    "frame.csv.gz": lambda name, a: pd.DataFrame(a.astype(bool)).to_csv(name),
    "tabs.csv": lambda name, a: pd.DataFrame(a).to_csv(name, sep="\t"),
    "no-index.csv": lambda name, a: pd.DataFrame(a).to_csv(name, index=False),
    "no-header.csv": lambda name, a: pd.DataFrame(a.astype(float)).to_csv(name, header=False, sep=";"),
    "named.csv": lambda name, a: pd.DataFrame(a, columns=list("abcdef"), index=list("wxyz")).to_csv(name),
    "values.json": lambda name, a: pd.DataFrame(a).to_json(name, orient="values"),
    "split.json": lambda name, a: pd.DataFrame(a.astype(bool)).to_json(name, orient="split"),
    "records.json": lambda name, a: pd.DataFrame(a.astype(float)).to_json(name, orient="records"),
    "indented.json": lambda name, a: Path(name).write_text(json.dumps(a.tolist(), indent=2)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_an_array_is_read_as_numpy_pandas_and_json_write_it(name):
    for grid in (ROOM, 1 - ROOM):
        WRITERS[name](name, grid)
        assert read(name) == grid.tolist()


def test_an_array_that_is_ambiguous_or_no_grid_gets_the_reason():
    pd.DataFrame(ROOM).to_json("a.json")
    assert "may be columns or rows" in refusal("cave --input a.json")
    for array, cause in (
        (255 * ROOM, "[0, 0] is neither"),
        (ROOM[0], "two or three dimensions"),
        (ROOM * 1j, "'<c16'"),
    ):
        np.save("a.npy", array)
        assert cause in refusal("cave --input a.npy")
    Path("a.txt.gz").write_bytes(gzip.compress(b"#.\n" * 1000)[:-9])
    assert "cut short" in refusal("cave --input a.txt.gz")


def test_a_picture_without_contrast_is_refused():
    for pixels, cause in ((2 * ROOM, "all dark"), (200 + 55 * ROOM, "all light")):
        Image.fromarray(pixels.astype(np.uint8)).save("a.png")
        assert cause in refusal("cave --input a.png")
    Image.fromarray(np.zeros((2, 2), np.uint8)).save("black.png")
    assert read("black.png") == [[1, 1], [1, 1]]


def test_labels_are_a_mask_too():
    assert cave("--seed 1 --mask", INPUTS / "room-values-0-1.png").tolist() == ROOM.tolist()


def test_compressed_data_expands_only_to_a_limit():
    megabyte = gzip.compress(b"." * 2**20)
    Path("a.txt.gz").write_bytes(megabyte * 10_000)
    assert "limit of 128 MiB" in refusal("cave --input a.txt.gz")
    for keyword in ("doline", "Comment"):
        texts = PngImagePlugin.PngInfo()
        texts.add_text(keyword, " " * 9_000_000, zip=True)
        Image.fromarray(ROOM == 0).save(f"{keyword}.png", pnginfo=texts)
    assert "limit of 8000000 bytes" in refusal("cave --input doline.png")
    assert read("Comment.png") == ROOM.tolist()


def chunks_of(data):
    at = 8
    while at < len(data):
        length = struct.unpack_from(">I", data, at)[0]
        yield data[at + 4 : at + 8], data[at + 8 : at + 8 + length]
        at += 12 + length


@pytest.mark.parametrize("kind", [b"tEXt", b"zTXt", b"iTXt"])
def test_a_picture_keeps_its_facts_wherever_its_text_is(kind):
    run("cave --steps 0 --scale 3 -o a.png --input", INPUTS / "room.tmx")
    chunks = dict(chunks_of(Path("a.png").read_bytes()))
    facts = chunks.pop(b"tEXt").split(b"\0")[1]
    text = {b"tEXt": facts, b"zTXt": b"\0" + zlib.compress(facts), b"iTXt": b"\0\0\0\0" + facts}[kind]
    moved = [*list(chunks.items())[:-1], (kind, b"doline\0" + text), (b"IEND", b"")]
    packed = (
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data)) for name, data in moved
    )
    Path("b.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(packed))
    assert read("b.png") == ROOM.tolist()
    assert report("cave --input b.png")["edge"] == "wrap"


def test_a_picture_that_lost_its_facts_names_the_flags_that_give_them():
    path = INPUTS / "room-pillow.png"
    assert all(words in warnings("--input", path) for words in ("--input-scale 3", "--rule", "--edge"))
    assert warnings("--input-scale 3 --rule life --edge wrap --input", path) == ""
    assert read(path, "--input-scale 3") == ROOM.tolist()
    assert "--input-scale 3" in warnings("--mask", path)
    assert "does not divide" in refusal("cave --input-scale 5 --rule life --edge wrap --input", path)
    Image.fromarray((255 - 255 * ROOM).astype(np.uint8)).save("grey.png")
    assert warnings("--input grey.png") == ""


def test_no_colour_of_a_region_is_wall():
    assert np.sum(read(INPUTS / "regions-pillow.png")) == 42
    expected = cave("--size 60 --fill 0.6 --steps 0 --seed 1 --color-regions -o a.png")
    assert len(Image.open("a.png").getcolors()) == 8
    assert np.array_equal(np.array(Image.open("a.png").convert("L")) < 128, expected)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ((INPUTS / "board-blank-cells.txt").read_text(), (0, 0)),
        ("| x | o |\n|---|---|\n| x | o |\n|   |   |\n| x | o |\n| x | o |", (0, 0)),
        ("  | x | x | x | x\n--+---+---+---+--\no | o | o | o |", (1, 1)),
        ("| x x x x |\n| o . o o |", (1, 0)),
    ],
)
def test_a_blank_between_bars_is_an_empty_cell(text, points):
    Path("a.txt").write_text(text)
    assert tuple(report("score a.txt")["points"].values()) == points


def test_blanks_without_bars_are_refused():
    Path("a.txt").write_text("x x   x x\no   o o o")
    assert "spaces are not cells" in refusal("score a.txt")


def test_a_pair_in_a_config_is_one_size_board_or_rule():
    for name in ("size-list.toml", "size-times-sign.toml"):
        assert cave("--config", INPUTS / name).shape == (10, 20)
    Path("a.toml").write_text("board = [6, 5]")
    assert "games on 6x5" in run("match random greedy --games 2 --config a.toml").stdout

    def curves(path, flags=""):
        return [
            (c["rule"], c["width"], c["height"]) for c in report("sweep --samples 1 --config", path, flags)["rules"]
        ]

    rule = "B5678/S345678"
    assert curves(INPUTS / "sweep-rule-list.toml", "--size 8") == [(rule, 8, 8)]
    assert curves(INPUTS / "size-list.toml", "--rule 3,4") == [(rule, 20, 20), (rule, 10, 10)]
    Path("a.toml").write_text("rule = [[3, 4], [2, 4]]\nsize = [[20, 10]]")
    assert curves("a.toml") == [(rule, 20, 10), ("B5678/S2345678", 20, 10)]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("cave --input a.txt", "#█"),
        ("score a.txt", "x█"),
        ("cave --input a.rle", "x=1,y=1\n█!"),
        ("cave --input a.pbm", "P1 1 1 █"),
    ],
)
def test_a_message_shows_a_character_as_typed(words, text):
    Path(words.split()[-1]).write_text(text)
    assert "'█'" in refusal(words)


@pytest.mark.parametrize(
    "flags",
    [
        "-o a.tmx -o a-tiles.png",
        "-o ./a-tiles.png -o a.tmx --strip",
        "-o a{}.tmx -o a-tiles.png --count 2",
        "-o a{}.png -o a2.png --count 3",
        "-o room.tmx --input room-tiles.png --input-scale 16 --rule life --edge wall",
    ],
)
def test_no_output_overwrites_another_and_no_tileset_an_input(flags):
    Path("room-tiles.png").write_bytes((INPUTS / "room-tiles.png").read_bytes())
    assert "rename one of them" in refusal("cave --size 8", flags)


@pytest.mark.parametrize("command", ["cave", "sweep", "evolve"])
@pytest.mark.parametrize("name", ["a\nb.h5", "a\x01.h5", "a\x85.h5", "caf\udce9.h5"])
def test_a_name_that_could_not_be_stored_is_refused(command, name):
    for flag in ("-o", "--checkpoint"):
        assert "choose another name" in refusal(command, flag, Path(name))


def test_a_nul_in_a_name_is_refused():
    Path("a.toml").write_text('output = "a.txt\\u0000.png"')
    assert "NUL" in refusal("cave --config a.toml")
