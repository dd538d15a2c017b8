from collections.abc import Iterable
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Net:
    """A net as a player. It plays only on its own size of board."""

    description: str
    genome: bytes = field(repr=False)
    depth: int = 1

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
    return Net(text, genome) if genome else text


def members_from(rows: Iterable[tuple[tuple[str, bytes], int, int, int, int, int, int]]) -> list[Member]:
    return [Member(player_from(*player), *numbers) for player, *numbers in rows]
