"""What the pages store. tests/pages/browser.py tests what they do with it."""

import base64
import json
import re
import shlex
import zlib
from pathlib import Path

import numpy as np
import pytest
from program import cave, refusal, report, run

import doline


def stored(name):
    text = Path(name).read_text()
    assert not re.search(r"https?:|\bsrc=|@import|url\(", text)
    data, packed = re.findall(r'<script id="\w+" type="\S+">(.*?)</script>', text)
    return json.loads(data), np.frombuffer(zlib.decompress(base64.b64decode(packed, validate=True)), np.uint8)


def pictures(packed, width, *shape):
    return np.unpackbits(packed.reshape(*shape, -(-width // 8)), axis=-1, count=width, bitorder="little")


def test_every_frame_of_a_cave_is_shaped_as_its_command_would():
    flags = "--size 45x30 --seed 3 --border 1 --connect"
    assert report("cave --fill 0.415 -o a.HTML", flags)["files"] == ["a.HTML"]
    data, packed = stored("a.HTML")
    assert data["fills"] == [*(percent / 100 for percent in range(101)), 0.415]
    frames = np.bitwise_xor.accumulate(pictures(packed, 45, 102, 8, 30), axis=1)
    np.testing.assert_array_equal(frames.sum(axis=(2, 3)), np.array(data["frames"])[..., data["fields"].index("walls")])
    for fill, step in [(101, 7), (44, 0), (38, 3), (100, 7)]:
        expected = cave(flags, f"--fill {data['fills'][fill]} --steps {step}")
        np.testing.assert_array_equal(frames[fill, step], expected)
        words = shlex.split(data["stops"][step]["command"])[2:]
        np.testing.assert_array_equal(cave(*words, f"--fill {data['fills'][fill]}"), expected)


@pytest.mark.parametrize(("flags", "steps"), [("--steps 20", 20), ("--rule B1357/S1357 --steps 200 --spawn", 200)])
def test_a_page_of_120x80_stays_under_2_mib(flags, steps):
    run("cave --size 120x80 --seed 1 -o a.html", flags)
    stops = [int(stop["name"]) for stop in stored("a.html")[0]["stops"]]
    assert Path("a.html").stat().st_size < 2 << 20
    assert stops[:2] == [0, 1] and stops[-1] == steps and (steps > 20 or len(stops) == 21)


def test_a_sweeps_page_has_its_json_and_its_first_samples():
    sweep = doline.sweep(size=20, samples=3, fill="0.3:0.6:0.1", seed=1, output=["a.html", "a.json"])
    data, packed = stored("a.html")
    assert json.loads(Path("a.json").read_text()).items() <= data.items()
    np.testing.assert_array_equal(pictures(packed, 20, 4, 4, 20).sum(axis=(2, 3)), sweep.samples["walls"][..., 0])


def test_a_match_page_has_the_first_games_and_names_as_text():
    name = Path("<script>&'.txt")
    name.write_text("rater\nlook r0 mine 1 0\n")
    records = report("match", name, "greedy --games 150 --moves --seed 1 -o a.html")["records"]
    data, _ = stored("a.html")
    assert "<script>&" not in Path("a.html").read_text() and data["players"] == [str(name), "greedy"]
    moves = [[[cell % 5 + 1, cell // 5 + 1] for cell in game["moves"]] for game in data["games"]]
    assert moves == [record["moves"] for record in records[:100]]


def test_a_function_has_all_its_games_on_the_page():
    doline.match(lambda board: np.argwhere(board == 0)[0][::-1] + 1, "random", games=4, output="a.html")
    assert len(stored("a.html")[0]["games"]) == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cave --size 513x512", "at most 512x512"),
        ("cave --count 2", "one cave"),
        ("cave --steps 10001", "at most 10000 steps"),
        ("cave --checkpoint run", "--checkpoint"),
        ("sweep --rules all", "at most 256 curves"),
        ("match random greedy random", "two players"),
    ],
)
def test_what_a_page_cannot_hold_is_refused(words, cause):
    assert cause in refusal(words, "-o a.html")
