import shutil
from pathlib import Path

import numpy as np
import pytest
from program import cave, report, run

import doline

CAVE = "--size 37x20 --rule 2,4 --fill 0.35 --edge wrap --seed 1"


@pytest.fixture(autouse=True)
def copies(in_an_empty_folder):
    shutil.copytree(Path(__file__).parent / "0.1.0", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("extension", ["h5", "png", "rle", "json", "txt", "pbm", "csv", "tmx"])
def test_a_grid(extension):
    result = report(f"cave --input cave.{extension} --steps 0")
    assert result["digest"] == "0064ab82bf8dd21d"
    if extension in ("h5", "png", "rle", "json"):
        assert (result["rule"], result["edge"]) == ("B5678/S2345678", "wrap")


def test_a_config_file_and_a_snapshot_in_python():
    assert np.array_equal(doline.read_cave("cave.h5"), cave(CAVE))
    assert report("cave --config cave.toml")["digest"] == "0064ab82bf8dd21d"


def test_a_sweeps_results():
    assert report("inspect sweep.h5")["digest"] == doline.read_sweep("sweep.h5").digest == "58f765972a54ae48"
    assert (
        doline.read_sweep("sweep.h5").curves[0].intervals == doline.read_sweep("sweep.json").curves[0].intervals != []
    )
    assert report("merge shard-1 shard-2")["digest"] == "58f765972a54ae48"


@pytest.mark.parametrize(
    ("folder", "digest"),
    [
        ("cave-run", "ab7fab9bdbf1df45"),
        ("sweep-run", "58f765972a54ae48"),
        ("classic-run", "97650ca389e17339"),
        ("rater-run", "0781f660f1f9d78b"),
    ],
)
def test_an_unfinished_run(folder, digest):
    facts = report("inspect", folder)
    assert facts["intact"] and not facts["finished"]
    assert report("resume", folder)["digest"] == digest


@pytest.mark.parametrize("kind", ["classic", "rater"])
def test_a_history_and_a_champion(kind):
    assert doline.read_run(f"{kind}-run").history["generation"].tolist() == list(range(1, 7))
    run(f"resume {kind}-run -o champion.txt")
    assert Path("champion.txt").read_text() == Path(f"{kind}.txt").read_text()
    assert report(f"match {kind}.txt {kind}-run --games 10")["score"] > 0
