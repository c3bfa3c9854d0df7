"""The wheel holds all that the checkout does. .ci/run builds it from a git URL, and says where it is."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = "aalbot", "cluster", "gp", "robot", "sim"

pytestmark = pytest.mark.needs("$AALBOT_INSTALLED")


def test_the_wheel_lacks_no_file():
    tracked = subprocess.check_output(
        ["git", "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES], cwd=ROOT, text=True
    )
    assert [
        name for name in tracked.splitlines() if not Path(os.environ["AALBOT_INSTALLED"], name).exists()
    ] == []


def test_the_installed_copy_evolves_outside_the_checkout(tmp_path):
    installed = os.environ["AALBOT_INSTALLED"]

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": installed}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert run("-c", "import robot; print(robot.__file__)").startswith(installed)
    small = (
        "breeding.population=8",
        "fitness.opponents=RamFire",
        "fitness.report_battles=8",
        "fitness.validation_battles=8",
    )
    settings = [f"--set={setting}" for setting in small]
    status = json.loads(
        run("-m", "aalbot", "evolve", "--local", "--demes=1", "--generations=1", "--json", *settings)
    )
    assert status["state"] == "finished"
    assert status["best"]["fitness"] > 0
