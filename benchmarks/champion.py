"""How does a robot do against hand-written robots in real Robocode, and what is each of its parts worth?

    python benchmarks/champion.py champion practice --robots-dir DIR
    python benchmarks/champion.py champion samples parts

DIR holds the jars named below, from the RoboRumble archive. They are other people's code: run this without
a network.
"""

from statistics import fmean

import click
import numpy as np

import aalbot
from aalbot.battles import Standing
from robot.design import Design
from robot.files import built_in_robots, load_design
from robot.fitness import Contest
from robot.league import League
from robot.roster import Variant
from robot.scripts.samples import SAMPLES
from robot.task_settings import FitnessSettings

DUELS = (
    "apv.MicroAspid bvh.mini.Fenrir gh.mini.Gruwel mld.Infinity myl.micro.Troodon pez.micro.Aristocles "
    "wiki.nano.RaikoNano sgp.JollyNinja wiki.nano.DevilFISH mld.DustBunny kawigi.nano.Lib emp.Yngwie"
)
MELEES = "myl.micro.Troodon sgp.JollyNinja Walls", "emp.Yngwie mld.DustBunny Walls"
BASELINES = {
    "nothing": {},
    "movement": {"destination": "none", "movement": "anti-gravity"},
    "radar": {"radar": "spin"},
    "power": {"power": "by-range"},
    "gun": {"gun": "head-on"},
    "selection": {"selection": "nearest"},
}


def practice(robot: str, robots_dir: str | None, seed: int, duels: int, melees: int) -> None:
    def standings(opponents: list[str], battles: int) -> list[Standing]:
        options = {"engine": "robocode", "robots_dir": robots_dir}
        return aalbot.battle(robot, *opponents, battles=battles, seed=seed, **options).robots

    shares = []
    for opponent in DUELS.split() if duels else []:
        shares.append(standings([opponent], duels)[0].share)
        click.echo(f"{opponent}: {shares[-1]:.3f}")
    if shares:
        click.echo(f"Mean duel share: {fmean(shares):.3f}")
    for melee in MELEES if melees else []:
        robots = standings(melee.split(), melees)
        click.echo(", ".join(f"{seat.name} {seat.share:.3f} ± {seat.share_se:.3f}" for seat in robots))


def samples(design: Design, seed: int) -> None:
    settings = FitnessSettings(opponents=[*SAMPLES], format="duels", rounds=10, last_survivor_bonus=1e6)
    results, _ = Contest(settings).against_opponents([design], seed, 40 * len(SAMPLES))
    wins = np.rint(results.points / 1e6).reshape(-1, len(SAMPLES)).mean(axis=0) / settings.rounds
    click.echo(", ".join(f"{name} {rate:.1%}" for name, rate in zip(SAMPLES, wins, strict=True)))


def parts(design: Design, seed: int) -> None:
    pool = [*(name for name in built_in_robots() if name.startswith("sparring-")), "Walls"]
    options = {
        "format": "duels",
        "measure": "share",
        "rounds": 3,
        "validation_battles": 1,
        "report_battles": 240,
    }
    contest = Contest(FitnessSettings(opponents=pool, **options))
    click.echo("| Replaced by the baseline | League fitness |\n|---|---|")
    for part, changes in BASELINES.items():
        changed = design.model_copy(update=changes).completed()
        league = League(contest, lambda genome, changed=changed: Variant(changed, changed.programs()))
        (verdict,), _ = league.validate([()], seed)
        click.echo(f"| {part} | {verdict.fitness:.3f} ± {verdict.fitness_se:.3f} |")


@click.command(help=__doc__)
@click.argument("robot")
@click.argument("tables", nargs=-1, required=True, type=click.Choice(["practice", "samples", "parts"]))
@click.option("--robots-dir", metavar="DIR")
@click.option(
    "--duels", default=5, show_default=True, help="Battles of 10 rounds against each practice robot."
)
@click.option("--melees", default=30, show_default=True, help="Battles of 10 rounds in each melee.")
@click.option("--seed", default=20031216, show_default=True)
def main(
    robot: str, tables: tuple[str, ...], robots_dir: str | None, duels: int, melees: int, seed: int
) -> None:
    if "practice" in tables:
        practice(robot, robots_dir, seed, duels, melees)
    if "samples" in tables:
        samples(load_design(robot), seed)
    if "parts" in tables:
        parts(load_design(robot), seed)


if __name__ == "__main__":
    main()
