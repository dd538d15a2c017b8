"""doline replaces only the outputs that were named, and deletes only what it wrote."""

import shutil
from pathlib import Path

import h5py
import pytest
from PIL import Image
from program import ROOT, checkpoints, contents, refusal, report, run

SWEEP = "sweep --size 8 --rule 3,4 --fill 0.5 --samples 4 --seed 1"
EVOLVE = "evolve --population 4 --min-fill 1 --generations 2 --seed 1"
STUDY = "study --vary rounds=2,4 --seeds 1 --population 4 --min-fill 1 --games 4 --generations 2"
CAVE = "cave --size 9 --steps 3 --seed 1"
ROOM = "#....\n.....\n.....\n.....\n"


def write(path, text="mine"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def refused_without_change(*words):
    before = contents(".")
    sentence = refusal(*words)
    assert contents(".") == before
    return sentence


@pytest.mark.parametrize(
    ("job", "name"),
    [
        (SWEEP, "results.h5"),
        (SWEEP, "samples/0000000000000000.h5"),
        (EVOLVE, "history/0000000000000007.h5"),
        (STUDY, "results.csv"),
        (STUDY, "results.json"),
        (STUDY, "results.png"),
    ],
)
def test_a_run_does_not_begin_where_it_would_replace_a_file(job, name):
    write(f"k/{name}")
    assert f"k/{name}" in refused_without_change(job, "--checkpoint k")


def test_results_that_are_named_as_an_output_are_replaced():
    write("k/results.h5")
    assert report(SWEEP, "--checkpoint k -o k/results.h5")["digest"] == report("inspect k/results.h5")["digest"]


def test_a_resumed_sweep_spares_what_was_put_in_place_of_its_results():
    run(SWEEP, "--checkpoint k")
    run(CAVE, "-o k/results.h5")
    assert "does not belong to this sweep" in refused_without_change("resume k")
    write("k/results.h5")
    run("resume k")
    assert Path("k/results.h5.damaged").read_text() == "mine"


@pytest.mark.parametrize("job", [SWEEP, EVOLVE, STUDY, CAVE])
def test_a_run_deletes_its_own_leftovers_and_nothing_else(job):
    another_dolines = ".doline-0123456789abcd-atlas.tmp"
    for name in (".doline-notes", ".doline-a.tmp", another_dolines, "lock", "checkpoint-of-my-own-making.h5"):
        write(f"k/{name}")
    write("k/history/.doline-notes")
    before = contents("k")
    write(leftover := "k/.doline-0123456789abcd-checkpoint.tmp")
    run(job, "--checkpoint k")
    assert contents("k").items() >= before.items()
    assert not Path(leftover).exists()


@pytest.mark.parametrize(
    "words",
    [
        "cave --mask room.txt -o room.txt",
        "cave --mask room.txt -o link.txt",
        "cave --mask room1.txt --count 2 -o room{}.txt",
        "cave --mask room.png --count 2 -o room.png",
        "cave --input room.png --strip --steps 2 -o room.png",
        "cave --input room.png --color-regions -o room.png",
        "cave --input sheet.png -o sheet.png",
        "cave --input photo.png -o photo.png",
        "cave --input room.tmx -o room.tmx",
        "cave --config settings.txt -o settings.txt",
        f"{EVOLVE} --arena room.txt -o room.txt",
        f"{EVOLVE} --spar player.txt:2 -o ./player.txt",
        f"{STUDY} --vary arena=none,room.png -o room.png",
        "match random random --arena room.png -o room.png",
        "inspect player.txt --arena room.txt -o room.txt",
        "inspect champion-5x4 --against player.txt -o player.txt",
    ],
)
def test_an_output_that_is_also_an_input_is_refused(words):
    write("room.txt", ROOM)
    write("room1.txt", ROOM)
    write("settings.txt", "seed = 1\n")
    Path("link.txt").symlink_to("room.txt")
    run("cave --input room.txt -o room.png -o room.tmx")
    run("cave --size 8 --count 2 -o sheet.png")
    run(EVOLVE, "-o player.txt")
    Image.new("RGB", (4, 4), "navy").save("photo.png")
    assert "would be lost" in refused_without_change(words)


@pytest.mark.parametrize("name", ["a.h5", "a.png", "a.txt", "a.json", "a.rle"])
def test_a_cave_may_be_carried_on_in_its_own_file(name):
    run("cave --size 40 --steps 1 --seed 1 -o", name)
    run(f"cave --input {name} --steps 2 -o {name}")
    assert report("inspect", name)["digest"] == report("cave --size 40 --steps 3 --seed 1")["digest"]


def test_a_player_may_be_carried_on_in_its_own_file():
    run(EVOLVE, "-o a.txt")
    assert report(EVOLVE, "--start-from a.txt --spar a.txt -o a.txt")["champion"] == Path("a.txt").read_text()


@pytest.mark.parametrize("job", [CAVE, SWEEP, EVOLVE])
def test_no_output_replaces_a_file_of_a_run(job):
    run(EVOLVE, "--checkpoint run")
    for path in (checkpoints("run")[0], Path("run/history/0000000000000000.h5")):
        assert "a run's own files" in refused_without_change(job, "-o", path)


@pytest.mark.parametrize(
    ("job", "output"), [(CAVE, "cave.txt"), (SWEEP, "sweep.csv"), (EVOLVE, "champion.txt"), (STUDY, "table.csv")]
)
def test_outputs_follow_a_project_that_is_copied_or_moved(job, output):
    Path("project/out").mkdir(parents=True)
    run(job, "--checkpoint runs/a -o", Path("project/out", output).absolute(), cwd="project")
    expected = Path("project/out", output).read_bytes()
    write(f"project/out/{output}")
    shutil.copytree("project", "deeper/copy")
    run("resume deeper/copy/runs/a")
    assert Path("deeper/copy/out", output).read_bytes() == expected
    assert Path("project/out", output).read_text() == "mine"
    Path("project").rename("moved")
    run("resume a", cwd="moved/runs")
    assert Path("moved/out", output).read_bytes() == expected


def test_the_same_command_goes_on_in_a_copy_of_its_project():
    write("project/room.txt", ROOM)
    job = "cave --input room.txt --rule life --checkpoint run --resume -o end.txt"
    run(job, "--steps 2", cwd="project")
    shutil.copytree("project", "copy")
    assert report(job, "--steps 4", cwd="copy")["steps"] == 4


def test_a_run_that_is_copied_or_moved_alone_replaces_nobody_elses_file():
    run(EVOLVE, "--checkpoint run -o champion.txt")
    shutil.copytree("run", "copy")
    assert "is a copy of the run" in refused_without_change("resume copy --generations 4")
    write("other/champion.txt")
    Path("run").rename("other/run")
    assert "moved away from its output" in refused_without_change("resume other/run")
    run("resume other/run -o new.txt")


@pytest.mark.parametrize("folder", ["0.1.0/classic-run", "0.1.0/sweep-run", "0.2.0/study"])
def test_a_released_run_that_was_moved_asks_for_its_outputs(folder):
    shutil.copytree(ROOT / "tests/stored" / folder, "project/run")
    with h5py.File(checkpoints("project/run")[-1], "r+") as file:
        file["run"].attrs["output"] = [str(Path("project/table.csv").absolute())]
    shutil.copytree("project", "copy")
    shutil.copytree("project/run", "run")
    assert "say where to write with -o" in refused_without_change("resume copy/run")
    assert "say where to write with -o" in refused_without_change("resume run")
    run("resume copy/run -o copy/table.csv")
    assert not Path("project/table.csv").exists()
    run("resume project/run")
    assert Path("project/table.csv").exists()
