"""Files of caves in three dimensions and on hexagons, as other programs read them."""

import os
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image, ImageSequence
from program import cave, refusal, report, run
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOGeometry import vtkGLTFReader
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

HEXAGONS = "--neighborhood hex --size 23x18 --seed 1 --steps 1"


def volume(*words):
    run("cave --seed 1 -o a.npy", *words)
    return np.load("a.npy")


def test_an_array_is_read_in_either_order():
    walls = volume("--size 70x9x5 --steps 0")
    assert walls.shape == (5, 9, 70)
    np.save("b.npy", np.asfortranarray(walls, dtype=np.float32))
    assert report("inspect b.npy")["digest"] == report("cave --size 70x9x5 --steps 0 --seed 1")["digest"]
    assert np.array_equal(volume("--size 70x9"), cave("--size 70x9 --seed 1"))
    assert "a board is at most" in refusal("match random random --arena b.npy")


def test_vtk_reads_the_cells():
    walls = volume("--size 70x21x12 -o a.vti")
    reader = vtkXMLImageDataReader(file_name="a.vti")
    reader.Update()
    assert reader.GetOutput().GetDimensions() == (71, 22, 13)
    assert np.array_equal(vtk_to_numpy(reader.GetOutput().GetCellData().GetScalars()), walls.ravel())


@pytest.mark.parametrize("edge", ["wall", "open"])
def test_a_mesh_encloses_the_cave(edge):
    flags = f"--size 30x21x24 --steps 3 --fill 0.47 --edge {edge}"
    walls = volume(flags, "-o a.glb")
    run("cave --seed 1 --smooth -o smooth.glb", flags)
    blocky, smooth = (trimesh.load(name, force="mesh", process=False) for name in ("a.glb", "smooth.glb"))
    inside = ~walls if edge == "wall" else walls
    sign = -1 if edge == "wall" else 1  # Faces look out of the wall.
    faces = sum(np.diff(np.pad(inside, 1), axis=axis).sum() for axis in range(3))
    assert (blocky.volume, blocky.area) == pytest.approx((sign * inside.sum(), faces))
    assert blocky.center_mass == pytest.approx(np.argwhere(inside).mean(axis=0)[[2, 0, 1]] + 0.5)
    assert len(blocky.faces) < 1.2 * faces
    assert smooth.volume == pytest.approx(blocky.volume, rel=0.1) and smooth.area < 0.8 * blocky.area
    reader = vtkGLTFReader(file_name="smooth.glb")
    reader.Update()
    assert reader.GetOutput().GetNumberOfCells() == len(smooth.faces)


def test_a_large_cave_is_a_group_of_magicavoxel_models():
    walls = volume("--size 301x7x258 --steps 0 --fill 0.1 -o a.vox")
    data, chunks, at = Path("a.vox").read_bytes(), {}, 20
    assert struct.unpack("<4si4sii", data[:20]) == (b"VOX ", 150, b"MAIN", 0, len(data) - 20)
    while at < len(data):
        name, length = struct.unpack_from("<4si", data, at)
        chunks.setdefault(name, []).append(data[at + 12 : at + 12 + length])
        at += 12 + length
    places = []
    for size, voxels, move in zip(chunks[b"SIZE"], chunks[b"XYZI"], chunks[b"nTRN"][1:], strict=True):
        sides, middle = np.frombuffer(size, "<i4"), np.array(move.split(b"_t")[1][4:].split(), int)
        assert sides.max() <= 256
        places += (np.frombuffer(voxels[4:], np.uint8).reshape(-1, 4)[:, :3] + middle - sides // 2).tolist()
    assert sorted((np.array(places) + np.array([150, 3, 0]))[:, ::-1].tolist()) == np.argwhere(walls).tolist()


def test_a_gif_passes_through_the_slices_and_a_png_is_only_a_view():
    walls = volume("--size 30x20x6 --steps 0 -o a.gif -o a.png")
    with Image.open("a.gif") as film:
        assert np.array_equal([np.asarray(frame.convert("L")) < 128 for frame in ImageSequence.Iterator(film)], walls)
    assert "only a view" in refusal("cave --input a.png")


@pytest.mark.parametrize("extension", ["png", "tmx", "rle", "h5", "json"])
def test_hexagons_are_read_back_as_hexagons(extension):
    run("cave --edge wrap -o", f"a.{extension}", HEXAGONS)
    later = cave(HEXAGONS.replace("--steps 1", "--steps 3"), "--edge wrap")
    assert np.array_equal(cave(f"--input a.{extension} --steps 2"), later)


def test_a_map_of_hexagons_from_elsewhere_gets_their_rule():
    result = report("cave --steps 0 --input", Path(__file__).parent / "inputs/hexagonal.tmx")
    assert (result["rule"], result["walls"]) == ("B456/S3456H", 10)


@pytest.mark.skipif(not shutil.which("tiled"), reason="tiled is not installed")
def test_tiled_draws_a_map_of_hexagons_and_saves_it_again():
    walls = cave(HEXAGONS, "-o a.tmx")
    private = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": os.getcwd(), "XDG_CONFIG_HOME": os.getcwd()}
    for words in ("tmxrasterizer a.tmx drawn.png", "tiled --export-map json a.tmx b.tmj"):
        subprocess.run(words.split(), env=private, capture_output=True, check=True, timeout=100)
    pixels = np.asarray(Image.open("drawn.png").convert("RGBA"))
    y, x = np.indices(walls.shape)
    assert np.array_equal(pixels[12 * y + 8, 16 * x + 8 + 8 * (y % 2), 0] < 128, walls)
    assert pixels[8:-8, 16:-16, 3].all()
    assert np.array_equal(cave("--input b.tmj --steps 2"), cave("--input a.tmx --steps 2"))
    Path("even.tmx").write_text(Path("a.tmx").read_text().replace('"odd"', '"even"'))
    assert "Stagger Index to Odd" in refusal("cave --input even.tmx")
