"""The experiments behind docs/experiments.md and docs/nets.md. Each prints its table as Markdown.

Usage: scripts/experiment NAME...

Their studies are kept in build/experiments and not repeated. Delete that folder after changing the scheme.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from scipy.stats import mannwhitneyu

from doline import Run, Study, read_study

ROOT = Path(__file__).resolve().parents[1]
DOLINE = os.environ.get("DOLINE", str(ROOT / "build" / "doline"))
KEPT = ROOT / "build" / "experiments"


def doline(flags: str, *paths: Path | str) -> dict[str, Any]:
    words = [DOLINE, *flags.split(), *map(str, paths), "--json", "--quiet"]
    result: dict[str, Any] = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
    return result


def study(flags: str) -> Study:
    folder = KEPT / "_".join(flags.replace("--", "").split())[:200]
    KEPT.mkdir(parents=True, exist_ok=True)
    doline(f"study {flags} --keep 1 --resume --checkpoint", folder)
    return read_study(folder)


def runs_of(flags: str) -> list[Run]:
    result = study(flags)
    return result.runs_of(result.arms[0])


def match(run: Run | str, opponent: Run | str, flags: str = "") -> dict[str, Any]:
    names = (each if isinstance(each, str) else str(each.path) for each in (run, opponent))
    return doline(f"match --games 10000 --seed 1 {flags}", *names)


def table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def by_seed(matches: dict[str, Sequence[tuple[Run | str, Run | str]]]) -> None:
    rows = []
    for name, pairs in matches.items():
        scores = [match(*pair)["score"] for pair in pairs]
        rows.append([name, f"{median(scores):.3f}", ", ".join(f"{score:.3f}" for score in scores)])
    table(["", "median", "by seed"], rows)


def against(runs: Sequence[Run], opponent: str) -> list[tuple[Run | str, Run | str]]:
    return [(run, opponent) for run in runs]


def compare(setting: str, figures: dict[str, Callable[[Run], float]]) -> None:
    """Of its values 0 and 1, under each scheme: medians with quartiles, and the two-sided Mann-Whitney test."""
    for scheme, seeds in (("structured", 10), ("point", 20)):
        result = study(f"--mutations {scheme} --vary {setting}=0,1 --seeds 1:{seeds}")
        arms = sorted(result.arms, key=lambda arm: list(arm.settings.values()))
        groups = [result.runs_of(arm) for arm in arms]
        rows = []
        scores = {"champion's score against `random`": lambda run: match(run, "random")["score"]}
        for name, figure in (figures | scores).items():
            values = [[figure(run) for run in group] for group in groups]
            cells = ["{1:.3g} ({0:.3g} to {2:.3g})".format(*quantiles(each)) for each in values]
            rows.append([name, *cells, f"{mannwhitneyu(*values).pvalue:.2g}"])
        ratings = [f"{arm.elo:+.0f} ± {arm.error:.0f}" for arm in arms]
        rows.append(["mean Elo, and the study's own p", *ratings, f"{result.differences[0].p:.2g}"])
        table([f"{scheme}, {seeds} seeds", f"`--{setting} 0`", f"`--{setting} 1`", "p"], rows)


@dataclass
class Strengths:
    """Of the champions of one study, seed by seed."""

    vs_random: list[float]
    vs_greedy: list[float]
    blocks: list[float]
    completes: list[float]


def strengths(flags: str) -> Strengths:
    runs = runs_of(flags)
    results = [match(run, "random") for run in runs]
    return Strengths(
        [result["score"] for result in results],
        [match(run, "greedy")["score"] for run in runs],
        [result["blocks"][0] for result in results],
        [result["completes"][0] for result in results],
    )


def strengths_table(rows: dict[str, Strengths]) -> None:
    def spread(scores: list[float]) -> str:
        return f"{median(scores):.3f} ({min(scores):.3f} to {max(scores):.3f})"

    table(
        ["", "against `random`", "against `greedy`", "blocks", "completes"],
        [
            [name, spread(s.vs_random), spread(s.vs_greedy), f"{median(s.blocks):.0%}", f"{median(s.completes):.0%}"]
            for name, s in rows.items()
        ],
    )


def one_core_seconds(flags: str) -> float:
    start = time.perf_counter()
    doline(f"evolve --seed 1 --threads 1 --no-checkpoint {flags}")
    return time.perf_counter() - start


def learning() -> None:
    """It fails if classic programs miss a target."""
    changes = ["", "--generations 10000", "--illegal pass", "--spar greedy", "--mutations point"]
    rows = {f"`{flags}`" if flags else "the defaults": strengths(f"--seeds 1:10 {flags}") for flags in changes}
    strengths_table(rows)
    usual, longer, passing, sparring, _ = rows.values()
    seconds = [one_core_seconds(flags) for flags in ("", "--spar greedy")]
    print("A default run took {:.0f} s of one core, and one that spars {:.0f} s.".format(*seconds))
    targets = {
        "a median of 0.85 against random": median(usual.vs_random) >= 0.85,
        "no seed under 0.78": min(usual.vs_random) >= 0.78,
        "blocking 40% of threats": median(usual.blocks) >= 0.4,
        "a default run in a minute": seconds[0] <= 60,
        "0.90 with ten times the games": median(longer.vs_random) >= 0.9,
        "0.70 with --illegal pass": median(passing.vs_random) >= 0.7,
        "0.42 against greedy by sparring": median(sparring.vs_greedy) >= 0.42,
        "sparring in five minutes": seconds[1] <= 300,
    }
    if missed := [target for target, met in targets.items() if not met]:
        sys.exit(f"missed: {'; '.join(missed)}")


def ingredients() -> None:
    """Programs without scans are slow to burn the default fuel, so that arm has the fuel of point mutations."""
    changes = ["", "--without scan --fuel 160"]
    changes += [f"--without {kind}" for kind in ("image", "guard", "block", "loop", "point")]
    changes += ["--race 0", "--tournament paired", "--crossover 0", "--length-penalty 0"]
    flags = "--seeds 1:5 --max-games 4e6"
    strengths_table({f"`{each}`" if each else "the defaults": strengths(f"{flags} {each}") for each in changes})


def other_games() -> None:
    strengths_table({f"`{game}`": strengths(f"--seeds 1:3 {game}") for game in ("--board 8x8", "--game connect-four")})


def origin() -> None:
    def share(passed: str, of: str) -> Callable[[Run], float]:
        return lambda run: run.filters[passed] / run.filters[of]

    figures = {
        "share that pass filter 2": share("passed_one_cell", "passed_calls"),
        "share of those that pass filter 3": share("passed_min_fill", "passed_one_cell"),
    }
    compare("origin", figures)


def penalty() -> None:
    figures: dict[str, Callable[[Run], float]] = {
        "generation by which one family has taken over": lambda run: 1 + int((run.history["lineages"] > 1).sum()),
        "distinct programs, last 100 generations": lambda run: run.history["distinct_programs"][-100:].mean(),
        "share of games drawn, last 100 generations": lambda run: run.history["draw_share"][-100:].mean(),
    }
    compare("inherit-penalty", figures)


def chance() -> None:
    """Slips that differ by thousandths give other runs, which are as good."""
    slips = ",".join(f"0.80{digit}" for digit in range(10))
    flags = f"--mutations point --vary slip={slips} --population 32 --generations 50 --min-fill 4 --gauge-games 0"
    studies = [study(f"--seeds {first}:{first + 4} {flags}") for first in range(1, 101, 5)]
    marks = [difference.significant for each in studies for difference in each.differences]
    table(["pairs of equal arms", "significant"], [[str(len(marks)), f"{sum(marks) / len(marks):.1%}"]])


def strength() -> None:
    by_seed({"8x8, score against `greedy`": against(runs_of("--players rater --board 8x8"), "greedy")})
    rows = []
    for seed, run in enumerate(runs_of("--players rater"), 1):
        result = match(run, "random", "--opening 0")
        rows.append([str(seed), *(f"{result[outcome] / 100:.1f}%" for outcome in ("wins", "draws", "losses"))])
        rows[-1].append(f"{match(run, 'greedy')['score']:.3f}")
    table(["seed", "wins against `random`", "draws", "losses", "score against `greedy`"], rows)


def remedies() -> None:
    changes = ["", "--islands 1 --population 512", "--crossover 0", "--screen 0", "--length-penalty 0"]
    changes += ["--hall-games 4", "--sharing --length-penalty 30000"]
    flags = "--players rater --board 8x8 --max-games 6e6 --seeds 1:3"
    by_seed(
        {f"`{each}`" if each else "the defaults": against(runs_of(f"{flags} {each}"), "greedy") for each in changes}
    )


def score_text(result: dict[str, Any]) -> str:
    """With the distance to the further end of its interval."""
    error = max(abs(end - result["score"]) for end in result["interval"])
    return f"{result['score']:.3f} ± {error:.3f}"


def transfer() -> None:
    games = ["--board 8x8", "--board 15x15", "--board 8x8 --arena cave", "--board 15x15 --arena cave"]
    rows = []
    for game in games:
        results = [match("champion-8x8", other, game) for other in ("greedy", "random")]
        rows.append([f"`{game}`", *map(score_text, results)])
    table(["", "against `greedy`", "against `random`"], rows)


def nets(games: str, flags: str = "--board 8x8") -> list[Run]:
    return runs_of(f"--players net {flags} --max-games {games}")


def net_strength() -> None:
    runs = {games: nets(games) for games in ("3e5", "3e6", "5e6", "3e7")}
    by_seed(
        {
            "5 million games, against `greedy`": against(runs["5e6"], "greedy"),
            "the same `@3`": [(f"{run.path}@3", "greedy") for run in runs["5e6"]],
            "5 million, against `champion-8x8`": against(runs["5e6"], "champion-8x8"),
            "3 million, against 300,000": list(zip(runs["3e6"], runs["3e5"], strict=True)),
            "30 million, against `greedy`": against(runs["3e7"], "greedy"),
            "30 million, against 3 million": list(zip(runs["3e7"], runs["3e6"], strict=True)),
        }
    )


def net_evolution() -> None:
    """The same games with no children: eight founders each learn alone, and the play-off picks one."""
    for games, seeds in (("5e6", "1:5"), ("3e7", "1")):
        alone = nets(games, f"--board 8x8 --replace 0 --seeds {seeds}")
        by_seed(
            {
                f"{games}: without, against `greedy`": against(alone, "greedy"),
                f"{games}: with, against without": list(zip(nets(games), alone, strict=False)),
            }
        )


def net_large() -> None:
    by_seed({f"{games} games on 15x15": against(nets(games, "--board 15x15"), "greedy") for games in ("1e6", "4e6")})


def connect_four() -> None:
    engine = f"mcts='{sys.executable}' '{ROOT / 'scripts' / 'mcts_engine.py'}'"
    rows = []
    for depth in (1, 3, 5):
        result = doline(f"match net-connect-four@{depth} mcts --opening 2 --games 400 --seed 1 --engine", engine)
        rows.append([f"`@{depth}`", score_text(result)])
    table(["`net-connect-four`", "against MCTS"], rows)


def tic_tac_toe() -> None:
    runs = runs_of("--players net --game tic-tac-toe --seeds 1:10")
    worst = [min(doline("solve --player", str(run.path))["worst_margin"]) for run in runs]
    table(["seeds", "unbeatable"], [[str(len(runs)), str(worst.count(0))]])


EXPERIMENTS = {
    each.__name__: each
    for each in (
        strength,
        remedies,
        transfer,
        learning,
        ingredients,
        other_games,
        origin,
        penalty,
        chance,
        net_strength,
        net_evolution,
        net_large,
        connect_four,
        tic_tac_toe,
    )
}

if __name__ == "__main__":
    if not sys.argv[1:] or not set(sys.argv[1:]) <= set(EXPERIMENTS):
        sys.exit(f"name any of: {', '.join(EXPERIMENTS)}")
    for chosen in sys.argv[1:]:
        EXPERIMENTS[chosen]()
