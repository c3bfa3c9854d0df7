"""Drives the `aalbot` command as a user would, on runs that a test can steer."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import psutil
import tomli_w

import aalbot

ROOT = Path(__file__).parents[2]
PATIENCE = 90
GENERATIONS, DEMES, LAG = 12, 3, 2
STEERED = {
    "task": "tests.cluster.tasks:SteeredTask",
    "seed": 7,
    "demes": DEMES,
    "generations": GENERATIONS,
    "breeding": {"population": 20},
    "migration": {"topology": "random", "rate": 0.2, "lag": LAG},
    "validation": {"interval": 3},
    "checkpoint": {"seconds": 0},
}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return found


def free_address():
    """Below the ports that the system hands out, which Ray's own sockets could take meanwhile."""
    while True:
        port = 20_000 + secrets.randbelow(10_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return f"127.0.0.1:{port}"


def alive(processes):
    def lives(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(lives, processes))


def family(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def kill(processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def another_version(parent):
    """The environment of a machine whose Aalbot differs from ours by one line."""
    shutil.copytree(ROOT / "cluster", parent / "other" / "cluster")
    with (parent / "other" / "cluster" / "ledger.py").open("a") as source:
        source.write("# changed\n")
    return {"PYTHONPATH": f"{parent / 'other'}{os.pathsep}{ROOT}"}


def results(folder):
    """The files that no disturbance may change."""
    names = ("history.csv", "best.toml", "migrations.csv", "hall_of_fame.csv")
    return {name: (folder / name).read_text() for name in names}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Machine:
    def __init__(self, folder, prefix=(), **env):
        folder.mkdir(exist_ok=True)
        self.folder, self.prefix = folder, prefix
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
        self.env = inherited | {"AALBOT_HOME": str(folder / "home"), "PYTHONPATH": str(ROOT)} | env
        self._started = []

    def start(self, *arguments):
        command = [*self.prefix, sys.executable, "-m", "aalbot", *map(str, arguments)]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self._started.append(subprocess.Popen(command, cwd=self.folder, env=self.env, text=True, **streams))
        return self._started[-1]

    def run(self, *arguments, status=0):
        return finish(self.start(*arguments), status)

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            if process.poll() is None:
                kill(family(process.pid))
                process.communicate()
        if any(self.folder.glob("home/nodes/*.json")):
            self.run("cluster", "stop")


def finish(process, status=0):
    stdout, stderr = process.communicate(timeout=PATIENCE)
    assert process.returncode == status, stderr
    assert "Traceback" not in stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


class SteeredRun:
    """A run of `STEERED` that waits in the middle of the step of generation `hold`."""

    def __init__(self, parent, hold=GENERATIONS + 1, name=None, **settings):
        name = name or f"run-{parent.name}"
        self.folder, self._controls = parent / "runs" / name, parent / f"controls-{name}"
        self._controls.mkdir()
        self.config = self._controls / "config.toml"
        self.config.write_text(tomli_w.dumps(STEERED | {"controls": str(self._controls)} | settings))
        self.evolve = ("evolve", self.config, "--out", self.folder)
        self.hold(hold)

    def hold(self, generation):
        self._held = generation
        (self._controls / "next").write_text(str(generation))
        (self._controls / "next").replace(self._controls / "hold")

    def release(self):
        self.hold(10**9)

    def status(self):
        with contextlib.suppress(aalbot.BadInput):
            return aalbot.status(self.folder)

    def when(self, condition):
        return wait_until(lambda: (status := self.status()) and condition(status) and status)

    def held(self):
        wait_until(lambda: self.tally()[self._held])
        return self.when(lambda status: status.generation > 0 and all(deme.pid for deme in status.demes))

    def ended(self):
        self.release()
        return self.when(lambda status: status.state != "running")

    def tally(self):
        path = self._controls / "tally"
        return Counter(map(int, path.read_text().split() if path.exists() else ()))

    def assert_undisturbed(self):
        """The same results as a local run, at the price of lag + 1 generations and a checkpoint interval."""
        assert self.ended().state == "finished"
        assert sum(count > DEMES for count in self.tally().values()) <= LAG + 1 + 1
        assert results(self.folder) == undisturbed(self._controls)


def undisturbed(parent):
    (parent / "plain.toml").write_text(tomli_w.dumps(STEERED))
    aalbot.evolve(parent / "plain.toml", out=parent / "undisturbed", local=True)
    return results(parent / "undisturbed")
