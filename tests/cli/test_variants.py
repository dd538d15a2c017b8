import json
from pathlib import Path

import pyspiel
import pytest
from program import refusal, report, run

import doline

GAMES = {"tic-tac-toe": (3, "tic_tac_toe"), "connect-four": (0, "connect_four"), "gomoku": (15, "gomoku")}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", ["random random", "greedy rater-19", "net random", "net@3 greedy"])
def test_openspiel_replays_every_game(game, players):
    if "net" in players:
        run(f"evolve --players net --game {game} --population 2 --lessons 16 --generations 1 --checkpoint net")
    row, name = GAMES[game]
    for record in report("match", players, f"--game {game} --games 30 --moves --seed 1")["records"]:
        state = pyspiel.load_game(name).new_initial_state()
        for x, y in record["moves"]:
            assert not state.is_terminal() and (y - 1) * row + x - 1 in state.legal_actions()
            state.apply_action((y - 1) * row + x - 1)
            if game == "connect-four":  # The record says where the mark landed.
                assert [cells[x - 1] for cells in str(state).split()].count(".") == y - 1
        assert state.is_terminal()
        assert state.returns()["AB".index(record["first"])] == record["points"][0] - record["points"][1]


def test_nets_evolve_a_tic_tac_toe_player_that_cannot_be_beaten():
    run("evolve --players net --game tic-tac-toe --seed 1 -o net.h5")
    assert report("solve --player net.h5")["worst_margin"] == [0, 0]


@pytest.mark.parametrize("players", ["classic --min-fill 3", "rater --islands 2", "net --lessons 16"])
def test_a_run_keeps_its_variant_and_brings_it(players):
    flags = f"evolve --players {players} --population 6 --game connect-four --board 5x5 --arena cave --seed 1"
    run(flags, "--generations 2 --checkpoint run")
    assert report("resume run --generations 4")["digest"] == report(flags, "--generations 4 --threads 1")["digest"]
    assert "5x5, lines of 4, diagonals, gravity, first line wins," in run("match run random --games 2").stdout
    assert "5x5, lines of 4, diagonals, opening" in run("match run random --games 2 --no-gravity --win most").stdout
    assert "--gravity is false here" in refusal(flags, "--no-gravity --checkpoint run --resume")
    from_python = doline.match(doline.read_run("run"), "greedy", games=50, seed=1)
    assert list(from_python.points) == report("match run greedy --games 50 --seed 1")["points"]


def test_a_named_game_in_a_config_file_yields_to_flags_and_survives_the_kind():
    Path("c.toml").write_text('game = "gomoku"')
    run("evolve --config c.toml --players rater --islands 1 --board 6x6 --generations 0 --checkpoint run")
    facts = report("inspect run")
    assert [facts[name] for name in ("board", "line", "diagonals", "win")] == ["6x6", 5, True, "first"]
    assert "connect-four" in refusal("match random greedy --game chess")


def test_a_study_compares_games():
    result = run(
        "study --vary game=tic-tac-toe,connect-four --seeds 1 --generations 0 --players net --checkpoint s", status=2
    )
    assert "only on its own board" in result.stderr
    result = run("study --vary gravity=true,false --seeds 1:2 --generations 1 --population 4 --checkpoint s --json")
    assert "as in the first arm" in result.stderr and json.loads(result.stdout)["gravity"]


def test_score_counts_by_the_variant():
    Path("b.txt").write_text("x.o\n.xo\nx.x")
    assert report("score b.txt --line 3")["points"] == {"x": 0, "o": 0}
    assert report("score b.txt --line 2 --diagonals")["points"] == {"x": 3, "o": 1}
    assert report("score b.txt --game tic-tac-toe")["winner"] == "x"
    assert "both sides" in refusal("score b.txt --game tic-tac-toe --line 2")
    assert "1,1 has an empty cell below" in run("score b.txt --line 3 --gravity").stderr


def test_connect_four_is_played_by_columns_against_a_good_opponent():
    result = run("play --game connect-four --seed 1 --json", input="9\n" + "1\n" * 7 + "2\n" * 7)
    game = json.loads(result.stdout)
    assert game["finished"] and game["moves"][0] == [1, 6] and game["points"] == {"x": 0, "o": 1}
    assert "The first 4 in a row, column or diagonal win. Marks fall." in result.stderr
    assert report("match net-connect-four@3 greedy --games 200 --seed 1")["score"] > 0.85


@pytest.mark.parametrize("seed", range(5))
def test_greedy_blocks_a_row_along_the_edge_in_gomoku(seed):
    moves = (Path(__file__).parent / "inputs/gomoku-edge-row.moves").read_text()
    game = report(f"play --game gomoku --seed {seed}", input=moves)
    assert game["points"]["x"] == 0 and any(y == 15 and x <= 5 for x, y in game["moves"][1::2])


@pytest.mark.parametrize(("game", "games"), [("tic-tac-toe", 100), ("connect-four", 60), ("gomoku", 4)])
def test_greedy_wins_or_else_blocks_as_openspiel_sees_it(game, games):
    row, name = GAMES[game]

    def winning_moves(state):
        return {move for move in state.legal_actions() if any(state.child(move).returns())}

    wins = blocks = 0
    for record in report(f"match greedy greedy --game {game} --games {games} --opening 2 --moves --seed 1")["records"]:
        state = pyspiel.load_game(name).new_initial_state()
        for turn, (x, y) in enumerate(record["moves"]):
            move, mine = (y - 1) * row + x - 1, winning_moves(state)
            if turn >= 2 and mine:
                assert move in mine
                wins += 1
            elif turn >= 2:
                # A threat is a move that wins for the other side, if this side plays elsewhere.
                others = [other for other in state.legal_actions() if other != move][:2]
                threats = set().union(*(winning_moves(state.child(other)) - {other} for other in others))
                assert not threats or move in threats
                blocks += bool(threats)
            state.apply_action(move)
    assert wins > 0 and blocks > 0
