import csv
import random
import time
from pathlib import Path

import h5py
import pytest
from program import PLAIN_SCHEME, checkpoints, file_limit, refusal, report, run, start, wait_for

SMALL = "evolve --population 24 --min-fill 4 --seed 1 --gauge-games 10"


def history(path):
    rows = list(csv.DictReader(Path(path).read_text().splitlines()))
    return [{name: value for name, value in row.items() if name != "games_per_second"} for row in rows]


def test_the_digest_is_pinned():
    result = report(SMALL, PLAIN_SCHEME, "--generations 40 -o champion.txt")
    assert (result["digest"], result["generations"], result["matches"]) == ("65c0f79ef14296da", 40, 40 * 4 * 24)
    assert result["champion"] == Path("champion.txt").read_text()
    filters = result["filters"]
    assert (
        filters["generated"] > filters["passed_calls"] > filters["passed_one_cell"] >= filters["passed_min_fill"] == 24
    )


def test_classic_programs_learn():
    run("evolve", PLAIN_SCHEME, "--population 128 --generations 150 --spar random:8 --seed 1 -o champion.txt")
    assert report("match champion.txt random --games 4000 --seed 1")["score"] > 0.55


def test_the_default_run_hands_over_a_champion_that_plays():
    result = report("evolve --seed 1 -o champion.txt")
    assert result["digest"] == "a1e12110c63fd2fc"
    match = report("match champion.txt random --games 10000 --seed 1")
    assert match["score"] > 0.9 and match["blocks"][0] > 0.6


def test_point_mutations_learn_by_self_play():
    result = report("evolve --mutations point --seed 1 -o champion.txt")
    assert result["digest"] == "de197f785e5505d6"
    assert report("match champion.txt random --games 10000 --seed 1")["score"] > 0.6


def test_raters_learn():
    run("evolve --players rater --population 64 --generations 100 --islands 1 --seed 1 -o champion.txt")
    assert report("match champion.txt random --games 2000 --opening 0 --seed 1")["wins"] > 1200
    champion = report("inspect champion.txt")
    assert champion["length"] == champion["live_length"]


@pytest.mark.parametrize(
    "more", ["", "--players rater --islands 2 --rounds 2 --hall-games 2 --arena cave --spar greedy:2"]
)
def test_resume_after_kills_gives_the_digest_and_history_of_an_unbroken_run(more):
    flags = f"{SMALL.replace('--min-fill 4', more) if more else SMALL} --generations 250"
    expected = report(flags, "-o whole.csv")
    dice = random.Random(1)
    for _ in range(8):
        process = start(flags, "--checkpoint run --every 3 --resume")
        wait_for(lambda: checkpoints("run"))
        time.sleep(dice.uniform(0.01, 0.15))
        process.kill()
        process.wait()
    result = report("resume run -o resumed.csv --every 1h")
    assert all(result[name] == expected[name] for name in ("digest", "champion", "filters", "matches"))
    assert history("resumed.csv") == history("whole.csv")
    assert [int(row["generation"]) for row in history("whole.csv")] == list(range(1, 251))


def test_a_finished_run_can_be_run_on_even_from_a_damaged_checkpoint():
    run(SMALL, "--generations 30 --checkpoint run --every 10")
    newest = checkpoints("run")[-1]
    newest.write_bytes(newest.read_bytes()[:5000])
    assert "warning" in run("resume run --generations 50 -o resumed.csv").stderr
    assert report("inspect run")["digest"] == report(SMALL, "--generations 50 -o whole.csv")["digest"]
    assert history("resumed.csv") == history("whole.csv")
    assert "already at generation 50" in refusal("resume run --generations 20")
    assert "--rounds is 5 here, but 16" in refusal(SMALL, "--checkpoint run --resume --rounds 5")


def test_a_full_disk_loses_no_checkpoint():
    run(SMALL, "--generations 10 --checkpoint run")
    assert "File too large" in refusal("resume run --generations 20", status=1, **file_limit(8000))
    assert report("resume run --generations 20")["digest"] == report(SMALL, "--generations 20")["digest"]


def test_a_run_keeps_its_arena_sparring_partner_and_start():
    run(SMALL, "--generations 3 -o other.txt")
    Path("arena.txt").write_text("....#.\n......\n#.....\n......\n")
    flags = f"{SMALL} --arena arena.txt --spar other.txt:4 --start-from other.txt other.txt --generations"
    expected = report(flags, 20)
    run(flags, "10 --checkpoint run")
    for name in ("arena.txt", "other.txt"):
        Path(name).unlink()
    assert report("resume run --generations 20")["digest"] == expected["digest"]


def test_h5py_reads_a_checkpoint():
    run(SMALL, "--generations 5 --origin 0 --checkpoint run")
    with h5py.File(checkpoints("run")[-1]) as f:
        population = f["population"]
        assert population["code"].shape == (population["length"][:].sum(), 7)
        assert len(population["score"]) == 24 and (population["founder"][:] < 24).all()
        assert (f.attrs["generation"], f.attrs["opening"], f.attrs["scheme"]) == (5, 4, 2)
        assert f.attrs["champion"].startswith(b"classic origin=0 sight=owner fuel=20480 board=5x4 line=4\n")
    assert report("match run random --games 10")["games"] == 10


def test_max_games_alone_sets_the_length():
    flags = "evolve --population 2 --rounds 1 --race 0 --min-fill 1 --gauge-games 0 --max-games 5001"
    assert report(flags)["matches"] == 5000


def test_time_runs_out_in_the_filters_and_in_a_long_generation():
    for flags in ("--population 1000000", "--players rater --board 64 --population 64 --islands 1 --rounds 999"):
        assert "out of time" in run("evolve", flags, "--time 0.5s --checkpoint", flags[2:5], status=75).stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--population 1", "--population"),
        ("--board 65x2", "at most 64x64"),
        ("--line 6", "longer than the 5x4 board"),
        ("--opening 21", "--opening 21"),
        ("--min-fill 21", "--min-fill 21"),
        ("--replace 0.6", "--replace"),
        ("--spar nobody", "no such player"),
        ("--spar random:3", "pairs"),
        ("-o champion.png", "end the name in"),
        ("--fuel 1 --min-fill 20", "no more programs pass the filters"),
    ],
)
def test_a_mistake_gets_one_sentence(flags, cause):
    assert cause in refusal("evolve --quiet --seed 1", flags)


def test_a_foreign_file_is_no_checkpoint():
    Path("run").mkdir()
    h5py.File("run/checkpoint-0000000000000001.h5", "w").close()
    assert "not one of doline's" in refusal("resume run")


def test_damage_to_the_stored_settings_is_found():
    run(SMALL, "--generations 10 --checkpoint run --every 5 -o a-rare-name.txt")
    newest = checkpoints("run")[-1]
    newest.write_bytes(newest.read_bytes().replace(b"a-rare-name", b"a-rare-nome"))
    assert "damaged" in refusal("inspect", newest)
    assert "warning" in run("resume run").stderr


def test_a_run_takes_the_sight_of_the_programs_that_it_starts_from():
    flags = f"{SMALL} --start-from classic-30 --checkpoint run --resume --generations"
    run(flags, 2)
    assert report(flags, 4)["champion"].startswith("classic fuel=20480 board=5x4 line=4\n")
