import csv
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from program import (
    DOLINE,
    HAS_MPI,
    checkpoints,
    launch,
    needs_opencl,
    on_ranks,
    refusal,
    report,
    run,
    wait_for,
)

needs_mpi = pytest.mark.skipif(not (HAS_MPI and shutil.which("mpirun")), reason="needs a build with MPI")

SWEEP = "sweep --size 40,700 --fill 0.3:0.6:0.1 --samples 3 --measure --seed 5"
EVOLVE = "evolve --islands 4 --population 12 --min-fill 3 --migrate-every 3 --hall-games 2 --gauge-games 4 --seed 1"


def history(path):
    return [row | {"games_per_second": 0} for row in csv.DictReader(Path(path).read_text().splitlines())]


@needs_mpi
@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_a_sweep_is_the_same_on_any_number_of_ranks(ranks):
    result, expected = on_ranks(ranks, SWEEP, "-o shared.csv"), report(SWEEP, "-o alone.csv")
    assert (result["digest"], result.get("ranks", 1)) == (expected["digest"], ranks)
    assert Path("shared.csv").read_text() == Path("alone.csv").read_text()


@needs_mpi
@pytest.mark.parametrize(
    "more",
    [
        "--arena rock.txt --spar classic-30:2",
        "--mutations point --rounds 2 --slip 0.1 --replace 0.25",
        "--players rater --arena cave --islands 2",
        "--players net --lessons 16 --population 4",
    ],
)
def test_an_evolution_goes_on_at_another_number_of_ranks(more):
    Path("rock.txt").write_text("....#\n.....\n#....\n.....\n")
    command = EVOLVE.replace("--min-fill 3", "") if "--players" in more else EVOLVE
    expected = report(command, more, "--generations 40 -o alone.csv")
    on_ranks(2, command, more, "--generations 10 --checkpoint run --every 4")
    on_ranks(1, "resume run --generations 20")
    result = on_ranks(3, "resume run --generations 40 -o shared.csv")
    assert all(result[name] == expected[name] for name in ("digest", "champion", "filters", "matches"))
    assert history("shared.csv") == history("alone.csv")


@needs_mpi
@pytest.mark.parametrize(("rank", "stop"), [(0, signal.SIGKILL), (1, signal.SIGKILL), (1, signal.SIGTERM)])
def test_killing_a_rank_ends_the_job_and_loses_no_checkpoint(rank, stop):
    process = launch(2, EVOLVE, "--generations 1e9 --checkpoint run --every 20")
    wait_for(lambda: len(checkpoints("run")) >= 3)
    children = [int(pid) for pid in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]
    os.kill(sorted(children)[rank], stop)
    _, errors = process.communicate(timeout=100)
    assert process.returncode == 128 + stop, errors
    goal = report("inspect run")["generations"] + 30
    assert goal >= 70
    assert on_ranks(2, "resume run --generations", goal)["digest"] == report(EVOLVE, "--generations", goal)["digest"]


@needs_mpi
@pytest.mark.parametrize(
    ("flags", "status", "sentence"),
    [
        ("evolve --populaton 3", 2, "did you mean"),
        (f"{EVOLVE} --fuel 1 --min-fill 20", 2, "no more programs pass"),
        (f"{EVOLVE} --generations 1e9 --checkpoint run --time 0.3s", 75, "out of time"),
    ],
)
def test_one_rank_tells_how_it_ended(flags, status, sentence):
    process = launch(2, flags, "--quiet")
    _, errors = process.communicate(timeout=200)
    assert (process.returncode, errors.count(sentence)) == (status, 1), errors


@pytest.mark.skipif(HAS_MPI, reason="needs a build without MPI")
def test_a_build_without_mpi_refuses_to_be_one_of_several_ranks():
    assert "without MPI" in refusal(SWEEP, env=os.environ | {"OMPI_COMM_WORLD_SIZE": "2"})
    run(SWEEP, env=os.environ | {"OMPI_COMM_WORLD_SIZE": "1"})
    run("--version", env=os.environ | {"OMPI_COMM_WORLD_SIZE": "2"})
    run(SWEEP, env=os.environ | {"OMPI_COMM_WORLD_SIZE": "2", "DOLINE_MPI": "0"})


def test_copies_that_srun_has_not_joined_are_told_what_to_do():
    step = os.environ | {"SLURM_NTASKS": "4", "SLURM_PROCID": "1", "SLURM_STEP_NUM_TASKS": "4"}
    warning = run(SWEEP, "--quiet", env=step).stderr
    assert "srun started 4 copies" in warning and "DOLINE_MPI=0" in warning
    assert run(SWEEP, "--quiet", env=step | {"DOLINE_MPI": "0"}).stderr == ""
    assert run(SWEEP, "--quiet --shard 1/4 --checkpoint shard", env=step).stderr == ""
    assert run(SWEEP, "--quiet", env=os.environ | {"SLURM_NTASKS": "4"}).stderr == ""  # The batch script itself.


@needs_mpi
def test_a_task_farm_gives_each_rank_a_job_of_its_own():
    farm = f"DOLINE_MPI=0 {DOLINE} {SWEEP} --quiet --shard $OMPI_COMM_WORLD_RANK/2 --checkpoint $OMPI_COMM_WORLD_RANK"
    subprocess.run(
        [*["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2", "sh", "-c"], farm], check=True, timeout=200
    )
    assert report("merge 0 1")["digest"] == report(SWEEP)["digest"]


@needs_mpi
def test_sigusr1_to_mpirun_saves_the_job():
    process = launch(2, EVOLVE, "--generations 1e9 --checkpoint run --every 20")
    try:
        wait_for(lambda: len(checkpoints("run")) >= 2)
        process.send_signal(signal.SIGUSR1)
        assert "interrupted and saved" in process.communicate(timeout=100)[1]
    finally:
        process.terminate()
    assert process.returncode == 128 + signal.SIGUSR1


@needs_mpi
@needs_opencl
def test_ranks_share_a_sweep_on_their_devices():
    result = on_ranks(2, SWEEP, "--device opencl")
    assert (result["digest"], result["device"]) == (report(SWEEP)["digest"], "opencl:0")


@needs_mpi
def test_a_study_is_the_same_on_ranks():
    study = "study --population 16 --min-fill 3 --vary rounds=2,4 --seeds 1:3 --generations 20 --checkpoint"
    assert on_ranks(2, study, "shared")["arms"] == report(study, "alone")["arms"]


@needs_mpi
def test_ranks_run_out_of_patience_together():
    flags = f"{EVOLVE} --patience 4"
    result, expected = on_ranks(2, flags), report(flags)
    assert result["stalled"] and all(result[name] == expected[name] for name in ("digest", "vs_random", "champion"))
