import json
from pathlib import Path

import pytest
from program import ROOT, cave, isas, refusal, report, run

CLASSIC, OTHER, RATER = (ROOT / "players" / name for name in ("classic-30.txt", "classic-45.txt", "rater-19.txt"))


def test_score_counts_overlapping_lines():
    result = report("score -", input="x 0 x 0 0\n0 0 x 0 0\nx x x 0 0\n0 x x x x\n")
    assert (result["points"], result["winner"]) == ({"x": 2, "o": 0}, "x")
    assert report("score - --line 2", input="xx\noo\n")["winner"] is None
    assert "longer than the 2x2 board" in refusal("score -", input="xx\noo\n")


def test_matches_are_pinned_for_every_instruction_set():
    for isa in isas():
        results = [
            report("match", a, b, "--seed 1 --threads 3 --isa", isa)
            for a, b in ((CLASSIC, OTHER), (RATER, "greedy --board 8x8 --games 200"))
        ]
        assert [[each[name] for name in ("wins", "draws", "losses", "instructions")] for each in results] == [
            [296, 440, 264, 513533],
            [83, 98, 19, 456000],
        ]


def test_records_replay_to_their_points():
    result = report("match", OTHER, "random --games 7 --moves --seed 1 --line 3")
    assert [record["first"] for record in result["records"]] == list("ABABABA")
    assert sum(a > b for a, b in (record["points"] for record in result["records"])) == result["wins"]
    for record in result["records"]:
        board = [["."] * 5 for _ in range(4)]
        for turn, move in enumerate(record["moves"]):
            if move:
                board[move[1] - 1][move[0] - 1] = "xo"[(turn + (record["first"] == "B")) % 2]
        points = report("score - --line 3", input="\n".join(map("".join, board)))["points"]
        assert [points["x"], points["o"]] == record["points"]


def test_refusals_and_empty_tanks_are_counted_and_traced():
    Path("stuck.txt").write_text("classic\nset r0 1\nplace r0 r0\n")
    result = run("match stuck.txt stuck.txt --opening 0 --games 4 --fuel 10 --json")
    assert "every pair was the same" in result.stderr
    assert (json.loads(result.stdout)["refused"], json.loads(result.stdout)["out_of_fuel"]) == ([20, 20], [4, 4])
    trace = run("match stuck.txt stuck.txt --opening 0 --games 1 --trace").stdout
    assert all(part in trace for part in ("place r0 r0", "is full, refused", "out of fuel", "r0=1", "x . . . ."))


def test_a_bad_program_gets_its_line():
    Path("bad.txt").write_text("classic\n\nplace r0\n")
    assert "bad.txt: line 3: place takes 2 operands" in refusal("match bad.txt random")


def test_more_players_give_a_table():
    result = report("match random greedy", RATER, "--games 200 --seed 1")
    assert [(each["a"], each["b"]) for each in result["matches"]] == [(0, 1), (0, 2), (1, 2)]
    assert result["matches"][0]["score"] == report("match random greedy --games 200 --seed 1")["score"]
    last = result["matches"][2]
    assert last["score"] == report("match greedy", RATER, "--games 200 --seed", last["seed"])["score"]
    assert run("match random random random --games 40 --seed 1").stdout.count("±") == 3 + 6


@pytest.mark.parametrize("extension", ["png", "txt", "pbm", "rle", "h5"])
def test_any_grid_is_an_arena(extension):
    rock = cave(f"--size 12x9 --seed 1 --edge wrap -o a.{extension}")
    (record,) = report(f"match random greedy --arena a.{extension} --games 1 --moves")["records"]
    assert sorted(record["moves"]) == [[x + 1, y + 1] for x in range(12) for y in range(9) if not rock[y, x]]


def test_each_pair_gets_a_new_cave():
    arenas = [
        each["arena"]
        for each in report("match random random --board 16 --arena cave --games 4 --moves --seed 1")["records"]
    ]
    assert arenas[0] == arenas[1] != arenas[2] == arenas[3]


def test_solve_gives_values_and_worst_cases():
    assert report("solve --board 5x4 --line 4")["value"] == 0
    assert report("solve --board 3x3 --line 2 --player perfect")["worst_margin"] == [2, -2]
    assert report("match perfect random --board 4x3 --line 3 --opening 0")["losses"] == 0
    for words in ("solve --board 8x8", "match perfect random --board 8x8"):
        assert "too large to solve" in refusal(words)


def test_play_asks_again_undoes_and_marks_lines():
    Path("idle.txt").write_text("classic\njmp 0\n")
    text = run("play idle.txt --board 3x1 --line 3", input="undo\n9 9\nhello\n2 1\n2,1\nUNDO\r\n1 1\n2 1\n3 1\n").stdout
    assert text.count("Try again") == 4 and " X  X [X]" in text and text.endswith("You win.\n")
    assert report("play greedy --second", input="")["finished"] is False


def test_the_shipped_champions_are_strong():
    assert report("match champion-8x8 greedy --board 8x8 --games 10000 --seed 1")["score"] >= 0.7
    assert report("match champion-5x4 random --opening 0 --games 10000 --seed 1")["wins"] >= 9000


def test_play_needs_no_player():
    assert "champion-5x4 plays" in run("play", input="1 1\nquit\n").stdout
    assert "champion-8x8 plays" in run("play --board 9 --second", input="").stdout


def test_the_small_champion_cannot_be_beaten():
    assert report("solve --player champion-5x4")["worst_margin"] == [0, 0]
