"""From the players that Python has to those that the extension takes."""

import operator
import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from doline._errors import InputError
from doline._files import PathLike
from doline._population import Net
from doline._run import Run

Chooser = Callable[[NDArray[np.int8]], Any]
"""From a board `[y, x]`, with 0 for empty, 1 the mover's, 2 the other's and 3 rock, to a cell `(x, y)` from (1, 1)."""

Player = PathLike | Run | Net | Chooser


def asked(choose: Chooser) -> Callable[[int, bytes], tuple[int, int]]:
    def ask(width: int, marks: bytes) -> tuple[int, int]:
        cell = choose(np.frombuffer(marks, np.int8).reshape(-1, width).copy())
        try:
            x, y = (min(max(operator.index(number), -(2**31)), 2**31) for number in cell)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"a player's function returned {cell!r} instead of a column and a row, such as (3, 2)"
            ) from error
        return x, y

    return ask


def game_of(run: Run) -> str:
    """In the words of a program's first line."""
    rules = {name: run.settings.get(name) for name in ("board", "line", "diagonals", "gravity", "win", "exact_line")}
    if run.rock:
        rows = np.frombuffer(run.rock, np.uint8).reshape(-1, int(run.settings["board"].split("x")[0]))
        rules["arena"] = "/".join("".join(map(str, row)) for row in rows)
    elif run.settings.get("arena") == "cave":
        rules["arena"] = "cave"
    return " ".join(f"{name}={value}" for name, value in rules.items() if value is not None)


def seat(player: Player, label: str, held: dict[str, object]) -> str:
    """The name by which the extension finds the player. One that has none of its own is put into `held`."""
    if isinstance(player, str | os.PathLike):
        return os.fspath(player)
    if isinstance(player, Run) and not player.net and player.depth != 1:
        raise InputError("only a net can look ahead")
    name = f"({label})"
    if isinstance(player, Run):
        held[name] = (player.net or player.champion, player.depth, game_of(player))
    elif isinstance(player, Net):
        held[name] = (player.genome, player.depth, player.game)
    elif callable(player):
        held[name] = asked(player)
    else:
        raise TypeError(f"{label}: a {type(player).__name__} is not a player")
    return name


def take_players(settings: dict[str, Any]) -> dict[str, object]:
    """Puts names in place of the players in an evolution's settings, and returns those that are held."""
    held: dict[str, object] = {}
    if (spar := settings.get("spar")) is not None:
        partner, *games = spar if isinstance(spar, tuple) else (spar,)
        settings["spar"] = ":".join([seat(partner, "sparring partner", held), *map(str, games)])
    if (given := settings.get("start_from")) is not None:
        players = [given] if isinstance(given, str | os.PathLike | Run | Net) or callable(given) else list(given)
        if any(map(callable, players)):
            raise InputError("start_from: a function cannot have children; give a program or a net")
        settings["start_from"] = [seat(player, f"player {i}", held) for i, player in enumerate(players, 1)]
    return held
