"""A player brings the game that it was bred for, in whatever form it travels."""

import shutil
from pathlib import Path

import pytest
from program import refusal, report, run

import doline

KINDS = {
    "classic": ("--players classic --min-fill 3", "player.txt"),
    "rater": ("--players rater --islands 1", "player.txt"),
    "net": ("--players net --lessons 16", "player.h5"),
}
GAMES = ["--game connect-four", "--arena arena.txt --line 3", "--board 6x5 --diagonals --arena cave"]
SMALL = "--population 4 --generations 1 --gauge-games 0 --seed 1"
FIRST_LINE = "rater board=7x6 line=4 diagonals=true gravity=true win=first\n"


@pytest.fixture(autouse=True)
def arena(in_an_empty_folder):
    shutil.copy(Path(__file__).parent / "inputs/arena.txt", ".")


def played(*words):
    return report("match", *words, "--games 4 --seed 1 --moves")["records"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_a_run_and_a_python_object_play_their_own_game(kind, game):
    flags, file = KINDS[kind]
    run("evolve", flags, game, SMALL, "--checkpoint run -o", file)
    expected = report("match", file, "random", game, "--games 4 --seed 1 --moves")
    Path("arena.txt").unlink()
    assert played(file, "random") == played("run random") == expected["records"]
    stored = doline.read_run("run")
    for player in (file, stored):
        assert list(doline.match(player, "random", games=4, seed=1).points) == expected["points"]
    member, champion = (
        doline.match(player, "random", games=1, seed=1, moves=True).records[0]
        for player in (stored.population[0].player, stored)
    )
    assert member.moves[:4].tolist() == champion.moves[:4].tolist()  # The opening depends on the game.


def test_the_first_line_names_the_game_and_flags_override_it():
    run("evolve --players rater --game connect-four", SMALL, "-o r.txt")
    assert Path("r.txt").read_text().startswith(FIRST_LINE)
    assert "7x6, lines of 4, diagonals, gravity, first line wins," in run("match r.txt random --games 2").stdout
    assert "5x5, lines of 4, diagonals, first line wins," in run("match r.txt random --board 5x5 --no-gravity").stdout
    assert "Marks fall" in run("play r.txt", input="").stdout
    assert report("inspect r.txt --games 2 -o short.txt")["worth"]["board"] == "7x6"
    assert Path("short.txt").read_text().startswith(FIRST_LINE)
    assert report("inspect rater-13 --against r.txt --games 2")["worth"]["board"] == "7x6"


def test_solve_takes_the_players_game():
    Path("r.txt").write_text("rater board=3x3 line=3 diagonals=true win=first\nset r0 0\n")
    assert report("solve --player r.txt")["worst_margin"] == [-1, -1]


def test_a_program_without_a_game_plays_the_default_one():
    Path("old.txt").write_text("rater\nlook r0 mine 1 0\n")
    assert played("old.txt random") == played("old.txt random --board 5x4 --line 4")
    assert "8x8" in run("match old.txt champion-8x8 --games 2").stdout


def test_of_two_games_the_first_is_played_with_a_warning_unless_a_net_needs_its_board():
    result = run("match champion-5x4 champion-8x8 --games 2")
    assert " on 5x4" in result.stdout and "evolved for different games" in result.stderr
    assert " on 8x8" in run("match champion-5x4 net-8x8 --games 2").stdout
    assert run("match champion-5x4 champion-8x8 --games 20 --board 6x6").stderr == ""


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("flag", ["--start-from", "--spar"])
def test_a_run_takes_the_game_of_its_founder_or_partner_and_keeps_it(flag, game):
    raters = "evolve --players rater --islands 1 --population 4 --gauge-games 0 --seed 1"
    run(raters, game, "--generations 1 -o r.txt")
    expected = report(raters, game, flag, "r.txt --generations 3")
    run(raters, flag, "r.txt --generations 1 --checkpoint run")
    for name in ("r.txt", "arena.txt"):
        Path(name).unlink()
    run("resume run --generations 2")
    result = report(raters, flag, "r.txt --generations 3 --checkpoint run --resume")
    assert (result["digest"], result["champion"]) == (expected["digest"], expected["champion"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("board=99x2", "at most 64x64"),
        ("board=3x3 line=4", "longer than the 3x3 board"),
        ("board=3x2 line=2 arena=000/01", "rows of equal length"),
        ("line=2 arena=000/010", "write board=3x2"),
        ("board=2x1 line=2 arena=11", "all rock"),
        ("opening=2", "is not a setting"),
    ],
)
def test_a_wrong_game_gets_its_line(words, cause):
    Path("r.txt").write_text(f"rater {words}\nset r0 0\n")
    said = refusal("match r.txt random")
    assert "r.txt: line 1" in said and cause in said
