"""`aalbot export`."""

import json
import shlex
from dataclasses import asdict

import click

from aalbot.commands import options
from aalbot.exports import export


@click.command("export")
@click.argument("robot")
@click.option("--out", metavar="DIR", required=True, help="The folder for the jar and the source.")
@click.option(
    "--name", metavar="PACKAGE.CLASS", help="Its name in Robocode.  [default: from the file's name]"
)
@click.option("--version", default="1.0", show_default=True, help="Letters, digits and dots.")
@options.as_json
def command(robot: str, out: str, name: str | None, version: str, as_json: bool) -> None:
    """Turn a robot of programs or a network into Java source and a jar, which run in any Robocode.

    \b
    Example:
      aalbot export gp-champion --out robots --name me.Champion --version 1.0
    """
    done = export(robot, out, name=name, version=version)
    if as_json:
        click.echo(json.dumps(asdict(done), default=str))
        return
    click.echo(f"{done.name} {done.version}\n  jar:    {done.jar}\n  source: {done.source}")
    click.echo(
        "\nCopy the jar into Robocode's `robots` folder, or try it here:\n"
        f"  aalbot battle {done.name} Walls --engine robocode --robots-dir {shlex.quote(out)}"
    )
