"""Measures what a controller costs as generations pass and demes are added.

python benchmarks/controller_scale.py [--only simulated|ray]

Simulated demes answer at once, with reports recorded from the toy task at the default population, to a
real controller and folder. On Ray the demes are real, and keep every core busy while `status` is timed.
"""

import multiprocessing
import statistics
import subprocess
import sys
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import psutil
from toy_cluster import ADDRESS, await_status, workspace

import aalbot
from aalbot import clusters, config
from cluster.controller import Controller
from cluster.launch.processes import allowed_cores
from cluster.ledger import Cut
from cluster.settings import Config, Order
from cluster.steps import Result, Step, Stepper, pack, read_result

WINDOW = 100
"""Each figure is taken over so many generations."""


class RecordedCrew:
    def __init__(self, settings: Config) -> None:
        stepper, state = Stepper(settings), Cut.first(1).states[0]
        self._recorded: list[bytes] = []
        for generation in range(1, 21):
            self._recorded.append(stepper(pack(Step(generation, 0, state, ()))))
            state = read_result(self._recorded[-1]).state
        self.state_bytes = len(state)
        self.cpu_before = 0.0
        self._window_starts = settings["generations"] - WINDOW + 1
        self._steps: deque[Step] = deque()
        self._places = dict.fromkeys(range(settings["demes"]), ("simulated", 1))

    def submit(self, step: Step) -> None:
        pack(step)
        self._steps.append(step)

    def collect(self) -> Result:
        step = self._steps.popleft()
        if step.generation == self._window_starts and not self.cpu_before:
            self.cpu_before = time.process_time()
        result = read_result(self._recorded[-1 - step.generation % 5])
        return result._replace(generation=step.generation, deme=step.deme)

    def places(self) -> dict[int, tuple[str, int]]:
        return self._places


def command_seconds(*arguments: str | Path, repeats: int = 5) -> list[float]:
    seconds = []
    for _ in range(repeats):
        began = time.monotonic()
        subprocess.run(
            [sys.executable, "-m", "aalbot", *arguments, "--json"], check=True, capture_output=True
        )
        seconds.append(time.monotonic() - began)
    return seconds


def simulate(folder: Path, demes: int, generations: int) -> str:
    run, process = folder / f"simulated-{demes}-{generations}", psutil.Process()
    settings, _ = config.load(folder / "toy.toml", {"demes": demes, "generations": generations}, 1)
    crew = RecordedCrew(settings)
    before = process.memory_info().rss
    controller = Controller(Order(folder=str(run), config=settings), None, lambda _: None)
    controller.run(crew, lambda: None)
    per_report = (time.process_time() - crew.cpu_before) / (demes * WINDOW)
    per_deme = (process.memory_info().rss - before) / demes
    return (
        f"simulated, {demes} demes, generation {generations}: {per_deme / 1024:.0f} KB a deme "
        f"(a state has {crew.state_bytes / 1024:.0f} KB), {per_report * 1000:.2f} ms a report, "
        f"status {statistics.median(command_seconds('status', run)):.2f} s"
    )


def measure_on_ray(folder: Path, demes: int, population: int, marks: list[int]) -> None:
    run = folder / f"ray-{demes}"
    settings = {"breeding.population": population}
    aalbot.evolve(folder / "toy.toml", out=run, demes=demes, settings=settings, address=ADDRESS, detach=True)

    def sample(generation: int) -> tuple[int, float, int]:
        status = await_status(run, lambda status: status.generation >= generation)
        assert status.controller
        process = psutil.Process(status.controller.pid)
        return status.generation, sum(process.cpu_times()[:2]), process.memory_info().rss

    for mark in marks:
        first, cpu_before, _ = sample(mark)
        last, cpu_after, memory = sample(first + max(WINDOW, 2000 // demes))
        asked = [
            (command, run, *where) for command in ("status", "best") for where in ((), ("--address", ADDRESS))
        ]
        slowest = [max(command_seconds(*arguments, repeats=3)) for arguments in asked]
        click.echo(
            f"Ray, {demes} demes of {population}, generation {first}: controller {memory / 2**20:.0f} MB, "
            f"{(cpu_after - cpu_before) / (last - first) / demes * 1000:.2f} ms a report; "
            f"slowest status or best {max(slowest[::2]):.2f} s by folder, "
            f"{max(slowest[1::2]):.2f} s by address"
        )
    aalbot.stop(run)


@click.command(help=__doc__)
@click.option("--only", type=click.Choice(["simulated", "ray"]))
def main(only: str | None) -> None:
    with workspace() as folder:
        for demes, generations in ((16, 100), (16, 10_000), (64, 100), (256, 100)) if only != "ray" else ():
            # A fresh process each time, so that memory which an earlier case freed is not counted as saved.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                click.echo(fresh.submit(simulate, folder, demes, generations).result())
        if only != "simulated":
            clusters.start_node(ADDRESS, head=True, cores=allowed_cores())
            measure_on_ray(folder, demes=2, population=20, marks=[100, 10_000])
            measure_on_ray(folder, demes=16, population=250, marks=[20])


if __name__ == "__main__":
    main()
