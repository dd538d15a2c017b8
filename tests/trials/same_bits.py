"""Jobs with random settings, each run in every way that must not change its result."""

import random
import shutil

from program import isas, on_ranks, report

JOBS_OF_EACH_KIND = 15


# A job takes one choice from the first list of its kind, and perhaps one from each other list.
ANY_PLAYER = [
    ["--game tic-tac-toe", "--board 6x5 --gravity --diagonals", "--arena cave", "--line 3 --exact-line --win first"],
    ["--opening 0", "--opening 2"],
    ["--tournament paired", "--tournament common --race 1"],
    ["--rounds 3"],
    ["--reward margin", "--reward both", "--sharing"],
    ["--scores fresh", "--score-decay 0.7"],
    ["--slip 0", "--slip 0.3"],
    ["--replace 0.2", "--replace 0.4"],
    ["--mutation-rate 0.8"],
    ["--inherit-penalty 3"],
    ["--crossover 0", "--crossover 0.6"],
    ["--hall-games 2 --hall-every 2 --hall-size 2"],
    ["--spar greedy:2", "--spar random:4"],
    ["--migrants 0", "--migrants 3"],
    ["--playoff round-robin", "--playoff ancestors"],
]
PROGRAMS = [["--length-penalty 0", "--length-penalty 50"], ["--filter-trials 2"], *ANY_PLAYER]
CLASSIC = [["--sight taken"], ["--origin 0"], ["--illegal pass"], ["--fuel 600"], *PROGRAMS]
SWEEPS = [
    ["--steps 1,3", "--steps settle --max-steps 40", "--steps 0:5"],
    ["--fill 0:1:0.02", "--fill 0.3,0.5"],
    ["--measure", "--min-connected 0.5", "--threshold"],
    ["--activity"],
    ["--band 0.1:0.6"],
    ["--first-sample 7"],
]
EVOLVE = "evolve --islands 4 --population 8 --migrate-every 3 --gauge-games 4"
KINDS = [
    [[f"{EVOLVE} --min-fill 2", f"{EVOLVE} --min-fill 2 --without image"], *CLASSIC],
    [[f"{EVOLVE} --min-fill 2 --mutations point"], *CLASSIC],
    [[f"{EVOLVE} --players rater"], ["--screen 0", "--screen 2"], *PROGRAMS],
    [[f"{EVOLVE} --players net --lessons 16"], ["--learning-rate 0.5"], *ANY_PLAYER],
    [
        [
            f"sweep --samples 5 {lattice}"
            for lattice in (
                "--size 16,24 --rule 3,4 --rule life",
                "--size 16,24 --neighborhood hex",
                "--size 16,24 --neighborhood von-neumann --rules threshold",
                "--size 16,24 --radius 2",
                "--size 8x8x8,12x12x12",
            )
        ],
        *SWEEPS,
    ],
    [["sweep --samples 5 --size 16,24 --preset roguebasin", "sweep --samples 5 --size 20 --preset hex"], *SWEEPS[1:]],
]


def random_job(kind, dice):
    chosen = [dice.choice(choices) for choices in kind[1:] if dice.random() < 0.4]
    return " ".join([dice.choice(kind[0]), *chosen, f"--seed {dice.randrange(1000)}"])


def other_ways(job, isa):
    if job.startswith("sweep"):
        for shard in (1, 2):
            report(job, f"--shard {shard}/2 --checkpoint run/{shard}")
        yield "in shards", report("merge run/1 run/2")
        yield "on ranks", on_ranks(3, job)
    else:
        report(job, "--generations 5 --checkpoint run")
        yield "resumed on ranks", on_ranks(3, "resume run --generations 12")
        job += " --generations 12"
    yield f"with {isa} on 3 threads", report(job, f"--isa {isa} --threads 3")


def same_bits():
    dice, instruction_sets = random.Random(1), isas()
    for kind in KINDS:
        for _ in range(JOBS_OF_EACH_KIND):
            job = random_job(kind, dice)
            expected = report(job, "--threads 1", "--generations 12" if job.startswith("evolve") else "")
            for way, result in other_ways(job, dice.choice(instruction_sets)):
                assert all(result.get(key) == expected.get(key) for key in ("digest", "champion")), f"{job}, {way}"
            shutil.rmtree("run")
    return f"{len(KINDS) * JOBS_OF_EACH_KIND} jobs give the same result in every way"
