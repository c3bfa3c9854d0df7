"""How many times as fast as real Robocode is each command?

    python benchmarks/speed.py [CASE]...

Both sides are pinned to one core and measured back to back. Robocode's JVM is warm; our figure is `turns`
over the whole command's wall time. Exits with 1 if a case misses its floor or its memory limit.
"""

import functools
import random
import sys
from collections.abc import Sequence
from typing import NamedTuple

import click
from measure import Job, robocode

from robot.scripts.samples import SAMPLES

MELEE, DUEL = ("SpinBot", "Crazy", "MyFirstRobot", "Walls"), ("Walls", "SpinBot")
TWO_CORE_FLOOR = 1.85


class Case(NamedTuple):
    job: Job
    yardstick: Sequence[str]
    floor: float
    megabytes: int = 1000


def battles(robots: Sequence[str], floor: float = 45) -> Case:
    return Case(Job("battle", *robots, rounds=1, battles=16_000), robots, floor)


def evolution(preset: str, generations: int, yardstick: Sequence[str], floor: float) -> Case:
    return Case(Job("evolve", preset, local=True, demes=1, generations=generations), yardstick, floor)


def cases(seed: int) -> dict[str, Case]:
    draw = random.Random(seed)
    return {
        "melee": battles(MELEE, 60),
        "duel": battles(DUEL, 50),
        "brawl": battles(("RamFire", "Fire", "Tracker", "TrackFire")),
        **{f"any-{seats}": battles(draw.sample(sorted(SAMPLES), seats)) for seats in (2, 4, 10)},
        "movement": evolution("movement", 8, MELEE, 35),
        "aalbot": evolution("aalbot", 4, MELEE, 20),
        "whole-robot": evolution("whole-robot", 4, DUEL, 20),
        "neat": evolution("neat", 4, DUEL, 20),
    }


def compare(case: Case, seed: int, seconds: float) -> bool:
    theirs, ours = robocode(case.yardstick, seconds).rate, case.job.given(seed=seed).by_command_line()
    champion = f"{ours.output['best']['fitness']:.3g}" if "best" in ours.output else ""
    click.echo(
        f"| `{' '.join(case.job.words())}` | {ours.rate:,.0f} | {theirs:,.0f} | {ours.rate / theirs:.0f}× "
        f"| {case.floor}× | {ours.seconds:.0f} | {ours.megabytes:.0f} | {champion} |"
    )
    return ours.rate >= case.floor * theirs and ours.megabytes < case.megabytes


def one_battle(seed: int) -> bool:
    ours, theirs = Job("battle", *DUEL, seed=seed).by_command_line(), robocode(DUEL, 0).first_battle_seconds
    click.echo(f"Ten rounds with start-up take us {ours.seconds:.1f} s, and Robocode {theirs:.1f} s.")
    return ours.seconds < theirs


def two_cores(seed: int) -> bool:
    job = Job("evolve", "movement", generations=8, seed=seed)
    one, two = (job.given(demes=demes).by_command_line(one_core=False).rate for demes in (1, 2))
    click.echo(f"On Ray, one deme plays {one:,.0f} turns/s and two {two:,.0f}: {two / one:.2f}×.")
    return two >= TWO_CORE_FLOOR * one


@click.command(help=__doc__)
@click.argument(
    "chosen", metavar="[CASE]...", nargs=-1, type=click.Choice([*cases(0), "one-battle", "two-cores"])
)
@click.option("--seed", default=1, show_default=True, help="Also draws the line-ups of the cases any-N.")
@click.option("--seconds", default=10.0, show_default=True, help="For each measurement of Robocode.")
def main(chosen: tuple[str, ...], seed: int, seconds: float) -> None:
    checks = {name: functools.partial(compare, case, seconds=seconds) for name, case in cases(seed).items()}
    checks |= {"one-battle": one_battle, "two-cores": two_cores}
    click.echo(
        "| Command | Turns/s | Robocode | Ratio | Floor | Seconds | MB | Champion |\n" + "|---" * 8 + "|"
    )
    met = [checks[name](seed) for name in chosen or checks]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
