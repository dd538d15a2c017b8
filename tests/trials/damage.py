"""Flipped bits and truncation in every kind of HDF5 file."""

import json
import random
import subprocess
from collections import Counter
from pathlib import Path

import h5py
import numpy as np
from program import checkpoints, command, run

FLIPS, CUTS = 500, 50


def contents(path):
    """Not by visititems, which also reads the lists of free space: those are for writers, and no reader needs them."""

    def of(item):
        inside = (
            np.asarray(item).tobytes() if isinstance(item, h5py.Dataset) else {name: of(item[name]) for name in item}
        )
        return repr(dict(item.attrs)), inside

    with h5py.File(path) as file:
        return of(file)


def inspected(path):
    result = subprocess.run(command("inspect", path, "--json"), capture_output=True, text=True, timeout=20)
    if result.returncode == 0:
        return json.loads(result.stdout) | {"seconds": 0, "path": ""}
    assert result.returncode == 2 and result.stderr.count("\n") == 1 and path.name in result.stderr, result
    return None


def damage():
    run("cave --size 300 --steps 20 --seed 1 --checkpoint cave -o cave.h5")
    run("sweep --size 16 --samples 2 --fill 0:1:0.1 --measure --seed 1 --checkpoint sweep")
    run("cave --size 5x4 --fill 0.1 --steps 0 --seed 1 -o rock.txt")
    run("evolve --population 16 --generations 20 --hall-games 2 --arena rock.txt --seed 1 --checkpoint evolve")
    run("sweep --rule 3,4 --size 8,16 --samples 4 --fill 0:1:0.5 --threshold --seed 1 --checkpoint threshold")
    run("evolve --players net --board 3x2 --line 2 --population 2 --generations 2 --seed 1 --checkpoint nets -o net.h5")
    run("study --vary rounds=1,2 --seeds 1:2 --population 4 --generations 1 --checkpoint study")
    run("cave --size 20x10x10 --seed 1 -o cubes.h5")
    run("sweep --neighborhood hex --size 8 --samples 2 --fill 0:1:0.5 --steps settle --activity --seed 1 -o hex.h5")
    run("resume evolve --generations 25 --population 12 --spar greedy")
    files = [
        Path("cave.h5"),
        Path("cubes.h5"),
        Path("hex.h5"),
        Path("sweep/results.h5"),
        *Path().glob("sweep/samples/*"),
        *Path().glob("evolve/history/*"),
    ]
    files += [Path("net.h5"), Path("threshold/results.h5"), *Path().glob("threshold/critical/*")]
    files += [checkpoints(folder)[-1] for folder in ("cave", "sweep", "evolve", "nets", "study")]
    dice, outcomes, copy = random.Random(1), Counter(), Path("copy.h5")
    for path in files:
        whole, facts, held = path.read_bytes(), inspected(path), contents(path)
        used = [
            at for at in range(len(whole)) if any(whole[max(0, at - 8) : at + 8])
        ]  # Long runs of zeros are padding.
        for trial in range(FLIPS + CUTS):
            at = dice.choice(used)
            copy.write_bytes(
                whole[:at] + bytes([whole[at] ^ 1 << dice.randrange(8)]) + whole[at + 1 :]
                if trial < FLIPS
                else whole[:at]
            )
            found = inspected(copy)
            assert found is None or (found == facts and contents(copy) == held), f"{path}, byte {at}"
            outcomes["reported" if found is None else "harmless"] += 1
    return f"{FLIPS} flips and {CUTS} cuts in each of {len(files)} files: {dict(outcomes)}"
