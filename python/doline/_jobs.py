"""The engine's jobs. A keyword is a flag of the command of the same name, with `_` for `-`."""

import json
import os
import reprlib
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from importlib.util import find_spec
from numbers import Real
from pathlib import Path
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doline import _core
from doline._cave import Cave, Measures, unpacked
from doline._errors import InputError
from doline._files import PathLike
from doline._keywords import Setting, keywords, packed, spell_out_mappings, take_arena, take_fills, take_pins, texts
from doline._match import Match, match_from
from doline._population import Net, members_from, player_from
from doline._run import FAMILY_SHARE, STOP, Generation, Ladder, Run, read_run, run_from
from doline._seats import Player, seat, take_players
from doline._study import Study, read_study
from doline._sweep import Sweep, from_json, search_from_json

USUAL_STEPS = 7

Observe = Callable[[NDArray[np.bool_]], Mapping[str, SupportsFloat]]
Watcher = Callable[[Generation], object]
Fitness = Callable[[list[str | Net], NDArray[np.int64]], ArrayLike]


def walls_of(cells: ArrayLike) -> tuple[int, int, int, bytes]:
    return packed(~cells.cells if isinstance(cells, Cave) and cells.facts.get("invert") else cells)


def facts_of(cells: ArrayLike | None, *names: str) -> dict[str, Any]:
    """What a Cave knows of itself. A bare array knows nothing."""
    facts = cells.facts if isinstance(cells, Cave) else {}
    return {name: facts[name] for name in names if facts.get(name) is not None}


def made(settings: dict[str, Setting], start: ArrayLike | None = None, resumed: str = "") -> list[Cave]:
    spell_out_mappings(settings)
    pins, fills = take_pins(settings), take_fills(settings)
    own = json.dumps(facts_of(start, "rule", "edge", "connectivity", "endless", "position"))
    results = _core.cave(keywords(settings), None if start is None else walls_of(start), own, pins, fills, resumed)
    return [unpacked(np.frombuffer(rows, np.uint8), json.loads(facts)) for facts, rows in results]


def cave(**settings: Setting) -> Cave:
    """As `doline cave`: `cave(size=(80, 50), rule=(3, 4), fill=0.4, connect=True, seed=1)`."""
    if "count" in settings:
        raise InputError("cave makes one cave; for more, use caves(count)")
    return made(settings)[0]


def caves(count: int, **settings: Setting) -> list[Cave]:
    """As `doline cave --count`."""
    return made({"count": count, **settings})


def step(cells: ArrayLike, **settings: Setting) -> Cave:
    """As `doline cave --input`, from an array in which all but 0 is wall: `step(cells, rule="life", steps=100)`.

    A Cave goes on with its own rule and edge, unless others are given. The default is 7 steps.
    """
    if "input" in settings:
        raise InputError("step starts from its array; to start from a file, use cave(input=...)")
    if all(settings.get(name) is None for name in ("steps", "stage", "preset")):
        settings["steps"] = USUAL_STEPS
    return made(settings, cells)[0]


def measure(cells: ArrayLike, **settings: Setting) -> Measures:
    """As `doline cave --measure`. The settings are `edge` and `connectivity`, and a Cave brings its own.

    For a flat array, `connectivity=6` means that its cells are hexagons.
    """
    written = keywords(facts_of(cells, "edge", "connectivity")) | keywords(settings)
    return Measures(**json.loads(_core.measure(walls_of(cells), written)))


def sweep_from(text: str, samples: bytes, seeds: bytes, critical: bytes) -> Sweep:
    report = json.loads(text)
    result = from_json(report)
    shape = (len(result.curves), len(result.fills), result.sample_count)
    fields = np.frombuffer(samples, np.int64).reshape(*shape, -1)
    for i, name in enumerate(report["fields"]):
        result.samples[name] = fields[..., i].copy().view(np.int64 if i < report["first_real"] else np.float64)
    result.samples["seed"] = np.frombuffer(seeds, np.uint64).reshape(shape).copy()
    if result.thresholds:
        columns = np.dtype([("seed", "u8"), ("wraps_x", "f8"), ("wraps_y", "f8"), ("spans", "f8")])
        rows = np.frombuffer(critical, columns).reshape(len(result.curves), -1)
        result.critical.update({name: rows[name].copy() for name in columns.names or ()})
    return result


def observing(observe: Observe) -> Callable[[int, int, int, bytes], list[tuple[str, float]]]:
    def figures_of(width: int, height: int, depth: int, rows: bytes) -> list[tuple[str, float]]:
        size = {"width": width, "height": height} | ({"depth": depth} if depth else {})
        figures = observe(unpacked(np.frombuffer(rows, np.uint8), size).cells)
        if not isinstance(figures, Mapping) or not all(
            isinstance(name, str) and isinstance(value, Real | np.bool_) for name, value in figures.items()
        ):
            raise InputError(f"observe must return a dict of names and numbers, not {reprlib.repr(figures)}")
        return [(name, float(value)) for name, value in figures.items()]

    return figures_of


def searched(settings: dict[str, Any]) -> Sweep:
    example = None if isinstance(settings["like"], str | os.PathLike) else settings.pop("like")
    own = json.dumps(facts_of(example, "rule", "edge"))
    return search_from_json(
        json.loads(_core.like(keywords(settings), None if example is None else walls_of(example), own))
    )


def sweep(observe: Observe | None = None, **settings: Setting) -> Sweep:
    """As `doline sweep`: `sweep(rule=[(3, 4), (2, 4)], fill="0.2:0.6:0.01", size=128)`.

    `observe(cells)` is called for each cave, and returns a dict of your own figures. With `like`, which may be an
    array, the result has `best` in place of curves.
    """
    if "like" in settings:
        if observe:
            raise InputError("observe cannot be used with like, since that search keeps no samples")
        return searched(settings)
    result = None if "shard" in settings else _core.sweep(keywords(settings), observe and observing(observe), "")
    if result is None:
        raise InputError("a shard has no results of its own; make it with doline sweep --shard, and then use merge")
    return sweep_from(*result)


def merge(folders: Iterable[PathLike], **settings: Setting) -> Sweep:
    """As `doline merge`."""
    return sweep_from(*_core.merge([os.fspath(folder) for folder in folders], keywords(settings)))


def checked(fitness: Fitness) -> Callable[[list[tuple[str, bytes]], list[int]], list[float]]:
    def judge(players: list[tuple[str, bytes]], scores: list[int]) -> list[float]:
        given = np.asarray(fitness([player_from(*player) for player in players], np.array(scores, np.int64)))
        if given.shape != (len(scores),) or given.dtype.kind not in "biuf" or not np.isfinite(given).all():
            raise InputError(f"fitness must return a finite number for each of the {len(scores)} players")
        return [float(score) for score in given]

    return judge


def evolved(settings: dict[str, Any], on_generation: Watcher | None, fitness: Fitness | None, resumed: str = "") -> Run:
    columns = np.dtype(_core.history_columns())

    def ends_after(row: bytes) -> bool:
        return on_generation is not None and on_generation(Generation(*np.frombuffer(row, columns).item())) is STOP

    arena = take_arena(settings)
    sparring_again = resumed and callable(settings.get("spar"))
    held = take_players(settings)
    if sparring_again:
        del settings["spar"]  # The run has its name, and its number of games.
    written = keywords(settings)
    watcher, judge = ends_after if on_generation else None, checked(fitness) if fitness else None
    facts, rows, (_, net), rock, members, families = _core.evolve(written, arena, held, watcher, judge, resumed)
    if folder := written.get("checkpoint", [resumed])[0]:
        run = read_run(folder)
    else:
        history = np.frombuffer(rows, columns)
        run = run_from(None, json.loads(facts), {name: history[name].copy() for name in columns.names or ()}, net, rock)
    return replace(run, families=np.frombuffer(families, FAMILY_SHARE), _members=members_from(members))


def evolve(on_generation: Watcher | None = None, fitness: Fitness | None = None, **settings: Setting | Player) -> Run:
    """As `doline evolve`. If `on_generation` returns `doline.STOP`, that generation is the run's last.

    An exception from a function stops the run, after saving it if it has a `checkpoint`.
    """
    return evolved(settings, on_generation, fitness)


def ladder(run: PathLike | Run, games: int = 200) -> Ladder:
    """Rates the past champions of a run that has a folder, as `doline plot` does."""
    folder = run.path if isinstance(run, Run) else run
    report = None if folder is None else _core.ladder(os.fspath(folder), games)
    if report is None:
        raise InputError("a ladder needs the checkpoint folder of an evolution with at least two generations")
    return Ladder(**json.loads(report))


def write_page(run: PathLike | Run, output: PathLike, games: int = 200) -> None:
    """As `doline plot RUN -o FILE.html`, for a run that has a folder."""
    folder = run.path if isinstance(run, Run) else run
    if folder is None:
        raise InputError("a page needs the checkpoint folder of an evolution")
    _core.write_run_page(os.fspath(folder), os.fspath(output), games)


def watch(folder: PathLike) -> Iterator[dict[str, Any]]:
    """Yields what `doline watch --once --json` prints, now and whenever that changes, until the run ends or stops."""
    last = None
    while True:
        status = json.loads(_core.status(os.fspath(folder)))
        if status != last:
            yield (last := status)
        if not status["running"]:
            return
        time.sleep(0.5)


def studied(settings: dict[str, Setting], resumed: str = "") -> Study:
    folder, charts = _core.study(keywords(settings), resumed)
    result = read_study(folder)
    if find_spec("matplotlib"):
        from doline._study_chart import study_chart

        figure = study_chart(result)
        for chart in charts:
            figure.savefig(chart)
    else:
        warnings.warn("the study has no chart, since matplotlib is not installed", stacklevel=3)
    return result


def study(vary: Mapping[str, Iterable[Setting]] | None = None, **settings: Setting) -> Study:
    """As `doline study`: `study({"rounds": [4, 16], "spar": [None, "random"]}, seeds=range(1, 6), checkpoint="s")`."""

    def listed(name: str, values: Iterable[Setting]) -> str:
        each = [values] if isinstance(values, str) else values
        return ",".join("default" if value is None else texts(name, value, listed=True)[0] for value in each)

    return studied(
        {**settings, "vary": [f"{name}={listed(name, each)}" for name, each in (vary or {}).items()] or None}
    )


def resume(
    folder: PathLike,
    on_generation: Watcher | None = None,
    fitness: Fitness | None = None,
    observe: Observe | None = None,
    **changes: Any,
) -> Cave | Sweep | Run | Study | None:
    """As `doline resume`, which also steers and forks an evolution. A shard gives None."""
    name = str(Path(folder))
    kind = _core.kind_of_run(name)
    if fitness and kind != "evolve":
        raise InputError(f"fitness is for an evolution, and {name} holds a run of {kind}")
    if observe and kind != "sweep":
        raise InputError(f"observe is for a sweep, and {name} holds a run of {kind}")
    if kind == "study":
        return studied(changes, name)
    if kind == "sweep":
        result = _core.sweep(keywords(changes), observe and observing(observe), name)
        return result and sweep_from(*result)
    return made(changes, resumed=name)[0] if kind == "cave" else evolved(changes, on_generation, fitness, name)


def match(a: Player, b: Player, engine: Mapping[str, str] | Setting = None, **settings: Setting) -> Match:
    """As `doline match`. A player may also be a Run, a Net, a program's text or a function; `arena` may be an array."""
    held: dict[str, object] = {}
    first, second = (seat(player, f"player {i}", held) for i, player in enumerate((a, b), 1))
    settings["engine"] = [f"{name}={line}" for name, line in engine.items()] if isinstance(engine, Mapping) else engine
    arena = take_arena(settings)
    return match_from(json.loads(_core.match(first, second, keywords(settings), arena, held)))


def solve(**settings: Setting) -> dict[str, Any]:
    """As `doline solve --json`."""
    solution: dict[str, Any] = json.loads(_core.solve(keywords(settings)))
    return solution


def inspect(path: PathLike, **settings: Setting) -> dict[str, Any]:
    """As `doline inspect --json`."""
    facts: dict[str, Any] = json.loads(_core.inspect(os.fspath(path), keywords(settings)))
    return facts
