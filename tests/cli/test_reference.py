"""The flag reference, the man page and the shell completions, which the program generates."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from program import ROOT, run

COMMANDS = re.findall(r"^  ([a-z]+)  +[A-Z]", run("--help").stdout, re.MULTILINE)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def flags_in_help(command):
    return set(re.findall(r"^  (?:-o, )?(--[a-z-]+)", run(command, "--help").stdout, re.MULTILINE))


def output_of(*words):
    result = subprocess.run(words, capture_output=True, text=True, timeout=60, check=True)
    assert result.stderr == ""
    return result.stdout


def test_the_manuals_page_is_current():
    mend = "run: doline reference markdown > docs/flags.md"
    assert (ROOT / "docs/flags.md").read_text() == run("reference markdown").stdout, mend


@needs("groff")
def test_the_man_page_has_every_flag_and_no_warnings():
    Path("doline.1").write_text(run("reference man").stdout)
    text = output_of("groff", "-man", "-ww", "-Tascii", "-P-cbou", "doline.1")
    listed = set(re.findall(r"^ {7}(?:-o, )?(--[a-z-]+)", text, re.MULTILINE))
    assert len(COMMANDS) == 15 and listed >= set().union(*map(flags_in_help, COMMANDS))


def by_bash(line):
    script = """source completions; read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _doline doline "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
    return output_of("bash", "-c", script, "bash", line).splitlines()


def by_fish(line):
    lines = output_of("fish", "--no-config", "-c", "source completions; complete -C $argv[1]", line).splitlines()
    return [line.split("\t")[0] for line in lines]


def by_zsh(line):
    """zsh completes only in a terminal, so this types the line into one, and notes what would be offered."""
    Path("setup").write_text("""autoload -U compinit; compinit -uD; source ./completions
        compadd() {
          if [[ ${@[1,(i)(-|--)]} == *-[OAD]\\ * ]]; then builtin compadd "$@"; return; fi
          local -a found; builtin compadd -O found "$@"; print -rl -- $found >>offered; builtin compadd "$@"
        }
        comppostfuncs=(exit)""")
    Path("offered").write_text("")
    script = """zmodload zsh/zpty; zpty shell zsh -fi; zpty -w shell 'source ./setup; print READ$((1))Y'
        zpty -r shell seen '*READ1Y*'; zpty -wn shell "$1"$'\\t'; zpty -r shell >/dev/null; true"""
    output_of("zsh", "-fc", script, "zsh", line)
    return [word for word in Path("offered").read_text().splitlines() if word]


@pytest.mark.parametrize(
    ("shell", "complete"),
    [
        ("bash", by_bash),
        pytest.param("fish", by_fish, marks=needs("fish")),
        pytest.param("zsh", by_zsh, marks=needs("zsh")),
    ],
)
def test_a_shell_completes_commands_flags_words_and_files(shell, complete):
    Path("completions").write_text(run("reference", shell).stdout)
    Path("walls.txt").touch()
    assert set(complete("doline sw")) == {"sweep"}
    assert set(complete("doline cave --edge w")) == {"wall", "wrap"}
    assert set(complete("doline cave --mask wa")) == set(complete("doline inspect wa")) == {"walls.txt"}
    for command in ("cave", "evolve"):
        assert set(complete(f"doline {command} --")) >= flags_in_help(command)


def test_an_unknown_format_is_refused():
    assert "use markdown, man, bash, zsh or fish" in run("reference pdf", status=2).stderr
