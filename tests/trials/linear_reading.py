"""Times each reader on files that repeat one element, at one size and at ten times that."""

import gzip
import io
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import h5py
import numpy as np
from program import command, run

SMALL = 20_000
MOST_GROWTH = 25  # Linear is 10 and quadratic 100.
LEAST_SECONDS = 0.02  # Below this, starting the program is most of the time.

LAYER = '<layer name="cave" width="1" height="1"><data encoding="csv">0</data></layer>'
CHUNK = '<chunk x="0" y="0" width="2" height="1">1,0</chunk>'
JSON_LAYER = '{"type":"tilelayer","name":"cave","width":1,"height":1,"data":[0]}'
GRID = "cave --steps 0 --quiet --input"


def each(pattern, n, between=""):
    return between.join(pattern.replace("@", str(i)) for i in range(n))


def png(*texts):
    head = (b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    chunks = [head, *((b"tEXt", text.encode()) for text in texts), (b"IDAT", zlib.compress(b"\0\0")), (b"IEND", b"")]
    packed = (struct.pack(">I", len(d)) + k + d + struct.pack(">I", zlib.crc32(k + d)) for k, d in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def snapshot_with_attributes(count):
    run("cave --size 8 --quiet -o plain.h5")
    with h5py.File("plain.h5", "r+", libver=("v110", "v110")) as file:
        file.attrs.update({f"k{i}": i for i in range(count)})
    return Path("plain.h5").read_bytes()


def full_macrocell(n):
    """Its area grows as n does, and its text hardly at all."""
    top = 7 + n.bit_length() // 2
    return "[M2]\n" + "********$" * 8 + "".join(f"\n{k} {k - 3} {k - 3} {k - 3} {k - 3}" for k in range(4, top + 1))


GRIDS = {
    "marks.txt": lambda n: "\ufeff" * n + "#.",
    "utf16.txt": lambda n: ("\ufeff" * n + "#.").encode("utf-16"),
    "no-break-spaces.txt": lambda n: "#.\xa0" * n,
    "rows.txt": lambda n: "#. .#\n" * n,
    "blank-lines.txt": lambda n: "\r\n" * n + "#.",
    "comments.txt": lambda n: "# a remark\n" * n + "0 1",
    "members.txt.gz": lambda n: gzip.compress(b"#.\n") * n,
    "rows.csv": lambda n: "0,1\n" * n,
    "titles.csv": lambda n: "title\n" * n + "0,1",
    "columns.csv": lambda n: each("c@", n, ",") + "\n" + "1," * n,
    "empty-cells.csv": lambda n: "3,3\n" * n + "-1,3",
    "comments.pbm": lambda n: "P1\n" + "# a\n" * n + "1 1 1",
    "rows.pbm": lambda n: f"P4 8 {n} " + "U" * n,
    "rows.npy": lambda n: npy(np.ones((n, 8))),
    "slices.npy": lambda n: npy(np.ones((n, 2, 4))),
    "hexagons.rle": lambda n: "x = 0, y = 0, rule = B2/S34H\n" + "ob" * n + "!",
    "attributes.h5": lambda n: snapshot_with_attributes(n // 10),
    "runs.rle": lambda n: "x = 0, y = 0\n" + "ob$" * n + "!",
    "rules.rle": lambda n: "#r 23/3\n#CXRLE Pos=0,0\n" * n + "o!",
    "header.rle": lambda n: "x = 1, y = 1, rule = B3/S23" + ", a = b" * n + "\no!",
    "cells.lif": lambda n: "#Life 1.06\n" + each("@ 0\n", n),
    "blocks.lif": lambda n: "#Life 1.05\n" + each("#P @ 0\n*\n", n),
    "rows.cells": lambda n: "!a\n O\n" * n,
    "lines.mcl": lambda n: "#MCell\n" + "#L A.$\n" * n,
    "nodes.mc": lambda n: "[M2]\n*$\n" + "4 1 1 1 1\n" * n,
    "full.mc": full_macrocell,
    "rows.json": lambda n: "[" + each("[0,1]", n, ",") + "]",
    "facts.json": lambda n: "{" + each('"k@":1,', n) + '"cells":[[1]]}',
    "records.json": lambda n: "[" + each('{"a":0,"b":1}', n, ",") + "]",
    "columns.json": lambda n: "[{" + each('"@":1', n, ",") + "}]",
    "nested.json": lambda n: '{"a":' + "[" * n + "]" * n + ',"cells":[[1]]}',
    "layers.tmx": lambda n: "<map " + each('a@="" ', n) + ">" + LAYER * n + "</map>",
    "groups.tmx": lambda n: "<map>" + "<group>" * n + LAYER + "</group>" * n + "</map>",
    "chunks.tmx": lambda n: (
        "<map><layer name='walls'><data " + each('a@="" ', n) + f'encoding="csv">{CHUNK * n}</data></layer></map>'
    ),
    "tiles.tmx": lambda n: "<map><tileset>" + each('<tile id="@" type="wall"/>', n) + f"</tileset>{LAYER}</map>",
    "tilesets.tmx": lambda n: "<map>" + each('<tileset firstgid="@" source="a.tsx"/>', n // 10) + f"{LAYER}</map>",
    "properties.tmx": lambda n: "<map><properties>" + each('<property name="@"/>', n) + f"</properties>{LAYER}</map>",
    "layers.tmj": lambda n: '{"tilesets":[],"layers":[' + each(JSON_LAYER, n, ",") + "]}",
    "tiles.tmj": lambda n: '{"tilesets":[{"tiles":[' + each('{"id":@}', n, ",") + f']}}],"layers":[{JSON_LAYER}]}}',
    "texts.png": lambda n: png(*["a\0b"] * n),
    "facts.png": lambda n: png("doline\0{" + each('"k@":1', n, ",") + "}"),
    "one-key.png": lambda n: png("doline\0{" + '"k":1,' * (n // 10) + '"k":[' + "1," * (n // 10) + "1]}"),
    "objects.png": lambda n: png('doline\0{"k":[' + each("{}", n, ",") + "]}"),
}

# These stay within their limit of 1 MiB.
OTHERS = {
    ("cave --config", "keys.toml"): lambda n: each("k@=1\n", n // 2),
    ("cave --config", "tables.toml"): lambda n: each("[t@]\n", n // 2),
    ("cave --config", "table-lists.toml"): lambda n: each("[[t@]]\n", n // 4),
    ("cave --config", "comments.toml"): lambda n: "# a\n" * n + "size = 2",
    ("cave --config", "stages.toml"): lambda n: "size = 2\nstage = [" + '"3,4 x1",' * (n // 2) + "]",
    ("sweep --config", "rules.toml"): lambda n: "rule = [" + '"3,4",' * (n // 2) + '"none"]',
    ("inspect --games 0", "comments.txt"): lambda n: "classic\n" + "# a\n" * n + "inc r0",
    ("inspect --games 0", "heading.txt"): lambda n: "classic" + " fuel=9" * (n // 2) + "\ninc r0",
    ("inspect --games 0", "operands.txt"): lambda n: "classic\ninc" + " r0" * n,
    ("inspect", "facts.json"): GRIDS["facts.json"],
    ("inspect", "attributes.h5"): GRIDS["attributes.h5"],
    ("inspect", "facts.png"): GRIDS["facts.png"],
    ("bench --compare", "workloads.json"): lambda n: (
        '{"thread_counts":[1],"workloads":[' + each('{"name":"@","unit":"","rates":[1]},', n // 10) + "{}]}"
    ),
    ("score", "rules.txt"): lambda n: "-+-\n" * n + "x|o",
    ("score", "marks.txt"): lambda n: "x|" * n,
    ("match random random --games 2 --arena", "rows.txt"): lambda n: "#..\n" * n,
    ("cave --steps 0 --quiet --mask", "rows.txt"): lambda n: "#?.\n" * n,
    (f"cave --size 8x{10 * SMALL + 2} --quiet --stamp", "rows.txt"): lambda n: "#?.\n" * n,
    ("cave --size 8 --quiet --fill-map", "texts.png"): GRIDS["texts.png"],
    ("sweep --rule 3,4 --fill 0.4 --like", "rows.txt"): lambda n: "##..#...#.\n" * n,
    ("match random random --games 2 --openings", "lines.txt"): lambda n: "x.../.o../..../....\n" * n,
    ("match random random --games 2 --openings", "boards.txt"): lambda n: "x...\n.o..\n....\n....\n\n" * n,
    ("solve --position", "blank-lines.txt"): lambda n: "\n" * n + "x...\n.o..",
    ("inspect --games 0", "arena.txt"): lambda n: "classic arena=" + "01/" * n + "01\ninc r0",
}


def seconds(words, name, contents):
    """Of processor time. A refusal counts as reading too, but a crash does not."""
    Path(name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    status = subprocess.run(command(words, name), capture_output=True).returncode
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert status in (0, 2), name
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def linear():
    cases = {(GRID, name): make for name, make in GRIDS.items()} | OTHERS
    growth, slowest = {}, 0
    for (words, name), make in cases.items():
        times = []
        for n in (SMALL, 10 * SMALL):
            Path("a.tsx").write_text("<tileset>" + each('<tile id="@" type="wall"/>', n // 10) + "</tileset>")
            times.append(seconds(words, name, make(n)))
        growth[f"{words} {name}"] = times[1] / max(times[0], LEAST_SECONDS)
        slowest = max(slowest, times[1])
    too_slow = {case: round(factor) for case, factor in growth.items() if factor > MOST_GROWTH}
    assert not too_slow, too_slow
    return (
        f"{len(cases)} kinds of file; ten times the size took at most {max(growth.values()):.0f} times as long, "
        f"and {slowest:.1f} s"
    )
