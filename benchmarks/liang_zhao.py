"""Repeats the four experiments of Liang and Zhao, against the ten sample robots that shoot.

    python benchmarks/liang_zhao.py --out runs/liang-zhao

Run it again to go on where it was stopped, or with more --generations.
"""

from pathlib import Path
from typing import Any, NamedTuple

import click

import aalbot


class Experiment(NamedTuple):
    title: str
    preset: str
    regime: str
    published: float


EXPERIMENTS = {
    "gp": Experiment("GP, fixed opponents", "whole-robot", "fixed", 0.3304),
    "neat-1": Experiment("NEAT, fixed opponents", "neat", "fixed", 0.4482),
    "neat-2": Experiment("NEAT, self-play", "neat", "self-play", 0.1823),
    "neat-3": Experiment("NEAT, opponents and then tournaments", "neat", "tournaments", 0.5229),
}

_COMMON = {
    "breeding.population": 100,
    "fitness.battles": 10,
    "fitness.sudden_death": 0,
    "fitness.validation_battles": 50,
    "fitness.report_battles": 200,
    "validation.interval": 5,
}
# The paper lists the network's inputs only. The trees get the same ones.
_WORDS = (
    "+ - * / iflessthan abs sin cos pi e x y aalbotHealth velocity radarHeading gunHeading "
    "targetX targetY targetEnergy targetVelocity targetHeading targetBearing"
)
_PAPERS_SENSES: dict[str, dict[str, Any]] = {
    "whole-robot": {f"evolve.words.{slot}": _WORDS.split() for slot in ("movement", "radar", "gun")},
    "neat": {"evolve.inputs": "paper", "neat.activation": "tanh"},
}


@click.command(help=__doc__)
@click.option("--out", type=Path, required=True, help="A folder for the four runs.")
@click.option("--generations", default=300, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--senses", type=click.Choice(["paper", "relative"]), default="paper", show_default=True)
@click.option("--rivals", default=99, show_default=True, help="Duels for each individual in self-play.")
@click.option("--only", type=click.Choice(list(EXPERIMENTS)), multiple=True, help="Run just these.")
def main(out: Path, generations: int, seed: int, senses: str, rivals: int, only: tuple[str, ...]) -> None:
    click.echo(
        "| Experiment | Paper | Aalbot | Champion's generation | Generations | Rounds |\n" + "|---" * 6 + "|"
    )
    for name in only or EXPERIMENTS:
        title, preset, regime, published = EXPERIMENTS[name]
        settings = (
            _COMMON | {"fitness.regime": regime} | (_PAPERS_SENSES[preset] if senses == "paper" else {})
        )
        if regime == "self-play":
            settings |= {"fitness.rivals": rivals}
        try:
            run = aalbot.evolve(
                preset,
                out=out / name,
                seed=seed,
                demes=1,
                generations=generations,
                settings=settings,
                resume_if_exists=True,
                local=True,
            )
        except (aalbot.BadInput, aalbot.Failure) as error:
            raise click.ClickException(str(error)) from error
        if run.state != "finished" or run.best is None:
            raise click.ClickException(f"{name} is {run.state} at generation {run.generation}.")
        click.echo(
            f"| {title} | {published} | {run.best.fitness:.3f} ± {run.best.fitness_se:.3f} "
            f"| {run.best.generation} | {run.generation} | {run.rounds:,} |"
        )


if __name__ == "__main__":
    main()
