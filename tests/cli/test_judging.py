"""Comparing players, and understanding them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import refusal, report, run

import doline

RATERS = "evolve --players rater --islands 1 --population 4 --generations 2 --seed 1"
MATCH = "greedy --games 20 --seed 1"
ROCK = "#.....\n......\n...#..\n......\n......\n"


def outcome(*words):
    result = report("match", *words)
    return [result[name] for name in ("wins", "draws", "points")]


@pytest.mark.parametrize("game", ["--board 8x8", "--board 6x6 --line 3 --arena cave", "--arena rock.txt --line 3"])
def test_a_run_brings_its_game(game):
    Path("rock.txt").write_text(ROCK)
    run(RATERS, game, "--checkpoint run -o run.h5 -o champion.txt")
    expected = outcome("champion.txt", MATCH, game)
    Path("rock.txt").unlink()
    assert outcome("run", MATCH) == outcome("run.h5", MATCH) == expected
    match = doline.match(doline.read_run("run"), "greedy", games=20, seed=1)
    assert [match.wins, match.draws] == expected[:2]
    assert outcome("champion.txt", MATCH) == expected
    Path("no-game.txt").write_text("rater\n" + Path("champion.txt").read_text().split("\n", 1)[1])
    assert outcome("run", MATCH, "--board 5x4 --line 4 --arena none") == outcome("no-game.txt", MATCH)


def test_a_run_in_memory_brings_its_arena_and_play_and_solve_follow_too():
    rock = np.eye(4, dtype=bool)
    bred = doline.evolve(players="rater", islands=1, population=4, generations=1, line=3, arena=rock, output="a.h5")
    own, given = (
        doline.match(*words, games=20, seed=1, **more)
        for *words, more in ((bred, "greedy", {}), (bred.champion, "greedy", {"arena": rock, "line": 3}))
    )
    assert own.points == given.points
    assert report("solve --player a.h5")["board"] == "4x4"
    assert "Each 3 in a row" in run("play a.h5", input="quit\n").stdout


def test_runs_of_different_games_get_a_warning_unless_flags_choose():
    run(RATERS, "--board 6x6 --checkpoint run")
    result = run("match run net-8x8@3 --games 2 --board 8x8")
    assert (result.stderr, "on 8x8" in result.stdout) == ("", True)
    run(RATERS, "--checkpoint small")
    result = run("match run small --games 2")
    assert "bred for different games" in result.stderr and "on 6x6" in result.stdout


@pytest.mark.parametrize("count", [3, 5, 12, 13])
def test_a_round_robin_is_rated_and_fits_in_80_columns(count):
    long = Path("é" * 100 + ".txt")
    long.write_text("rater\nset r0 1\n")
    players = ["random", "champion-8x8", long, *["greedy"] * (count - 3)]
    flags = "--board 8x8 --games 100 --seed 1"
    assert max(map(len, run("match", *players, flags).stdout.splitlines())) <= 80
    ratings = report("match", *players, flags)["ratings"]
    assert (ratings[0]["player"], ratings[0]["number"]) == ("champion-8x8", 1)
    elos = [rating["elo"] for rating in ratings]
    assert elos == sorted(elos, reverse=True) and abs(sum(elos)) < 1e-6
    assert abs(elos[-1] - elos[-2]) < ratings[-1]["error"] + ratings[-2]["error"]  # Both move at random.


def test_a_games_pictures_show_each_turn_with_the_chosen_cell_hottest():
    record = report("match champion-8x8 net-8x8 --games 1 --seed 1 --moves -o a.gif -o a.png")["records"][0]
    with Image.open("a.gif") as animation:
        assert animation.n_frames == 61
        for frame, (x, y) in list(enumerate(record["moves"][4:]))[:40:7]:
            animation.seek(frame)
            grey = np.array(animation.convert("L"))
            assert grey[6 + 20 * (y - 1), 6 + 20 * (x - 1)] == 0  # Its frame.
            corners = grey[8:166:20, 8:166:20]
            assert corners[y - 1, x - 1] == corners.min() < 100
        animation.seek(9)
        tenth = np.array(animation.convert("RGB"))
    height, width, _ = tenth.shape
    assert np.array_equal(np.array(Image.open("a.png").convert("RGB"))[height : 2 * height, width : 2 * width], tenth)
    assert "end the name in .png, .gif or .html" in refusal("match random greedy -o a.txt")


def test_inspect_tells_what_each_instruction_is_worth_and_drops_the_worthless():
    champion = report("inspect champion-8x8 --games 0")
    assert "worth" not in champion
    lines = champion["program"].splitlines()
    Path("padded.txt").write_text("\n".join([*lines, "set r7 5", "add r0 r0 r7"]))
    worth = report("inspect padded.txt --board 8x8 --games 1000 -o short.txt")["worth"]
    assert [each["text"] for each in worth["instructions"]][:30] == lines[1:]
    assert worth["instructions"][1]["worth"] > 0.4
    # No difference in 500 pairs leaves room for about four.
    unit = {"text": "set r7 5", "first": 30, "length": 1}
    assert worth["instructions"][30] == unit | {"worth": 0, "error": pytest.approx(4 / 500, rel=0.1)}
    assert Path("short.txt").read_text() == worth["reduced"]
    assert "r7" not in worth["reduced"] and len(worth["reduced"].splitlines()) < 28
    assert report("match short.txt champion-8x8 --board 8x8 --games 4000 --seed 1")["score"] > 0.47
    assert doline.inspect("champion-8x8", games=20)["worth"]["board"] == "8x8"
    assert "no program" in refusal("inspect net-8x8 --games 10")


def test_a_run_reports_its_champions_strength_and_whether_it_improves():
    result = report("evolve --players rater --board 8x8 --seed 1 --generations 70 --checkpoint run -o history.csv")
    score = report("match run greedy --games 4000 --seed 1")["score"]
    assert 0.2 < score == pytest.approx(result["vs_greedy"], abs=1.5 * result["vs_greedy_error"])
    assert Path("history.csv").read_text().endswith(f",{result['vs_greedy']}\n")
    assert report("inspect run")["improving"] and "improving" not in report("inspect run --games 0")


def test_patience_stops_a_run_until_it_is_given_more():
    flags = "evolve --players rater --islands 2 --board 4x3 --line 3 --seed 1"
    stopped = report(flags, "--patience 20 --checkpoint run")
    generations = stopped["generations"]
    assert stopped["stalled"] and generations % 20 == 0 and generations < 500
    assert stopped["champion"] == report(flags, "--generations", generations)["champion"]
    assert report("resume run")["generations"] == generations
    later = report("resume run --patience none --generations", generations + 7)
    assert not later["stalled"] and later["digest"] == report(flags, "--generations", generations + 7)["digest"]
