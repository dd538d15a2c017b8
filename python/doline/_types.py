"""The types of the functions' keywords. Where a type allows text, that is as on the command line."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike

from doline._files import PathLike

Integer = SupportsIndex | float
"""A whole number, which may be written as `1e6`."""

Share = SupportsFloat | str
"""From 0 to 1, or as `"40%"`."""

Duration = SupportsFloat | str
"""Seconds, or as `"10m"`."""

Size = SupportsIndex | Sequence[SupportsIndex] | str
"""The side of a square, or `(width, height)`."""

Point = Sequence[SupportsIndex] | str
"""`(x, y)`."""

Rule = Sequence[float | str]
"""`(3, 4)`, `"B3/S23"` or `"life"`."""

Colour = str
"""A name, or `"#rrggbb"`."""

Stamp = PathLike | ArrayLike | tuple[PathLike | ArrayLike, Sequence[SupportsIndex]]
"""A room, or a room and its `(x, y)`."""
Numbers = SupportsFloat | str | Iterable[Any]
"""One, several, or a range as `"0:1:0.1"`."""


def given(arguments: Mapping[str, Any], *positional: str) -> dict[str, Any]:
    """The keywords of a call that are not None. Unknown ones go along, so that the error can suggest the right name."""
    keywords = {**arguments, **arguments["unknown"]}
    return {
        name: value for name, value in keywords.items() if value is not None and name not in (*positional, "unknown")
    }
