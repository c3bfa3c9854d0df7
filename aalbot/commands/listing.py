"""`aalbot list`."""

import json

import click

from aalbot.commands import options
from aalbot.listings import everything


@click.command("list")
@click.argument("kind", required=False, type=click.Choice(["presets", "robots", "modules", "primitives"]))
@options.plugin
@options.as_json
def command(kind: str | None, as_json: bool) -> None:
    """Show presets, robots, modules and primitives, or one kind of them.

    \b
    Example:
      aalbot list robots
    """
    listings = {title: entries for title, entries in everything().items() if kind in (None, title)}
    formatter = click.get_current_context().make_formatter()
    for title, entries in listings.items():
        with formatter.section(title.capitalize()):
            formatter.write_dl(list(entries.items()))
    click.echo(json.dumps(listings) if as_json else formatter.getvalue().rstrip())
