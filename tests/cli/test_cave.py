import os
import pty
import random
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image
from program import cave, cells, command, isas, refusal, report, run

PINNED = {
    "--seed 1": "7cc767174483b10c",
    "--seed 2 --size 9001x700 --edge wrap --rule 5,6 --fill 75%": "a1b051e5a470baec",
    "--seed 18446744073709551615 --size 1000x600 --rule life --steps 100 --edge open": "fdd50182dda6a33a",
    "--seed 4 --size 333x77 --window -4611686018427387904,99 --rule B017/S128": "863c986fded886dc",
    "--seed 5 --size 700 --steps settle": "3d42652ea5f01d7c",
}


@pytest.mark.parametrize("flags", PINNED)
def test_digests_are_pinned_for_every_instruction_set_and_thread_count(flags):
    for isa in isas():
        for threads in (1, 5):
            result = report("cave", flags, "--isa", isa, "--threads", threads)
            assert (result["digest"], result["isa"], result["threads"]) == (PINNED[flags], isa, threads)


def test_a_drawn_seed_is_reported_and_makes_the_cave_again():
    first = report("cave")
    assert 0 <= first["seed"] < 2**53
    assert (first["width"], first["height"], first["rule"], first["steps"]) == (256, 256, "B5678/S345678", 7)
    assert report("cave --rule (3,4,0.4) --seed", first["seed"])["digest"] == first["digest"]
    assert report("cave")["seed"] != first["seed"]


def test_outside_programs_read_the_same_cave_from_every_output():
    result = report("cave --size 203x77 --seed 1 --scale 3 -o a.h5 -o a.png -o a.pbm -o a.txt")
    grid = cells("a.h5")
    assert grid.shape == (77, 203) and grid.sum() == result["walls"] and grid.mean() == result["wall_share"]
    picture = np.array(Image.open("a.png").convert("RGB"))
    assert (picture == np.where(np.kron(grid, np.ones((3, 3)))[..., None], (0, 0, 0), (255, 255, 0))).all()
    assert (np.array(Image.open("a.pbm")) == 1 - grid).all()
    assert Path("a.txt").read_text() == "".join("".join(".#"[cell] for cell in row) + "\n" for row in grid)
    with h5py.File("a.h5") as f:
        assert (f.attrs["format"], f.attrs["format_version"], f.attrs["seed"]) == (b"doline.cave", 1, 1)
        assert f["cells"].fletcher32


def test_files_are_the_same_bytes_at_any_thread_count():
    for threads in (1, 4):
        run(f"cave --size 9000x3000 --seed 1 --threads {threads} -o {threads}.h5 -o {threads}.png")
    assert Path("1.png").read_bytes() == Path("4.png").read_bytes()
    assert (cells("1.h5") == cells("4.h5")).all()


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "LA", "I;16"])
def test_any_kind_of_png_is_read(mode):
    grid = cave("--size 37x21 --seed 1")
    grey = Image.fromarray(np.uint8(255 * (1 - grid)))
    picture = Image.fromarray(np.uint16(1 - grid) * 65535) if mode == "I;16" else grey.convert(mode)
    if mode == "RGBA":  # Black on nothing.
        picture = Image.fromarray(np.uint8(grid[..., None] * (0, 0, 0, 255)))
    picture.save("in.png")
    assert (cave("--input in.png --steps 0") == grid).all()


def test_a_snapshot_continues_with_its_own_rule_and_edge():
    flags = "cave --size 90x50 --seed 3 --rule B36/S23 --edge wrap --steps"
    run(flags, "10 -o a.h5")
    assert report("cave --input a.h5 --steps 15")["digest"] == report(flags, 25)["digest"]
    other = report("cave --input a.h5 --edge open")
    assert (other["rule"], other["edge"]) == ("B36/S23", "open")


def test_a_larger_size_centres_the_input():
    assert run("cave --input - --size 4x3 --steps 0 -o -", input="##\n").stdout == "....\n.##.\n....\n"


def test_count_makes_numbered_files_or_a_sheet():
    result = report("cave --size 40x30 --seed 7 --count 3 -o c.txt -o sheet.png -o p{}.png")
    assert sorted(os.listdir()) == ["c-1.txt", "c-2.txt", "c-3.txt", "p1.png", "p2.png", "p3.png", "sheet.png"]
    assert [each["seed"] for each in result["caves"]] == [7, 8, 9]
    assert (
        result["caves"][2]["digest"]
        == report("cave --size 40x30 --seed 9")["digest"]
        == report("inspect c-3.txt")["digest"]
    )
    sheet = np.array(Image.open("sheet.png"))
    assert (
        (np.lib.stride_tricks.sliding_window_view(sheet, (30, 40)) == cave("--size 40x30 --seed 9")).all((2, 3)).any()
    )


def test_settle_reports_its_steps_and_period():
    blinker = report("cave --input - --rule life --edge open --steps settle", input="...\n###\n...\n")
    assert (blinker["steps"], blinker["settled"], blinker["period"]) == (2, True, 2)
    soup = report("cave --rule life --seed 1 --steps settle --max-steps 20")
    assert (soup["steps"], soup["settled"], soup["period"]) == (20, False, None)


def test_inspect_gives_the_command_that_makes_a_file_again():
    made = report("cave --size 50x40 --window -7,3 --fill 0.45 --scale 2 -o a.png -o a.h5")
    for name in ("a.png", "a.h5"):
        assert report(*shlex.split(report("inspect", name)["command"])[1:])["digest"] == made["digest"]


def test_flags_override_a_config_file():
    Path("c.toml").write_bytes(b'\xef\xbb\xbfsize = "30x20"\r\nseed = 5\r\n[cave]\r\nRule = [2, 4]\r\nfill = 0.3\r\n')
    assert (
        report("cave --config c.toml --seed 6")["digest"]
        == report("cave --size 30x20 --rule (2,4,0.3) --seed 6")["digest"]
    )
    Path("c.toml").write_text("seed = 1\nfil = 0.3\n")
    assert "c.toml: line 2: cave has no setting 'fil'; did you mean fill?" in refusal("cave --config c.toml")


def test_a_terminal_gets_a_preview():
    ours, theirs = pty.openpty()
    subprocess.run(command("cave --size 4x2 --steps 0 --fill 0"), stdout=theirs, check=True)
    assert "████" in os.read(ours, 4096).decode()
    assert "█" not in run("cave").stdout


def test_help_shows_defaults_an_example_and_the_rules_meaning():
    text = " ".join(run("cave --help").stdout.split())
    assert "[256x256]" in text and "more than B" in text and "Examples: doline cave" in text


@pytest.mark.skipif(not shutil.which("bgolly"), reason="golly is not installed")
@pytest.mark.parametrize("trial", range(12))
def test_golly_agrees(trial):
    dice = random.Random(trial)
    digits = lambda least: "".join(str(n) for n in range(least, 9) if dice.random() < 0.4)  # noqa: E731
    rule = ["life", "3,4", f"B{digits(1)}/S{digits(0)}"][trial % 3]
    size, steps = f"{dice.choice([31, 64, 499, 530])}x{dice.randint(20, 270)}", dice.randint(1, 40)
    run(f"cave --size {size} --rule {rule} --edge {['wrap', 'open'][trial % 2]} --seed {trial} --steps 0 -o in.rle")
    subprocess.run(f"bgolly -q -q -m {steps} -o out.rle in.rle".split(), check=True, capture_output=True)
    # Golly crops to the live cells.
    Path("out.rle").write_text(re.sub(r":[TP]\d+,\d+", "", Path("out.rle").read_text()))
    ours = cave("--input in.rle --steps", steps)
    rows, columns = np.nonzero(ours)
    assert np.array_equal(
        cave("--input out.rle --steps 0"), ours[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    )


def test_a_map_has_the_size_that_its_layer_says_however_its_tiles_are_laid_out():
    layer = "<layer name='a width=\"9\" >' height='2' width = '3'><data encoding='csv'>2,1,1,1,2,2</data></layer>"
    tileset = "<tileset firstgid='1'><tile id='0' type='floor'/><tile id='1' type='wall'/></tileset>"
    Path("a.tmx").write_text(f"<map>{tileset}{layer}</map>")
    assert cave("--input a.tmx --steps 0").tolist() == [[1, 0, 0], [0, 1, 1]]
