"""The generated signatures: editors, `help` and mypy know every keyword."""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from program import ROOT

import doline


def test_the_signatures_are_those_of_the_declarations():
    environment = {"PYTHONPATH": str(Path(doline.__file__).parents[1])}
    subprocess.run([sys.executable, ROOT / "scripts/python_api.py", "--check"], check=True, env=environment)


def test_help_has_each_keyword_with_its_default():
    assert {"size", "wall_share", "threads"} <= inspect.signature(doline.cave).parameters.keys()
    assert "max_steps: The most steps that `steps=settle` runs. Default: 10000." in doline.cave.__doc__
    assert "for nets 8" in doline.evolve.__doc__


def test_a_misspelt_keyword_gets_a_suggestion():
    with pytest.raises(doline.InputError, match="did you mean passage_width"):
        doline.cave(pasage_width=2)


def test_mypy_finds_wrong_keywords_and_accepts_right_ones():
    calls = [
        "doline.cave(size=(80, 50), rule=(3, 4), fill=0.4, edge='wrap', output=['a.png'], steps='settle')",
        "doline.evolve(players='net', max_games=3e7, spar=('greedy', 4))",
        "doline.sweep(rule=[(3, 4), 'life'], fill='0:1:0.1', size=[64, 128])",
        "doline.cave(edge='torus')",
        "doline.cave(sise=80)",
        "doline.match('random', 'greedy', moves='yes')",
    ]
    Path("calls.py").write_text("\n".join(["import doline", *calls]))
    words = [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "calls.py"]
    said = subprocess.run(words, env={"MYPYPATH": str(ROOT / "python")}, capture_output=True, text=True, check=False)
    assert [line.split(":")[1] for line in said.stdout.splitlines() if ": error" in line] == ["5", "6", "7"]
