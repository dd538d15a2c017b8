"""Small files that claim to be huge, endless files, and the surroundings that a user's machine has."""

import gzip
import json
import os
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image, PngImagePlugin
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
    "a.mc": b"[M2]\n*$\n" + b"".join(b"%d %d %d %d %d\n" % (n + 3, n, n, n, n) for n in range(1, 55)),
    "a.lif": b"#Life 1.06\n0 0\n99999999999 99999999999\n",
    "a.npy": b"\x93NUMPY\1\0v\0{'descr': '|b1', 'fortran_order': False, 'shape': (99999, 99999), }\n\0",
    "a.txt.gz": gzip.compress(bytes(1 << 24)) * 100,
    "marks.txt": b"\xef\xbb\xbf" * 3_000_000,
    "a.tmj": b'{"tilesets": "tilelayer", "layers": ' + b'[{"layers": ' * 100_000,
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


def brief_cap():
    cap()
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


def test_many_keys_take_no_long_time():
    facts = {f"key{i}": i for i in range(200_000)}
    Path("a.json").write_text(json.dumps(facts | {"cells": [[1, 0]]}))
    text = PngImagePlugin.PngInfo()
    text.add_text("doline", json.dumps(facts))
    Image.fromarray(np.array([[0, 255]], np.uint8)).save("a.png", pnginfo=text)
    for name in ("a.json", "a.png"):
        found = report("inspect --threads 1", name, preexec_fn=brief_cap)
        assert (found["walls"], found["key199999"]) == (1, 199_999)


@pytest.mark.parametrize(("name", "item"), [("steps", "0:100000"), ("fill", "0:1:0.00001"), ("size", "1:3:1")])
def test_a_range_that_is_repeated_counts_once(name, item):
    count = 2000 if name == "fill" else 50_000
    flags = "sweep --rule 3,4 --samples 1 --dry-run --threads 1 --config a.toml"
    caves = []
    for items in ([item], [item] * count, [",".join([item] * count)]):
        Path("a.toml").write_text(f"{name} = {json.dumps(items)}")
        caves.append(report(flags, preexec_fn=brief_cap)["caves"])
    assert len(set(caves)) == 1


@pytest.mark.parametrize(
    ("words", "config", "cause"),
    [
        ("sweep --dry-run", f"steps = {[f'{i}:100000' for i in range(5000)]}", "points in total"),
        ("cave", f"stage = {['3,4 x1'] * 100_000}", "256 stages"),
        ("sweep --dry-run", f"stage = {['3,4 x1'] * 100_000}", "256 stages"),
        ("cave", "stage = ['life x1e15', 'life x1']", "over 1e15 steps"),
        ("cave --size 1x100000000 --connect", "", "of memory"),
        ("cave --size 1x2000000000 --spawn", "", "too long and narrow"),
        ("cave --size 300000000x1 --steps 1e9 --measure", "", "cannot be measured"),
        ("cave --input glider.rle --steps 1e12", "", "the pattern has spread"),
    ],
    ids=range(8),
)
def test_what_cannot_be_done_is_refused_soon(words, config, cause):
    Path("a.toml").write_text(config)
    Path("glider.rle").write_text("bo$2bo$3o!")
    assert cause in refusal(words, "--threads 1 --config a.toml", preexec_fn=brief_cap)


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
