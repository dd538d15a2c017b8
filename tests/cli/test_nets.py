import shutil
from pathlib import Path

import h5py
import pytest
from program import ROOT, checkpoints, isas, refusal, report, run

import doline

NETS = "evolve --players net --board 5x5 --line 3 --population 4 --lessons 256 --seed 1"
GAME = "--board 5x5 --line 3 --seed 1"


def test_a_run_learns_resumes_exactly_and_plays_from_its_file_or_folder():
    whole = report(NETS, "--generations 20 -o whole.h5")
    assert whole["matches"] == 20 * 4 * (256 + 16) and whole["digest"] == "40b411706d46e371"
    run(NETS, "--generations 7 --checkpoint run --threads 3")
    resumed = report("resume run --generations 20 -o resumed.h5 --isa", isas()[0])
    assert (resumed["digest"], resumed["champion"]) == (whole["digest"], whole["champion"])
    players = ("whole.h5", "resumed.h5", "run", checkpoints("run")[-1])
    (score,) = {report("match", player, "random", GAME)["score"] for player in players}
    assert score > 0.95 and report("match run@3 run", GAME)["score"] > 0.55
    facts = report("inspect whole.h5")
    assert (facts["kind"], facts["board"], facts["seed"], facts["shapes"][0]) == (
        "net",
        "5x5",
        1,
        "global 1,1 2,1 3,1 4,1 5,1",
    )
    assert report("inspect run")["intact"]
    run("plot run --games 10 -o run.svg")
    assert "nets on 5x5" in Path("run.svg").read_text()


def test_python_plays_a_run_with_or_without_a_folder():
    settings = {"players": "net", "board": (5, 5), "line": 3, "population": 4, "lessons": 256, "seed": 1}
    held, kept = (doline.evolve(**settings, generations=3, checkpoint=folder) for folder in (None, "run"))
    assert (held.digest, held.net) == (kept.digest, kept.net)
    for player, name in ((held, "run"), (kept @ 3, "run@3")):
        result = doline.match(player, "greedy", board=(5, 5), line=3, seed=1)
        assert result.score == report("match", name, "greedy", GAME)["score"]


def test_a_net_can_found_a_run_and_be_a_sparring_partner():
    run(NETS, "--generations 5 -o net.h5")
    run(NETS, "--generations 1 --start-from net.h5 -o later.h5")
    assert report("inspect later.h5")["lessons"] == report("inspect net.h5")["lessons"] + 256
    flags = "evolve --players rater --islands 1 --spar net.h5@2:2 " + GAME
    expected = report(flags, "--generations 4")["digest"]
    run(flags, "--generations 2 --checkpoint run")
    Path("net.h5").unlink()
    assert report("resume run --generations 4")["digest"] == expected


def test_solve_finds_the_worst_case_of_a_net():
    run("evolve --players net --board 3x3 --line 3 --opening 0 --generations 8 --seed 1 -o net.h5")
    assert report("solve --board 3x3 --line 3 --player net.h5@3")["worst_margin"] == [0, 0]


def test_the_shipped_net_is_strong_small_and_plays_by_default():
    assert (ROOT / "players/net-8x8.h5").stat().st_size < 2**20
    assert report("inspect net-8x8") | {"seconds": 0} == report("inspect", ROOT / "players/net-8x8.h5") | {"seconds": 0}
    assert report("match net-8x8 greedy --board 8x8 --games 4000 --seed 1")["score"] > 0.85
    assert "net-8x8 plays" in run("play --board 8x8 --second --depth 5", input="").stdout
    assert "champion-8x8 plays" in run("play --board 8x8 --line 5 --second", input="").stdout


def test_another_game_gets_a_warning():
    match = "match net-8x8 random --board 8x8 --games 2"
    assert "trained for --line 4, not 5" in run(match, "--line 5").stderr
    assert "trained without rock" in run(match, "--arena cave").stderr
    assert run(match).stderr == ""


def test_a_damaged_net_is_never_misread():
    run(NETS, "--generations 1 -o net.h5")
    whole, expected = Path("net.h5").read_bytes(), report("inspect net.h5")["digest"]
    for at in range(0, len(whole), len(whole) // 40):
        Path("bad.h5").write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        try:
            assert doline.inspect("bad.h5")["digest"] == expected
        except doline.InputError as error:
            assert "bad.h5" in str(error)
    shutil.copy("net.h5", "edited.h5")
    with h5py.File("edited.h5", "r+") as file:
        file["code"][20, 0] += 1
    assert "do not match its digest" in refusal("match edited.h5 random", GAME)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("match net-8x8 greedy --board 5x4", "cannot play on 5x4; use --board 8x8"),
        ("match greedy@3 random", "greedy@3: only a net can look ahead"),
        ("match net-8x8@0 random --board 8x8", "from 1 to 11 moves"),
        ("match net-8x8@x random --board 8x8", "'x'"),
        ("play greedy --depth 3", "--depth: greedy: only a net"),
        ("evolve --players net -o net.txt --checkpoint run", "a net cannot be written as text"),
        ("evolve --players net --net-width 40", "not a multiple of 32"),
        ("evolve --lessons 5", "--lessons is for nets"),
        ("evolve --start-from net-8x8", "add --players net"),
        ("evolve --players net --start-from net-8x8 --board 5x4", "add --board 8x8"),
    ],
)
def test_a_mistake_is_refused_before_any_work(words, cause):
    assert cause in refusal(words)
