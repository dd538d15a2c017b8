"""From Python's values to what the extension takes."""

import os
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from doline._errors import InputError

Setting = str | float | os.PathLike[str] | np.generic | Iterable[Any] | None
"""A flag's text; or a number, a path, a tuple of numbers such as a size, or a list for a flag that repeats."""

Packed = tuple[int, int, int, bytes]
"""A grid's width, height and depth, and its rows as bits."""

SEPARATORS = {"size": "x", "board": "x", "band": ":"}
ROUNDING_ERRORS = 64
"""As many as add up over a long `numpy.arange`."""


def meant(number: float | np.floating[Any]) -> float:
    """The decimal that a number of any precision prints as. Arithmetic may leave a share a hair below 0 or above 1."""
    decimal = float(str(number) if isinstance(number, np.floating) else number)
    share = min(max(decimal, 0.0), 1.0)
    unit = np.finfo(np.float32).eps if isinstance(number, np.float32) else np.finfo(np.float64).eps
    return share if abs(decimal - share) <= ROUNDING_ERRORS * unit else decimal


def texts(name: str, value: object, listed: bool = False) -> list[str]:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, float | np.floating):
        value = meant(value)
    if isinstance(value, np.generic):
        value = value.item()
    if name == "band" and isinstance(value, list | np.ndarray) and len(value) == 2:
        value = tuple(value)
    if isinstance(value, bool):
        return [str(value).lower()]
    if isinstance(value, float):
        # A list from numpy.linspace or arange is meant as the short decimals that it comes close to.
        return [str(int(value)) if value.is_integer() else f"{value:.12g}" if listed else repr(value)]
    if isinstance(value, int | str | os.PathLike):
        text = os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
        if any("\ud800" <= letter <= "\udfff" for letter in text):
            raise InputError(f"{name}: {text!r} is not UTF-8; choose another name")
        return [text]
    if isinstance(value, tuple) and value and all(isinstance(item, Real) for item in value):
        return [SEPARATORS.get(name, ",").join(texts(name, item)[0] for item in value)]
    if isinstance(value, Iterable) and not isinstance(value, bytes | Mapping):
        return [text for item in value for text in texts(name, item, listed=True)]
    raise TypeError(f"{name}: a {type(value).__name__} is not a setting's value")


def keywords(settings: Mapping[str, Setting]) -> dict[str, list[str]]:
    return {name: texts(name, value) for name, value in settings.items() if value is not None}


def packed(cells: ArrayLike) -> Packed:
    grid = np.asarray(cells)
    if grid.ndim not in (2, 3) or grid.dtype.kind not in "biuf":
        raise InputError(
            f"a grid is an array of numbers in two or three dimensions, not {grid.ndim} dimensions of {grid.dtype}"
        )
    return (
        grid.shape[-1],
        grid.shape[-2],
        grid.shape[0] if grid.ndim == 3 else 0,
        np.packbits(grid.astype(np.bool_, copy=False), axis=-1, bitorder="little").tobytes(),
    )


def take_arena(settings: dict[str, Setting]) -> Packed | None:
    """Removes an arena that is a grid, and leaves one that is a name."""
    arena: Any = settings.get("arena")
    if arena is None or isinstance(arena, str | os.PathLike):
        return None
    del settings["arena"]
    return packed(arena)


def take_pins(settings: dict[str, Any]) -> dict[str, tuple[Packed, Packed]]:
    """Gives a name to each mask or stamp that is a grid, and returns their walls and their floors by those names."""
    pins = {}

    def named(grid: ArrayLike, name: str, zero_is_floor: bool) -> str:
        packed(grid)  # It refuses what is no grid.
        cells = np.asarray(grid)
        pins[name] = (packed(cells > 0), packed(cells == 0 if zero_is_floor and not (cells < 0).any() else cells < 0))
        return name

    if not isinstance(settings.get("mask"), str | os.PathLike | None):
        settings["mask"] = named(settings["mask"], "(array)", zero_is_floor=False)
    if (stamps := settings.get("stamp")) is not None:
        settings["stamp"] = []
        for stamp in stamps if isinstance(stamps, list) else [stamps]:
            room, place = stamp if isinstance(stamp, tuple) else (stamp, None)
            is_file = isinstance(room, str | os.PathLike)
            name = os.fsdecode(room) if is_file else named(room, f"(array {len(pins) + 1})", zero_is_floor=True)
            settings["stamp"].append(name if place is None else f"{name}@{texts('stamp', tuple(place))[0]}")
    return pins


def take_fills(settings: dict[str, Any]) -> tuple[int, int, bytes] | None:
    """Removes a fill map that is an array."""
    if isinstance(settings.get("fill_map"), str | os.PathLike | None):
        return None
    fills = np.asarray(settings.pop("fill_map"), np.float64)
    if fills.ndim != 2:
        raise InputError(f"fill_map is an array of fills in two dimensions, not {fills.ndim}")
    return fills.shape[1], fills.shape[0], fills.tobytes()


def spell_out_mappings(settings: dict[str, Any]) -> None:
    """`scatter={"gold": 12}` and `fill_by_depth={0: 0.3, 400: 0.5}` become the flags' text."""
    if isinstance(things := settings.get("scatter"), Mapping):
        settings["scatter"] = [f"{name}:{count}" for name, count in things.items()] or None
    if isinstance(fills := settings.get("fill_by_depth"), Mapping):
        settings["fill_by_depth"] = ",".join(f"{row}:{fills[row]}" for row in sorted(fills))
