"""Files that are compressed in pieces, checked by h5py, Pillow and zlib."""

import struct
import zlib
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image
from program import cells, refusal, report, run

CAVE = "cave --size 5003x4100 --seed 1"


def pixel_stream(path):
    data, at, stream = Path(path).read_bytes(), 8, b""
    while at < len(data):
        (length,) = struct.unpack_from(">I", data, at)
        chunk = data[at + 4 : at + 8 + length]
        assert struct.unpack_from(">I", data, at + 8 + length) == (zlib.crc32(chunk),)
        stream += chunk[4:] if chunk.startswith(b"IDAT") else b""
        at += length + 12
    return stream


def test_other_programs_read_them_and_threads_change_no_byte():
    digest = report(CAVE, "-o a.h5 -o a.png -o a.npy --threads 1")["digest"]
    run(CAVE, "-o b.h5 -o b.png --threads 5")
    expected = np.load("a.npy")
    assert (cells("a.h5") == expected).all()
    assert (np.array(Image.open("a.png")) == expected).all()
    assert len(zlib.decompress(pixel_stream("b.png"))) == 4100 * (1 + 626)
    for kind in ("h5", "png"):
        assert Path(f"a.{kind}").read_bytes() == Path(f"b.{kind}").read_bytes()
        assert report(f"cave --input b.{kind} --steps 0 --threads 3")["digest"] == digest


@pytest.mark.parametrize("flags", ["", "--spawn --show-spawn", "--color-regions"])
def test_a_scaled_picture_is_the_small_one_enlarged(flags):
    run("cave --size 701x700 --seed 1 --scale 1 -o small.png", flags)
    run("cave --size 701x700 --seed 1 --scale 3 -o large.png", flags)
    small, large = (np.array(Image.open(name)) for name in ("small.png", "large.png"))
    assert (large[1::3, 1::3] == small).all()


@pytest.mark.parametrize("fill", ["0", "0.5", "1"])
def test_plain_noise_and_uniform_caves_survive(fill):
    digest = report("cave --size 4096x2100 --steps 0 --seed 1 -o a.h5 -o a.png --fill", fill)["digest"]
    assert (cells("a.h5") == np.array(Image.open("a.png"))).all()
    assert [report("cave --steps 0 --input", name)["digest"] for name in ("a.h5", "a.png")] == [digest] * 2


@pytest.mark.parametrize(
    "storage",
    [
        {},
        {"compression": "gzip"},
        {"compression": "gzip", "fletcher32": True, "chunks": (70, 100)},
        {"compression": "gzip", "fletcher32": True, "shuffle": True},
        {"compression": "gzip", "fletcher32": True, "dtype": "u2"},
    ],
)
def test_cells_that_h5py_stored_in_another_way_read_the_same(storage):
    digest = report("cave --size 2001x300 --seed 1 -o a.h5")["digest"]
    with h5py.File("a.h5") as old, h5py.File("b.h5", "w") as new:
        new.attrs.update(old.attrs)
        new.create_dataset("cells", data=old["cells"][:], **storage)
    assert report("cave --input b.h5 --steps 0")["digest"] == digest


def test_one_wrong_bit_in_any_chunk_is_noticed():
    run(CAVE, "-o a.h5")
    with h5py.File("a.h5") as file:
        chunks = [file["cells"].id.get_chunk_info(i) for i in range(3)]
    for chunk, place in zip(chunks, (0, 5000, chunks[2].size - 1), strict=True):
        data = bytearray(Path("a.h5").read_bytes())
        data[chunk.byte_offset + place] ^= 4
        Path("b.h5").write_bytes(data)
        assert "damaged" in refusal("cave --input b.h5 --steps 0")


@pytest.mark.parametrize(
    ("palette", "clear", "wall"),
    [([0, 0, 0, 255, 255, 255], None, 0), ([250, 250, 250, 9, 9, 9], None, 1), ([0] * 6, 1, 0)],
)
def test_the_palette_of_a_one_bit_picture_says_which_is_wall(palette, clear, wall):
    pixels = np.random.default_rng(1).integers(0, 2, (9, 77), dtype=np.uint8)
    picture = Image.frombytes("P", (77, 9), pixels.tobytes())
    picture.putpalette(palette)
    picture.save("a.png", bits=1, **({} if clear is None else {"transparency": clear}))
    run("cave --input a.png --steps 0 -o a.npy")
    assert (np.load("a.npy") == (pixels == wall)).all()


@pytest.mark.parametrize("flags", ["--fill 0.1", "--fill 0.2", "--fill 0.4", "--fill 0.7", "--rule life --steps 500"])
def test_cells_pack_about_as_well_as_by_zlib(flags):
    run("cave --size 8192x1024 --seed 1 -o a.h5", flags)
    with h5py.File("a.h5") as file:
        packer = zlib.compressobj(strategy=zlib.Z_RLE)
        by_zlib = len(packer.compress(file["cells"][:].tobytes()) + packer.flush())
        assert file["cells"].id.get_storage_size() <= 1.03 * by_zlib
