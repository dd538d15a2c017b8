from collections.abc import Iterable
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Net:
    """A net as a player. It plays only on its own size of board."""

    description: str
    genome: bytes = field(repr=False)
    depth: int = 1
    game: str = field(default="", repr=False)
    """The game that it was bred for, in the words of a program's first line."""

    def __matmul__(self, depth: int) -> "Net":
        return replace(self, depth=depth)


@dataclass(frozen=True)
class Member:
    player: str | Net
    """A program's text, or a net."""
    island: int
    score: int
    id: int
    parent: int
    founder: int
    born: int


def player_from(text: str, genome: bytes) -> str | Net:
    if not genome:
        return text
    description, game = text.splitlines(keepends=True)
    return Net(description, genome, game=game)


def members_from(rows: Iterable[tuple[tuple[str, bytes], int, int, int, int, int, int]]) -> list[Member]:
    return [Member(player_from(*player), *numbers) for player, *numbers in rows]
