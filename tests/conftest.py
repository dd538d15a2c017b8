import os
from pathlib import Path

import pytest
from program import STARTED

# Otherwise mpirun loads the OpenCL drivers, and PoCL takes the signals that mpirun should pass on.
os.environ["HWLOC_COMPONENTS"] = "-opencl"
# Compiled kernels are kept with the build, and shared with the unit tests.
os.environ["XDG_CACHE_HOME"] = str(Path(__file__).resolve().parents[1] / "build/cache")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_no_process_left():
    yield
    while STARTED:
        STARTED.pop().kill()
