"""The public functions. scripts/python_api.py generates this file from the settings' declarations; do not edit it."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NoReturn

from numpy.typing import ArrayLike

from doline import _jobs
from doline._cave import Cave, Measures
from doline._files import PathLike
from doline._jobs import Fitness, Watcher
from doline._keywords import Setting
from doline._match import Match
from doline._run import Run
from doline._seats import Player
from doline._study import Study
from doline._sweep import Sweep
from doline._types import Colour, Duration, Integer, Numbers, Point, Rule, Share, Size, given


def cave(
    *,
    size: Size | None = None,
    preset: Literal["roguebasin", "rotjs", "classic-3-4", "classic-2-4", "classic-3-6", "classic-5-6"] | None = None,
    stage: str | Iterable[str] | None = None,
    rule: Rule | None = None,
    fill: Share | None = None,
    steps: Integer | Literal["settle"] | None = None,
    max_steps: Integer | None = None,
    edge: Literal["wall", "open", "wrap"] | None = None,
    window: Point | None = None,
    seed: Integer | None = None,
    input: PathLike | None = None,
    input_scale: Integer | None = None,
    mask: PathLike | ArrayLike | None = None,
    wall_share: Share | None = None,
    chunk: Point | None = None,
    drift: Share | None = None,
    require_floor: Share | None = None,
    max_tries: Integer | None = None,
    border: Integer | None = None,
    min_region: Integer | None = None,
    min_island: Integer | None = None,
    keep_largest: bool | None = None,
    connect: bool | None = None,
    passage_width: Integer | None = None,
    spawn: bool | None = None,
    connectivity: Integer | None = None,
    output: PathLike | Iterable[PathLike] | None = None,
    measure: bool | None = None,
    scale: Integer | None = None,
    strip: bool | None = None,
    color_regions: bool | None = None,
    invert: bool | None = None,
    tileset: PathLike | None = None,
    show_spawn: bool | None = None,
    floor_color: Colour | None = None,
    wall_color: Colour | None = None,
    start_color: Colour | None = None,
    exit_color: Colour | None = None,
    checkpoint: PathLike | None = None,
    every: Integer | str | None = None,
    keep: Integer | None = None,
    time: Duration | None = None,
    resume: bool | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Cave:
    """As `doline cave`: `cave(size=(80, 50), rule=(3, 4), fill=0.4, connect=True, seed=1)`.

    The recipe:
        size: Width and height in cells, or N for a square. Default: 256x256.
        preset: A known recipe, which other flags may change: roguebasin, rotjs, classic-3-4, classic-2-4, classic-3-6
            or classic-5-6.
        stage: A stage of a longer recipe, in place of `rule` and `steps`. With sparse=N a cell also becomes wall when
            its 5x5 without the corners has at most N walls. May be a list.
        rule: D,B: a wall stays with at least D wall neighbours, and a floor becomes wall with more than B (not "at
            least B"), so 3,4 is B5678/S345678. Also (3,4,0.4) with the fill, B3/S23, 23/3 or life. Default:
            B5678/S345678.
        fill: The chance that a cell starts as wall, as 0.4 or 40%. Default: 0.4.
        steps: Steps to run in all; settle stops at the first step that equals one of the two before it. Default: 7.
        max_steps: Where `steps=settle` gives up. Default: 10000.
        edge: Cells outside the grid are wall, or floor, or the grid is a torus. Default: wall.
        window: Make the part of the seed's endless cave that starts here; windows join without a seam.
        seed: The same seed always gives the same result. Default: drawn and reported.
        mask: Pin cells through every step: in a .txt, # is wall, . is floor and ? is free; in a .png, grey or clear is
            free.

    The source: noise or a file:
        input: Start from this file, or - for text, not from noise. It takes no steps unless `steps`, `rule`, `stage` or
            `preset` is given. Its own rule and edge hold unless given, and a larger `size` centres it on floor. Golly's
            patterns grow without bounds, unless `size` or `edge` is given.
        input_scale: Pixels to a cell's side in an `input` that does not say. Default: 1.
        wall_share: Find the fill that gives this share of wall, before any shaping.
        chunk: Make this chunk, of `size`, of an endless world whose floor is all connected.
        drift: With `count`, redraw only this share of the noise from each cave to the next.
        require_floor: Try further seeds until this share of the shaped cave is floor. Default: 0.
        max_tries: Seeds that `require_floor` tries. Default: 100.

    Shaping:
        border: A solid rim this thick, which passages never cut. Default: 0.
        min_region: Fill floor regions of fewer cells than this. Default: 0.
        min_island: Remove wall islands of fewer cells than this. Default: 0.
        keep_largest: Fill all floor regions but the largest.
        connect: Dig short passages until the floor is one region.
        passage_width: The width of those passages, and of a chunk's doors. Default: 1.
        spawn: Report a start, and a far exit that can be reached from it.
        connectivity: The neighbours through which floor is connected; wall has the other number. Default: 4.

    Outputs:
        output: Write .png .txt .pbm .rle .h5 .csv .json .tmx, a .gif of the steps, or an .html page with sliders; -
            prints text. May be a list.
        measure: Also count regions, islands and the perimeter, and tell whether the floor spans the cave.
        scale: Pixels to a cell's side in pictures. Default: 1.
        strip: A .png shows the first steps side by side, and then the cave.
        color_regions: A .png gives each floor region a colour.
        invert: Swap wall and floor in the outputs, except .h5 and .tmx, for tools in which 1 is floor.
        tileset: The .png of tiles for each .tmx, which is written only if it is missing.
        show_spawn: Find a start and an exit as `spawn` does, and show them in pictures.
        floor_color: The colour of floor in pictures and tilesets; also as R,G,B or a name. Default: #ffff00.
        wall_color: The colour of wall. Default: #000000.
        start_color: The colour of the start. Default: #0072b2.
        exit_color: The colour of the exit. Default: #d55e00.

    Checkpoints:
        checkpoint: Keep checkpoints in this folder, from which the run can be resumed.
        every: Save after so many steps, or so much time, as 10m; auto is 30s, or longer if saving is slow. Default:
            auto.
        keep: Checkpoints to keep. Default: 3.
        time: Save and stop after this long, as 8h.
        resume: Continue the run in the folder, if it has one and the settings agree.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.cave(**given(locals()))


def caves(
    count: int,
    *,
    size: Size | None = None,
    preset: Literal["roguebasin", "rotjs", "classic-3-4", "classic-2-4", "classic-3-6", "classic-5-6"] | None = None,
    stage: str | Iterable[str] | None = None,
    rule: Rule | None = None,
    fill: Share | None = None,
    steps: Integer | Literal["settle"] | None = None,
    max_steps: Integer | None = None,
    edge: Literal["wall", "open", "wrap"] | None = None,
    window: Point | None = None,
    seed: Integer | None = None,
    input: PathLike | None = None,
    input_scale: Integer | None = None,
    mask: PathLike | ArrayLike | None = None,
    wall_share: Share | None = None,
    chunk: Point | None = None,
    drift: Share | None = None,
    require_floor: Share | None = None,
    max_tries: Integer | None = None,
    border: Integer | None = None,
    min_region: Integer | None = None,
    min_island: Integer | None = None,
    keep_largest: bool | None = None,
    connect: bool | None = None,
    passage_width: Integer | None = None,
    spawn: bool | None = None,
    connectivity: Integer | None = None,
    output: PathLike | Iterable[PathLike] | None = None,
    measure: bool | None = None,
    scale: Integer | None = None,
    strip: bool | None = None,
    color_regions: bool | None = None,
    invert: bool | None = None,
    tileset: PathLike | None = None,
    show_spawn: bool | None = None,
    floor_color: Colour | None = None,
    wall_color: Colour | None = None,
    start_color: Colour | None = None,
    exit_color: Colour | None = None,
    checkpoint: PathLike | None = None,
    every: Integer | str | None = None,
    keep: Integer | None = None,
    time: Duration | None = None,
    resume: bool | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> list[Cave]:
    """As `doline cave --count`.

    The recipe:
        size: Width and height in cells, or N for a square. Default: 256x256.
        preset: A known recipe, which other flags may change: roguebasin, rotjs, classic-3-4, classic-2-4, classic-3-6
            or classic-5-6.
        stage: A stage of a longer recipe, in place of `rule` and `steps`. With sparse=N a cell also becomes wall when
            its 5x5 without the corners has at most N walls. May be a list.
        rule: D,B: a wall stays with at least D wall neighbours, and a floor becomes wall with more than B (not "at
            least B"), so 3,4 is B5678/S345678. Also (3,4,0.4) with the fill, B3/S23, 23/3 or life. Default:
            B5678/S345678.
        fill: The chance that a cell starts as wall, as 0.4 or 40%. Default: 0.4.
        steps: Steps to run in all; settle stops at the first step that equals one of the two before it. Default: 7.
        max_steps: Where `steps=settle` gives up. Default: 10000.
        edge: Cells outside the grid are wall, or floor, or the grid is a torus. Default: wall.
        window: Make the part of the seed's endless cave that starts here; windows join without a seam.
        seed: The same seed always gives the same result. Default: drawn and reported.
        mask: Pin cells through every step: in a .txt, # is wall, . is floor and ? is free; in a .png, grey or clear is
            free.

    The source: noise or a file:
        input: Start from this file, or - for text, not from noise. It takes no steps unless `steps`, `rule`, `stage` or
            `preset` is given. Its own rule and edge hold unless given, and a larger `size` centres it on floor. Golly's
            patterns grow without bounds, unless `size` or `edge` is given.
        input_scale: Pixels to a cell's side in an `input` that does not say. Default: 1.
        wall_share: Find the fill that gives this share of wall, before any shaping.
        chunk: Make this chunk, of `size`, of an endless world whose floor is all connected.
        drift: With `count`, redraw only this share of the noise from each cave to the next.
        require_floor: Try further seeds until this share of the shaped cave is floor. Default: 0.
        max_tries: Seeds that `require_floor` tries. Default: 100.

    Shaping:
        border: A solid rim this thick, which passages never cut. Default: 0.
        min_region: Fill floor regions of fewer cells than this. Default: 0.
        min_island: Remove wall islands of fewer cells than this. Default: 0.
        keep_largest: Fill all floor regions but the largest.
        connect: Dig short passages until the floor is one region.
        passage_width: The width of those passages, and of a chunk's doors. Default: 1.
        spawn: Report a start, and a far exit that can be reached from it.
        connectivity: The neighbours through which floor is connected; wall has the other number. Default: 4.

    Outputs:
        output: Write .png .txt .pbm .rle .h5 .csv .json .tmx, a .gif of the steps, or an .html page with sliders; -
            prints text. May be a list.
        measure: Also count regions, islands and the perimeter, and tell whether the floor spans the cave.
        scale: Pixels to a cell's side in pictures. Default: 1.
        strip: A .png shows the first steps side by side, and then the cave.
        color_regions: A .png gives each floor region a colour.
        invert: Swap wall and floor in the outputs, except .h5 and .tmx, for tools in which 1 is floor.
        tileset: The .png of tiles for each .tmx, which is written only if it is missing.
        show_spawn: Find a start and an exit as `spawn` does, and show them in pictures.
        floor_color: The colour of floor in pictures and tilesets; also as R,G,B or a name. Default: #ffff00.
        wall_color: The colour of wall. Default: #000000.
        start_color: The colour of the start. Default: #0072b2.
        exit_color: The colour of the exit. Default: #d55e00.

    Checkpoints:
        checkpoint: Keep checkpoints in this folder, from which the run can be resumed.
        every: Save after so many steps, or so much time, as 10m; auto is 30s, or longer if saving is slow. Default:
            auto.
        keep: Checkpoints to keep. Default: 3.
        time: Save and stop after this long, as 8h.
        resume: Continue the run in the folder, if it has one and the settings agree.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.caves(count, **given(locals(), "count"))


def step(
    cells: ArrayLike,
    *,
    size: Size | None = None,
    preset: Literal["roguebasin", "rotjs", "classic-3-4", "classic-2-4", "classic-3-6", "classic-5-6"] | None = None,
    stage: str | Iterable[str] | None = None,
    rule: Rule | None = None,
    fill: Share | None = None,
    steps: Integer | Literal["settle"] | None = None,
    max_steps: Integer | None = None,
    edge: Literal["wall", "open", "wrap"] | None = None,
    window: Point | None = None,
    seed: Integer | None = None,
    mask: PathLike | ArrayLike | None = None,
    wall_share: Share | None = None,
    chunk: Point | None = None,
    drift: Share | None = None,
    require_floor: Share | None = None,
    max_tries: Integer | None = None,
    border: Integer | None = None,
    min_region: Integer | None = None,
    min_island: Integer | None = None,
    keep_largest: bool | None = None,
    connect: bool | None = None,
    passage_width: Integer | None = None,
    spawn: bool | None = None,
    connectivity: Integer | None = None,
    output: PathLike | Iterable[PathLike] | None = None,
    measure: bool | None = None,
    scale: Integer | None = None,
    strip: bool | None = None,
    color_regions: bool | None = None,
    invert: bool | None = None,
    tileset: PathLike | None = None,
    show_spawn: bool | None = None,
    floor_color: Colour | None = None,
    wall_color: Colour | None = None,
    start_color: Colour | None = None,
    exit_color: Colour | None = None,
    checkpoint: PathLike | None = None,
    every: Integer | str | None = None,
    keep: Integer | None = None,
    time: Duration | None = None,
    resume: bool | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Cave:
    """As `doline cave --input`, from an array in which all but 0 is wall: `step(cells, rule="life", steps=100)`.

    A Cave goes on with its own rule and edge, unless others are given. The default is 7 steps.

    The recipe:
        size: Width and height in cells, or N for a square. Default: 256x256.
        preset: A known recipe, which other flags may change: roguebasin, rotjs, classic-3-4, classic-2-4, classic-3-6
            or classic-5-6.
        stage: A stage of a longer recipe, in place of `rule` and `steps`. With sparse=N a cell also becomes wall when
            its 5x5 without the corners has at most N walls. May be a list.
        rule: D,B: a wall stays with at least D wall neighbours, and a floor becomes wall with more than B (not "at
            least B"), so 3,4 is B5678/S345678. Also (3,4,0.4) with the fill, B3/S23, 23/3 or life. Default:
            B5678/S345678.
        fill: The chance that a cell starts as wall, as 0.4 or 40%. Default: 0.4.
        steps: Steps to run in all; settle stops at the first step that equals one of the two before it. Default: 7.
        max_steps: Where `steps=settle` gives up. Default: 10000.
        edge: Cells outside the grid are wall, or floor, or the grid is a torus. Default: wall.
        window: Make the part of the seed's endless cave that starts here; windows join without a seam.
        seed: The same seed always gives the same result. Default: drawn and reported.
        mask: Pin cells through every step: in a .txt, # is wall, . is floor and ? is free; in a .png, grey or clear is
            free.

    The source: noise or a file:
        wall_share: Find the fill that gives this share of wall, before any shaping.
        chunk: Make this chunk, of `size`, of an endless world whose floor is all connected.
        drift: With `count`, redraw only this share of the noise from each cave to the next.
        require_floor: Try further seeds until this share of the shaped cave is floor. Default: 0.
        max_tries: Seeds that `require_floor` tries. Default: 100.

    Shaping:
        border: A solid rim this thick, which passages never cut. Default: 0.
        min_region: Fill floor regions of fewer cells than this. Default: 0.
        min_island: Remove wall islands of fewer cells than this. Default: 0.
        keep_largest: Fill all floor regions but the largest.
        connect: Dig short passages until the floor is one region.
        passage_width: The width of those passages, and of a chunk's doors. Default: 1.
        spawn: Report a start, and a far exit that can be reached from it.
        connectivity: The neighbours through which floor is connected; wall has the other number. Default: 4.

    Outputs:
        output: Write .png .txt .pbm .rle .h5 .csv .json .tmx, a .gif of the steps, or an .html page with sliders; -
            prints text. May be a list.
        measure: Also count regions, islands and the perimeter, and tell whether the floor spans the cave.
        scale: Pixels to a cell's side in pictures. Default: 1.
        strip: A .png shows the first steps side by side, and then the cave.
        color_regions: A .png gives each floor region a colour.
        invert: Swap wall and floor in the outputs, except .h5 and .tmx, for tools in which 1 is floor.
        tileset: The .png of tiles for each .tmx, which is written only if it is missing.
        show_spawn: Find a start and an exit as `spawn` does, and show them in pictures.
        floor_color: The colour of floor in pictures and tilesets; also as R,G,B or a name. Default: #ffff00.
        wall_color: The colour of wall. Default: #000000.
        start_color: The colour of the start. Default: #0072b2.
        exit_color: The colour of the exit. Default: #d55e00.

    Checkpoints:
        checkpoint: Keep checkpoints in this folder, from which the run can be resumed.
        every: Save after so many steps, or so much time, as 10m; auto is 30s, or longer if saving is slow. Default:
            auto.
        keep: Checkpoints to keep. Default: 3.
        time: Save and stop after this long, as 8h.
        resume: Continue the run in the folder, if it has one and the settings agree.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.step(cells, **given(locals(), "cells"))


def measure(
    cells: ArrayLike,
    *,
    edge: Literal["wall", "open", "wrap"] | None = None,
    connectivity: Integer | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Measures:
    """As `doline cave --measure`. The settings are `edge` and `connectivity`, and a Cave brings its own.

    Settings:
        edge: Cells outside the grid are wall, or floor, or the grid is a torus. Default: wall.
        connectivity: The neighbours through which floor is connected; wall has the other number. Default: 4.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.measure(cells, **given(locals(), "cells"))


def sweep(
    *,
    rules: Literal["classic", "threshold", "all"] | None = None,
    rule: Rule | Iterable[Rule] | None = None,
    preset: Literal["roguebasin", "rotjs", "classic-3-4", "classic-2-4", "classic-3-6", "classic-5-6"] | None = None,
    stage: str | Iterable[str] | None = None,
    fill: Numbers | None = None,
    size: Size | Iterable[Size] | None = None,
    steps: Numbers | None = None,
    max_steps: Integer | None = None,
    threshold: bool | None = None,
    edge: Literal["wall", "open", "wrap"] | None = None,
    samples: Integer | None = None,
    first_sample: Integer | None = None,
    band: Numbers | None = None,
    min_connected: Share | None = None,
    measure: bool | None = None,
    connectivity: Integer | None = None,
    seed: Integer | None = None,
    output: PathLike | Iterable[PathLike] | None = None,
    checkpoint: PathLike | None = None,
    every: Integer | str | None = None,
    keep: Integer | None = None,
    time: Duration | None = None,
    resume: bool | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Sweep:
    """As `doline sweep`: `sweep(rule=[(3, 4), (2, 4)], fill="0.2:0.6:0.01", size=128)`.

    The caves:
        rules: The four classic rules, the 81 pairs D,B, or all 262144. Default: classic, unless `rule` is given.
        rule: A rule as for cave, or ranges of D and B as 2:4,4:6. May be a list.
        preset: The rule, steps and edge of a known recipe: roguebasin, rotjs, classic-3-4, classic-2-4, classic-3-6 or
            classic-5-6.
        stage: A stage of a longer recipe as for cave, in place of `rule` and `steps`. May be a list.
        fill: Fills, as 0.3,0.4 or FROM:TO:STEP with both ends. May be a list. Default: 0:1:0.01.
        size: Sizes, as 64,300x200 or FROM:TO:STEP. May be a list. Default: 256, or 64,128,256 with `threshold`.
        steps: Steps, as 1,7 or FROM:TO or settle. May be a list. Default: 7.
        max_steps: Where `steps=settle` gives up. Default: 10000.
        threshold: Also find the fill at which the floor of an endless cave stops percolating.
        edge: Cells outside the grid are wall, or floor, or the grid is a torus. Default: wrap.
        samples: Caves for each rule, size, steps and fill. Default: 32.
        first_sample: The first sample's number, to extend a sweep of the same seed. Default: 0.

    What is measured:
        band: The wall shares of an interesting cave. Default: 0.25:0.8.
        min_connected: The share of the floor that its largest region must also hold; implies `measure`. Default: 0.
        measure: Also measure regions, islands and perimeter, and find the fill at which half the caves span.
        connectivity: The neighbours through which floor is connected; wall has the other number. Default: 4.

    Settings:
        seed: The same seed always gives the same result. Default: drawn and reported.
        output: Write .json, .csv, .h5 with every sample, a .png of rules by fills, or an .html page of curves and
            caves. May be a list.

    Checkpoints:
        checkpoint: Keep checkpoints in this folder, from which the run can be resumed.
        every: Save after so many caves, or so much time, as 10m; auto is 30s, or longer if saving is slow. Default:
            auto.
        keep: Checkpoints to keep. Default: 3.
        time: Save and stop after this long, as 8h.
        resume: Continue the run in the folder, if it has one and the settings agree.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.sweep(**given(locals()))


def merge(
    folders: Iterable[PathLike],
    *,
    output: PathLike | Iterable[PathLike] | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Sweep:
    """As `doline merge`.

    Settings:
        output: Write .json, .csv, .h5 with every sample, a .png of rules by fills, or an .html page of curves and
            caves. May be a list.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.merge(folders, **given(locals(), "folders"))


def evolve(
    on_generation: Watcher | None = None,
    fitness: Fitness | None = None,
    *,
    players: Literal["classic", "rater", "net"] | None = None,
    game: Literal["tic-tac-toe", "connect-four", "gomoku"] | None = None,
    board: Size | None = None,
    line: Integer | None = None,
    opening: Integer | Literal["auto"] | None = None,
    diagonals: bool | None = None,
    gravity: bool | None = None,
    win: Literal["most", "first"] | None = None,
    population: Integer | None = None,
    generations: Integer | None = None,
    max_games: Integer | Literal["none"] | None = None,
    patience: Integer | Literal["none"] | None = None,
    filter_trials: Integer | None = None,
    rounds: Integer | Literal["auto"] | None = None,
    reward: Literal["margin", "win"] | None = None,
    scores: Literal["inherit", "fresh"] | None = None,
    score_decay: Share | None = None,
    sharing: bool | None = None,
    slip: Share | None = None,
    hall_games: Integer | None = None,
    hall_size: Integer | None = None,
    hall_every: Integer | None = None,
    replace: Share | None = None,
    inherit_penalty: Integer | None = None,
    mutation_rate: Share | None = None,
    crossover: Share | None = None,
    length_penalty: Integer | Literal["auto"] | None = None,
    islands: Integer | None = None,
    migrate_every: Integer | None = None,
    migrants: Integer | None = None,
    gauge_every: Integer | Literal["auto"] | None = None,
    gauge_games: Integer | Literal["auto"] | None = None,
    playoff: Literal["round-robin", "ancestors"] | None = None,
    max_length: Integer | None = None,
    min_fill: Integer | Literal["half"] | None = None,
    tries: Integer | None = None,
    origin: Integer | None = None,
    sight: Literal["taken", "owner"] | None = None,
    illegal: Literal["retry", "pass"] | None = None,
    fuel: Integer | Literal["auto"] | None = None,
    screen: Integer | None = None,
    lessons: Integer | Literal["auto"] | None = None,
    net_width: Integer | None = None,
    max_weights: Integer | None = None,
    seed: Integer | None = None,
    arena: PathLike | ArrayLike | None = None,
    spar: Player | tuple[Player, int] | None = None,
    start_from: Player | Iterable[Player] | None = None,
    output: PathLike | Iterable[PathLike] | None = None,
    checkpoint: PathLike | None = None,
    every: Integer | str | None = None,
    keep: Integer | None = None,
    time: Duration | None = None,
    resume: bool | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Run:
    """As `doline evolve`. An exception from a function stops the run, after saving it if it has a `checkpoint`.

    Settings:
        players: The kind of player, which also picks the defaults. Default: classic.
        seed: The same seed always gives the same result. Default: drawn and reported.
        output: Write the champion (.txt, or - to print it), the history (.csv) or the whole state (.h5). For nets, .h5
            is the champion. May be a list.

    The game:
        game: The board, the line and the rules of a known game: tic-tac-toe, connect-four or gomoku.
        board: The board, up to 64x64. Default: 5x4.
        line: Marks in a row or column that score a point. Default: 4.
        opening: Marks placed at random before the players start; auto is 4, or fewer on a tiny board. Default: auto.
        diagonals: Diagonal lines count too.
        gravity: A mark falls down its column.
        win: The most lines on the full board win, or the first line. Default: most.
        arena: Put rock on the board: the walls of a grid's file, or a new cave for each pair of games.

    Size and length of the run:
        population: Players on each island. Default: 256; for raters 32; for nets 8.
        generations: Generations to run in all; with `max_games` alone, as many as fit. Default: 1000; for raters 5000;
            for nets 250.
        max_games: Stop before the generations' games would exceed this. Default: none.
        patience: Stop when this many generations have brought no better champion. Default: none.

    The filters:
        filter_trials: Part-filled boards on which each filter is repeated. Default: 0.
        min_fill: Filter 3: cells that a classic program must fill when alone. Default: half.
        tries: Filter 3: mutants to try before giving a program up. Default: 1000.

    The tournament:
        rounds: Times a generation that players are paired at random for two games; for nets, auto is `lessons` / 16.
            Default: 16; for raters 8; for nets auto.
        reward: A game adds the lead in points to a score, or 1 for a win and -1 for a loss. Default: win.
        scores: Scores carry on and pass to children, or start each generation at 0. Default: inherit.
        score_decay: The share of an inherited score that is forgotten each generation. Default: 0.1; for nets 0.5.
        sharing: Competitive fitness sharing: the fewer who beat an opponent, the more each gains.
        slip: In each game among the population, the share of one side's moves that land on a random cell instead.
            Default: 0.8; for raters 0; for nets 0.
        hall_games: Games a generation for each program against the hall of fame; even. Default: 0.
        hall_size: Past best programs in an island's hall of fame. Default: 32.
        hall_every: Generations between admissions to the hall. Default: 5.

    Breeding:
        replace: The share of best programs whose children overwrite the worst; at most half. Default: 0.1; for raters
            0.25; for nets 0.25.
        inherit_penalty: A child starts with its parent's score minus this. Default: 1.
        mutation_rate: A child gets one edit, and after each this chance of another. Default: 0.25; for raters 0.5; for
            nets 0.5.
        crossover: The share of children that also get a slice of another of the best. Default: 0; for raters 0.3.
        length_penalty: Hundredths of a point that an instruction costs in selection; auto is 30, or 0 under 49 cells.
            Default: 0; for raters auto.
        max_length: Instructions in the longest program. Default: 48; for raters 40.
        screen: Mutants of a rater to try for one whose moves differ from its parent's, but not mostly. Default: 8.

    Islands:
        islands: Populations that evolve apart, in a ring. Default: 1; for raters 16.
        migrate_every: Generations between migrations. Default: 50; for raters 100.
        migrants: Best programs that each island copies to the next. Default: 2.

    Choosing the champion:
        gauge_every: Generations between play-offs whose winner is gauged against random and greedy; auto is 1, 2, 3, 5,
            10, 20 and so on. Default: auto.
        gauge_games: Games against each in a gauge; auto grows with the run, up to 2000. Default: auto.
        playoff: The champion is the best against the other entrants, or against past leaders. Default: ancestors; for
            raters round-robin; for nets round-robin.

    Classic programs:
        origin: A classic program's number for the first column and row. Default: 1.
        sight: What a classic look tells: that a cell is taken, or whose it is. Default: owner.
        illegal: After a place on a full or missing cell, run on or pass. Default: retry.
        fuel: Instructions in a classic turn, after which it passes; auto is 8 for each cell. Default: auto.

    Nets:
        lessons: Training games a generation, which each net plays with itself; auto is 2048, or fewer beyond 64 cells.
            Default: auto.
        net_width: Units of a founder's layer, in multiples of 32. Default: 32.
        max_weights: Weights up to which mutations may let a net grow. Default: 4000000.

    Other players:
        spar: Add games against a fixed opponent to every score: 16 a generation, unless GAMES says.
        start_from: Put these players, or runs' champions, into the first population.

    Checkpoints:
        checkpoint: Keep checkpoints in this folder, from which the run can be resumed.
        every: Save after so many generations, or so much time, as 10m; auto is 30s, or longer if saving is slow.
            Default: auto.
        keep: Checkpoints to keep. Default: 3.
        time: Save and stop after this long, as 8h.
        resume: Continue the run in the folder, if it has one and the settings agree.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.evolve(on_generation, fitness, **given(locals(), "on_generation", "fitness"))


def study(
    vary: Mapping[str, Iterable[Setting]] | None = None,
    *,
    seeds: Numbers | None = None,
    games: Integer | Literal["auto"] | None = None,
    output: PathLike | Iterable[PathLike] | None = None,
    checkpoint: PathLike | None = None,
    every: Integer | str | None = None,
    keep: Integer | None = None,
    time: Duration | None = None,
    resume: bool | None = None,
    players: Literal["classic", "rater", "net"] | None = None,
    game: Literal["tic-tac-toe", "connect-four", "gomoku"] | None = None,
    board: Size | None = None,
    line: Integer | None = None,
    opening: Integer | Literal["auto"] | None = None,
    diagonals: bool | None = None,
    gravity: bool | None = None,
    win: Literal["most", "first"] | None = None,
    population: Integer | None = None,
    generations: Integer | None = None,
    max_games: Integer | Literal["none"] | None = None,
    patience: Integer | Literal["none"] | None = None,
    filter_trials: Integer | None = None,
    rounds: Integer | Literal["auto"] | None = None,
    reward: Literal["margin", "win"] | None = None,
    scores: Literal["inherit", "fresh"] | None = None,
    score_decay: Share | None = None,
    sharing: bool | None = None,
    slip: Share | None = None,
    hall_games: Integer | None = None,
    hall_size: Integer | None = None,
    hall_every: Integer | None = None,
    replace: Share | None = None,
    inherit_penalty: Integer | None = None,
    mutation_rate: Share | None = None,
    crossover: Share | None = None,
    length_penalty: Integer | Literal["auto"] | None = None,
    islands: Integer | None = None,
    migrate_every: Integer | None = None,
    migrants: Integer | None = None,
    gauge_every: Integer | Literal["auto"] | None = None,
    gauge_games: Integer | Literal["auto"] | None = None,
    playoff: Literal["round-robin", "ancestors"] | None = None,
    max_length: Integer | None = None,
    min_fill: Integer | Literal["half"] | None = None,
    tries: Integer | None = None,
    origin: Integer | None = None,
    sight: Literal["taken", "owner"] | None = None,
    illegal: Literal["retry", "pass"] | None = None,
    fuel: Integer | Literal["auto"] | None = None,
    screen: Integer | None = None,
    lessons: Integer | Literal["auto"] | None = None,
    net_width: Integer | None = None,
    max_weights: Integer | None = None,
    arena: PathLike | ArrayLike | None = None,
    spar: Player | tuple[Player, int] | None = None,
    start_from: Player | Iterable[Player] | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Study:
    """As `doline study`: `study({"rounds": [4, 16], "spar": [None, "random"]}, seeds=range(1, 6), checkpoint="s")`.

    Settings:
        seeds: Run each combination on these seeds, given as a range or a list. Default: 1:5.
        games: Games between each two champions; auto gives each up to 10000 in all. Default: auto.
        output: Write the table (.csv), the results (.json) or the chart (.png, .svg or .pdf) here too. May be a list.
        players: The kind of player, which also picks the defaults. Default: classic.

    Checkpoints:
        checkpoint: Keep checkpoints in this folder, from which the run can be resumed.
        every: Save after so many generations, or so much time, as 10m; auto is 30s, or longer if saving is slow.
            Default: auto.
        keep: Checkpoints to keep. Default: 3.
        time: Save and stop after this long, as 8h.
        resume: Continue the run in the folder, if it has one and the settings agree.

    The game:
        game: The board, the line and the rules of a known game: tic-tac-toe, connect-four or gomoku.
        board: The board, up to 64x64. Default: 5x4.
        line: Marks in a row or column that score a point. Default: 4.
        opening: Marks placed at random before the players start; auto is 4, or fewer on a tiny board. Default: auto.
        diagonals: Diagonal lines count too.
        gravity: A mark falls down its column.
        win: The most lines on the full board win, or the first line. Default: most.
        arena: Put rock on the board: the walls of a grid's file, or a new cave for each pair of games.

    Size and length of the run:
        population: Players on each island. Default: 256.
        generations: Generations to run in all; with `max_games` alone, as many as fit. Default: 1000.
        max_games: Stop before the generations' games would exceed this. Default: none.
        patience: Stop when this many generations have brought no better champion. Default: none.

    The filters:
        filter_trials: Part-filled boards on which each filter is repeated. Default: 0.
        min_fill: Filter 3: cells that a classic program must fill when alone. Default: half.
        tries: Filter 3: mutants to try before giving a program up. Default: 1000.

    The tournament:
        rounds: Times a generation that players are paired at random for two games; for nets, auto is `lessons` / 16.
            Default: 16.
        reward: A game adds the lead in points to a score, or 1 for a win and -1 for a loss. Default: win.
        scores: Scores carry on and pass to children, or start each generation at 0. Default: inherit.
        score_decay: The share of an inherited score that is forgotten each generation. Default: 0.1.
        sharing: Competitive fitness sharing: the fewer who beat an opponent, the more each gains.
        slip: In each game among the population, the share of one side's moves that land on a random cell instead.
            Default: 0.8.
        hall_games: Games a generation for each program against the hall of fame; even. Default: 0.
        hall_size: Past best programs in an island's hall of fame. Default: 32.
        hall_every: Generations between admissions to the hall. Default: 5.

    Breeding:
        replace: The share of best programs whose children overwrite the worst; at most half. Default: 0.1.
        inherit_penalty: A child starts with its parent's score minus this. Default: 1.
        mutation_rate: A child gets one edit, and after each this chance of another. Default: 0.25.
        crossover: The share of children that also get a slice of another of the best. Default: 0.
        length_penalty: Hundredths of a point that an instruction costs in selection; auto is 30, or 0 under 49 cells.
            Default: 0.
        max_length: Instructions in the longest program. Default: 48.
        screen: Mutants of a rater to try for one whose moves differ from its parent's, but not mostly. Default: 0.

    Islands:
        islands: Populations that evolve apart, in a ring. Default: 1.
        migrate_every: Generations between migrations. Default: 50.
        migrants: Best programs that each island copies to the next. Default: 2.

    Choosing the champion:
        gauge_every: Generations between play-offs whose winner is gauged against random and greedy; auto is 1, 2, 3, 5,
            10, 20 and so on. Default: auto.
        gauge_games: Games against each in a gauge; auto grows with the run, up to 2000. Default: auto.
        playoff: The champion is the best against the other entrants, or against past leaders. Default: ancestors.

    Classic programs:
        origin: A classic program's number for the first column and row. Default: 1.
        sight: What a classic look tells: that a cell is taken, or whose it is. Default: owner.
        illegal: After a place on a full or missing cell, run on or pass. Default: retry.
        fuel: Instructions in a classic turn, after which it passes; auto is 8 for each cell. Default: auto.

    Nets:
        lessons: Training games a generation, which each net plays with itself; auto is 2048, or fewer beyond 64 cells.
        net_width: Units of a founder's layer, in multiples of 32.
        max_weights: Weights up to which mutations may let a net grow.

    Other players:
        spar: Add games against a fixed opponent to every score: 16 a generation, unless GAMES says.
        start_from: Put these players, or runs' champions, into the first population.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.study(vary, **given(locals(), "vary"))


def resume(
    folder: PathLike,
    on_generation: Watcher | None = None,
    fitness: Fitness | None = None,
    *,
    output: PathLike | Iterable[PathLike] | None = None,
    every: Integer | str | None = None,
    keep: Integer | None = None,
    time: Duration | None = None,
    steps: Integer | Literal["settle"] | None = None,
    scale: Integer | None = None,
    generations: Integer | None = None,
    max_games: Integer | Literal["none"] | None = None,
    patience: Integer | Literal["none"] | None = None,
    seeds: Numbers | None = None,
    games: Integer | Literal["auto"] | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    spar: Player | tuple[Player, int] | None = None,
    **unknown: NoReturn,
) -> Cave | Sweep | Run | Study | None:
    """As `doline resume`. A shard gives None.

    Any run:
        output: Write these files in place of the run's own. Default: as stored.
        every: Save after so many steps, caves or generations, or so much time, as 10m; auto is 30s, or longer if saving
            is slow. Default: as stored.
        keep: Checkpoints to keep. Default: as stored.
        time: Save and stop after this long, as 8h.

    A cave:
        steps: Steps to run in all; settle stops at the first step that equals one of the two before it. Default: as
            stored.
        scale: Pixels to a cell's side in pictures. Default: as stored.

    An evolution or a study:
        generations: Generations to run in all; with `max_games` alone, as many as fit. Default: as stored.
        max_games: Stop before the generations' games would exceed this. Default: as stored.
        patience: Stop when this many generations have brought no better champion. Default: as stored.

    A study:
        seeds: Run each combination on these seeds, given as a range or a list. Default: as stored.
        games: Games between each two champions; auto gives each up to 10000 in all. Default: as stored.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.resume(folder, on_generation, fitness, **given(locals(), "folder", "on_generation", "fitness"))


def match(
    a: Player,
    b: Player,
    engine: Mapping[str, str] | Setting = None,
    *,
    game: Literal["tic-tac-toe", "connect-four", "gomoku"] | None = None,
    board: Size | None = None,
    line: Integer | None = None,
    opening: Integer | Literal["auto"] | None = None,
    diagonals: bool | None = None,
    gravity: bool | None = None,
    win: Literal["most", "first"] | None = None,
    arena: PathLike | ArrayLike | None = None,
    origin: Integer | None = None,
    sight: Literal["taken", "owner"] | None = None,
    illegal: Literal["retry", "pass"] | None = None,
    fuel: Integer | Literal["auto"] | None = None,
    games: Integer | None = None,
    moves: bool | None = None,
    seed: Integer | None = None,
    output: PathLike | Iterable[PathLike] | None = None,
    engine_time: Duration | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> Match:
    """As `doline match`. A player may also be a Run, a Net, a program's text or a function; `arena` may be an array.

    The game:
        game: The board, the line and the rules of a known game: tic-tac-toe, connect-four or gomoku.
        board: The board, up to 64x64. Default: 5x4.
        line: Marks in a row or column that score a point. Default: 4.
        opening: Marks placed at random before the players start; auto is 4, or fewer on a tiny board. Default: auto.
        diagonals: Diagonal lines count too.
        gravity: A mark falls down its column.
        win: The most lines on the full board win, or the first line. Default: most.
        arena: Put rock on the board: the walls of a grid's file, or a new cave for each pair of games.

    Classic programs:
        origin: A classic program's number for the first column and row. Default: the program's own.
        sight: What a classic look tells: that a cell is taken, or whose it is. Default: the program's own.
        illegal: After a place on a full or missing cell, run on or pass. Default: the program's own.
        fuel: Instructions in a classic turn, after which it passes; auto is 8 for each cell. Default: the program's
            own.

    Settings:
        games: Games for each two players, in pairs with the seats swapped. Default: 1000.
        moves: List the moves of every game.
        seed: The same seed always gives the same result. Default: drawn and reported.
        output: Show the first game as a .png of its turns or a .gif, or the first 100 as an .html page, with the
            mover's ratings as heat. May be a list.

    Engines:
        engine_time: The longest that an engine may take for a move. Default: 10s.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.match(a, b, engine, **given(locals(), "a", "b", "engine"))


def inspect(
    path: PathLike,
    *,
    game: Literal["tic-tac-toe", "connect-four", "gomoku"] | None = None,
    board: Size | None = None,
    line: Integer | None = None,
    opening: Integer | Literal["auto"] | None = None,
    diagonals: bool | None = None,
    gravity: bool | None = None,
    win: Literal["most", "first"] | None = None,
    arena: PathLike | ArrayLike | None = None,
    origin: Integer | None = None,
    sight: Literal["taken", "owner"] | None = None,
    illegal: Literal["retry", "pass"] | None = None,
    fuel: Integer | Literal["auto"] | None = None,
    games: Integer | Literal["auto"] | None = None,
    against: PathLike | None = None,
    output: PathLike | None = None,
    threads: Integer | None = None,
    isa: Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon"] | None = None,
    **unknown: NoReturn,
) -> dict[str, Any]:
    """As `doline inspect --json`.

    The game:
        game: The board, the line and the rules of a known game: tic-tac-toe, connect-four or gomoku.
        board: The board, up to 64x64. Default: 5x4.
        line: Marks in a row or column that score a point. Default: 4.
        opening: Marks placed at random before the players start; auto is 4, or fewer on a tiny board. Default: auto.
        diagonals: Diagonal lines count too.
        gravity: A mark falls down its column.
        win: The most lines on the full board win, or the first line. Default: most.
        arena: Put rock on the board: the walls of a grid's file, or a new cave for each pair of games.

    Classic programs:
        origin: A classic program's number for the first column and row. Default: the program's own.
        sight: What a classic look tells: that a cell is taken, or whose it is. Default: the program's own.
        illegal: After a place on a full or missing cell, run on or pass. Default: the program's own.
        fuel: Instructions in a classic turn, after which it passes; auto is 8 for each cell. Default: the program's
            own.

    Settings:
        games: Games without each instruction of a program, to find its worth; auto is up to 10000 for a program's file,
            and none for a run. 0 also leaves out whether a run is improving. Default: auto.
        against: The opponent in those games. Default: the whole program.
        output: Write the program without the instructions that are worth nothing.

    Every function:
        threads: Threads to use; the result is the same with any. Default: the CPUs that the process may use.
        isa: Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any. Default: the best
            that the CPU has.
    """
    return _jobs.inspect(path, **given(locals(), "path"))
