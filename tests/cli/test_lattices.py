"""Hexagons, three dimensions and other neighbourhoods, against SciPy, Golly and published thresholds."""

import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from program import checkpoints, refusal, report, run
from scipy import ndimage

import doline

LATTICES = [
    "--neighborhood hex --size 70x46",
    "--neighborhood von-neumann --size 70x45",
    "--radius 3 --size 70x45",
    "--radius 2 --neighborhood von-neumann --size 70x45",
    "--size 70x21x18",
    "--size 70x21x18 --neighborhood von-neumann",
]
each_lattice = pytest.mark.parametrize("lattice", LATTICES)


def made(*words):
    result = report("cave -o made.npy", *words)
    return np.load("made.npy"), result


def sheared(cells, outside):
    """Hexagons as squares, each of which touches all but its upper right and lower left neighbours."""
    height, width = cells.shape
    wide = np.full((height, width + height // 2), outside, cells.dtype)
    for y, row in enumerate(cells):
        wide[y, (y + 1) // 2 :][:width] = row
    return wide


def region_sizes(cells, connectivity):
    structure = ndimage.generate_binary_structure(cells.ndim, cells.ndim if connectivity >= 8 else 1)
    if cells.ndim == 2 and connectivity == 6:
        cells, structure = sheared(cells, False), [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    return np.bincount(ndimage.label(cells, structure)[0].ravel())[1:]


@pytest.mark.parametrize(("size", "connectivity", "of_wall"), [("131x40", 6, 6), ("67x9x8", 6, 26), ("67x9x8", 26, 6)])
@pytest.mark.parametrize("fill", [0.1, 0.5, 0.7, 0.9])
def test_measures_are_scipys(size, connectivity, of_wall, fill):
    hexagons = size.count("x") == 1
    flags = f"--size {size} --steps 0 --fill {fill} --seed 1 --measure --connectivity {connectivity}"
    walls, result = made(flags, "--neighborhood hex" if hexagons else "")
    sizes = region_sizes(~walls, connectivity)
    assert (result["regions"], result["largest_region"]) == (len(sizes), sizes.max())
    assert result["islands"] == len(region_sizes(walls, of_wall))
    cells = sheared(walls.astype(float), np.nan) if hexagons else walls.astype(float)
    changes = [np.diff(cells, axis=axis) for axis in range(cells.ndim)]
    changes += [cells[1:, 1:] - cells[:-1, :-1]] if hexagons else []
    assert result["perimeter"] == sum(np.nansum(abs(change)) for change in changes)
    assert doline.measure(walls, connectivity=connectivity).regions == len(sizes)


@pytest.mark.parametrize(("shape", "connectivity"), [((12, 70), 6), ((5, 6, 70), 6), ((5, 6, 70), 26)])
def test_a_torus_has_the_same_measures_wherever_it_is_cut(shape, connectivity):
    walls = np.random.default_rng(1).random(shape) < (0.88 if connectivity == 26 else 0.62)
    figures = set()
    for shift in (0, 2, 4):
        found = doline.measure(np.roll(walls, shift, range(walls.ndim)), edge="wrap", connectivity=connectivity)
        figures.add((found.regions, found.largest_region, found.islands, found.perimeter))
    assert len(figures) == 1


@each_lattice
def test_the_default_cave_has_walls_and_one_great_cavern(lattice):
    size = "--size 96x96x96" if "x18" in lattice else "--size 256"
    words = lattice.split()
    del words[words.index("--size") : words.index("--size") + 2]
    result = report("cave --seed 1 --measure", size, *words)
    assert 0.3 < result["wall_share"] < 0.75
    assert result["largest_region"] > 0.8 * result["walls"] * (1 / result["wall_share"] - 1)


@each_lattice
def test_shaping(lattice):
    flags = f"{lattice} --seed 2 --steps 2 --wall-share 0.7 --border 1 --measure"
    walls, plain = made(flags)
    connectivity = 6 if walls.ndim == 3 or "hex" in lattice else 4
    assert plain["regions"] > 1
    assert np.pad(walls[(slice(1, -1),) * walls.ndim], 1, constant_values=True).tolist() == walls.tolist()
    assert region_sizes(~made(flags, "--keep-largest")[0], connectivity).tolist() == [plain["largest_region"]]
    sizes = region_sizes(~walls, connectivity)
    assert sorted(region_sizes(~made(flags, "--min-region 20")[0], connectivity)) == sorted(sizes[sizes >= 20])
    no_specks = made(lattice, "--seed 2 --steps 0 --fill 0.1 --min-island 4")[0]
    assert region_sizes(no_specks, {4: 8, 6: 26 if walls.ndim == 3 else 6}[connectivity]).min() >= 4

    dug, result = made(flags, "--connect --spawn")
    assert len(region_sizes(~dug, connectivity)) == 1 and not (dug & ~walls).any()
    marks = np.zeros(dug.shape, int)
    marks[tuple(result["start"][::-1])], marks[tuple(result["exit"][::-1])] = 1, 2
    structure = None
    if "hex" in lattice:
        dug, marks, structure = sheared(dug, True), sheared(marks, 0), [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    distance = result["exit_distance"]
    reached = [ndimage.binary_dilation(marks == 1, structure, n, ~dug)[marks == 2][0] for n in (distance - 1, distance)]
    assert reached == [False, True]


@each_lattice
def test_wall_share_masks_and_resuming(lattice):
    walls = made(lattice, "--seed 1 --wall-share 0.5")[0]
    assert abs(walls.mean() - 0.5) < 0.02
    np.save("mask.npy", made(lattice, "--seed 3 --steps 0 --fill 0.05")[0])
    assert made(lattice, "--seed 1 --mask mask.npy")[0][np.load("mask.npy")].all()
    for steps in ("9", "settle"):
        whole = report("cave --seed 1 --every 2 --checkpoint", steps, "--steps", steps, lattice)
        checkpoints(steps)[-1].unlink()
        assert (
            report("resume", steps)["digest"]
            == report("cave --seed 1 --steps", steps, lattice)["digest"]
            == whole["digest"]
        )
    run("cave --seed 1 --steps 3 -o part.h5", lattice)
    assert report("cave --input part.h5 --steps 4")["digest"] == report("cave --seed 1", lattice)["digest"]
    assert (
        report(*shlex.split(report("inspect part.h5")["command"])[1:])["digest"] == report("inspect part.h5")["digest"]
    )


@pytest.mark.skipif(not shutil.which("bgolly"), reason="golly is not installed")
@pytest.mark.parametrize(
    "rule",
    [
        "B245/S3H",
        "B2/S34H",
        "B13/S012V",
        "R5,C0,M1,S34..58,B34..45,NM",
        "R3,C0,M0,S6..11,B7..10,NN",
        "R2,C2,M0,S9..25,B9..12,NM",
    ],
)
def test_a_soup_runs_as_in_golly(rule):
    run(f"cave --size 41x36 --steps 0 --fill 0.45 --seed 1 --rule {rule} -o soup.rle")
    Path("soup.rle").write_text(Path("soup.rle").read_text().replace("#C doline: wall around", "#C a soup of"))
    algorithm = "Larger than Life" if rule.startswith("R") else "QuickLife"
    subprocess.run(["bgolly", "-q", "-q", "-a", algorithm, "-m", "25", "-o", "golly.rle", "soup.rle"], check=True)
    run("cave --input soup.rle --steps 25 -o own.rle")

    def on_gollys_grid(name):
        Path(name).write_text(Path(name).read_text().replace("H\n", "\n"))
        places = np.argwhere(made("--steps 0 --input", name)[0])
        return (places - places.min(axis=0)).tolist()

    assert on_gollys_grid("own.rle") == on_gollys_grid("golly.rle")


@pytest.mark.parametrize(
    ("flags", "published"),
    [
        ("--neighborhood von-neumann --size 32,64", 0.40725395),
        ("--neighborhood hex --size 32,64", 0.5),
        ("--size 16x16x16,24x24x24", 0.6883923),
        ("--size 16x16x16,24x24x24 --connectivity 26", 0.9023555),
    ],
)
def test_thresholds_without_steps_are_the_published_ones(flags, published):
    (found,) = report("sweep --threshold --steps 0 --fill 0.5 --samples 1500 --seed 1", flags)["thresholds"]
    assert abs(found["fill"] - published) < found["error"] < 0.004


@each_lattice
def test_a_sweep_is_stored_and_charted(lattice):
    result = report(
        "sweep --rule 2:3,3 --fill 0.1:0.9:0.1 --samples 2 --measure -o a.h5 -o a.json -o a.csv -o a.png", lattice
    )
    for name in ("a.h5", "a.json"):
        curves = doline.read_sweep(name).curves
        assert [(each.rule, each.threshold) for each in curves] == [
            (result["rules"][0]["rule"], (2, 3)),
            (result["rules"][1]["rule"], (3, 3)),
        ]
        np.testing.assert_allclose(curves[0].wall_share, result["rules"][0]["wall_share"])
        assert curves[0].size_text in lattice
    assert report("inspect a.h5")["digest"] == result["digest"]
    run("plot a.h5 -o chart.png")
    assert Path("chart.png").stat().st_size > 10_000


def test_python_has_three_axes():
    cave = doline.cave(size=(30, 20, 10), seed=1, steps=3)
    assert cave.cells.shape == (10, 20, 30)
    whole = made("--size 30x20x10 --seed 1 -o a.h5")[0]
    assert np.array_equal(doline.step(cave, steps=4), whole)
    assert np.array_equal(doline.read_cave("a.h5"), whole)
    hexagons = doline.cave(neighborhood="hex", size=20, seed=1)
    assert doline.step(hexagons).facts["rule"] == "B456/S3456H"
    run("cave --neighborhood hex --size 20 --seed 1 -o b.h5")
    for each in (hexagons, doline.read_cave("b.h5")):
        assert doline.measure(each) == doline.measure(each.cells, connectivity=6) != doline.measure(each.cells)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("cave --neighborhood hex --size 8x7 --edge wrap", "needs an even height"),
        ("cave --neighborhood hex --size 8x8x8", "is flat"),
        ("cave --radius 2 --size 8x8x8", "only for flat grids"),
        ("cave --radius 17", "16"),
        ("cave --rule B245/S3H --neighborhood moore", "is for hexagons"),
        ("cave --rule life --size 8x8x8", "dimensions"),
        ("cave --rule B3/S23 --radius 2", "write D,B"),
        ("cave --rule 13,13", "counts from 0 to 8"),
        ("cave --rule 4/4/5/M", "has 5 states"),
        ("cave --neighborhood hex --connectivity 8", "does not apply to hexagons"),
        ("cave --size 4096x4096x4096 -o a.tmx", "that format is flat"),
        ("cave -o a.vox", "for three dimensions"),
        ("cave --size 8x8x8 --smooth -o a.vox", "--smooth needs"),
        ("sweep --size 8,8x8x8", "dimensions"),
        ("sweep --size 8x8x8 --rules all", "too many rules"),
    ],
)
def test_what_does_not_suit_a_lattice_is_refused(flags, message):
    assert message in refusal(flags)
