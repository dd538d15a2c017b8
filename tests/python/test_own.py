"""Players, fitness and masks of the user's own."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from program import refusal, report

import doline

SMALL = {"population": 12, "min_fill": 3, "islands": 2, "seed": 1, "gauge_games": 4}


def first_empty(board):
    y, x = np.argwhere(board == 0)[0]
    return x + 1, y + 1


def test_a_function_plays_with_itself_as_1():
    boards = []
    result = doline.match(
        "greedy", lambda board: boards.append(board) or first_empty(board), opening=0, games=1, moves=True
    )
    (x, y), *_ = result.records[0].moves
    assert boards[0].shape == (4, 5) and boards[0][y - 1, x - 1] == 2 and boards[0].sum() == 2
    assert boards[1][0, 0] == 1


def test_a_function_that_goes_wrong_is_told():
    with pytest.raises(ZeroDivisionError):
        doline.match(lambda board: 1 / 0, "random")
    with pytest.raises(doline.InputError, match="returned 7"):
        doline.match(lambda board: 7, "random")
    with pytest.raises(doline.Error, match=r"column 0 and row 0.*position was 5 4 4"):
        doline.match(lambda board: (0, 0), "random")


def test_the_games_before_a_function_raises_are_on_the_exception():
    answers = iter(range(3 * 8 + 2))  # It has 8 moves in each game.

    def tiring(board):
        if next(answers, None) is None:
            raise KeyError("mine")
        return first_empty(board)

    with pytest.raises(KeyError, match="mine") as failure:
        doline.match(tiring, "random", seed=1, moves=True)
    kept, whole = failure.value.match, doline.match(first_empty, "random", games=3, seed=1, moves=True)
    assert replace(kept, records=[]) == replace(whole, records=[])
    assert [game.moves.tolist() for game in kept.records] == [game.moves.tolist() for game in whole.records]
    with pytest.raises(KeyError, match="mine") as failure:
        doline.match(tiring, "random")
    assert failure.value.match is None


def test_a_function_spars_and_must_be_given_again():
    whole = doline.evolve(spar=(first_empty, 2), generations=6, threads=1, **SMALL)
    assert whole.matches == 6 * 2 * (12 + 6 * 2 + 3 * 4 + 2 * 8) * (2 * 16 + 2)
    doline.evolve(spar=(first_empty, 2), generations=3, checkpoint="run", threads=4, **SMALL)
    assert "spars with a function" in refusal("resume run --generations 6")
    assert report("inspect run")["intact"]
    assert doline.resume("run", spar=first_empty, generations=6).digest == whole.digest


def test_fitness_gets_each_island_once_a_generation_and_decides_selection():
    calls = []
    same = doline.evolve(fitness=lambda players, scores: calls.append(len(players)) or scores, generations=5, **SMALL)
    assert calls == [12] * 10 and same.digest == doline.evolve(generations=5, **SMALL).digest

    def brevity(players, scores):
        return [-0.01 * player.count("\n") for player in players]

    short = doline.evolve(fitness=brevity, generations=300, mutations="point", replace=0.5, **SMALL)
    assert short.history["mean_length"][-1] < 3 < short.history["mean_length"][0]
    survivors = [member.player for member in short.population if member.island == 1][:6]
    assert brevity(survivors, None) == sorted(brevity(survivors, None), reverse=True)


@pytest.mark.parametrize("generations", [0, 20])
@pytest.mark.parametrize("kind", ["classic", "rater"])
def test_the_champion_is_the_fittest_of_the_last_generation(kind, generations):
    seen = []

    def length(players, scores):
        seen.append(players)
        return [len(player) for player in players]

    settings = SMALL | {"players": kind, "min_fill": 3 if kind == "classic" else None, "length_penalty": 0}
    run = doline.evolve(fitness=length, generations=generations, checkpoint="run", output="best.txt", **settings)
    last = seen[-2] + seen[-1]
    assert run.champion in last and len(run.champion) == max(map(len, last))
    assert doline.read_run("run").champion == Path("best.txt").read_text() == run.champion


def test_the_fittest_net_is_the_champion_even_if_it_loses_most():
    seen = {}

    def losing(players, scores):
        seen.update(worst=players[scores.argmin()], count=(scores == scores.min()).sum())
        return -scores

    run = doline.evolve(players="net", population=4, lessons=16, rounds=32, generations=2, seed=1, fitness=losing)
    assert seen["count"] == 1 and run.champion == seen["worst"].description


def test_patience_waits_while_the_fitness_rises():
    generation = iter(range(1000))

    def rising_until_12(players, scores):
        return [min(next(generation) // 2 + 1, 12)] * len(players)

    run = doline.evolve(fitness=rising_until_12, generations=100, patience=3, **SMALL)
    assert run.stalled and run.generations >= 15


def test_an_exception_in_fitness_saves_the_run_which_goes_on_only_with_it():
    calls = []

    def fragile(players, scores):
        calls.append(1)
        if len(calls) == 16:
            raise KeyError("mine")
        return -scores

    with pytest.raises(KeyError, match="mine"):
        doline.evolve(fitness=fragile, generations=12, checkpoint="run", **SMALL)
    assert doline.read_run("run").generations == 7
    assert "fitness function" in refusal("resume run")
    with pytest.raises(doline.InputError, match="fitness function"):
        doline.resume("run")
    expected = doline.evolve(fitness=lambda players, scores: -scores, generations=12, **SMALL)
    assert doline.resume("run", fitness=fragile).digest == expected.digest
    assert doline.read_run("run").population == expected.population


@pytest.mark.parametrize("scores", [None, [1, 2], [np.nan] * 12, ["a"] * 12])
def test_fitness_must_give_numbers(scores):
    with pytest.raises(doline.InputError, match="finite number for each of the 12"):
        doline.evolve(fitness=lambda *_: scores, generations=1, **SMALL)


@pytest.mark.parametrize("kind", [{"players": "rater", "islands": 1}, {"players": "net", "lessons": 16}])
def test_a_run_spars_and_starts_as_its_folder_does_and_its_members_play(kind):
    kind |= {"population": 4, "generations": 2, "seed": 1}
    first = doline.evolve(checkpoint="first", **kind)
    by_name = doline.evolve(spar="first:4", start_from="first", **kind)

    def playing(players, scores):
        assert doline.match(players[0], "random", games=2).games == 2
        return scores

    assert doline.evolve(spar=(first, 4), start_from=first, fitness=playing, **kind).digest == by_name.digest
    assert doline.match(first.population[0].player, first, games=2).games == 2


def test_a_mask_may_be_an_array():
    mask = np.zeros((20, 30), int)
    mask[2:8, 2:8], mask[10:15, 20:25] = 1, -1
    with open("mask.txt", "w") as file:
        file.write("\n".join("".join("?#."[cell] for cell in row) for row in mask))
    cave = doline.cave(mask=mask, seed=1)
    assert cave.digest == doline.cave(mask="mask.txt", seed=1).digest
    assert cave.cells[2:8, 2:8].all() and not cave.cells[10:15, 20:25].any()
