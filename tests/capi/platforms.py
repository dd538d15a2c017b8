"""The library on Windows, in C# and in JavaScript. `scripts/slow-checks windows csharp wasm` runs these."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from c_library import CASES, made_by_command
from program import ROOT


def output_of(*words, **variables):
    return subprocess.check_output(words, text=True, timeout=300, env=os.environ | variables)


def test_windows_gives_the_same_digests():
    library = Path(shutil.copy(ROOT / "build/windows/doline.dll", "."))
    imports = [
        line.split()[-1].lower() for line in output_of("objdump", "-p", library).splitlines() if "DLL Name" in line
    ]
    assert set(imports) <= {"kernel32.dll", "msvcrt.dll", "advapi32.dll"}
    output_of(
        "x86_64-w64-mingw32-gcc-posix", f"-I{ROOT}/capi", ROOT / "examples/embed/level.c", library, "-o", "level.exe"
    )
    wine = {"WINEPREFIX": str(Path("wine").resolve()), "WINEDEBUG": "-all"}
    for settings in CASES:
        assert output_of("wine", "level.exe", settings, **wine).split()[-1] == made_by_command(settings)["digest"], (
            settings
        )
    failed = subprocess.run(["wine", "level.exe", "sise=3"], capture_output=True, text=True, env=os.environ | wine)
    assert failed.returncode == 1 and "did you mean size" in failed.stderr


def run_csharp(source, *arguments):
    output_of("mcs", "-warnaserror", "-out:program.exe", ROOT / "capi/Doline.cs", source)
    return output_of("mono", "program.exe", *arguments, LD_LIBRARY_PATH=str(ROOT / "build/embed")).splitlines()


def test_csharp_runs_its_example():
    Path("vault.txt").write_text("#####\n#...#\n#....\n#####\n")
    facts = made_by_command("size=60x20 seed=7 border=1 connect spawn stamp=vault.txt scatter=gold:5")
    *rows, digest = run_csharp(ROOT / "examples/embed/Level.cs")
    assert digest == facts["digest"] and rows[facts["exit"][1]][facts["exit"][0]] == ">"
    assert [rows[thing["y"]][thing["x"]] for thing in facts["objects"]] == ["$"] * 5


def summary_of(settings):
    """As Summary.cs and summary.mjs print it."""
    facts = made_by_command(settings, "--measure")
    doors = sum(name.startswith("door_") for name in facts)
    corners = sum(map(len, facts.get("outlines", [])))
    counts = [facts["walls"], facts["regions"], doors, len(facts.get("objects", [])), corners]
    return " ".join(map(str, [facts["digest"], facts["seed"], *counts]))


def test_csharp_gives_the_same_caves():
    *summaries, failure = run_csharp(ROOT / "tests/capi/Summary.cs", *CASES, "sïze=3")
    assert summaries == [summary_of(settings) for settings in CASES] and "did you mean size" in failure


def install_package():
    Path("package.json").write_text(json.dumps({"type": "module"}))
    archive = output_of("npm", "pack", "--silent", ROOT / "build/wasm/npm").strip()
    output_of("npm", "install", "--silent", "--offline", "--no-audit", f"./{archive}")


def test_wasm_gives_the_same_caves_in_node():
    install_package()
    shutil.copy(ROOT / "tests/capi/summary.mjs", ".")
    assert output_of("node", "summary.mjs", *CASES).splitlines() == [summary_of(settings) for settings in CASES]


def test_wasm_takes_typed_settings():
    install_package()
    shutil.copy(ROOT / "tests/capi/typed.mts", ".")
    output_of("tsc", "--strict", "--target", "es2022", "--module", "nodenext", "typed.mts")
    Path("room.txt").write_text("###\n#.?\n###\n")
    flags = "size=40x30 seed=3 rule=4,4 stamp=room.txt@5,6 stamp=room.txt clearance=2 spawn scatter=gold:3"
    facts = made_by_command(flags, "-o a.npy")
    stepped = made_by_command("input=a.npy rule=life steps=5")
    expected = [
        facts["digest"],
        facts["start"],
        facts["stamps"][1]["x"],
        facts["objects"][2]["y"],
        stepped["digest"],
        47,
    ]
    *found, failure = json.loads(output_of("node", "typed.mjs"))
    assert found == expected and "not a fraction" in failure
