"""The names of rules, in Golly's notation for each lattice."""

import re
from itertools import groupby
from typing import Any

WIDE = re.compile(r"R(\d+),C0,M1,S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),N([MN])")


def wide_neighbours(radius: int, diamond: bool) -> int:
    return (2 if diamond else 4) * radius * (radius + 1)


def ranges_text(counts: list[int]) -> str:
    runs = [[count for _, count in run] for _, run in groupby(enumerate(counts), lambda pair: pair[1] - pair[0])]
    return ",".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else ",".join(map(str, run)) for run in runs)


def rule_name(facts: dict[str, Any], birth: int, survival: int) -> str:
    """From the numbers in a sweep's `.h5`, whose attributes have the lattice."""
    neighborhood, radius = facts.get("neighborhood", "moore"), facts.get("radius", 1)
    if radius > 1:
        cells = wide_neighbours(radius, neighborhood != "moore") + 1
        (last_birth, first_birth), (last, first) = divmod(birth, 65536), divmod(survival, 65536)
        born = f"{first_birth}..{cells if last_birth == cells - 1 else last_birth}"
        born = born if first_birth <= last_birth else f"{cells}..{cells}"
        stays = f"{first + 1}..{last + 1}" if first <= last else "0..0"
        return f"R{radius},C0,M1,S{stays},B{born},N{'M' if neighborhood == 'moore' else 'N'}"
    births, survivals = ([n for n in range(27) if counts >> n & 1] for counts in (birth, survival))
    if facts.get("dimensions") == 3:
        return f"3D{ranges_text(survivals)}/{ranges_text(births)}{'' if neighborhood == 'moore' else 'F'}"
    suffix = {"moore": "", "hex": "H", "von-neumann": "V"}[neighborhood]
    return f"B{''.join(map(str, births))}/S{''.join(map(str, survivals))}{suffix}"


def counts_of(rule: str) -> tuple[int, set[int], set[int]] | None:
    """A cell's neighbours, and the counts for birth and for survival. A recipe of several stages has none."""
    if flat := re.fullmatch(r"B(\d*)/S(\d*)([HV]?)", rule):
        return {"": 8, "H": 6, "V": 4}[flat[3]], set(map(int, flat[1])), set(map(int, flat[2]))
    if solid := re.fullmatch(r"3D([\d.,]*)/([\d.,]*)(F?)", rule):
        survival, birth = (
            {
                n
                for least, most in re.findall(r"(\d+)(?:\.\.(\d+))?", text)
                for n in range(int(least), int(most or least) + 1)
            }
            for text in solid.group(1, 2)
        )
        return 6 if solid[3] else 26, birth, survival
    if wide := WIDE.fullmatch(rule):
        radius, first, last, first_birth, last_birth = map(int, wide.groups()[:5])
        neighbours = wide_neighbours(radius, wide[6] == "N")
        return neighbours, set(range(first_birth, min(last_birth, neighbours) + 1)), set(range(max(first - 1, 0), last))
    return None


def limits_of(rule: str) -> tuple[int, int] | None:
    """D and B, if it is a threshold rule."""
    if not (counts := counts_of(rule)):
        return None
    most, birth, survival = counts
    d, b = most + 1 - len(survival), most - len(birth)
    is_threshold = survival == set(range(d, most + 1)) and birth == set(range(b + 1, most + 1))
    return (d, b) if d <= most and b >= 0 and is_threshold else None


def map_side(rule: str) -> int:
    """The values of D, and of B, on that rule's lattice."""
    counts = counts_of(rule)
    return counts[0] + 1 if counts else 9
