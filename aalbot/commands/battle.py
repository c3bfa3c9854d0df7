"""`aalbot battle`."""

import json
from dataclasses import asdict
from typing import Any

import click
from tqdm import tqdm

from aalbot.battles import BattleResult, battle
from aalbot.commands import battle_output, real_engine
from aalbot.commands.options import as_json, plugin

_COLUMNS = {
    "score": "score",
    "survival": "survival",
    "last_survivor": "last",
    "bullet_damage": "bullets",
    "bullet_kill": "kills",
    "ram_damage": "rams",
    "ram_kill": "ram kills",
    "firsts": "firsts",
}


@click.command("battle")
@click.argument("robots", metavar="ROBOT...", nargs=-1, required=True)
@click.option(
    "--rounds", default=10, show_default=True, help="Rounds in a battle. Robots remember between them."
)
@click.option("--battles", default=1, show_default=True, help="Independent battles.")
@click.option("--seed", type=int, help="Fixes the result. One is drawn if left out.")
@click.option("--arena", metavar="WxH", default="800x600", show_default=True)
@click.option("--replay", metavar="FILE.html", help="Write a page that plays the first ten rounds.")
@click.option("--engine", type=click.Choice(["sim", "robocode"]), default="sim", show_default=True)
@real_engine.options
@plugin
@as_json
def command(robots: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Let 2 to 10 robots fight, and show their scores. A ROBOT is a robot file or a built-in name.
    In real Robocode it may also be a Java robot's class name.

    \b
    Example:
      aalbot battle champion.toml Walls Crazy --battles 100
      aalbot battle champion.toml Walls --replay fight.html
      aalbot battle champion.toml my.Bot --engine robocode --robots-dir robots
    """
    total = options["rounds"] * options["battles"]
    with tqdm(total=total, unit=" rounds", delay=1, leave=False, disable=None) as bar:
        result = battle(*robots, progress=bar.update, **real_engine.given(options))
    click.echo(json.dumps(asdict(result)) if as_json else _table(result))
    if options["replay"]:
        click.echo(f"Open {options['replay']} in a browser to watch.", err=True)
    battle_output.warn_of_mishaps(result)


def _table(result: BattleResult) -> str:
    rows = [["robot", "share", *_COLUMNS.values()]]
    for robot in sorted(result.robots, key=lambda robot: -robot.score):
        share = battle_output.share(robot, result)
        rows.append([robot.name, share, *(f"{getattr(robot, key):,.0f}" for key in _COLUMNS)])
    summary = (
        f"{result.rounds:,} rounds, {result.turns:,} turns in {result.seconds:.1f} s, seed {result.seed}"
    )
    return "\n".join([*battle_output.aligned(rows), summary])
