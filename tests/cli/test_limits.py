"""Small files that claim to be huge, endless files, and the surroundings that a user's machine has."""

import os
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image
from program import cave, command, refusal, report, run


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def png(width, height, rows, interlaced=False):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


BOASTS = {
    "a.png": png(900_000, 900_000, b"\0\0"),
    "b.png": png(60_000, 60_000, b"\0\0", interlaced=True),
    "c.png": png(1, 1, b"\0\0")[:33] + b"\x30\0\0\0tEXta\0b",
    "a.pbm": b"P4 999999999 999999999\n\0",
    "b.pbm": b"P1 60000 60000\n0",
    "a.rle": b"x = 999999999, y = 999999999\no!",
    "b.rle": b"x = 1, y = 1\n99999999999999999o99999999999999999$o!",
    "a.json": b'{"cells": ' + b"[" * 500_000,
    "a.tmx": b'<map><layer width="999999999" height="999999999"><data encoding="csv">1</data></layer></map>',
}


@pytest.mark.parametrize("name", BOASTS)
def test_a_grid_that_claims_too_much_is_refused_within_a_cap(name):
    Path(name).write_bytes(BOASTS[name])
    assert name in refusal("cave --threads 1 --input", name, preexec_fn=cap)


@pytest.mark.parametrize(
    "words",
    [
        "cave --input zero.txt",
        "cave --input zero.png",
        "cave --mask zero.txt",
        "cave --config zero.toml",
        "score zero.txt",
        "match zero.txt random",
    ],
)
def test_an_endless_file_is_refused_within_a_cap(words):
    name = next(word for word in words.split() if word.startswith("zero"))
    Path(name).symlink_to("/dev/zero")
    assert name in refusal(words, "--threads 1", preexec_fn=cap)


def test_deep_nesting_in_a_config_file_is_refused():
    for text in ("a = " + "[" * 400_000, "a" + ".a" * 400_000 + " = 1", "[a" + ".a" * 400_000 + "]"):
        Path("deep.toml").write_text(text)
        assert "deep.toml" in refusal("cave --threads 1 --config deep.toml", preexec_fn=cap)


@pytest.mark.parametrize(
    ("made_by", "claims"),
    [
        ("cave", {"width": 2**30, "height": 2**30}),
        ("sweep --size 8 --samples 1", {"samples": 10**9}),
        ("evolve --population 4 --generations 1", {"population": 10**7, "islands": 4096}),
    ],
)
def test_an_hdf5_file_that_claims_too_much_is_refused_within_a_cap(made_by, claims):
    run(made_by, "--seed 1 -o a.h5")
    with h5py.File("a.h5", "r+") as file:
        file.attrs.update(claims)
    assert "a.h5" in refusal("inspect a.h5 --threads 1", preexec_fn=cap)


def test_an_interlaced_png_is_read():
    expected = cave("--size 19x13 --steps 1 --seed 1")
    grey = (255 - 255 * expected).astype(np.uint8)
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    rows = b"".join(b"\0" + row.tobytes() for x, y, dx, dy in passes for row in grey[y::dy, x::dx])
    Path("a.png").write_bytes(png(19, 13, rows, interlaced=True))
    assert np.array_equal(Image.open("a.png"), grey)
    assert np.array_equal(cave("--input a.png --steps 0"), expected)


def test_paths_may_have_spaces_and_accents():
    folder = Path("größe höhle, été")
    folder.mkdir()
    digest = report("cave --size 30 --seed 1 --steps 1 -o", folder / "é.tmx", "--checkpoint", folder / "ü 1")["digest"]
    assert (
        report("cave --steps 0 --input", folder / "é.tmx")["digest"]
        == report("resume", folder / "ü 1")["digest"]
        == digest
    )
    run("evolve --population 4 --generations 2 --checkpoint", folder / "ü 2", "-o", folder / "é.txt")
    assert report("match", folder / "ü 2", folder / "é.txt")["players"][1] == str(folder / "é.txt")


def test_the_locale_changes_no_output():
    built = subprocess.run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8", shell=True, capture_output=True)
    if built.returncode != 0:
        pytest.skip("needs the sources of the German locale")
    german = os.environ | {"LOCPATH": os.getcwd(), "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=german) == b"1,0"
    for words, name in (
        ("sweep --size 20 --fill 0.25:0.5:0.125 --samples 1500", "a.csv"),
        ("cave --fill 0.375", "a.json"),
    ):
        outputs = [
            (subprocess.check_output(command(words, "--seed 1 --quiet -o", name), env=env), Path(name).read_bytes())
            for env in (german, None)
        ]
        assert outputs[0] == outputs[1]
