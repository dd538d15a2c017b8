"""The experiments behind docs/experiments.md and docs/nets.md. Each prints its table as Markdown.

Usage: scripts/experiment NAME...

Finished runs are kept in build/experiments and not repeated. Delete that folder after changing the scheme.
"""

import csv
import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

from scipy.stats import mannwhitneyu

ROOT = Path(__file__).resolve().parents[1]
DOLINE = os.environ.get("DOLINE", str(ROOT / "build" / "doline"))
KEPT = ROOT / "build" / "experiments"


def doline(flags: str, *paths: Path | str) -> dict[str, Any]:
    words = [DOLINE, *flags.split(), *map(str, paths), "--json", "--quiet", "--threads", "1"]
    result: dict[str, Any] = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
    return result


@dataclass
class Run:
    champion: Path
    report: dict[str, Any]
    history: list[dict[str, str]]

    def score(self, flags: str) -> float:
        return float(doline("match --games 10000 --seed 1", self.champion, *flags.split())["score"])

    def late_mean(self, column: str) -> float:
        return mean(float(row[column]) for row in self.history[-100:])

    def takeover(self) -> float:
        """The generation from which all programs have one founder."""
        return next((float(row["generation"]) for row in self.history if row["lineages"] == "1"), len(self.history))

    def filter_share(self, passed: str, of: str) -> float:
        return float(self.report["filters"][passed] / self.report["filters"][of])


def evolve(flags: str, seeds: int) -> list[Run]:
    folder = KEPT / "_".join(flags.replace("--", "").split())
    folder.mkdir(parents=True, exist_ok=True)

    def one(seed: int) -> Run:
        champion, history, report = (folder / f"{seed}.{extension}" for extension in ("txt", "csv", "json"))
        if not report.exists():
            report.write_text(json.dumps(doline(f"evolve {flags} --seed {seed}", "-o", champion, "-o", history)))
        return Run(champion, json.loads(report.read_text()), list(csv.DictReader(history.read_text().splitlines())))

    with ThreadPoolExecutor(int(os.environ.get("JOBS", len(os.sched_getaffinity(0))))) as pool:
        return list(pool.map(one, range(1, seeds + 1)))


def table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def compare(first: str, second: str, figures: dict[str, Callable[[Run], float]]) -> None:
    """Medians with quartiles over 20 seeds, and the two-sided Mann-Whitney test."""
    groups = [
        evolve(flags.replace("--origin 1", "").replace("--inherit-penalty 1", "") + " --generations 1000", 20)
        for flags in (first, second)
    ]
    rows = []
    for name, figure in figures.items():
        values = [[figure(run) for run in group] for group in groups]
        cells = ["{1:.3g} ({0:.3g} to {2:.3g})".format(*quantiles(each)) for each in values]
        rows.append([name, *cells, f"{mannwhitneyu(*values).pvalue:.2g}"])
    table(["", f"`{first}`", f"`{second}`", "p"], rows)


def by_seed(groups: dict[str, str], seeds: int, match: str) -> None:
    rows = []
    for name, flags in groups.items():
        scores = [run.score(match) for run in evolve(flags, seeds)]
        rows.append([name, f"{median(scores):.3f}", ", ".join(f"{score:.3f}" for score in scores)])
    table(["", "median", f"seeds 1 to {seeds}"], rows)


def against_random(run: Run) -> float:
    return run.score("random --opening 0")


def learning() -> None:
    flags = "--generations 2000"
    by_seed({"the defaults": flags, "`--spar random`": f"{flags} --spar random"}, 5, "random --opening 0")


def origin() -> None:
    figures: dict[str, Callable[[Run], float]] = {
        "share that pass filter 2": lambda run: run.filter_share("passed_one_cell", "passed_calls"),
        "share of those that pass filter 3": lambda run: run.filter_share("passed_min_fill", "passed_one_cell"),
        "champion's score against `random`": against_random,
    }
    compare("--origin 0", "--origin 1", figures)


def penalty() -> None:
    figures: dict[str, Callable[[Run], float]] = {
        "generation by which one family has taken over": Run.takeover,
        "distinct programs, last 100 generations": lambda run: run.late_mean("distinct_programs"),
        "share of games drawn, last 100 generations": lambda run: run.late_mean("draw_share"),
        "champion's score against `random`": against_random,
    }
    compare("--inherit-penalty 0", "--inherit-penalty 1", figures)


def strength() -> None:
    large, small = "--players rater --board 8x8", "--players rater"
    by_seed({"8x8, score against `greedy`": large}, 5, "greedy --board 8x8")
    rows = []
    for seed, run in enumerate(evolve(small, 5), 1):
        result = doline("match --games 10000 --seed 1 --opening 0", run.champion, "random")
        rows.append([str(seed), *(f"{result[outcome] / 100:.1f}%" for outcome in ("wins", "draws", "losses"))])
        rows[-1].append(f"{run.score('greedy'):.3f}")
    table(["seed", "wins against `random`", "draws", "losses", "score against `greedy`"], rows)


def remedies() -> None:
    changes = {
        "the defaults": "",
        "`--islands 1 --population 512`": "--islands 1 --population 512",
        "`--crossover 0`": "--crossover 0",
        "`--screen 0`": "--screen 0",
        "`--length-penalty 0`": "--length-penalty 0",
        "`--hall-games 4`": "--hall-games 4",
        "`--sharing --length-penalty 30000`": "--sharing --length-penalty 30000",
    }
    flags = "--players rater --board 8x8 --max-games 6e6"
    by_seed({name: f"{flags} {change}" for name, change in changes.items()}, 3, "greedy --board 8x8")


def transfer() -> None:
    games = ["--board 8x8", "--board 15x15", "--board 8x8 --arena cave", "--board 15x15 --arena cave"]
    rows = []
    for game in games:
        results = [
            doline(f"match champion-8x8 {other} {game} --games 10000 --seed 1") for other in ("greedy", "random")
        ]
        rows.append(
            [f"`{game}`", *(f"{each['score']:.3f} ± {each['interval'][1] - each['score']:.3f}" for each in results)]
        )
    table(["", "against `greedy`", "against `random`"], rows)


def nets(flags: str, budgets: Sequence[str], seeds: int = 5) -> list[dict[str, Path]]:
    """For each seed, the champion after each number of games. One run goes on from each to the next."""
    folder = KEPT / "_".join(f"nets {flags}".replace("--", "").split())
    folder.mkdir(parents=True, exist_ok=True)

    def one(seed: int) -> dict[str, Path]:
        champions = {games: folder / f"{seed}-{games}.h5" for games in budgets}
        for games, champion in champions.items():
            if not champion.exists():
                command = f"evolve --players net {flags} --seed {seed} --max-games {games} --keep 1 --resume"
                doline(command, "--checkpoint", folder / str(seed), "-o", champion)
        return champions

    with ThreadPoolExecutor(int(os.environ.get("JOBS", len(os.sched_getaffinity(0))))) as pool:
        return list(pool.map(one, range(1, seeds + 1)))


def net_scores(name: str, board: str, pairs: Sequence[tuple[Path | str, Path | str]]) -> list[str]:
    scores = [doline(f"match --board {board} --games 10000 --seed 1", a, b)["score"] for a, b in pairs]
    return [name, f"{median(scores):.3f}", ", ".join(f"{score:.3f}" for score in scores)]


def net_strength() -> None:
    runs = nets("--board 8x8", ("3e5", "3e6", "5e6", "3e7"))
    matches: dict[str, list[tuple[Path | str, Path | str]]] = {
        "5 million games, against `greedy`": [(run["5e6"], "greedy") for run in runs],
        "the same `@3`": [(f"{run['5e6']}@3", "greedy") for run in runs],
        "5 million, against `champion-8x8`": [(run["5e6"], "champion-8x8") for run in runs],
        "3 million, against 300,000": [(run["3e6"], run["3e5"]) for run in runs],
        "30 million, against `greedy`": [(run["3e7"], "greedy") for run in runs],
        "30 million, against 3 million": [(run["3e7"], run["3e6"]) for run in runs],
    }
    table(["champion of", "median", "by seed"], [net_scores(name, "8x8", pairs) for name, pairs in matches.items()])


def net_evolution() -> None:
    """The same games with no children: eight founders each learn alone, and the play-off picks one."""
    bred = nets("--board 8x8", ("3e5", "3e6", "5e6", "3e7"))
    rows = []
    for games, seeds in (("5e6", 5), ("3e7", 1)):
        alone = [run[games] for run in nets("--board 8x8 --replace 0", (games,), seeds)]
        rows.append(net_scores(f"{games}: without, against `greedy`", "8x8", [(net, "greedy") for net in alone]))
        pairs: list[tuple[Path | str, Path | str]] = [(bred[i][games], net) for i, net in enumerate(alone)]
        rows.append(net_scores(f"{games}: with, against without", "8x8", pairs))
    table(["games", "median", "by seed"], rows)


def net_large() -> None:
    rows = [
        net_scores(games, "15x15", [(run[games], "greedy") for run in nets("--board 15x15", (games,), seeds)])
        for games, seeds in (("1e6", 5), ("4e6", 5))
    ]
    table(["games on 15x15", "median against `greedy`", "by seed"], rows)


EXPERIMENTS = {
    each.__name__: each
    for each in (strength, remedies, transfer, learning, origin, penalty, net_strength, net_evolution, net_large)
}

if __name__ == "__main__":
    if not sys.argv[1:] or not set(sys.argv[1:]) <= set(EXPERIMENTS):
        sys.exit(f"name any of: {', '.join(EXPERIMENTS)}")
    for chosen in sys.argv[1:]:
        EXPERIMENTS[chosen]()
