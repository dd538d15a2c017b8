import struct
import zlib
from pathlib import Path

import h5py
import pytest
from program import bytes_being_written, file_limit, refusal, run, start, wait_for


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rule B9/S2", "--rule: 'B9/S2' is not a rule"),
        ("--fill 1.2", "--fill: '1.2' is not a fraction"),
        ("--size 0x4", "--size: 0x4 is empty"),
        ("--size 4294967296", "too large"),
        ("--steps -1", "--steps"),
        ("--edge round", "use wall, open or wrap"),
        ("--seed -1", "--seed"),
        ("--isa neon --isa sse2", "this CPU cannot run"),
        ("--threads 0", "--threads"),
        ("--stpes 3", "did you mean --steps?"),
        ("--size", "--size needs a value"),
        ("--size --quiet", "--size needs a value"),
        ("stray", "unexpected argument 'stray'"),
        ("--window 0,0 --edge wrap", "cannot be used with"),
        ("--window 0,0 --steps settle", "cannot be used with"),
        ("--fill 0.4 --input a.txt", "cannot be used with"),
        ("--window 4611686018427387905,0", "--window"),
        ("--size 16777216 --steps settle", "needs 64.0 TiB of memory"),
        ("--size 16777216 -o big.txt", "needs 256 TiB of disk"),
        ("--size 4000000x1 --scale 1000 -o big.png", "more than a PNG can hold"),
        ("-o a.jpg", "end the name in .png"),
        ("-o missing/a.png", "there is no folder missing"),
        ("--checkpoint run -o missing/a.png", "there is no folder missing"),
        ("--input missing.txt", "missing.txt: cannot be read"),
        ("-o - --json", "cannot be used with"),
        ("--every 5 --no-checkpoint", "--no-checkpoint"),
    ],
)
def test_a_bad_flag_gets_one_sentence(flags, cause):
    assert cause in refusal("cave -o good.h5", flags)


@pytest.mark.parametrize("extension", ["png", "txt", "pbm", "csv", "json", "tmx", "h5"])
def test_a_truncated_file_gets_one_sentence(extension):
    path = Path(f"a.{extension}")
    run("cave --seed 1 -o", path)
    path.write_bytes(path.read_bytes()[:-300])
    assert f"{path}: " in refusal("cave -o out.png --input", path)


def test_a_png_that_claims_an_absurd_size_is_refused():
    run("cave -o a.png")
    data = Path("a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 2**31 - 1, 2**31 - 1) + data[24:29]
    Path("a.png").write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    assert "claims 2147483647x2147483647 pixels" in refusal("cave --input a.png")


def test_a_smaller_size_than_the_input_is_refused():
    assert "smaller than the 3x1" in refusal("cave --input - --size 2x5", input="###")


def test_foreign_and_newer_hdf5_files_are_named():
    h5py.File("foreign.h5", "w").close()
    assert "not one of doline's" in refusal("cave --input foreign.h5")
    run("cave -o a.h5")
    with h5py.File("a.h5", "r+") as f:
        f.attrs["format_version"] = 99
    assert "doline.cave version 99" in refusal("cave --input a.h5")


@pytest.mark.parametrize("extension", ["png", "txt", "pbm", "rle", "h5"])
@pytest.mark.parametrize("room", [10, 3000, 20_000])
def test_a_full_disk_leaves_the_old_file_whole(extension, room):
    path = Path(f"a.{extension}")
    path.write_text("old")
    assert f"cannot write {path}: File too large" in refusal("cave --size 1000 -o", path, status=1, **file_limit(room))
    assert path.read_text() == "old"


@pytest.mark.parametrize("signal", [2, 9, 15])
def test_a_signal_in_mid_write_leaves_the_old_file_whole(signal):
    Path("a.h5").write_text("old")
    process = start("cave --size 100000 -o a.h5")
    wait_for(lambda: bytes_being_written() > 100_000)
    process.send_signal(signal)
    assert process.wait() == (-9 if signal == 9 else 128 + signal)
    assert Path("a.h5").read_text() == "old"
    assert signal == 9 or list(Path().iterdir()) == [Path("a.h5")]
