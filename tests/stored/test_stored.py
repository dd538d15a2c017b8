import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from program import PLAIN_SCHEME, cave, checkpoints, refusal, report, run

import doline

CAVE = "--size 37x20 --rule 2,4 --fill 0.35 --edge wrap --seed 1"
SWEEP = "sweep --rule 3,4 --fill 0.2:0.6:0.1 --size 16 --samples 2 --measure"
EVOLVE = (
    "evolve --population 6 --generations 10 --islands 2 --migrate-every 4 --hall-games 2 --hall-every 2 --gauge-games 4"
)

# The command that began each unfinished run, and the digest that it ends with.
RUNS = {
    "cave-run": ("cave --size 37x20 --rule life --steps 10 --window 5,5", "ab7fab9bdbf1df45"),
    "sweep-run": (SWEEP, "58f765972a54ae48"),
    "classic-run": (f"{EVOLVE} --min-fill 3 --sight owner --sharing --spar greedy:2", "97650ca389e17339"),
    "rater-run": (f"{EVOLVE} --players rater --board 7x7 --arena cave", "0781f660f1f9d78b"),
}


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


def forget(folder, *settings):
    """Makes a run look as it does to a version that has added these settings."""
    for path in Path(folder).rglob("*.h5"):
        with h5py.File(path, "r+") as file:
            for group in (file, file.get("run", file)):
                for name in set(settings) & set(group.attrs):
                    del group.attrs[name]


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize("folder", RUNS)
def test_an_unfinished_run(folder, older):
    if older:
        forget(folder, "connectivity", "min_island", "first_sample", "band", "hall_size", "illegal", "max_length")
    shutil.copytree(folder, "again")
    command, digest = RUNS[folder]
    facts = report("inspect", folder)
    assert facts["intact"] and not facts["finished"]
    assert report("resume", folder)["digest"] == digest
    assert report(command, "--checkpoint again --resume")["digest"] == digest


def test_shards_from_before_a_setting():
    forget("shard-1", "connectivity", "first_sample")
    assert report("resume shard-1")["caves"] == report(SWEEP, "--shard 1/2 --checkpoint shard-1 --resume")["caves"] == 5
    assert report("merge shard-1 shard-2")["digest"] == "58f765972a54ae48"


def test_a_setting_that_a_run_lacks_cannot_be_changed():
    forget("classic-run", "hall_size")
    words = (RUNS["classic-run"][0], "--checkpoint classic-run --resume")
    Path("classic-run/lock").touch()
    assert "--hall-size is 5 here, but 32 in the run" in refusal(*words, "--hall-size 5")


def test_a_run_of_an_older_scheme_is_read_but_never_restamped():
    (checkpoint,) = checkpoints("rater-run")
    with h5py.File(checkpoint, "r+") as file:
        file.attrs["scheme"] = 0
    before = checkpoint.read_bytes()
    Path("rater-run/lock").touch()
    assert "version 0 of the evolution scheme, which this doline cannot continue" in refusal("resume rater-run")
    assert checkpoint.read_bytes() == before
    assert report("inspect rater-run")["scheme"] == 0
    assert report("evolve --players rater --generations 1 --start-from rater-run")["generations"] == 1


@pytest.mark.parametrize(
    ("kind", "digest", "best_scores", "outcome"),
    [
        ("classic", "598bdb3fa94eab24", [12720, 22780, 33985, 46220, 58366, 73257], [63, 99, 38, [154, 109]]),
        ("rater", "bad83dcb46de33fc", [4, 7, 13, 20, 26, 33], [44, 90, 66, [223, 253]]),
    ],
)
def test_a_history_and_a_champion(kind, digest, best_scores, outcome):
    stored = doline.read_run(f"{kind}-run")
    assert (stored.digest, stored.history["best_score"].tolist()) == (digest, best_scores)
    match = report(f"match {kind}.txt {kind}-run --board 5x4 --line 4 --arena none --games 200 --seed 1")
    assert [match[name] for name in ("wins", "draws", "losses", "points")] == outcome

    first, flags = RUNS[f"{kind}-run"][0].split(" ", 1)
    afresh = report(first, PLAIN_SCHEME * (kind == "classic"), flags, "--seed 1 --checkpoint afresh")
    run(f"resume {kind}-run -o champion.txt")
    game = {"classic": "board=5x4 line=4", "rater": "board=7x7 line=4 arena=cave"}[kind]
    with_its_game = Path(f"{kind}.txt").read_text().replace("\n", f" {game}\n", 1)
    assert Path("champion.txt").read_text() == with_its_game == afresh["champion"]
    resumed, unbroken = (doline.read_run(folder).history for folder in (f"{kind}-run", "afresh"))
    for name in unbroken.keys() - {"games_per_second", "vs_random", "vs_greedy"}:  # The release gauged its leaders.
        np.testing.assert_array_equal(resumed[name], unbroken[name], name)
        np.testing.assert_array_equal(stored.history[name], unbroken[name][:6], name)


def test_a_sweep_with_stages_and_a_threshold():
    shutil.copytree(Path(__file__).parent / "0.2.0", ".", dirs_exist_ok=True)
    stored = doline.read_sweep("threshold.h5")
    assert (stored.digest, stored.curves[0].rule) == ("1906f1e871b4161b", "B5678/S345678 x2; B5678/S45678 x1")
    assert stored.thresholds[0].fill == 0.42912296187112514 and stored.critical["spans"].shape == (2, 4)
    assert report("inspect threshold.h5")["intact"] and not report("inspect threshold-run")["finished"]
    assert report("resume threshold-run")["digest"] == "1906f1e871b4161b"


def test_a_sweep_that_stopped_within_a_block():
    shutil.copytree(Path(__file__).parent / "0.2.0", ".", dirs_exist_ok=True)
    assert report("resume block-run")["digest"] == "8ef843bf7cf02acf"


def test_a_net_and_an_unfinished_run_of_nets():
    shutil.copytree(Path(__file__).parent / "0.2.0", ".", dirs_exist_ok=True)
    assert report("inspect net.h5")["digest"] == "7b00ae5d3234fdbc"
    assert report("resume net-run --generations 4")["digest"] == "d5b0b1bd71df0ee4"
    assert report("match net.h5 net-run --board 3x3 --line 3 --games 10")["games"] == 10


def test_an_unfinished_run_of_a_pattern_without_bounds():
    shutil.copytree(Path(__file__).parent / "0.2.0", ".", dirs_exist_ok=True)
    assert doline.read_cave("endless-run").facts["position"] == [0, 0]
    result = report("resume endless-run --steps 40")
    assert (result["width"], result["height"], result["walls"]) == (13, 13, 5)


def test_a_study_of_runs_with_ladders():
    shutil.copytree(Path(__file__).parent / "0.2.0", ".", dirs_exist_ok=True)
    assert doline.ladder("study/1-slip=0/seed-1").generations == [1, 2, 3]
    assert doline.read_study("study").digest == "0bedcfaa05011890"
    assert report("resume study --generations 6")["digest"] == "ad9d034dd49a87b7"


def test_a_sheets_recipes_a_picture_in_other_colours_and_a_benchmark():
    shutil.copytree(Path(__file__).parent / "0.2.0", ".", dirs_exist_ok=True)
    digests = [report(command.removeprefix("doline"))["digest"] for command in report("inspect sheet.png")["commands"]]
    assert digests == ["bd341356a59514ad", "ccb4ae601024868d"]
    assert report("inspect colours.png")["digest"] == "c71e2964a730c153"
    assert len(report("bench --time 0.1s --threads 1 --compare bench.json")["comparison"]) == 9


def test_players_and_a_run_that_name_their_game():
    shutil.copytree(Path(__file__).parent / "0.3.0", ".", dirs_exist_ok=True)
    assert report("inspect net.h5")["digest"] == "cbb397866b24a80b"
    for player, outcome in (("net.h5", [10, 5, 5]), ("connect-four.txt", [16, 0, 4]), ("connect-four-run", [16, 0, 4])):
        match = report("match", player, "random --games 20 --seed 1")
        assert [match[name] for name in ("wins", "draws", "losses")] == outcome
    assert report("resume connect-four-run --generations 6")["digest"] == "ae8a6b59c7c7cbd9"


def test_caves_and_sweeps_on_other_lattices():
    shutil.copytree(Path(__file__).parent / "0.3.0", ".", dirs_exist_ok=True)
    caves = {"cubes.h5": ("3D13..26/14..26", "1bf835b412b0bbc3")}
    caves |= {f"hexagons.{extension}": ("B456/S3456H", "458cd89f4f2e1164") for extension in ("png", "rle", "tmx")}
    for name, expected in caves.items():
        result = report("cave --input", name)
        assert (result["rule"], result["digest"]) == expected
    assert doline.read_cave("cubes.h5").cells.shape == (5, 6, 9)
    made = report("sweep --size 6x5x4 --fill 0.4:0.6:0.1 --samples 2 --seed 1")
    assert report("inspect cubes-sweep.h5")["digest"] == doline.read_sweep("cubes-sweep.h5").digest == made["digest"]
    assert report("resume radius-run")["digest"] == "71526e953093bb47"


def test_a_steered_run_with_its_ancestry():
    shutil.copytree(Path(__file__).parent / "0.3.0", ".", dirs_exist_ok=True)
    facts = report("inspect steered-run --ancestry")
    changes = [(change["generation"], change["setting"], change["after"]) for change in facts["changes"]]
    assert changes == [(10, "spar", "greedy:16"), (10, "population", "12"), (10, "mutation_rate", "0.7")]
    assert [step["id"] for step in facts["ancestry"]] == [0, 23, 32, 81, 162, 212]
    assert report("resume steered-run --generations 30")["digest"] == "afac97ee60266479"


def test_a_sweep_with_radii_activity_and_an_observed_column():
    sweep = doline.read_sweep(Path(__file__).parent / "0.3.0/observed-sweep.h5")
    assert sweep.digest == "31f8500d5cba2b6f"
    assert sweep.samples["mean_region"].ravel().round(4).tolist() == [40.8655, 63.8947, 137.4507, 32.1919]
    assert sweep.samples["correlation_length"].ravel().round(4).tolist() == [4.5542, 6.7759, 11.6124, 4.7065]
    assert sweep.samples["activity"].ravel().round(4).tolist() == [0.0026, 0.0061, 0.0043, 0.0048]
    assert sweep.samples["period"].ravel().round(4).tolist() == [0, 0, 0, 0]
    assert sweep.samples["top"].ravel().round(4).tolist() == [33.0, 24.0, 36.0, 34.0]
