"""The layers of docs/architecture.md: no include points up, between folders or between the modules of one."""

import json
import re
from collections import defaultdict

import pytest
from program import ROOT

from doline import _core

# From the bottom up. Those in one string stand side by side, and neither may include the other.
FOLDERS = ["kernels", "settings", "cave evolve", "io", "run", "cli python capi"]
MODULES = {
    "kernels": ["base", "exec", "random", "grid", "gpu"],
    "cave": ["settings", "step", "regions", "make sweep"],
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


def level(levels, name):
    (number,) = (i for i, names in enumerate(levels) if name in names.split())
    return number


def height(name):
    """Its place among its folder's modules. An installed header is as high as what it or its source includes."""
    folder, *module, _ = name.split("/")
    if module:
        return level(MODULES[folder], module[0])
    own = includes(SOURCES.get(name, "") + SOURCES.get(name.replace(".hpp", ".cpp"), ""))
    return max((height(header) for header in own if header != name and header.startswith(f"{folder}/")), default=-1)


def may_include(source, header):
    (folder, *module), (other_folder, *other_module) = source.split("/")[:-1], header.split("/")[:-1]
    if source in INSTALLED and header not in INSTALLED:
        return False
    if folder != other_folder:
        return level(FOLDERS, other_folder) < level(FOLDERS, folder)
    if not module or module == other_module:
        return True
    return height(header) < height(source) if other_module else height(header) <= height(source)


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
        ("evolve/kind/a.hpp", "evolve/player.hpp", False),
        ("evolve/kind/a.hpp", "evolve/program_data.hpp", True),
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
        folder, *module, file = name.split("/")
        if module:
            assert module in [[known] for known in " ".join(MODULES[folder]).split()], name
        elif folder in MODULES:
            header = f"{folder}/{file.replace('.cpp', '.hpp')}"
            assert header in INSTALLED, name


def test_only_the_table_knows_the_kinds():
    for kind in KINDS:
        outside = {name for name in SOURCES if not name.startswith(f"evolve/{kind}/")}
        assert outside & sources_with(f'"evolve/{kind}/') == {"evolve/play/kinds.cpp", "evolve/play/movers_kernel.hpp"}
        assert outside & sources_with(f"(Kind|Style)::{kind}") <= {
            "evolve/play/movers_kernel.hpp",
            "run/across/workloads.cpp",
            *INSTALLED,
        }


def test_no_installed_header_shows_settings():
    assert INSTALLED & sources_with(r"\bSettings?\b") == set()


def test_only_kernels_and_front_ends_name_an_instruction_set():
    allowed = ("run/base/machine_settings", "run/ranks/follower")
    assert {name for name in sources_with(r"\bIsa\b", "run/") if not name.startswith(allowed)} == set()
    assert sources_with(r"\bIsa\b", "io/") == sources_with(r"\bIsa\b", "evolve/population/") == set()


def test_every_setting_that_a_message_names_is_declared():
    declared = {setting["name"] for each in json.loads(_core.declarations()).values() for setting in each}
    declared |= set(
        re.findall(r'_setting\(\s*"(\w+)"', "".join(SOURCES[name] for name in SOURCES if name.startswith("cli/")))
    )
    code = re.sub(r"//.*", "", "".join(SOURCES.values()))
    assert set(re.findall(r"`(\w+)[`=]", code)) - declared == set()


def test_mpi_has_one_module_and_io_simulates_nothing():
    assert sources_with("<mpi.h>") == {"run/ranks/cluster.cpp"}
    assert sources_with(r"\b(make_cave|Stepper|sweep_rows(?=\()|Block|play_match|Referee|Evolver)\b", "io/") == set()


def test_the_library_names_settings_and_not_flags():
    for folder in MODULES:
        for name in sources_with(r'"[^"\n]*--[a-z]', folder + "/"):
            flagged = re.findall(r'"[^"\n]*--[a-z][^"\n]*"', SOURCES[name])
            assert all(re.search(r"(doline \w+|srun) --", text) for text in flagged), name


def test_no_two_types_share_a_name():
    """The linker would silently join their inline functions, and those of their vectors."""
    places = defaultdict(list)
    for name, text in SOURCES.items():
        linked = re.sub(r"^namespace \{$.*?^\}  // namespace$", "", text, flags=re.M | re.S)
        for space, body in re.findall(r"^namespace (\S+) \{$(.*?)^\}  // namespace \1$", linked, flags=re.M | re.S):
            for kind in re.findall(r"^(?:struct|class|enum class|union) (\w+)(?: final)? [{:]", body, flags=re.M):
                places[f"{space}::{kind}"].append(name)
    assert "doline::Recipe" in places
    assert {kind: names for kind, names in places.items() if len(names) > 1} == {}
