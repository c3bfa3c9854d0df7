"""`aalbot report`."""

import json

import click

from aalbot.commands import options


@click.command("report")
@click.argument("run")
@click.option("--out", metavar="FILE.html", help="Where to write it.  [default: RUN/report.html]")
@options.plugin
@options.as_json
def command(run: str, out: str | None, as_json: bool) -> None:
    """Write a page about a run, during or after it: plots, the champion, and a replay. It works offline.

    \b
    Example:
      aalbot report runs/first
    """
    from aalbot.reports import report

    path = report(run, out).path
    click.echo(json.dumps({"file": str(path)}) if as_json else f"Open {path} in a browser.")
