"""OpenSpiel's MCTS bot with 1000 simulations, as an engine for Connect Four."""

import sys
from functools import cache

import pyspiel

GAME = pyspiel.load_game("connect_four")
BOT = pyspiel.MCTSBot(GAME, pyspiel.RandomRolloutEvaluator(1, 1), 2, 1000, 1000, True, 1, False)


@cache
def columns_played(stacks: tuple[str, ...], last: str) -> tuple[int, ...] | None:
    """An order of moves that builds those stacks, since OpenSpiel starts only from the empty board."""
    if not any(stacks):
        return ()
    for x, stack in enumerate(stacks):
        if stack.endswith(last):
            earlier = columns_played((*stacks[:x], stack[:-1], *stacks[x + 1 :]), "x" if last == "o" else "o")
            if earlier is not None:
                return (*earlier, x)
    return None


for line in sys.stdin:
    rows = line.split()[3].split("/")
    state = GAME.new_initial_state()
    for column in (
        columns_played(tuple("".join(cells).strip(".") for cells in zip(*rows[::-1], strict=True)), "o") or ()
    ):
        state.apply_action(column)
    print(BOT.step(state) + 1, 1, flush=True)
