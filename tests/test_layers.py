"""The house of docs/architecture.md: no include points up, between folders or between the rooms of one."""

import re

import pytest
from program import ROOT

# From the bottom up. Those in one string stand side by side, and neither may include the other.
FOLDERS = ["kernels", "settings", "cave evolve", "io", "run", "cli python"]
ROOMS = {
    "kernels": ["base", "exec", "random", "grid"],
    "cave": ["settings", "step", "regions", "sweep"],
    "evolve": ["table", "kind", "classic rater net solve", "play", "population"],
    "io": ["base", "grid sweep game"],
    "run": ["base", "cave sweep game", "study", "across ranks"],
}
KINDS = ["classic", "rater", "net"]
SOURCES = {
    str(path.relative_to(ROOT)): path.read_text()
    for folder in " ".join(FOLDERS).split()
    for path in sorted((ROOT / folder).rglob("*.[ch]pp"))
}
INSTALLED = {
    f"{folder}/{name}.hpp"
    for folder, names in re.findall(r"doline_publish\((\w+) (.*)\)", (ROOT / "CMakeLists.txt").read_text())
    for name in names.split()
}


def storey(storeys, name):
    (number,) = (i for i, names in enumerate(storeys) if name in names.split())
    return number


def may_include(source, header):
    (folder, *room), (other_folder, *other_room) = source.split("/")[:-1], header.split("/")[:-1]
    if source in INSTALLED and header not in INSTALLED:
        return False
    if folder != other_folder:
        return storey(FOLDERS, other_folder) < storey(FOLDERS, folder)
    # Installed headers lie below their folder's rooms, and their sources above them.
    if not room or not other_room or room == other_room:
        return True
    return storey(ROOMS[folder], other_room[0]) < storey(ROOMS[folder], room[0])


def includes(text):
    return re.findall(r'^#\s*include "(.*\.hpp)"', text, re.MULTILINE)


def sources_with(pattern, under=""):
    return {name for name, text in SOURCES.items() if name.startswith(under) and re.search(pattern, text)}


@pytest.mark.parametrize(
    ("source", "header", "allowed"),
    [
        ("run/game/a.cpp", "io/base/b.hpp", True),
        ("io/base/a.cpp", "run/base/b.hpp", False),
        ("cave/step/a.cpp", "evolve/game.hpp", False),
        ("cave/sweep/a.hpp", "cave/step/b.hpp", True),
        ("cave/step/a.hpp", "cave/sweep/b.hpp", False),
        ("evolve/rater/a.cpp", "evolve/classic/b.hpp", False),
        ("cave/cave.cpp", "cave/sweep/b.hpp", True),
        ("cave/cave.hpp", "kernels/base/b.hpp", False),
    ],
)
def test_the_rule_tells_up_from_down(source, header, allowed):
    assert may_include(source, header) == allowed


def test_no_include_points_up():
    pairs = [(source, header) for source, text in SOURCES.items() for header in includes(text)]
    assert len(pairs) > 500
    assert [pair for pair in pairs if pair[1] not in SOURCES or not may_include(*pair)] == []


def test_a_root_holds_only_installed_headers_and_their_sources():
    for name in SOURCES:
        folder, *room, file = name.split("/")
        if room:
            assert room in [[known] for known in " ".join(ROOMS[folder]).split()], name
        elif folder in ROOMS:
            header = f"{folder}/{file.replace('.cpp', '.hpp')}"
            assert header in INSTALLED or name == "evolve/program_text.cpp", name


def test_only_the_table_knows_the_kinds():
    for kind in KINDS:
        outside = {name for name in SOURCES if not name.startswith(f"evolve/{kind}/")}
        assert outside & sources_with(f'"evolve/{kind}/') == {"evolve/play/kinds.cpp", "evolve/play/movers_kernel.hpp"}
        assert outside & sources_with(f"(Kind|Style)::{kind}") <= {
            "evolve/play/movers_kernel.hpp",
            "run/across/workloads.cpp",
            *INSTALLED,
        }


def test_mpi_has_one_room_and_io_simulates_nothing():
    assert sources_with("<mpi.h>") == {"run/ranks/cluster.cpp"}
    assert (
        sources_with(r"\b(make_cave|stream_cave|Stepper|sweep_rows(?=\()|Block|play_match|Referee|Evolver)\b", "io/")
        == set()
    )


def test_the_library_names_settings_and_not_flags():
    for folder in ROOMS:
        for name in sources_with(r'"[^"\n]*--[a-z]', folder + "/"):
            flagged = re.findall(r'"[^"\n]*--[a-z][^"\n]*"', SOURCES[name])
            assert all(re.search(r"(doline \w+|srun) --", text) for text in flagged), name
