"""The manual's tutorials print what they say they do.

A `console` block has commands after `$`, each with some of its lines of output, in which `...` stands for any text.
A block whose fence names a file, as in "```toml level.toml", is saved under that name.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from program import DOLINE, HAS_MPI, ROOT

OUT_OF_TIME = 75
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(DOLINE).parent}:{os.environ['PATH']}",
    "DOLINE_PYTHON": sys.executable,
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
}


def check(command, expected):
    if not (HAS_MPI and shutil.which("mpirun")):
        command = command.removeprefix("mpirun -n 2 ")
    result = subprocess.run(
        ["bash", "-c", command],
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )
    assert result.returncode == (OUT_OF_TIME if "--time" in command else 0), result.stdout
    printed = iter(result.stdout.splitlines())
    for line in expected:
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert line == "..." or any(re.fullmatch(pattern, one) for one in printed), f"{line}\n{result.stdout}"


@pytest.mark.parametrize("name", ["level", "threshold", "evolution", "cluster"])
def test_a_tutorial_prints_what_it_shows(name):
    page = (ROOT / f"docs/tutorial-{name}.md").read_text()
    commands = 0
    for language, file, text in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if file:
            Path(file).write_text(text)
        elif language == "console":
            for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, *expected = part.splitlines()
                check(command, expected)
                commands += 1
    assert commands >= 3
