"""Seats, sequential tests, positions, openings and the engines' handshake."""

import sys
from pathlib import Path

import pytest
from program import refusal, report, run

import doline

ENGINE = """
import os, sys
log = open(f"engine-{os.getpid()}.log", "w", buffering=1)
sys.stdin.readline()
print("hello", flush=True)
for line in sys.stdin:
    if line[0].isalpha():
        log.write(line)
    else:
        width, _, _, rows = line.split()
        y, x = divmod(rows.replace("/", "").index("."), int(width))
        print(x + 1, y + 1, flush=True)
"""


def with_engine():
    Path("e.py").write_text(ENGINE)
    return ("--engine", Path(f"e={sys.executable} e.py"))


def test_the_result_is_split_by_seat():
    match = report("match greedy random --game tic-tac-toe --games 101 --moves --seed 1")
    for seat, first in (("as_first", "A"), ("as_second", "B")):
        leads = [a - b for a, b in (game["points"] for game in match["records"] if game["first"] == first)]
        assert [match[seat][name] for name in ("wins", "draws", "losses")] == [leads.count(n) for n in (1, 0, -1)]
    assert doline.match("greedy", "random", game="tic-tac-toe", games=101, seed=1).as_first.games == 51


def test_a_sequential_test_stops_at_the_first_pair_that_decides():
    one, many = (report("match greedy greedy --sprt 0:20 --seed 1 --moves --threads", n) for n in (1, 5))
    assert one["sprt"]["decision"] == "H0" and one["sprt"] == many["sprt"] and len(one["records"]) == one["games"]
    earlier = report("match greedy greedy --sprt 0:20 --seed 1 --games", one["games"] - 2)
    assert earlier["sprt"]["decision"] == "undecided" and one["sprt"]["llr"] <= -2.944 < earlier["sprt"]["llr"]
    assert report("match greedy greedy --seed 1 --games", one["games"])["wins"] == one["wins"]
    assert doline.match("greedy", "random", sprt="-5:5", seed=1).sprt.decision == "H1"
    for wrong in ("20:0", "5", "a:b", "0:nan", ":5"):
        assert "such as 0:20" in refusal("match greedy random --sprt", wrong)


def test_solve_values_each_move_and_play_gives_hints():
    Path("a.txt").write_text("x . .\n. o .\n. o x\n")
    solution = report("solve --position a.txt --game tic-tac-toe")
    assert {tuple(move["move"]): move["value"] for move in solution["moves"]} == {
        (2, 1): 0, (3, 1): -1, (1, 2): -1, (3, 2): -1, (1, 3): -1
    }  # fmt: skip
    assert doline.solve(position="a.txt", game="tic-tac-toe")["mover"] == "x"
    assert "you win by 1" in run("play random --game tic-tac-toe --board 4x3", input="hint\n").stdout
    assert "net-8x8 would play" in run("play random --board 8x8", input="hint\n").stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("xx./.../...", "x moves first"),
        ("xxx/oo./...", "game is over"),
        (".../x../...", "empty cell below"),
        ("x./..", "is 2x2"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(text, words):
    Path("a.txt").write_text(text)
    assert words in refusal("solve --position a.txt --game tic-tac-toe --gravity")
    assert words in refusal("match random random --openings a.txt --game tic-tac-toe --gravity")


def test_openings_set_the_board_and_the_number_of_games():
    Path("a.txt").write_bytes(b"\xef\xbb\xbfX...\r\n.#..\r\n...O\r\n\r\n\r\n..x./.#../....\r\n")
    match = report("match greedy random --line 3 --openings a.txt --moves")
    assert [game["moves"][0] for game in match["records"]] == [[1, 1], [1, 1], [3, 1], [3, 1]]
    assert all(len(game["moves"]) == 11 for game in match["records"])
    assert "cannot be used with" in refusal("match greedy random --openings a.txt --opening 2")


def test_an_engine_that_says_hello_is_told_the_rules_and_each_game():
    match = report("match e random --game connect-four --exact-line --games 4 --seed 1 --moves", *with_engine())
    (log,) = Path().glob("engine-*.log")
    rules, *lines = log.read_text().splitlines()
    assert rules == "rules board=7x6 line=4 opening=4 diagonals=true gravity=true win=first exact_line=true"
    assert lines[::2] == ["begin first", "begin second"] * 2
    outcomes = {1: "win", 0: "draw", -1: "loss"}
    assert lines[1::2] == [f"end {outcomes[a - b]} {a} {b}" for a, b in (game["points"] for game in match["records"])]


def test_threads_run_copies_of_an_engine_and_change_no_game():
    one = report("match e greedy --games 41 --seed 1 --moves", *with_engine())
    many = report("match e greedy --games 41 --seed 1 --moves --threads 3", *with_engine())
    assert len(list(Path().glob("engine-*.log"))) == 1 + 3
    assert (one["records"], one["interval"]) == (many["records"], many["interval"])


@pytest.mark.parametrize(("players", "name"), [("classic", "a.txt"), ("net --lessons 16", "a.h5")])
def test_players_remember_that_lines_are_exact(players, name):
    run("evolve --exact-line --line 3 --population 4 --generations 2 --players", players, "-o", name)
    assert "lines of exactly 3" in run("match", name, "random --games 2").stdout
