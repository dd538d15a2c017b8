import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from program import DOLINE, ROOT, report, run

BUILD = Path(DOLINE).parent


def call(*words, **options):
    result = subprocess.run([*map(str, words)], capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install():
    call("cmake", "--install", BUILD, "--prefix", "a prefix")
    return Path("a prefix").rename("moved").resolve()


def test_a_project_outside_the_tree_uses_the_installed_package():
    prefixes = f"{install()};{os.environ.get('CMAKE_PREFIX_PATH', '')}"
    shutil.copytree(ROOT / "examples/consumer", "consumer")
    call("cmake", "-S", "consumer", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefixes}")
    call("cmake", "--build", "out")
    assert call("out/level").split()[-1] == report("cave --size 60x20 --border 1 --connect --seed 1")["digest"]
    run("cave --size 5x4 --fill 0.1 --steps 0 --seed 1 -o arena.png")
    evolved = report("evolve --arena arena.png --population 32 --generations 20 --seed 1 -o champion.txt")
    wins = report("match champion.txt random --arena arena.png --seed 1")["wins"]
    assert call("out/breed", "arena.png").split() == [evolved["digest"], str(wins)]


def test_the_installed_headers_are_those_listed_and_need_no_other_library():
    include = install() / "include"
    headers = {str(path.relative_to(include)) for path in include.rglob("*.hpp")}
    assert headers == set(re.findall(r"`(doline/\S+\.hpp)`", (ROOT / "docs/cpp.md").read_text()))
    for header in headers:
        for name in re.findall(r"#include [<\"](.*)[>\"]", (include / header).read_text()):
            assert name in headers or re.fullmatch("[a-z_]+", name), f"{header} includes {name}"


@pytest.mark.skipif(
    not shutil.which("dpkg-shlibdeps") or "CMAKE_PREFIX_PATH" in os.environ, reason="needs Debian's libraries"
)
def test_the_deb_works_where_it_is_unpacked():
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", Path.cwd())
    (deb,) = Path().glob("doline_*.deb")
    assert all(name in call("dpkg-deb", "-f", deb, "Depends") for name in ("libtbb", "libisal", "libpng", "libstdc++"))
    call("dpkg-deb", "-x", deb, "root")
    assert Path("root/usr/share/man/man1/doline.1").read_text() == run("reference man").stdout
    assert Path("root/usr/share/bash-completion/completions/doline").read_text() == run("reference bash").stdout
    for flags in ("cave --seed 1", "evolve --population 16 --generations 5 --seed 1"):
        result = json.loads(call("root/usr/bin/doline", *flags.split(), "--json", "--checkpoint", flags[:4]))
        assert result["digest"] == report(flags)["digest"]
    call("root/usr/bin/doline", "plot", "evol", "-o", "run.png", env=os.environ | {"DOLINE_PYTHON": sys.executable})
    assert Path("run.png").exists()


def test_plot_names_its_own_package_when_that_is_missing():
    shutil.copy(DOLINE, "alone")
    run("sweep --size 8 -o a.h5")
    words = ["./alone", "plot", "a.h5", "-o", "a.png"]
    environment = os.environ | {"DOLINE_PYTHON": sys.executable, "PYTHONPATH": ""}
    result = subprocess.run(words, capture_output=True, text=True, env=environment, check=False)
    assert result.returncode == 1 and "doline's own Python package" in result.stderr and "numpy" not in result.stderr
