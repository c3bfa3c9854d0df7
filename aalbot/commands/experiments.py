"""`aalbot experiments`."""

import json
from typing import Any

import click

from aalbot.commands import options


@click.command("experiments")
@click.option("--out", metavar="DIR", default="experiments", show_default=True, help="Gets index.html.")
@click.option(
    "--chapter",
    "chapters",
    type=click.IntRange(11, 13),
    multiple=True,
    help="Only this one; may be repeated.",
)
@click.option("--seed", default=1, show_default=True)
@click.option("--brief", is_flag=True, help="Try every step on very few rounds.")
@options.as_json
def command(as_json: bool, **arguments: Any) -> None:
    """Repeat the Aalborg report's experiments, and set the results beside its own. It takes some minutes;
    after an interruption the same command goes on.

    \b
    Example:
      aalbot experiments --chapter 11
    """
    from tqdm import tqdm

    from aalbot.commands.battle_output import aligned
    from aalbot.experiments.repeat import repeat_experiments

    with tqdm(bar_format="{elapsed} {desc}", leave=False, disable=None) as line:
        done = repeat_experiments(
            progress=lambda chapter, news: line.set_description_str(f"chapter {chapter}: {news}"), **arguments
        )
    if as_json:
        tables = {number: found.table for number, found in done.chapters.items()}
        return click.echo(json.dumps({"file": str(done.page.path), "tables": tables}))
    for found in done.chapters.values():
        click.echo("\n".join([found.title, *aligned(found.table), ""]))
    click.echo(f"Open {done.page.path} in a browser for the plots.", err=True)
