import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Shares = tuple[float | None, float | None]


@dataclass(frozen=True, eq=False)
class Game:
    first: str
    """Who began: "A" or "B"."""
    moves: NDArray[np.int64]
    """A row `[x, y]` for each turn, counted from (1, 1), with `[0, 0]` for a pass."""
    points: tuple[int, int]


@dataclass(frozen=True)
class Seat:
    """The first player's games in one seat."""

    games: int
    wins: int
    draws: int
    losses: int
    score: float | None


@dataclass(frozen=True)
class Sprt:
    elo0: float
    elo1: float
    llr: float
    """The log-likelihood ratio. The test ends once it is beyond ±`bound`."""
    bound: float
    decision: str
    """One of "H0" for `elo0`, "H1" for `elo1`, and "undecided"."""


@dataclass(frozen=True)
class Match:
    """From the first player's side. The pairs hold the first player's figure, then the second's."""

    seed: int
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    interval: tuple[float, float]
    instructions: int
    points: tuple[int, int]
    passes: tuple[int, int]
    refused: tuple[int, int]
    out_of_fuel: tuple[int, int]
    records: list[Game]
    """Empty without `moves=True`."""
    completes: Shares = (None, None)
    """Of the turns in which a player could complete a line, the share in which it did; None if there were none."""
    completes_by_chance: Shares = (None, None)
    blocks: Shares = (None, None)
    """The same, for taking a cell at which the opponent would complete a line."""
    blocks_by_chance: Shares = (None, None)
    as_first: Seat | None = None
    as_second: Seat | None = None
    sprt: Sprt | None = None


def match_from(report: dict[str, Any]) -> Match:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in report.items()
    }
    fields["records"] = [
        Game(game["first"], np.array([move or (0, 0) for move in game["moves"]], np.int64), tuple(game["points"]))
        for game in report["records"]
    ]
    for name, kind in (("as_first", Seat), ("as_second", Seat), ("sprt", Sprt)):
        fields[name] = kind(**report[name]) if name in report else None
    return Match(**fields)


def add_completed_games(error: BaseException, report: str) -> None:
    """Gives the exception that ended a match the attribute `match`: its completed games, or None if there were none."""
    vars(error)["match"] = match_from(json.loads(report)) if report else None
