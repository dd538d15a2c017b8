"""Running the built program as a user does."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
DOLINE = os.environ.get("DOLINE", str(ROOT / "build" / "doline"))

needs_opencl = pytest.mark.skipif(not any(Path("/etc/OpenCL/vendors").glob("*.icd")), reason="needs an OpenCL driver")

HAS_MPI = Path(DOLINE).exists() and b"MPI_Init_thread" in Path(DOLINE).read_bytes()

# The defaults of release 0.1.0, as CHANGELOG.md gives them.
PLAIN_SCHEME = (
    "--mutations point --sight taken --rounds 4 --reward margin --score-decay 0 --replace 0.25 --mutation-rate 0.5 "
    "--slip 0 --playoff round-robin"
)


def command(*words):
    """A string is split at spaces; a Path is one word."""
    return [DOLINE, *(part for word in words for part in (word.split() if isinstance(word, str) else [str(word)]))]


def run(*words, status=0, **options):
    result = subprocess.run(command(*words), capture_output=True, text=True, timeout=300, check=False, **options)
    assert result.returncode == status, result.stderr
    return result


def report(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def refusal(*words, status=2, **options):
    """The one sentence with which a command fails. It must leave no file behind."""
    before = set(Path().rglob("*"))
    result = run(*words, status=status, **options)
    assert result.stdout == ""
    assert result.stderr.startswith("doline: ") and result.stderr.count("\n") == 1, result.stderr
    assert set(Path().rglob("*")) == before
    return result.stderr


def heed_signals():
    """For `preexec_fn`. Tests run under nohup or in the background would pass on the signals that they ignore."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


STARTED = []
"""The processes that are killed when the test ends, so that one which fails leaves no endless job running."""


def start(*words, stderr=subprocess.PIPE):
    process = subprocess.Popen(
        command(*words), stdout=subprocess.PIPE, stderr=stderr, text=True, preexec_fn=heed_signals
    )
    STARTED.append(process)
    return process


def launch(ranks, *words):
    launcher = f"mpirun --allow-run-as-root --oversubscribe --bind-to none -n {ranks}"
    words = [*launcher.split(), *command(*words, "--threads 1")]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, stdin=subprocess.DEVNULL, text=True)


def on_ranks(ranks, *words):
    process = launch(ranks, *words, "--json")
    output, errors = process.communicate(timeout=200)
    assert process.returncode == 0, errors
    return json.loads(output)  # It would not parse if two ranks had printed.


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def checkpoints(folder):
    return sorted(Path(folder).glob("checkpoint-*.h5"))


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def file_limit(size):
    """Options under which writing beyond `size` fails, as on a full disk."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def isas():
    names = ["scalar", "sse2", "avx2", "avx512", "neon"]
    trial = "cave --size 1 --quiet --isa"
    return [name for name in names if subprocess.run(command(trial, name), capture_output=True).returncode == 0]


def cells(path):
    with h5py.File(path) as f:
        width = f.attrs["width"]
        return np.unpackbits(f["cells"][:], axis=1, bitorder="little")[:, :width]


def cave(*words):
    """The cave that those flags make, with 1 for wall."""
    return np.array([[c == "#" for c in row] for row in run("cave", *words, "-o -").stdout.split()], dtype=np.uint8)


def bytes_being_written():
    try:
        return sum(path.stat().st_size for path in Path().glob(".doline-*"))
    except FileNotFoundError:
        return 0
