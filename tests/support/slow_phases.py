"""Commands that spend a long time in one phase, and interrupting them there."""

import os
import signal
import time
from pathlib import Path

from program import start, wait_for

SLOW_PHASES = {
    "the perfect player": "match perfect greedy --board 7x3 --line 3 --opening 0 --games 1e9",
    "a deep net": "match net-8x8@11 greedy --board 8x8 --games 1e6",
    "a program that burns its fuel": "match idle.txt random --board 64x64 --fuel 1e7",
    "raters on 64x64": "evolve --players rater --board 64x64 --checkpoint raters --resume",
    "nets on 64x64": "evolve --players net --board 64x64 --population 2",
    "a large population": "evolve --population 300000 --min-fill 1",
    "a strip": "cave --size 1000 --strip --scale 200 -o a.png",
    "a large scale": "cave --size 1000 --scale 1000 -o a.png",
    "coloured regions": "cave --size 1000 --scale 1000 --color-regions -o a.png",
    "an animation": "cave --size 60 --scale 1000 --steps 100 -o a.gif",
    "a contact sheet": "cave --size 200 --count 16 --scale 1000 -o a.png",
    "a page": "cave --size 512 --rule life --steps 10000 --connect -o a.html",
    "passages": "cave --size 12000 --connect --spawn",
    "a sweep's long caves": "sweep --size 64 --rule B2/S --steps 1e6 --checkpoint caves --resume",
    "a sweep's settling": "sweep --size 500 --rule B2/S --steps settle --max-steps 1e6",
    "an endless pattern": "cave --input seed.rle --steps 1e6",
    "three dimensions": "cave --size 512x512x512 --rule 3D4..7/5..7 --steps 1e6",
    "a wide neighbourhood": "cave --size 100000 --radius 16 --steps 4",
    "a smooth mesh": "cave --size 400x400x400 --smooth -o a.glb",
    "clearance": "cave --size 12000 --connect --clearance 3",
    "scattering": "cave --size 4000 --scatter gold:10000 --count 1000",
    "outlines": "cave --size 4096 --fill 0.5 --steps 0 --count 100 -o a.svg",
    "an overview": "cave --size 1000000 --shrink 1000 -o a.png",
    "a search for a recipe": "sweep --like stripes.txt --rules all",
    "a sequential test": "match greedy greedy --board 15x15 --sprt=-0.01:0.01",
}


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def interrupted(phase, after=0.3):
    """The exit status, and the seconds from Ctrl-C to the end. That comes after so much time on the CPU."""
    Path("idle.txt").write_text("classic\ninc r0 1\ninc r1 3\njne r0 r2 0\ninc r2 7\njmp 0\n")
    Path("seed.rle").write_text("x = 2, y = 1, rule = B2/S\n2o!")
    Path("stripes.txt").write_text(("###....." * 8 + "\n") * 64)
    process = start(SLOW_PHASES[phase], "--seed 1 --threads 2 --quiet")
    try:
        wait_for(lambda: process.poll() is not None or cpu_seconds(process) > after)
        began = time.monotonic()
        process.send_signal(signal.SIGINT)
        return process.wait(timeout=30), time.monotonic() - began
    finally:
        process.kill()
