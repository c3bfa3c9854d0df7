"""Times every feature through each interface, small and large, with its peak memory.

    python benchmarks/features.py [GROUP]... [--interface NAME]... [--size small|large]...

`command` is the whole command, `python` the call alone, and `ray` the command on a private Ray. All get one
core. The seed draws the opponents, so that no input stays the same for long enough to be tuned to.
"""

import random
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from measure import Cost, Job

import aalbot
from robot.files import built_in_robots
from robot.modules.catalogue import CATALOGUE
from robot.scripts.samples import SAMPLES

_TRACE = next((Path(__file__).parents[1] / "tests").rglob("*.jsonl.gz"))
_SHOOTERS = sorted(SAMPLES.keys() - {"SittingDuck", "Target"})

Jobs = Iterator[tuple[str, Job]]


class Workload:
    """Each group is a method. `folder` holds the files that its jobs read."""

    def __init__(self, folder: Path, large: bool, seed: int) -> None:
        self.folder, self.large, self.seed, self.draw = folder, large, seed, random.Random(seed)

    def _battle(self, robot: str, seats: int = 2, **options: str) -> Job:
        size = {"rounds": 1, "battles": 2000} if self.large else {"rounds": 2}
        return Job("battle", robot, *self.draw.sample(_SHOOTERS, seats - 1), seed=self.seed, **size | options)

    def _evolve(self, preset: str, **settings: object) -> Job:
        small = {"breeding.population": 20, "fitness.validation_battles": 20, "fitness.report_battles": 20}
        settings = settings if self.large else small | settings
        return Job("evolve", preset, seed=self.seed, demes=1, generations=1, settings=settings)

    def opponents(self) -> Jobs:
        for name in built_in_robots():
            yield name, self._battle(name)

    def modules(self) -> Jobs:
        for slot in "gun", "movement", "selection":
            for name in sorted(CATALOGUE[slot].keys() - {"network"}):
                file = f"{slot}-{name}.toml"
                aalbot.save_robot(aalbot.make_robot(**{slot: name}), self.folder / file)
                yield f"{slot} {name}", self._battle(file, seats=4)

    def seats(self) -> Jobs:
        for robot in "Crazy", "aalbot":
            for seats in 2, 4, 10:
                yield f"{robot} among {seats}", self._battle(robot, seats)

    def programs(self) -> Jobs:
        for nodes, depth in (10, 2), (100, 5), (500, 7):
            shape = {"breeding.max_size": nodes, "breeding.initial_depth": [depth, depth]}
            yield f"up to {nodes} nodes", self._evolve("quick", **shape)

    def genomes(self) -> Jobs:
        for preset in "whole-robot", "neat":
            for regime in "fixed", "self-play", "tournaments":
                yield (
                    f"{preset}, {regime}",
                    self._evolve(preset, **{"fitness.regime": regime, "fitness.rivals": 40}),
                )
        yield "whole-robot, novelty", self._evolve("whole-robot", **{"novelty.weight": 0.5})
        yield "champion, league", self._evolve("champion")

    def runs(self) -> Jobs:
        demes, generations = (16, 100) if self.large else (2, 5)
        (self.folder / "toy.toml").write_text('task = "gp.regression:RegressionTask"\n')
        toy = Job("evolve", "toy.toml", seed=self.seed, demes=demes, generations=generations)
        yield "toy task", toy
        yield "toy task, a checkpoint each generation", toy.given(settings={"checkpoint.seconds": 0.001})
        toy.given(out="toy", local=True).by_command_line(self.folder)
        yield "resume for a generation", Job("resume", "toy", generations=generations + 1)
        self._evolve("quick").given(out="tanks", local=True).by_command_line(self.folder)
        for command in "status", "best", "report":
            yield command, Job(command, "tanks" if command == "report" else "toy")

    def tools(self) -> Jobs:
        yield "replay", self._battle("Walls", seats=4, replay="fight.html")
        yield "verify", Job("verify", str(_TRACE))
        yield "export", Job("export", "neat-champion" if self.large else "gp-champion", out="jars")
        rounds = 20 if self.large else 1
        for robot in "Walls", "gp-champion", "champion":
            yield (
                f"{robot} in Robocode",
                self._battle(robot).given(engine="robocode", rounds=rounds, battles=1),
            )


GROUPS = [name for name in vars(Workload) if not name.startswith("_")]


def _here(job: Job) -> Job:
    return job.given(local=True) if job.command in ("evolve", "resume") else job


INTERFACES: dict[str, Callable[[Job, Path], Cost | None]] = {
    "command": lambda job, folder: _here(job).by_command_line(folder),
    "python": lambda job, folder: _here(job).by_python(folder),
    "ray": lambda job, folder: None if _here(job) is job else job.by_command_line(folder),
}


def measured(job: Job, interface: str, files: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        cost = INTERFACES[interface](job, shutil.copytree(files, Path(scratch, "copy")))
    if not cost:
        return ""
    rate = f", {cost.rate:,.0f} turns/s" if cost.rate else ""
    return f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB{rate}"


@click.command(help=__doc__)
@click.argument("groups", metavar="[GROUP]...", nargs=-1, type=click.Choice(GROUPS))
@click.option(
    "--interface", "interfaces", multiple=True, type=click.Choice(list(INTERFACES)), default=list(INTERFACES)
)
@click.option(
    "--size", "sizes", multiple=True, type=click.Choice(["small", "large"]), default=["small", "large"]
)
@click.option("--seed", type=int, default=lambda: random.randrange(10**6), help="Drawn if left out.")
def main(groups: tuple[str, ...], interfaces: tuple[str, ...], sizes: tuple[str, ...], seed: int) -> None:
    click.echo(
        f"Seed {seed}\n\n| Feature | Size | {' | '.join(interfaces)} |\n"
        + "|---" * (2 + len(interfaces))
        + "|"
    )
    for group in groups or GROUPS:
        for size in sizes:
            with tempfile.TemporaryDirectory() as files:
                for name, job in getattr(Workload(Path(files), size == "large", seed), group)():
                    cells = [measured(job, interface, Path(files)) for interface in interfaces]
                    click.echo(f"| {name} | {size} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
