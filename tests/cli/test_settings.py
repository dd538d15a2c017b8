"""Defaults, preset, config file and flags override one another in that order, and no flag is ignored."""

import re
from pathlib import Path

import pytest
from program import refusal, report, run


def digest(*words):
    return report("cave --size 40 --seed 1", *words)["digest"]


@pytest.mark.parametrize(
    ("config", "flags"),
    [
        ("wall_share = 0.3", "--fill 0.45"),
        ("fill = 0.3", "--wall-share 0.5"),
        ('stage = ["life x2", "3,4 x1"]', "--rule 2,4"),
        ('rule = "life"\nsteps = 3', "--stage 2,4x2"),
        ('steps = "settle"\nmax_steps = 2', "--steps 5"),
    ],
)
def test_a_flag_overrides_a_config_files_other_way_to_make_the_same_choice(config, flags):
    Path("a.toml").write_text(config)
    assert digest("--config a.toml", flags) == digest(flags) != digest("--config a.toml")


def test_a_config_file_overrides_a_preset_that_a_flag_names():
    Path("a.toml").write_text("fill = 0.5")
    assert digest("--preset roguebasin --config a.toml") == digest("--preset roguebasin --fill 0.5")


@pytest.mark.parametrize(
    ("command", "flag", "reason"),
    [
        ("cave --stage lifex2", "--rule 3,4", "stage"),
        ("cave", "--max-steps 5", "settle"),
        ("cave", "--passage-width 2", "--connect"),
        ("cave", "--max-tries 2", "--require-floor"),
        ("sweep", "--max-steps 5", "settle"),
        ("sweep", "--connectivity 8", "--measure"),
        ("evolve --players rater", "--fuel 9", "classic programs"),
        ("evolve --players net", "--max-length 9", "classic programs and raters"),
        ("evolve", "--screen 2", "raters"),
        ("match rater-13 random", "--origin 0", "classic programs"),
        ("solve --board 3x3 --line 3", "--sight owner", "classic programs"),
        ("match random greedy", "--engine-time 3", "--engine"),
        ("study --players rater --vary rounds=2,4", "--tries 5", "tries"),
    ],
)
def test_a_flag_that_does_not_apply_is_refused_with_the_reason(command, flag, reason):
    said = refusal(command, flag)
    assert flag.split()[0] in said and reason in said


@pytest.mark.parametrize("command", ["cave", "sweep", "evolve", "study", "match"])
def test_help_has_examples_and_then_the_common_flags(command):
    text = run(command, "--help").stdout
    headings = re.findall(r"^(\S.*):$", text, re.MULTILINE)
    assert headings[:2] == ["Examples", "Common flags"] and len(headings) > 3
    assert "[;" not in text and max(map(len, text.splitlines())) <= 120
