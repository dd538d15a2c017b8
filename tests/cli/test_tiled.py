"""Maps that the real Tiled has edited and saved."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from program import cave, refusal, report, run

pytestmark = pytest.mark.skipif(not shutil.which("tiled"), reason="tiled is not installed")

# Tiled 1.8 runs a script only as an extension, so this one poses as a format to export to.
EXTENSION = """
tiled.registerMapFormat("edits", {name: "edits", extension: "edits", write: function () {
  for (const [name, edit] of Object.entries(%s)) {
    const map = tiled.mapFormat("tmx").read(%s);
    const cave = map.layerAt(0), [floor, wall] = map.tilesets[0].tiles;
    const paint = (layer, x, y, tile, flags) => {
      const change = layer.edit();
      change.setTile(x, y, tile, flags || 0);
      change.apply();
    };
    const layer = (name) => {
      const made = new TileLayer(name);
      made.width = map.width;
      made.height = map.height;
      return made;
    };
    eval(edit);
    tiled.mapFormat(name.endsWith("tmx") ? "tmx" : "json").write(map, %s + name);
  }
}});
"""


def edited(edits):
    """Makes a.tmx, and a file of each name with that edit. Returns the cave."""
    grid = cave("--size 21x18 --rule life --edge wrap --steps 0 --seed 1 --spawn -o a.tmx")
    folder = Path("config/tiled/extensions")
    folder.mkdir(parents=True)
    here = os.getcwd() + "/"
    (folder / "edits.js").write_text(EXTENSION % tuple(map(json.dumps, (edits, here + "a.tmx", here))))
    private = {"QT_QPA_PLATFORM": "offscreen", "HOME": here, "XDG_CONFIG_HOME": here + "config"}
    words = ["tiled", "--export-map", "edits", "a.tmx", "a.edits"]
    result = subprocess.run(words, env=os.environ | private, capture_output=True, text=True, timeout=100)
    assert all(Path(name).exists() for name in edits), result.stderr
    return grid


def test_every_encoding_is_read_with_flipped_and_erased_tiles():
    edit = "paint(cave, 1, 1, wall, Tile.FlippedHorizontally | Tile.FlippedAntiDiagonally); paint(cave, 2, 1, null);"
    edits = {
        f"{encoding}-{infinite}.{extension}": f"{edit}; map.infinite = {infinite};"
        f"map.layerDataFormat = TileMap.{encoding};"
        for encoding in ("XML", "Base64", "Base64Gzip", "Base64Zlib", "Base64Zstandard", "CSV")
        for infinite in ("false", "true")
        for extension in ("tmx", "tmj")
    }
    grid = edited(edits)
    grid[1, 1:3] = 1, 0
    assert 'compression="zstd"' in Path("Base64Zstandard-true.tmx").read_text()
    assert "<chunk" in Path("XML-true.tmx").read_text()
    for name in edits:
        assert cave("--steps 0 --input", name).tolist() == grid.tolist(), name
        assert [report("inspect", name)[fact] for fact in ("rule", "edge")] == ["B3/S23", "wrap"]


def test_a_tileset_in_a_file_of_its_own_says_which_tile_is_wall():
    Path("rock.tsx").write_text('<tileset name="rock"><tile id="0" class="wall"/><tile id="5" type="Floor"/></tileset>')
    layer = '<layer name="cave" width="3" height="1"><data encoding="csv">8,3,0</data></layer>'
    Path("a.tmx").write_text(f'<map><tileset firstgid="3" source="rock.tsx"/>{layer}</map>')
    assert cave("--steps 0 --input a.tmx").tolist() == [[0, 1, 0]]


def test_a_map_with_the_users_own_tile_is_read_in_each_of_tileds_exports():
    source = shutil.copy(Path(__file__).parent / "inputs/own-tileset.tmx", ".")
    Image.new("L", (16, 16)).save("stone.png")
    private = {"QT_QPA_PLATFORM": "offscreen", "HOME": os.getcwd(), "XDG_CONFIG_HOME": os.getcwd()}
    for kind in ("csv", "json", "tmx"):
        words = ["tiled", "--export-map", kind, source, f"a.{kind}"]
        subprocess.run(words, env=os.environ | private, capture_output=True, check=True, timeout=100)
        assert cave(f"--steps 0 --input a.{kind}").tolist() == [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]], kind


def test_the_layer_cave_is_read_among_others():
    decoration = "const art = new Tileset('art'); const moss = art.addTile(); map.addTileset(art);"
    grid = edited(
        {
            "below.tmx": "const ground = layer('ground'); map.insertLayerAt(0, ground); paint(ground, 0, 0, floor);",
            "art.tmj": decoration + "const over = layer('over'); map.addLayer(over); paint(over, 0, 0, moss);",
            "grouped.tmx": "const g = new GroupLayer('g'); map.removeLayer(cave); g.addLayer(cave); map.addLayer(g);",
            "walls.tmx": "const more = layer('more'); map.addLayer(more); paint(more, 0, 0, wall);",
            "mossy.tmx": decoration + "paint(cave, 3, 2, moss);",
            "typed.tmx": decoration + "moss.type = 'wall'; paint(cave, 3, 2, moss);",
            "grown.tmx": "map.infinite = true; paint(cave, -20, -1, wall);",
        }
    )
    for name in ("below.tmx", "art.tmj", "grouped.tmx", "walls.tmx"):
        assert cave("--steps 0 --input", name).tolist() == grid.tolist(), name
        assert ("'more' has walls too" in run("cave --quiet --input", name).stderr) == (name == "walls.tmx")
    assert "the tile at 3,2 is neither floor nor wall" in refusal("cave --input mossy.tmx")
    assert cave("--steps 0 --input typed.tmx")[2, 3] == 1
    grown = cave("--steps 0 --input grown.tmx")
    assert grown[1:, 20:].tolist() == grid.tolist()
    assert (grown[0, 0], grown.sum()) == (1, grid.sum() + 1)
