"""Times Aalbot and real Robocode, each in a process of its own. Linux only."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from sim.link.home import Home
from sim.link.installation import Installation, class_path, java_environment
from sim.link.jvm import JAVA_OPTIONS

_COUNT_TURNS = "battle", "evolve"
_CALL = """
import json, time, aalbot
call = aalbot.{command}
started = time.perf_counter()
result = call(*{arguments!r}, **{options!r})
turns = result.turns if {command!r} in {counted!r} else 0
print(json.dumps({{"call_seconds": time.perf_counter() - started, "turns": turns}}))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: dict[str, Any]

    @property
    def rate(self) -> float:
        return self.output.get("turns", 0) / self.seconds


class Job:
    """A request, in the words of the Python API."""

    def __init__(self, command: str, *arguments: str, **options: Any) -> None:
        self.command, self.arguments, self.options = command, arguments, options

    def given(self, **options: Any) -> "Job":
        return Job(self.command, *self.arguments, **self.options | options)

    def words(self) -> list[str]:
        words = [self.command, *self.arguments]
        for name, value in self.options.items():
            if name == "settings":
                words += [f"--set={key}={json.dumps(setting)}" for key, setting in value.items()]
            else:
                words += [f"--{name}"] if value is True else [f"--{name}", str(value)]
        return words

    def by_command_line(self, folder: Path | None = None, one_core: bool = True) -> Cost:
        """The whole command, start-up included."""
        json_flag = ["--json"] * (self.command in _COUNT_TURNS)
        return _cost(["-m", "aalbot", *self.words(), *json_flag], folder, one_core)

    def by_python(self, folder: Path | None = None) -> Cost:
        """The call alone."""
        cost = _cost(["-c", _CALL.format(**vars(self), counted=_COUNT_TURNS)], folder, one_core=True)
        return cost._replace(seconds=cost.output["call_seconds"])


def _pin() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def _cost(arguments: Sequence[str], folder: Path | None, one_core: bool) -> Cost:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder or scratch,
            stdout=subprocess.PIPE,
            stderr=errors,
            preexec_fn=_pin if one_core else None,
        )
        with process, _memory_of_family(process.pid) as samples:
            assert process.stdout
            output = process.stdout.read()
            _, failed, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if failed:
            errors.seek(0)
            raise SystemExit(f"{' '.join(arguments)} failed:\n{errors.read()}")
    megabytes = max([usage.ru_maxrss / 1e3, *samples])
    return Cost(seconds, megabytes, json.loads(output) if output.startswith(b"{") else {})


@contextlib.contextmanager
def _memory_of_family(pid: int) -> Iterator[list[float]]:
    """Ray and Java run in child processes, whose peaks the kernel does not add up."""
    samples: list[float] = []
    ended = threading.Event()

    def sample() -> None:
        while not ended.wait(2):
            with contextlib.suppress(psutil.Error):
                parent = psutil.Process(pid)
                if children := parent.children(recursive=True):
                    samples.append(sum(member.memory_full_info().pss for member in (parent, *children)) / 1e6)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        ended.set()
        sampler.join()


class Yardstick(NamedTuple):
    rate: float
    """Turns per second of a warm JVM."""
    first_battle_seconds: float
    """From starting the JVM to the end of its first ten rounds."""


def robocode(robots: Sequence[str], seconds: float) -> Yardstick:
    """Pinned to one core, where it is fastest."""
    found, names = Installation.find(), [f"sample.{robot}" for robot in robots]
    with tempfile.TemporaryDirectory() as scratch:
        home, classes = Home(Path(scratch)), class_path(*found.jars, found.compiled_link(), Path(scratch))
        for name in set(names):
            home.add_robot(name, [found.robots])
        source = Path(__file__).with_name("Yardstick.java")
        subprocess.run([found.java.with_stem("javac"), "-cp", classes, "-d", scratch, source], check=True)
        options = [*JAVA_OPTIONS, "-Djava.awt.headless=true", f"-DWORKINGDIRECTORY={scratch}", "-cp", classes]
        command = [found.java, *options, "aalbot.link.Yardstick", str(seconds), *names]
        started = time.time()
        done = subprocess.run(
            command, capture_output=True, check=True, env=java_environment(), preexec_fn=_pin
        )
    first_battle_ended, rate = map(float, done.stdout.split()[-2:])
    return Yardstick(rate, first_battle_ended / 1000 - started)
