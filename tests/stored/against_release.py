"""Today's program beside that of release 0.1.0. `scripts/against-release` builds that, and runs these."""

import json
import os
import re
import shlex
import shutil
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image
from program import DOLINE, RELEASED_DEFAULTS

PROGRAMS = {"released": os.environ["DOLINE_RELEASED"], "today": DOLINE}
STORED = Path(__file__).parent / "0.1.0"
UNSTEADY = {"seconds", "games_per_second", "rates", "doline_version"}
# The release's error bars are too short on steep curves and in short matches, and it gauges its leaders.
CORRECTED = {"low_error", "high_error", "percolation_error", "interval", "error"}
CORRECTED |= {"vs_random", "vs_greedy", "gauge_every"}
GRIDS = " ".join(f"-o a.{extension}" for extension in ("png", "txt", "pbm", "rle", "csv", "json", "tmx", "h5"))
EVOLVE = "evolve --seed 1 --gauge-games 20 --gauge-every 3 -o a.txt -o a.h5 --checkpoint run"

COMMANDS = [
    f"cave --size 300x170 --seed 1 --measure {GRIDS}",
    f"cave --preset roguebasin --size 80x50 --seed 2 --border 1 --min-region 9 --connect --spawn {GRIDS} -o a.gif",
    "cave --size 70 --seed 3 --steps settle --edge wrap --connectivity 8 --keep-largest --color-regions -o a.png",
    "cave --size 9000x1500 --seed 4 --window=-70,33 --rule life --steps 80 -o a.h5",
    "cave --size 64 --seed 5 --chunk 2,-1 --passage-width 2 --invert -o a.json -o a.tmx",
    "cave --size 48 --seed 6 --count 3 --drift 0.1 -o a{}.png -o a.gif -o b{}.json",  # A sheet's captions say more.
    "cave --size 48 --seed 6 --count 5 -o a.png",
    "cave --size 48 --seed 7 --count 2 --require-floor 0.55 --min-island 4 -o a.png -o b.h5",
    "cave --size 90 --seed 8 --wall-share 0.5 --strip --scale 2 -o a.png",
    "cave --size 40 --seed 9 --stage '4,4 x2 sparse=2' --stage 'life x0' --fill 0.9 --spawn -o a.json",
    "cave --size 50 --seed 1 --mask cave.txt --steps settle --max-steps 2 -o a.h5",
    *(f"cave --input cave.{extension} --steps 3 -o a.json" for extension in ("png", "rle", "json", "h5", "csv")),
    "cave --input cave.tmx --rule 3,4 --edge wall --steps 3 -o a.json",  # The release passes over a map's own.
    "cave --config cave.toml -o a.txt",
    "sweep --seed 1 --size 64,300x200 --samples 3 -o a.json -o a.csv -o a.h5 -o a.png",
    "sweep --seed 2 --rule 'life; 2:4,4' --fill 0.2,0.5 --size 33,600 --steps 0,5,70 --samples 2 --measure -o a.h5",
    "merge shard-1 shard-2 -o a.h5 -o a.csv",
    f"{EVOLVE} --population 40 --generations 30 --min-fill 4 --crossover 0.3 --sight owner --filter-trials 1",
    f"{EVOLVE} --population 8 --generations 9 --min-fill 2 --islands 70 --migrate-every 2 --spar perfect:2 --board 4x3",
    f"{EVOLVE} --players rater --board 8x8 --generations 12 --islands 3 --hall-games 2 --sharing --max-length 9",
    f"{EVOLVE} --players rater --board 9x9 --arena cave --generations 4 --islands 2 --start-from rater.txt",
    *(f"resume {run}" for run in ("cave-run -o a.h5", "sweep-run", "shard-1", "classic-run -o a.txt", "rater-run")),
    "resume classic-run --generations 14 --keep 1",
    "match classic-30 rater-19 --seed 1 --games 7 --moves --origin 0",
    "match classic-45 classic.txt --seed 1 --opening 0 --games 8",
    "match random greedy perfect champion-5x4 classic-run --seed 1 --games 60",
    "match champion-8x8 greedy --seed 1 --board 12x9 --line 5 --arena cave --games 40",
    "solve --board 4x4 --line 3",
    *(f"solve --board 4x3 --line 3 --player {player}" for player in ("classic-30", "rater-13", "greedy")),
    *(f"inspect {path.name}" for path in sorted(STORED.iterdir()) if path.name not in ("cave.toml", "sweep.json")),
]
TEXT_ONLY = ["match classic-30 rater-13 --seed 1 --games 1 --trace", "play classic-45 --seed 1 --second --opening 2"]
RELAID = ("match random greedy perfect", "inspect classic.txt", "inspect rater.txt")  # Their JSON is still compared.
RETOLD = ("The best of generation", "format_version")


def call(name, command, statuses=(0,)):
    """Runs one of the programs in its own copy of the stored files. Paths in what it stores are the same for both."""
    if not Path(name).exists():
        shutil.copytree(STORED, name)
    Path(name).rename("work")
    words = [PROGRAMS[name], *shlex.split(command)]
    if name == "today" and words[1] == "evolve" and not {"rater", "--resume"} & set(words):
        words[2:2] = RELEASED_DEFAULTS.split()
    result = subprocess.run(words, cwd="work", input="1 1\n2 2\n", capture_output=True, text=True, check=False)
    Path("work").rename(name)
    assert result.returncode in statuses, result.stderr
    return result.stdout


def assert_kept(released, today, place=""):
    """Today's may have more fields."""
    if isinstance(released, dict):
        for name in released.keys() - UNSTEADY:
            assert name in today, f"{place}/{name}"
            if name not in CORRECTED:
                assert_kept(released[name], today[name], f"{place}/{name}")
    elif isinstance(released, list):
        today = today[: len(released)] if place == "/workloads" else today  # New ones come last.
        assert len(released) == len(today), place
        for i, items in enumerate(zip(released, today, strict=True)):
            assert_kept(*items, f"{place}/{i}")
    else:
        np.testing.assert_equal(today, released, place)


def tree(node):
    if isinstance(node, h5py.Dataset):
        return {"type": str(node.dtype), "values": node[...]}
    return {**node.attrs, **{f"{name}/" if name in node.attrs else name: tree(part) for name, part in node.items()}}


def contents(path):
    if path.suffix == ".h5":
        with h5py.File(path) as file:
            return tree(file) | ({"format_version": 1} if "past_champions" in file else {})  # A ladder makes it 2.
    if path.suffix == ".png" and b"color_regions" in path.read_bytes():  # The release has darker colours for some.
        with Image.open(path) as picture:
            return {"colour numbers": np.array(picture), **picture.text}
    if path.suffix == ".png":
        with Image.open(path) as picture:
            return {"pixels": np.array(picture), "palette": picture.getpalette(), **picture.text}
    if path.suffix == ".tmx":
        return ET.canonicalize(from_file=path, strip_text=True)
    return json.loads(path.read_bytes()) if path.suffix == ".json" else path.read_bytes()


def files(folder):
    return {str(path.relative_to(folder)): contents(path) for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", [*COMMANDS, "bench --time 0.1s --threads 1"])
def test_the_json_and_the_files_are_kept(command):
    assert_kept(*(json.loads(call(name, f"{command} --json")) for name in PROGRAMS))
    assert_kept(*(files(name) for name in PROGRAMS))


@pytest.mark.parametrize("command", [words for words in COMMANDS + TEXT_ONLY if not words.startswith(RELAID)])
def test_every_line_of_text_is_kept(command):
    times_and_errors = r"in [\d.]+ m?s\b|±[\d.]+|\(95%: [^)]*\)"
    released, today = (re.sub(times_and_errors, "", call(name, command)).splitlines() for name in PROGRAMS)
    assert [line for line in released if line not in today and not line.startswith(RETOLD)] == []


@pytest.mark.parametrize(
    "command",
    [
        "cave --size 3000 --rule life --steps 200 --seed 1",
        "sweep --size 64,128 --measure --samples 4 --seed 1",
        "evolve --population 32 --generations 20 --min-fill 3 --seed 1",
        "evolve --players rater --islands 2 --generations 20 --seed 1",
    ],
)
def test_a_run_that_the_release_began_is_finished_today(command):
    for _ in range(3):
        call("released", f"{command} --checkpoint run --resume --every 5 --time 0.000001", statuses=(75,))
    shutil.copytree("released", "today")
    shutil.copytree("today/run", "today/again")
    expected = json.loads(call("released", f"{command} --json"))
    for words in ("resume run", f"{command} --checkpoint again --resume"):
        assert_kept(expected, json.loads(call("today", f"{words} --json")))


def test_every_command_and_flag_is_kept():
    commands = re.findall(r"^  (\w+)  ", call("released", "--help"), re.MULTILINE)
    assert len(commands) == 12
    for command in commands:
        released, today = (set(re.findall(r"--[a-z-]+", call(name, f"{command} --help"))) for name in PROGRAMS)
        assert released - today == set(), command
