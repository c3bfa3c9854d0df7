"""What the commands that show battles have in common."""

from collections.abc import Sequence

import click

from aalbot.battles import BattleResult, Standing
from sim.link.engine import Mishaps


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]


def share(robot: Standing, result: BattleResult) -> str:
    return f"{robot.share:.3f} ± {robot.share_se:.3f}" if result.rounds > 1 else f"{robot.share:.3f}"


def warn_of_mishaps(result: BattleResult) -> None:
    for robot in result.robots:
        counts = [
            f"{kind.replace('_', ' ')}: {count:,}"
            for kind in Mishaps.KINDS
            if (count := getattr(robot, kind))
        ]
        if counts:
            click.echo(
                f"Warning: {robot.name} did not fight at full strength ({', '.join(counts)}).", err=True
            )
