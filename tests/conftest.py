"""`@pytest.mark.needs("ray", "root", "strace")` skips a test on a machine that lacks one of these.

A need is "root" (with the right to make namespaces), "ray", a $VARIABLE or a program's name. Under CI=true
a missing need fails the test instead, so that CI cannot pass by skipping.
"""

import functools
import importlib.util
import os
import shutil
import subprocess

import pytest

from tests.cluster.harness import Machine


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "needs(*things): root, ray or programs that the test cannot do without"
    )


@functools.cache
def _has(need):
    if need.startswith("$"):
        return need[1:] in os.environ
    if need == "ray":
        return importlib.util.find_spec("ray") is not None
    if need == "root":
        trial = ["unshare", "--net", "--mount", "true"]
        return _has("unshare") and subprocess.run(trial, capture_output=True, check=False).returncode == 0
    return shutil.which(need) is not None


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    missing = [need for mark in item.iter_markers("needs") for need in mark.args if not _has(need)]
    if missing:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"needs {', '.join(missing)}")


@pytest.fixture
def machine(tmp_path):
    """Runs the `aalbot` command in a folder and a home of its own, and ends what it left running."""
    with Machine(tmp_path) as machine:
        yield machine
