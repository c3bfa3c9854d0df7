"""`aalbot compare`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from aalbot.commands import options


@click.command("compare")
@click.argument("runs", metavar="RUN...", nargs=-1, required=True)
@click.option("--battles", default=1000, show_default=True, help="Fresh battles for each champion.")
@click.option("--seed", type=int, help="Fixes the result. One is drawn if left out.")
@click.option(
    "--out",
    metavar="FILE.html",
    default="comparison.html",
    show_default=True,
    help="The page with the plot. The table goes beside it, as FILE.csv.",
)
@options.plugin
@options.as_json
def command(runs: tuple[str, ...], battles: int, seed: int | None, out: str, as_json: bool) -> None:
    """Group runs by the settings in which they differ, and let their champions play the same fresh battles,
    under the first run's opponents and measure.

    \b
    Example:
      aalbot compare runs/small-* runs/large-*
    """
    from aalbot.commands.battle_output import aligned
    from aalbot.comparisons import compare
    from aalbot.pages.comparison import group_table, settings_table

    comparison = compare(*runs, battles=battles, seed=seed, out=out)
    lines = [*aligned(group_table(comparison)), f"The {comparison.test}, seed {comparison.seed}"]
    if settings := settings_table(comparison):
        lines = [*aligned(settings), "", *lines]
    click.echo(json.dumps(asdict(comparison)) if as_json else "\n".join(lines))
    click.echo(f"Wrote {out} and {Path(out).with_suffix('.csv')}", err=True)
