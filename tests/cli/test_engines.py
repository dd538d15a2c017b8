import json
import signal
import sys
import time
from pathlib import Path

import pytest
from program import ROOT, refusal, report, run, start, wait_for

import doline

EXAMPLE = f"'{sys.executable}' '{ROOT / 'examples/engine.py'}'"
DIES_LATE = f"'{sys.executable}' '{Path(__file__).parent / 'inputs/engine-dies-late.py'}'"


def engine(script):
    """The flag for a shell script that notes its own number, and that of a child that would outlive it."""
    Path("my engine.sh").write_text(f"sleep 300 >/dev/null 2>&1 &\necho $$ $! >pids\n{script}")
    return "--engine", Path("mine=sh 'my engine.sh'")


def is_gone():
    """A child whose parent has gone may wait a while for another to reap it."""
    states = [Path(f"/proc/{pid}/stat") for pid in Path("pids").read_text().split()]
    return len(states) == 2 and all(not state.exists() or " Z " in state.read_text() for state in states)


def test_the_example_plays_in_match_in_play_and_from_python():
    flag = Path(f"--engine=mine={EXAMPLE}")
    result = report("match mine random --opening 0 --games 20 --seed 1 --moves", flag)
    assert result["records"][0]["moves"][0] == [3, 2]
    assert doline.match("mine", "random", engine={"mine": EXAMPLE}, opening=0, games=20, seed=1).wins == result["wins"]
    assert "mine plays 4,6." in run("play mine --game connect-four --second", flag, input="").stdout
    assert len(report("match mine random greedy --games 4", flag)["ratings"]) == 3


def test_an_engine_is_told_the_position_with_itself_as_x():
    Path("arena.txt").write_text("...\n.#.\n")
    flags = engine('while read -r line; do echo "$line" >>told; printf "3 2\\r\\n"; done')
    run("play mine --arena arena.txt --line 3", *flags, input="1 1\n")
    assert Path("told").read_text() == "3 2 3 o../.#.\n"
    wait_for(is_gone)


def test_the_records_are_of_the_games_that_were_played_even_by_an_engine_that_plays_by_chance():
    Path("e.py").write_text(
        "import random, sys\nfor line in sys.stdin:\n    cells = line.split()[3].replace('/', '')\n"
        "    y, x = divmod(random.choice([i for i, c in enumerate(cells) if c == '.']), 5)\n"
        "    print(x + 1, y + 1, flush=True)"
    )
    result = report("match mine random --games 200 --moves -o game.png", Path(f"--engine=mine='{sys.executable}' e.py"))
    assert [sum(game["points"][side] for game in result["records"]) for side in (0, 1)] == result["points"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "ended with status 3 without an answer"),
        ("read -r line; kill -9 $$", "ended by signal 9"),
        ("exec >&-; sleep 300", "closed its output"),
        ("trap '' TERM; sleep 300", "no answer in 500 ms"),
        ("echo 6 1; cat >/dev/null", "column 6 and row 1, counting from 1, which is off the board"),
        ("yes 1 1", "not empty"),
        ("echo resign; cat >/dev/null", "answered 'resign'"),
        ("cat /dev/zero", "far too long"),
    ],
)
def test_a_bad_engine_gets_a_sentence_with_the_position_and_is_ended(script, cause):
    said = run("match mine random --opening 0 --engine-time 0.5", *engine(script), status=1).stderr
    assert cause in said and "the position was 5 4 4 " in said and said.count("\n") == 1
    wait_for(is_gone)


def test_the_games_before_an_engine_dies_are_reported():
    """It answers 3000 positions, and has 8 moves in each game."""
    flag = Path(f"--engine=mine={DIES_LATE}")
    ended = run("match mine random --games 1000 --seed 1 --moves -o games.html --json", flag, status=1)
    result, whole = json.loads(ended.stdout), report("match mine random --games 375 --seed 1 --moves", flag)
    assert (result["games"], result["finished"], whole["finished"]) == (375, False, True)
    assert all(result[name] == whole[name] for name in ("wins", "draws", "losses", "points", "interval", "records"))
    assert "ended with status 3" in result["failure"] and result["failure"] in ended.stderr
    assert Path("games.html").exists()
    said = run("match mine random --games 1000 --seed 1", flag, status=1)
    assert "375 of 1000 games" in said.stdout + said.stderr and f"{whole['wins']} won" in said.stdout
    with pytest.raises(doline.Error, match="status 3") as failure:
        doline.match("mine", "random", engine={"mine": DIES_LATE}, games=1000, seed=1)
    assert (failure.value.match.games, failure.value.match.wins) == (375, whole["wins"])


def test_a_round_robin_reports_the_matches_before_an_engine_dies():
    ended = run("match random greedy mine --games 300 --seed 1 --json", Path(f"--engine=mine={DIES_LATE}"), status=1)
    result = json.loads(ended.stdout)
    assert [(each["a"], each["b"], each["games"]) for each in result["matches"]] == [
        (0, 1, 300),
        (0, 2, 300),
        (1, 2, 75),
    ]
    assert not result["finished"] and "ratings" not in result


# It takes the leftmost empty cell of a board of one row, three times, and then stalls.
STALLS = """for move in 1 2 3; do read -r w h l row; taken=${row%%.*}; echo $((${#taken} + 1)) 1; done
touch stalled; sleep 300"""


def test_the_games_before_an_engine_stalls_are_reported():
    ended = run("match mine random --board 2x1 --line 2 --engine-time 1 --json", *engine(STALLS), status=1)
    result = json.loads(ended.stdout)
    assert (result["games"], result["draws"]) == (3, 3) and "no answer" in result["failure"]


def test_the_games_before_ctrl_c_are_reported():
    process = start("match mine random --board 2x1 --line 2 --engine-time 1h --json", *engine(STALLS))
    wait_for(Path("stalled").exists)
    process.send_signal(signal.SIGINT)
    result = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode == 130 and not result["finished"]
    assert result["games"] in (2, 3)  # The signal may come before the third answer is read.


def test_play_reports_the_moves_before_an_engine_dies():
    flags = engine("read -r line; echo 5 4")
    game = json.loads(run("play mine --json", *flags, input="1 1\n2 1\n", status=1).stdout)
    assert game["moves"] == [[1, 1], [5, 4], [2, 1]] and "the engine mine" in game["failure"]


def test_ctrl_c_ends_an_engine_that_thinks():
    process = start("match mine random --engine-time 1h", *engine("sleep 300"))
    wait_for(Path("pids").exists)
    time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 130
    wait_for(is_gone)


def test_a_command_comes_only_from_a_flag_and_meets_no_shell():
    assert "cannot be started: nothing;touch" in refusal("match a random", Path("--engine=a=nothing;touch x"))
    assert "NAME=COMMAND" in refusal("match a random --engine a")
    assert "does not play in the match" in refusal("match greedy random --engine a=cat")
    Path("c.toml").write_text('engine = "a=touch x"')
    assert "cannot start a command" in refusal("match a random --config c.toml")
