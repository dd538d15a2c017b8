"""Running the benchmarks. Other load only slows a run, so each rate is the best of several rounds that take turns."""

import json
import os
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

ROUNDS = int(os.environ.get("ROUNDS", "5"))
Rates = dict[str, float]

# Every setting that matters is given, so that the work stays the same if a default changes.
PLAIN_SCHEME = (
    "--mutations point --sight taken --rounds 4 --reward margin --score-decay 0 --replace 0.25 --mutation-rate 0.5 "
    "--slip 0 --playoff round-robin"
)


def doline(build: Path, arguments: str, launcher: str = "", folder: Path | None = None) -> dict[str, Any]:
    words = [*launcher.split(), str(build / "doline"), *arguments.split(), "--json", "--quiet"]
    report: dict[str, Any] = json.loads(subprocess.check_output(words, cwd=folder))
    return report


def bench_names(build: Path) -> list[str]:
    listed = subprocess.check_output([build / "doline_bench", "--benchmark_list_tests"], text=True)
    return [line.removesuffix("/real_time") for line in listed.split()]


def bench_rates(build: Path, pattern: str, copies: int = 1) -> Rates:
    """One round of doline_bench. With several copies at once, their rates are added."""
    flags = [f"--benchmark_filter={pattern}", "--benchmark_min_time=0.15", "--benchmark_format=json"]
    words = [str(build / "doline_bench"), *flags]
    rates: Rates = {}
    for process in [subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) for _ in range(copies)]:
        output, errors = process.communicate()
        if process.returncode != 0:
            raise SystemExit(errors.decode())
        for result in json.loads(output)["benchmarks"] if output.strip() else []:
            name = result["name"].removesuffix("/real_time")
            rates[name] = rates.get(name, 0) + result["rate"]
    return rates


def best_of(measures: Iterable[Callable[[], Rates]]) -> Rates:
    best: Rates = {}
    for measure in ROUNDS * list(measures):
        for name, rate in measure().items():
            best[name] = max(best.get(name, 0), rate)
    return best
