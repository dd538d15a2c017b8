import json
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any

import h5py
import numpy as np
from numpy.typing import NDArray

from doline._errors import FormatError, InputError
from doline._files import PathLike, Unusable, attributes, identity_of, opened, read_newest, require_same_run
from doline._population import Member, members_from
from doline._tables import data_frame

if TYPE_CHECKING:
    from pandas import DataFrame

NEWEST_SCHEME = 2
FILTERS = ("generated", "passed_calls", "passed_one_cell", "passed_min_fill")

# The attributes of a checkpoint that say where the run is, not how it was set up.
STATE = {"format", "format_version", "doline_version", "generation", "matches", "digest", "champion", "played_off"}
STATE |= {"champion_stride", "filter_work", "sparring", "spar_games", "stalled", *FILTERS}
STATE |= {"gauged_games", "vs_random", "vs_random_error", "vs_greedy", "vs_greedy_error"}
STATE |= {"completes", "completes_by_chance", "blocks", "blocks_by_chance"}
STATE |= {"champion_fitness", "fitness_at_check", "champion_member", "id_offset", "changes", "forked_from"}
STATE |= {"latest_gauge", "latest_vs_random", "latest_vs_greedy"}

FAMILY_SHARE = np.dtype([("generation", "i8"), ("founder", "i8"), ("share", "f8")])


class Signal(Enum):
    STOP = "stop"


STOP = Signal.STOP
"""What `on_generation` returns to end a run."""


@dataclass(frozen=True)
class Change:
    """A setting that `resume` changed after that generation. The values are text, as after a flag."""

    generation: int
    matches: int
    setting: str
    before: str
    after: str


@dataclass(frozen=True)
class Generation:
    """A row of the history. The last two are NaN in a generation that was not gauged."""

    generation: int
    matches: int
    draw_share: float
    pass_share: float
    distinct_programs: int
    lineages: int
    mean_length: float
    max_length: int
    best_score: int
    games_per_second: float
    vs_random: float
    vs_greedy: float


@dataclass(frozen=True, eq=False)
class Run:
    """An evolution, as it ended or as of its newest checkpoint."""

    path: Path | None
    """Its folder, if it has one."""
    settings: dict[str, Any]
    generations: int
    matches: int
    digest: str
    champion: str
    """Its text, or a line about it if it is a net. Before the end, this is the latest one that was picked."""
    filters: dict[str, int]
    history: dict[str, NDArray[Any]]
    """A column for each field of Generation, with a row for each generation. It may be empty before the first."""
    net: bytes = field(default=b"", repr=False)
    """The champion's genome, if it is a net."""
    depth: int = 1
    rock: bytes = field(default=b"", repr=False)
    """A byte for each cell, if it has a fixed arena."""
    stalled: bool = False
    """Whether it stopped for want of `patience`."""
    changes: list[Change] = field(default_factory=list)
    families: NDArray[Any] = field(default_factory=lambda: np.zeros(0, FAMILY_SHARE), repr=False)
    """Rows of `generation`, `founder` and `share`: the 12 largest families, in generations that grow further apart."""
    _members: list[Member] = field(default_factory=list, repr=False)

    @property
    def population(self) -> list[Member]:
        """Island by island, as selection left them: the best first, and the new children last."""
        if not self._members and self.path:
            from doline import _core

            digest, rows = _core.population(str(self.path))
            if digest != self.digest:
                raise InputError(f"the run in {self.path} has advanced since it was read; read it again")
            self._members.extend(members_from(rows))
        return self._members

    def to_pandas(self) -> "DataFrame":
        """The history, with a row for each generation."""
        return data_frame({each.name: self.history.get(each.name, []) for each in fields(Generation)})

    def __matmul__(self, depth: int) -> "Run":
        """`run @ 3` is the run as a player whose net looks three moves ahead."""
        return replace(self, depth=depth)


@dataclass(frozen=True)
class Ladder:
    """A run's past champions, oldest first, rated by a round robin among them."""

    generations: list[int]
    matches: list[int]
    elo: list[float]
    """Above the first."""
    errors: list[float | None]
    """Of those leads, at 95%; None where the games set no bound."""
    scores: list[float]
    """Of each against each, row by row."""
    leaders: bool
    """The run has kept no champions, and these are the leaders of those generations."""
    completes: list[float | None] = field(default_factory=list)
    """As in a Match, of each against `random`. So are the next three."""
    completes_by_chance: list[float | None] = field(default_factory=list)
    blocks: list[float | None] = field(default_factory=list)
    blocks_by_chance: list[float | None] = field(default_factory=list)


def run_from(
    folder: Path | None, facts: dict[str, Any], history: dict[str, NDArray[Any]], net: bytes, rock: bytes
) -> Run:
    settings = {name: value for name, value in facts.items() if name not in STATE}
    for name in ("vs_random", "vs_greedy"):
        if name in facts and name in history:
            history[name][-1:] = facts[name]  # The champion's gauge is kept with the champion.
    counts = (facts["generation"], facts["matches"], facts["digest"])
    return Run(
        folder,
        settings,
        *counts,
        facts.get("champion", ""),
        {name: facts[name] for name in FILTERS},
        history,
        net,
        rock=rock,
        stalled=facts.get("stalled", False),
        changes=[Change(**json.loads(text)) for text in facts.get("changes", [])],
    )


def families_in(file: h5py.File) -> NDArray[Any]:
    families = np.zeros(len(file["families/share"]) if "families" in file else 0, FAMILY_SHARE)
    for name, column in file.get("families", {}).items():
        families[name] = column[:]
    return families


def checkpoint_facts(
    folder: Path, file: h5py.File
) -> tuple[dict[str, Any], dict[str, Any], bytes, bytes, NDArray[Any]]:
    if (scheme := file.attrs["scheme"]) > NEWEST_SCHEME:
        raise Unusable(f"{folder}: uses version {scheme} of the evolution scheme; use a newer doline")
    net, rock = (file[name][:].tobytes() if name in file else b"" for name in ("champion_net/code", "rock"))
    return attributes(file), identity_of(file), net, rock, families_in(file)


def read_run(path: PathLike) -> Run:
    """Reads an evolution's folder, which may be in use."""
    folder = Path(path)
    facts, identity, net, rock, families = read_newest(
        folder, "doline.evolution", lambda file: checkpoint_facts(folder, file)
    )
    generation = int(facts["generation"])
    pieces: dict[str, list[NDArray[Any]]] = {}
    rows = 0
    while rows < generation:
        segment = folder / "history" / f"{rows:016}.h5"
        with opened(segment, "doline.history") as file:
            require_same_run(attributes(file), identity, segment)
            if file.attrs["first_row"] != rows:
                raise FormatError(f"{segment}: does not contain the segment that its name indicates")
            for name, column in file.items():
                pieces.setdefault(name, []).append(column[: generation - rows])
            rows += max(1, len(file["generation"]))
    history = {name: np.concatenate(column) for name, column in pieces.items()}
    return replace(run_from(folder, facts, history, net, rock), families=families)


def read_run_whole(path: PathLike) -> Run:
    """The run with its population, for a folder that will not last."""
    run = read_run(path)
    return replace(run, path=None, _members=run.population)
