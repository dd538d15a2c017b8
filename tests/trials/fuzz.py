"""libFuzzer on tests/fuzz/readers.cpp, from a good input for each parser."""

import json
import os
import re
import subprocess
from pathlib import Path

import h5py
import numpy as np
from program import ROOT, report, run

TEXTS = {
    7: "#?.\n?..\n",
    8: 'seed = 7\n[cave]\nsize = "40x30"\nrule = [3, 4]\nfill = 0.4\nconnect = true\n',
    9: "classic origin=0 sight=owner fuel=9\nsize r3 r4\nlook r1 r0 r2\ninc r0 1\njne r1 r2 0\nplace r0 r2\n",
    29: (ROOT / "players/rater-13.txt").read_text(),
    10: "x 0 | x\n. # o\n",
    11: json.dumps({"rule": "life", "steps": 7, "fill": 0.4, "stage": ["3,4 x2"], "start": [1, 2], "connect": True}),
    12: "size=30x2\nstage=(4,4) x4 sparse=2\nfill=40%\nwindow=-3,1e3\nevery=1h30m\ncheckpoint=run\nseed=1_000",
    18: '{"signature": "0", "thread_counts": [1, 2], "workloads": [{"name": "a", "unit": "b", "rates": [5, 1e9], '
    '"spreads": [0.1, 0.2]}]}',
    19: "vary=rounds=2,4\nvary=spar=default,random\nseeds=1:3\ngame=connect-four\nslip=0.5\ncheckpoint=run",
    52: "wall_color=#3b2f2f\nfloor_color=1,2,3\nexit_color=tan\nshow_spawn=true\ntileset=a.png",
    32: "rule=(3,4,0.4)\nsteps=settle\npreset=roguebasin\nchunk=1,2\nrule=b3s23\nrule=23/3",
    72: "stamp=room.txt@3,4\nscatter=gold:12\nfill_by_depth=-3:0.3,400:50%\nclearance=2\nautotile=47",
    100: "seed=1 border=1 connect clearance=2 stamp='room@3,4' stamp=room scatter=a:3 spawn outlines fill_map=room",
    49: "rater board=3x3 line=3 diagonals=true gravity=true win=first arena=000/010/000\nset r0 1\n",
    92: "size=8x8x8\nrule=13-26/13-14,17-19/2/M\nrule=3D4..7/5,6F\nwindow=1,2,3\nneighborhood=von-neumann",
    112: "rule=R4,C0,M1,S41..81,B41..81,NM\nrule=B245/S3H\nrule=B13/S012V\nradius=4\nshrink=4\nmax_period=9",
    33: "neighborhood=hex\nrules=threshold\nsteps=settle,3\nactivity=true\nsize=8x8x8",
    34: "target=greedy:0.9\nwithout=scan\nmutations=structured\nrace=2\ngame=gomoku\nexact_line=true",
    102: "x../.../...\n\n...\n...\nxo.\n",
    103: "sprt=-5:20\nengine=a=b 'c d'\nengine_time=1m\ngames=1e3",
    104: "opencl:1",
    13: "rule=2:4,4:6\nfill=0.1:0.9:0.05,1\nsize=8:64:8,3x4\nsteps=1:7\nband=0.2:80%\nshard=1/4",
    14: "players=rater\nboard=8x8\nline=5\nopening=2\nspar=greedy:4\nmax_games=1e9\nreplace=0.1\nlength_penalty=auto",
}
RARE = [
    (2, b"[M2]\n#R B3/S23\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n"),
    (2, b"#MCell\n#GAME Life\n#RULE 23/3\n#BOARD 9x9\n#WRAP 1\n#L .A$..A$3A\n"),
    (2, b"#Life 1.06\n0 -1\n1 0\n"),
    (3, b",0,1,2\n0,True,0,1.0\n"),
    (
        4,
        b'{"tilesets":[{"tiles":[]}],"layers":[{"type":"tilelayer","chunks":[{"x":0,"y":-1,"width":1,"height":1,'
        b'"data":[2]}]}]}',
    ),
    (
        5,
        b"<map><tileset><tile id='0' type='floor'/></tileset><layer width='2' height='1'>"
        b"<data encoding='base64' compression='zlib'>eJxjZGBgYAJiAAAYAAQ=</data></layer></map>",
    ),
]


def fuzz():
    corpus, seconds = ROOT / "build/fuzz/corpus", int(os.environ.get("FUZZ_SECONDS", "600"))
    corpus.mkdir(exist_ok=True)
    seeds = {choice: text.encode() for choice, text in TEXTS.items()}
    for choice, extension in enumerate(["txt", "pbm", "rle", "csv", "json", "tmx", "png"]):
        run(f"cave --size 9x5 --steps 0 --edge wrap --seed 1 -o grid.{extension}")
        assert report(f"inspect grid.{extension}")["intact"]
        seeds[choice] = Path(f"grid.{extension}").read_bytes()
    run("cave --size 3x2 --steps 0 --count 2 --seed 1 -o sheet.png")
    run("cave --size 9x5 --steps 0 --seed 1 --show-spawn --wall-color navy -o look.png")
    seeds |= {101: seeds[6], 26: Path("sheet.png").read_bytes(), 46: Path("look.png").read_bytes()}
    # A picture's facts are behind checksums, so they are also given bare.
    seeds[31] = json.dumps({"count": 1, "caves": [json.dumps({"width": 3, "height": 2, "stage": ["3,4 x1"]})]}).encode()
    run("cave --neighborhood hex --size 4x4 --steps 0 --seed 1 -o hex.rle -o hex.tmx -o hex.png")
    run("cave --size 3x2x2 --steps 0 --seed 1 -o cubes.npy")
    for choice, name in {22: "hex.rle", 25: "hex.tmx", 66: "hex.png", 35: "cubes.npy"}.items():
        seeds[choice] = Path(name).read_bytes()
    np.save("grid.npy", np.eye(3))
    seeds[15] = Path("grid.npy").read_bytes()
    run("evolve --players net --board 2x2 --line 2 --generations 1 -o net.h5")
    with h5py.File("net.h5") as file:
        seeds[16] = file["code"][:].tobytes()
    for choice, data in seeds.items():
        (corpus / f"seed-{choice}").write_bytes(bytes([choice]) + data)
    # The reader of .rle takes all of Golly's formats, and that of .json takes Tiled's too.
    choices = {".txt": 0, ".rle": 2, ".lif": 2, ".cells": 2, ".csv": 3, ".json": 4, ".tmx": 5, ".png": 6}
    others = [(choices.get(path.suffix, 2), path.read_bytes()) for path in (ROOT / "tests/cli/inputs").iterdir()]
    for number, (choice, data) in enumerate([*others, *RARE]):
        (corpus / f"other-{number}").write_bytes(bytes([choice]) + data)
    flags = f"-max_total_time={seconds} -timeout=10 -rss_limit_mb=2048 -malloc_limit_mb=256 -max_len=2048"
    words = [corpus.parent / "doline_fuzz", corpus, f"-artifact_prefix={corpus.parent}/", *flags.split()]
    result = subprocess.run(
        words, capture_output=True, text=True, errors="replace", env=os.environ | {"TMPDIR": os.getcwd()}
    )
    assert result.returncode == 0, result.stderr[-5000:]
    return f"{re.search(r'Done ([0-9]+) runs', result.stderr)[1]} inputs in {seconds} s, and no finding"
