"""A robot's share in duels against each sample robot that shoots, and the mean of these.

    python benchmarks/duel_shares.py gp-champion neat-champion --real-rounds 100

With --real-rounds the robot is also exported, and its jar fights in real Robocode. Exits with 1 if a
share there differs from the simulator's by more than 4 combined standard errors.
"""

import math
import sys
import tempfile
from pathlib import Path

import click
import numpy as np

import aalbot
from aalbot.battles import battle
from robot.files import load_design
from robot.fitness import Contest
from robot.task_settings import FitnessSettings

SHOOTERS = "Corners,Crazy,Fire,MyFirstRobot,RamFire,SpinBot,Tracker,TrackFire,VelociRobot,Walls"
TOLERANCE = 4

Share = tuple[float, float]
"""A value and its standard error."""


def simulated(robot: str, opponents: list[str], rounds: int, seed: int) -> list[Share]:
    """All duels in one batch, which is several times as fast as a batch for each opponent."""
    contest = Contest(FitnessSettings(opponents=[*opponents], format="duels", measure="share"))
    results, _ = contest.against_opponents([load_design(robot)], seed, rounds * len(opponents))
    by_opponent = results.of(np.array(0), np.arange(rounds * len(opponents)).reshape(rounds, -1).T)
    return list(zip(*by_opponent.fitness(), strict=True))


def real(robot: str, opponents: list[str], rounds: int, seed: int) -> list[Share]:
    """Battles of one round, as in the simulator: Corners learns between rounds."""
    with tempfile.TemporaryDirectory() as folder:
        name = aalbot.export(robot, folder).name
        results = [
            battle(
                name, other, rounds=1, battles=rounds, seed=seed, engine="robocode", robots_dir=Path(folder)
            )
            for other in opponents
        ]
    return [(result.robots[0].share, result.robots[0].share_se) for result in results]


def with_mean(shares: list[Share]) -> list[Share]:
    values, errors = zip(*shares, strict=True)
    return [*shares, (sum(values) / len(shares), math.hypot(*errors) / len(shares))]


@click.command(help=__doc__)
@click.argument("robots", nargs=-1, required=True)
@click.option("--opponents", default=SHOOTERS, help="Sample robots, with commas between.")
@click.option("--rounds", default=1000, show_default=True, help="Against each, in the simulator.")
@click.option("--real-rounds", default=0, show_default=True, help="Against each, in real Robocode.")
@click.option("--seed", default=2027, show_default=True)
def main(robots: tuple[str, ...], opponents: str, rounds: int, real_rounds: int, seed: int) -> None:
    names, columns, apart = opponents.split(","), {}, 0.0
    for robot in robots:
        here = columns[robot] = with_mean(simulated(robot, names, rounds, seed))
        if real_rounds:
            there = columns[f"{robot}'s jar"] = with_mean(real(robot, names, real_rounds, seed))
            gaps = (abs(a - b) / math.hypot(da, db) for (a, da), (b, db) in zip(here, there, strict=True))
            apart = max(apart, *gaps)
    click.echo(f"| Opponent | {' | '.join(columns)} |\n" + "|---" * (len(columns) + 1) + "|")
    for name, *shares in zip([*names, "Mean"], *columns.values(), strict=True):
        click.echo(f"| {name} | {' | '.join(f'{value:.3f} ± {error:.3f}' for value, error in shares)} |")
    if real_rounds:
        click.echo(f"The engines are at most {apart:.1f} combined standard errors apart.")
    sys.exit(int(apart > TOLERANCE))


if __name__ == "__main__":
    main()
