"""Writes python/doline/_api.py: the functions of _jobs.py, with a typed keyword for each declared setting.

Run it after changing a setting, with build/python on PYTHONPATH. With --check it only compares.
"""

import ast
import json
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

from doline import _core

PACKAGE = Path(__file__).resolve().parents[1] / "python/doline"
Declaration = dict[str, Any]

HEADER = '''"""The public functions. scripts/python_api.py generates this file from the settings' declarations; do not edit it."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NoReturn

from numpy.typing import ArrayLike

from doline import _jobs
from doline._cave import Cave, Measures
from doline._files import PathLike
from doline._jobs import Fitness, Watcher
from doline._keywords import Setting
from doline._match import Match
from doline._run import Run
from doline._seats import Player
from doline._study import Study
from doline._sweep import Sweep
from doline._types import Colour, Duration, Integer, Numbers, Point, Rule, Share, Size, given
'''

# Each function, whose settings it takes, and those that it leaves out.
FUNCTIONS = [
    ("cave", "cave", {"count"}),
    ("caves", "cave", set()),
    ("step", "cave", {"input", "input_scale", "count"}),
    ("measure", "measure", set()),
    ("sweep", "sweep", {"shard"}),
    ("merge", "merge", set()),
    ("evolve", "evolve", set()),
    ("study", "study", set()),
    ("resume", "resume", set()),
    ("match", "match", set()),
    ("inspect", "inspect", set()),
]

TYPES = {
    "toggle": "bool",
    "integer": "Integer",
    "share": "Share",
    "time": "Duration",
    "text": "str",
    "path": "PathLike",
    "size": "Size",
    "point": "Point",
    "rule": "Rule",
    "colour": "Colour",
    "numbers": "Numbers",
}

# Where Python takes more than the command line's text.
WIDER_TYPES = {
    "mask": "PathLike | ArrayLike",
    "arena": "PathLike | ArrayLike",
    "against": "PathLike",
    "spar": "Player | tuple[Player, int]",
    "start_from": "Player | Iterable[Player]",
    "every": "Integer | str",
    "band": "Numbers",
    "connectivity": "Integer",
}


def type_of(setting: Declaration) -> str:
    if setting["name"] in WIDER_TYPES:
        return WIDER_TYPES[setting["name"]]
    choices = [TYPES[setting["type"]]] if setting["type"] != "word" else []
    if setting["words"]:
        choices.append(f"Literal[{', '.join(map(repr, setting['words']))}]")
    one = " | ".join(choices)
    return f"{one} | Iterable[{one}]" if setting["repeats"] and setting["type"] != "numbers" else one


def docstring_of(summary: str, settings: list[Declaration]) -> str:
    groups: dict[str, list[str]] = {}
    for setting in settings:
        default = f" Default: {setting['default']}." if setting["default"] else ""
        line = f"{setting['name']}: {setting['help'].replace('May repeat', 'May be a list')}.{default}"
        lines = textwrap.wrap(line, 116, initial_indent=" " * 4, subsequent_indent=" " * 8)
        groups.setdefault(setting["group"] or "Settings", []).extend(lines)
    sections = [f"{group}:\n" + "\n".join(lines) for group, lines in groups.items()]
    return textwrap.indent('"""' + "\n\n".join([summary, *sections]) + '\n"""', " " * 4)


def source_of(job: ast.FunctionDef, settings: list[Declaration]) -> str:
    positional = [argument.arg for argument in job.args.args]
    settings = [setting for setting in settings if setting["name"] not in positional]
    job.args.kwarg = None
    parameters = [ast.unparse(job.args)] if positional else []
    parameters += ["*", *(f"{setting['name']}: {type_of(setting)} | None = None" for setting in settings)]
    if job.name == "resume":
        parameters.append(f"spar: {WIDER_TYPES['spar']} | None = None")
    arguments = [*positional, f"**given({', '.join(['locals()', *map(repr, positional)])})"]
    return (
        f"def {job.name}({', '.join(parameters)}, **unknown: NoReturn) -> {ast.unparse(job.returns or ast.Constant(None))}:\n"
        f"{docstring_of(ast.get_docstring(job) or '', settings)}\n"
        f"    return _jobs.{job.name}({', '.join(arguments)})\n"
    )


def api_text() -> str:
    declared = json.loads(_core.declarations())
    tree = ast.parse((PACKAGE / "_jobs.py").read_text())
    jobs = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    sources = [
        source_of(jobs[name], [setting for setting in declared[owner] if setting["name"] not in left_out])
        for name, owner, left_out in FUNCTIONS
    ]
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(PACKAGE / "_api.py")]
    return subprocess.check_output(formatter, input="\n".join([HEADER, *sources]), text=True, cwd=PACKAGE)


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        (PACKAGE / "_api.py").write_text(api_text())
    elif (PACKAGE / "_api.py").read_text() != api_text():
        sys.exit("python/doline/_api.py is out of date; run scripts/python_api.py")
