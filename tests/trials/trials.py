"""The trials that scripts/trials runs. Each prints its figures, or fails an assertion."""

import os
import sys
import tempfile

from damage import damage
from endurance import devices, disk, interrupts, kills, million, threads
from error_bars import coverage
from fuzz import fuzz
from like import like, like_all
from linear_reading import linear
from same_bits import same_bits

TRIALS = {
    trial.__name__: trial
    for trial in (
        kills,
        devices,
        interrupts,
        disk,
        damage,
        million,
        threads,
        same_bits,
        linear,
        coverage,
        like,
        like_all,
        fuzz,
    )
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(TRIALS):
        sys.exit(f"name any of: {', '.join(TRIALS)}")
    for name in sys.argv[1:] or TRIALS:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            print(f"{name}: {TRIALS[name]()}", flush=True)
