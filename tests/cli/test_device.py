"""--device, on whatever OpenCL device there is. tests/gpu compares the kernels with the CPU's."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from program import checkpoints, contents, needs_opencl, refusal, report, run, start, wait_for

import doline

pytestmark = needs_opencl
ON = "--device opencl"
SOUP = "cave --size 300x200 --rule B2/S --edge wrap --seed 1"
SWEEP = "sweep --rule 3,4;life --size 40 --samples 3 --seed 1"


def without_machine(result):
    return {name: value for name, value in result.items() if name not in ("device", "device_name", "seconds")}


def with_variables(**variables):
    return {"env": os.environ | variables}


@pytest.mark.parametrize(
    "flags",
    [
        "cave --size 300x200",
        "cave --size 300x200 --measure -o out.pbm",
        "cave --size 300x200 --steps settle",
        "cave --size 300x200 --rule life --steps 100 --window=-5,70 -o out.pbm",
        "cave --size 80x50 --preset roguebasin --border 1 --connect --spawn -o out.gif",
        "cave --size 80x50 --steps 100 --connect --no-checkpoint -o out.pbm",
        "cave --size 64 --wall-share 0.5 --count 3 --drift 0.1 -o out.png",
        "cave --size 64 --chunk 2,3 -o out.pbm",
        "cave --size 6x3 --mask mask.txt -o out.pbm",
        "cave --input glider.rle --steps 300 -o out.pbm",
        "sweep --rules threshold --size 20 --fill 0.1:0.9:0.1 --samples 2 -o out.csv",
        "sweep --size 32 --samples 3 --measure -o out.csv",
        "sweep --rule 3,4 --size 16,32 --samples 20 --threshold",
    ],
)
def test_a_command_gives_the_cpus_report_and_files(flags):
    Path("mask.txt").write_text("#????.\n??????\n.????#\n")
    Path("glider.rle").write_text("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    seed = "" if "--input" in flags else "--seed 1"
    expected, files = report(flags, seed), contents(".")
    result = report(flags, seed, ON)
    assert (expected["device"], result["device"][:7]) == ("cpu", "opencl:") and result["device_name"]
    assert without_machine(result) == without_machine(expected) and contents(".") == files


def test_python_takes_a_device():
    assert doline.cave(seed=1, device="opencl").digest == doline.cave(seed=1).digest
    assert doline.sweep(seed=1, size=16, device="opencl").digest == doline.sweep(seed=1, size=16).digest
    with pytest.raises(doline.InputError, match="no such device"):
        doline.cave(device="opencl:99")


@pytest.mark.parametrize(("first", "second"), [(ON, ""), ("", ON)])
def test_a_cave_goes_on_from_another_devices_checkpoint(first, second):
    run(SOUP, "--steps 90 --checkpoint run", first)
    assert report("resume run --steps 200", second)["digest"] == report(SOUP, "--steps 200")["digest"]


@pytest.mark.parametrize(("first", "second"), [(ON, ""), ("", ON)])
def test_a_sweep_goes_on_from_another_devices_checkpoint(first, second):
    run(SWEEP, "--checkpoint run --every 250 --keep 9", first)
    for later in checkpoints("run")[2:]:
        later.unlink()
    Path("run/results.h5").unlink()
    assert report("resume run", second)["digest"] == report(SWEEP)["digest"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2, signal.SIGHUP])
def test_a_signal_still_saves_once_opencl_is_loaded(number):
    process = start(SOUP, "--steps 1e12 --checkpoint run --every 100", ON)
    try:
        wait_for(lambda: checkpoints("run") and report("inspect run")["steps"] > 0)
        process.send_signal(number)
        assert "interrupted and saved" in process.communicate(timeout=60)[1] and process.returncode == 128 + number
    finally:
        process.kill()
    facts = report("inspect run")
    assert facts["digest"] == report(SOUP, f"--steps {facts['steps']}")["digest"]


def test_bench_lists_the_devices_and_has_the_cpus_signature_on_one():
    (first, *_) = report("bench --devices")["devices"]
    assert first["device"] == "opencl:0" and first["memory"] >= first["largest_buffer"] > 0
    assert first["name"] in run("bench --devices").stdout
    result = report("bench --time 0.1s --threads 1", ON)
    assert [workload["name"] for workload in result["workloads"]] == ["life", "cave", "sweep", "levels"]
    assert result["signature"] == report("bench --time 0.1s --threads 1")["signature"]


def test_opencl_is_not_loaded_unless_it_is_asked_for():
    assert "OpenCL" not in run("cave --quiet", **with_variables(LD_DEBUG="files")).stderr
    assert "OpenCL" in run("cave --quiet", ON, **with_variables(LD_DEBUG="files")).stderr


def test_a_missing_driver_or_device_gets_a_message_before_any_work():
    Path("none").mkdir()
    no_driver = with_variables(OCL_ICD_VENDORS=str(Path("none").resolve()))
    assert "install the GPU's OpenCL driver" in refusal(SOUP, "--device gpu --checkpoint run", **no_driver)
    assert "None: OpenCL shows no device" in run("bench --devices", **no_driver).stdout
    assert "no such device" in refusal("sweep --device opencl:99 -o a.csv")
    assert "use cpu, gpu, opencl" in refusal("cave --device cuda")
    assert "has no flag --device" in refusal("evolve", ON)
    run("evolve --population 2 --generations 1 --checkpoint run")
    assert "is for caves and sweeps" in refusal("resume run", ON)


def failing_driver(function, calls):
    """Options under which that OpenCL function fails after so many calls."""
    Path("fault.cpp").write_text(
        f'''#include <dlfcn.h>
        extern "C" int {function}(long a, long b, long c, long d, long e, long f, long g, long h, long i) {{
          static int left = {calls};
          return left-- <= 0 ? -5 : ((decltype(&{function}))dlsym(RTLD_NEXT, "{function}"))(a, b, c, d, e, f, g, h, i);
        }}'''
    )
    subprocess.run(["c++", "-shared", "-fPIC", "fault.cpp", "-o", "fault.so"], check=True)
    return with_variables(LD_PRELOAD=str(Path("fault.so").resolve()))


def test_a_failed_compile_gets_a_message():
    assert "cannot compile" in refusal(SOUP, "-o a.png", ON, status=1, **failing_driver("clBuildProgram", 0))


def test_a_lost_device_loses_no_checkpoint():
    lost = failing_driver("clEnqueueNDRangeKernel", 250)
    errors = run(SOUP, "--steps 400 --checkpoint run --every 100", ON, status=1, **lost).stderr
    assert "the device failed" in errors and "--device cpu" in errors and report("inspect run")["steps"] == 200
    assert report("resume run")["digest"] == report(SOUP, "--steps 400")["digest"]


def test_a_damaged_cache_of_kernels_is_made_again():
    cache = with_variables(XDG_CACHE_HOME=str(Path.cwd()), POCL_CACHE_DIR=os.environ["XDG_CACHE_HOME"] + "/pocl/kcache")
    flags = "cave --steps 0 --seed 1 -o a.pbm"
    expected = report(flags, ON, **cache)["digest"]
    kept = {path: path.stat().st_ino for path in Path("doline").iterdir()}
    assert kept and report(flags, ON, **cache)["digest"] == expected
    assert all(path.stat().st_ino == inode for path, inode in kept.items())
    for path in kept:
        os.truncate(path, 1000)
    assert report(flags, ON, **cache)["digest"] == expected and all(path.stat().st_size > 1000 for path in kept)
