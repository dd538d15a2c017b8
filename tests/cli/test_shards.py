from pathlib import Path

import pytest
from program import checkpoints, refusal, report, run

SWEEP = "sweep --size 20,33x17,600 --fill 0.3:0.6:0.1 --samples 3 --measure --seed 5"


def make_shards(count, first=1, flags=SWEEP):
    for number in range(first, first + count):
        run(flags, f"--shard {number}/{count} --checkpoint s{number} --every 10")
    return [f"s{number}" for number in range(first, first + count)]


@pytest.mark.parametrize(("count", "first"), [(1, 1), (5, 1), (3, 0)])
def test_merged_shards_are_the_whole_sweep(count, first):
    whole = report(SWEEP, "-o whole.csv -o whole.h5")
    merged = report("merge", *reversed(make_shards(count, first)), "-o merged.csv -o merged.h5")
    assert (merged["digest"], merged["rules"]) == (whole["digest"], whole["rules"])
    for extension in ("csv", "h5"):
        assert Path(f"merged.{extension}").read_bytes() == Path(f"whole.{extension}").read_bytes()


def test_there_may_be_more_shards_than_caves():
    flags = "sweep --rule 3,4 --fill 0.4 --samples 2 --seed 1"
    assert report("merge", *make_shards(3, flags=flags))["digest"] == report(flags)["digest"]


def test_each_wrong_shard_is_named():
    make_shards(6)
    run(SWEEP, "--seed 6 --shard 2/6 --checkpoint other")
    run(SWEEP, "--shard 1/6 --checkpoint again")
    run(SWEEP, "--checkpoint whole")
    sentence = refusal("merge other s1 again s3 -o all.csv")
    assert "other is from another sweep: its --seed is 6, not 5" in sentence
    assert "shard 1/6 is repeated, in s1 and again" in sentence
    assert "shard 2/6 is missing; shards 4/6 to 6/6 are missing" in sentence
    assert "whole: is not a shard" in refusal("merge s1 whole")


def test_an_unfinished_shard_is_resumed():
    folders = make_shards(2)
    checkpoints("s2")[-1].unlink()
    assert "shard 2/2 is unfinished" in refusal("merge", *folders)
    assert not report("inspect s2")["finished"]
    assert "--shard is 1/2 here, but 2/2" in refusal(SWEEP, "--shard 1/2 --checkpoint s2 --resume")
    assert report("resume s2")["shard"] == "2/2"
    assert report("merge", *folders)["digest"] == report(SWEEP)["digest"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--shard 1/2 --checkpoint s", "needs --seed"),
        ("--shard 1/2 --seed 1", "needs --checkpoint"),
        ("--shard 1/2 --seed 1 --checkpoint s -o a.csv", "give -o to doline merge"),
        ("--shard 3/2", "--shard"),
        ("--shard 3", "write I/N"),
    ],
)
def test_a_mistake_gets_one_sentence(flags, cause):
    assert cause in refusal("sweep", flags)
