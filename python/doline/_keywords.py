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


def packed(cells: ArrayLike) -> tuple[int, int, int, bytes]:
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


def take_arena(settings: dict[str, Setting]) -> tuple[int, int, int, bytes] | None:
    """Removes an arena that is a grid, and leaves one that is a name."""
    arena: Any = settings.get("arena")
    if arena is None or isinstance(arena, str | os.PathLike):
        return None
    del settings["arena"]
    return packed(arena)


def take_mask(settings: dict[str, Setting]) -> list[tuple[int, int, int, bytes]]:
    """Removes a mask that is a grid, and gives its walls and its floor."""
    mask: Any = settings.get("mask")
    if mask is None or isinstance(mask, str | os.PathLike):
        return []
    del settings["mask"]
    packed(mask)  # It refuses what is no grid.
    return [packed(np.asarray(mask) > 0), packed(np.asarray(mask) < 0)]
