"""Does ten times the work cost at most eleven times the time? Exits with 1 if not.

python benchmarks/scaling.py [battles|population|generations]...
"""

import sys
from collections.abc import Callable

import click
from measure import Job

MOST_GROWTH = 11
_EVOLVE = Job("evolve", "quick", local=True, demes=1)

LADDERS: dict[str, tuple[Callable[[int], Job], list[int]]] = {
    "battles": (
        lambda size: Job("battle", "Tracker", "VelociRobot", rounds=1, battles=size),
        [1, 10, 100, 1000, 10_000, 100_000],
    ),
    "population": (
        lambda size: _EVOLVE.given(generations=2, settings={"breeding.population": size}),
        [25, 250, 2500],
    ),
    "generations": (lambda size: _EVOLVE.given(generations=size), [2, 20]),
}


@click.command(help=__doc__)
@click.argument("ladders", nargs=-1, type=click.Choice(list(LADDERS)))
@click.option("--seed", default=1, show_default=True)
def main(ladders: tuple[str, ...], seed: int) -> None:
    click.echo("| Work | Seconds | Growth | Turns/s | MB |\n" + "|---" * 5 + "|")
    worst = 0.0
    for name in ladders or LADDERS:
        (job, sizes), before = LADDERS[name], None
        for size in sizes:
            cost = job(size).given(seed=seed).by_command_line()
            growth = cost.seconds / (before or cost).seconds
            click.echo(
                f"| {name} {size:,} | {cost.seconds:.1f} | {growth:.1f}× "
                f"| {cost.rate:,.0f} | {cost.megabytes:.0f} |"
            )
            worst, before = max(worst, growth), cost
    sys.exit(int(worst > MOST_GROWTH))


if __name__ == "__main__":
    main()
