"""What release 0.2.0 gave for these commands. A seed gives the same result in every release, so no row ever changes."""

import shutil
from pathlib import Path

import pytest
from program import PLAIN_SCHEME, report

CLASSIC = f"evolve {PLAIN_SCHEME}"

DIGESTS = {
    "cave --size 300x170": "cfaece8b94aac525",
    "cave --size 70 --steps settle --edge wrap": "4b0e7c6fda144603",
    "cave --size 1100x900 --steps settle": "a0636b1c8b868fda",
    "cave --size 9000x700 --window=-70,33 --rule life --steps 80": "a240467b1c9fa117",
    "cave --size 333 --rule B34/S34 --edge open --steps 200": "edbf7e7720def22e",
    "cave --preset roguebasin --size 80x50 --border 1 --min-region 9 --connect": "f7abd5bddaf0f632",
    "cave --size 70 --edge wrap --connectivity 8 --keep-largest --min-island 4": "1e065712bc4de4aa",
    "cave --size 64 --chunk 2,-1": "8e88f916b27c46f6",
    "cave --size 48 --require-floor 0.45": "8191d70b9d196698",
    "cave --size 90 --wall-share 0.5": "6b2009cba71e09bc",
    "cave --size 50 --mask cave.txt --steps settle": "939067939560e962",
    "cave --size 37x20 --mask cave.txt --rule life --steps 30": "0064ab82bf8dd21d",
    "cave --input cave.rle --rule life --steps 100": "f92a866dc14ccafd",
    "sweep --size 64,300x200 --samples 3": "5fe3ea250ff07986",
    "sweep --rule life --rule 2:4,4 "
    "--fill 0.2,0.5 --size 33,600 --steps 0,5,70 --samples 2 --measure": "c3965f67a04338b2",
    "sweep --rule 3,4 --rule 6,2 --size 16,32 --samples 8 --threshold": "58d7371d6b9ebfbc",
    "sweep --rule 3,4 --size 40 --steps settle --samples 4": "1fc5d5fc9850f9b3",
    f"{CLASSIC} --population 40 --generations 30 --min-fill 4 --crossover 0.3 --filter-trials 1": "a91f2a1a20af47b2",
    f"{CLASSIC} --population 8 --generations 9 --min-fill 2 --islands 7 "
    "--spar perfect:2 --board 4x3": "b25846ed8093f9a1",
    "evolve --players rater --board 8x8 --generations 12 --islands 3 --hall-games 2 --sharing": "fb6a7998fbfb6c4f",
    "evolve --players rater --board 9x9 --arena cave --generations 4 --islands 2": "1bc296f1c4165bae",
    "evolve --players net --board 6x6 --generations 4 --lessons 64 --crossover 0.5": "61509353452cb987",
    "evolve --players net --game connect-four --generations 2 --lessons 32": "6c5a93b7db753c3d",
}

# Wins, draws, and the two players' points, in 100 games.
MATCHES = {
    "match classic-30 rater-19 --origin 0": [0, 12, 3, 160],
    "match classic-45 greedy --opening 0": [0, 0, 16, 253],
    "match champion-5x4 perfect": [1, 98, 36, 36],
    "match champion-8x8 greedy --board 12x9 --line 5 --arena cave": [2, 69, 9, 44],
    "match net-8x8@2 random --board 8x8": [100, 0, 1469, 109],
}


@pytest.mark.parametrize("command", DIGESTS)
def test_a_digest(command):
    shutil.copytree(Path(__file__).parent / "0.1.0", ".", dirs_exist_ok=True)
    assert report(command, "" if "--input" in command else "--seed 1")["digest"] == DIGESTS[command]


@pytest.mark.parametrize("command", MATCHES)
def test_a_match(command):
    result = report(command, "--games 100 --seed 1")
    assert [result["wins"], result["draws"], *result["points"]] == MATCHES[command]
