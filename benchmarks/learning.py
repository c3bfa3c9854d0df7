"""What do the learning modules gain, and is an evolved champion as good as it is said to be?

    python benchmarks/learning.py guns selection
    python benchmarks/learning.py --champion runs/first

All rounds are fresh: they are drawn from --seed, which no training uses.
"""

from collections.abc import Sequence
from typing import Any

import click
import numpy as np

import aalbot
from aalbot.experiments.selection import tally_choices
from robot.design import Design
from robot.files import check_design, load_design, load_robot, parse_design
from robot.fitness import Contest
from robot.roster import Roster
from robot.task_settings import FitnessSettings
from sim.battles import Fixtures, play
from sim.rules import Arena
from sim.scores import Part

MELEE = "SpinBot", "Crazy", "Walls"


def mean(values: np.ndarray, digits: int = 1) -> str:
    return f"{values.mean():.{digits}f} ± {values.std(ddof=1) / values.size**0.5:.{digits}f}"


def played(
    table: dict[str, Any], opponents: Sequence[str], seed: int, battles: int, rounds: int
) -> tuple[Roster, np.ndarray]:
    """The roster with its ledgers, and our bullet damage in each battle."""
    roster = Roster([check_design(table, "benchmark"), *map(load_robot, opponents)])
    lineups = np.arange(1 + len(opponents))[:, None].repeat(battles, axis=1)
    damage = np.zeros(battles)
    for done in play(Fixtures(Arena(), seed, lineups, np.arange(battles), rounds), roster):
        damage[done.battle] += done.points[:, 0, Part.BULLET_DAMAGE]
    return roster, damage


def share(table: dict[str, Any], seed: int, battles: int) -> str:
    ours = aalbot.battle(
        check_design(table, "benchmark"), *MELEE, rounds=5, battles=battles, seed=seed
    ).robots[0]
    return f"{ours.share:.4f} ± {ours.share_se:.4f}"


def guns(seed: int) -> None:
    click.echo("| Gun | Damage to WideSpinBot | Hit rate | Melee share |\n|---|---|---|---|")
    for gun in "head-on", "linear", "circular", "neural-heading", "neural-position", "neural-angle", "neural":
        roster, damage = played({"gun": gun, "movement": "still"}, ["WideSpinBot"], seed, 200, 5)
        ledger = roster.stacks[0].state.ledger
        hit_rate, in_melee = mean(ledger.hits / ledger.shots, 3), share({"gun": gun}, seed, 200)
        click.echo(f"| `{gun}` | {mean(damage)} | {hit_rate} | {in_melee} |")


def selection(seed: int) -> None:
    click.echo("| Selection | Melee share |\n|---|---|")
    for name in "random", "nearest", "weakest", "q-learning":
        click.echo(f"| `{name}` | {share({'gun': 'neural', 'selection': name}, seed, 800)} |")
    weakest, strongest = (
        tally_choices(load_design("aalbot"), [1.5], 200, 1, seed).choices[:, 0, 0].sum(axis=0)
    )
    click.echo(f"\nWith k = 1.5 it chose the weakest enemy {weakest} times, and the strongest {strongest}.")


def fresh_fitness(design: Design, seed: int) -> str:
    """In the melee of the presets, with the mean age of enemy data."""
    results, _ = Contest(FitnessSettings(data_age_penalty=1)).against_opponents([design], seed, 2000)
    return f"fitness {mean(results.points[0])}, data age {mean(results.penalty[0], 2)}"


def champion(run: str, seed: int, baselines: bool) -> None:
    best = aalbot.best(run)
    if best is None:
        raise click.ClickException(f"{run} has no champion yet")
    design = parse_design(best.robot)
    click.echo(
        f"{run}: reported {best.fitness:.1f} ± {best.fitness_se:.1f}; fresh {fresh_fitness(design, seed)}"
    )
    for slot, plain in {"movement": "anti-gravity", "radar": "spin"}.items():
        if baselines and getattr(design, slot) != plain:
            click.echo(f"  with {plain}: {fresh_fitness(design.model_copy(update={slot: plain}), seed)}")


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(["guns", "selection"]))
@click.option("--champion", "runs", metavar="RUN", multiple=True, help="Score its champion on 2,000 rounds.")
@click.option("--baselines", is_flag=True, help="Also with each evolved slot replaced by the plain module.")
@click.option("--seed", default=20031216, show_default=True)
def main(tables: tuple[str, ...], runs: tuple[str, ...], baselines: bool, seed: int) -> None:
    for table in tables:
        {"guns": guns, "selection": selection}[table](seed)
    for run in runs:
        champion(run, seed, baselines)


if __name__ == "__main__":
    main()
