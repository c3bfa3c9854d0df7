"""Do our robots earn the same share in the simulator and in real Robocode?

    python benchmarks/engines_agree.py aalbot-2003 champion.toml

Each robot fights a duel and a melee in both engines. Exits with 1 if a share differs by more than
4 combined standard errors, or if a turn was skipped or a score wiped.
"""

import math
import sys

import click

from aalbot.battles import battle
from aalbot.errors import BadInput, Failure

LINE_UPS = {"duel": ["Walls"], "melee": ["SpinBot", "MyFirstRobot", "Crazy"]}
TOLERANCE = 4


@click.command(help=__doc__)
@click.argument("robots", nargs=-1, required=True)
@click.option("--rounds", default=10, show_default=True, help="Rounds in a battle.")
@click.option("--battles", default=50, show_default=True, help="Battles in real Robocode.")
@click.option("--sim-battles", default=200, show_default=True, help="Battles in the simulator.")
@click.option("--seed", default=1, show_default=True)
def main(robots: tuple[str, ...], rounds: int, battles: int, sim_battles: int, seed: int) -> None:
    click.echo("| Robot | Line-up | Simulator | Robocode | Errors apart | Skipped | Wiped | Real turns/s |")
    click.echo("|---" * 8 + "|")
    agree = True
    for robot in robots:
        for name, opponents in LINE_UPS.items():
            try:
                real = battle(robot, *opponents, rounds=rounds, battles=battles, seed=seed, engine="robocode")
                simulated = battle(robot, *opponents, rounds=rounds, battles=sim_battles, seed=seed)
            except (BadInput, Failure) as error:
                raise click.ClickException(str(error)) from error
            here, there = simulated.robots[0], real.robots[0]
            gap, error_of_gap = abs(here.share - there.share), math.hypot(here.share_se, there.share_se)
            wiped = sum(seat.wiped_scores for seat in real.robots)
            agree &= gap <= TOLERANCE * error_of_gap and not real.skipped_turns and not wiped
            shares = " | ".join(f"{seat.share:.3f} ± {seat.share_se:.3f}" for seat in (here, there))
            click.echo(
                f"| {robot} | {name} | {shares} | {gap / (error_of_gap or math.nan):.1f}"
                f" | {real.skipped_turns} | {wiped} | {real.turns / real.seconds:,.0f} |"
            )
    sys.exit(0 if agree else 1)


if __name__ == "__main__":
    main()
