"""The manual's commands, with each run cut down. benchmarks/manual.py runs them as they stand."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.aalbot.samples import TINY
from tests.cluster.harness import ROOT
from tests.docs.commands import script, steps

SMALL = " ".join(f"--set {key}={value}" for key, value in TINY.items() if key != "breeding.population")
# A later option replaces an earlier one. The page's own --set comes after ours.
SHRINKING_AALBOT = f"""
aalbot() {{
    case $1 in
    evolve) set -- evolve --set breeding.population=4 {SMALL} "${{@:2}}" --local --demes 1 --generations 1 ;;
    resume) set -- "$@" --local --generations 2 ;;
    battle) set -- "$@" --rounds 1 --battles 1 ;;
    compare) set -- "$@" --battles 2 ;;
    esac
    {shlex.quote(sys.executable)} -m aalbot "$@"
}}"""


def run(machine, commands):
    text = SHRINKING_AALBOT + "\n" + script(commands)
    done = subprocess.run(
        ["bash", "-c", text], cwd=machine.folder, env=machine.env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.needs("bash")
def test_the_tutorial(machine):
    output = run(machine, steps(ROOT / "docs/tutorial.md"))
    assert re.search(r"breeding\.population +4 +200\n", output)
    for made in "fight.html", "runs/first/report.html", "mine.html", "runs/mine/best.toml", "comparison.csv":
        assert (machine.folder / made).exists()


@pytest.mark.needs("bash")
def test_the_readme(machine):
    """`make` installs and runs these very tests, so it is left to benchmarks/manual.py."""
    output = run(machine, [step for step in steps(ROOT / "README.md") if not step.startswith("make ")])
    assert "Champion: fitness" in output
    assert (machine.folder / "fight.html").exists()
