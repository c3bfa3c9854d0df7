"""`aalbot resume`."""

from typing import Any

import click

from aalbot.commands import options


@click.command("resume")
@click.argument("run")
@options.stretch
def command(as_json: bool, **arguments: Any) -> None:
    """Continue a stopped, crashed or finished run, here or on any cluster.

    \b
    Example:
      aalbot resume runs/first --generations 200
    """
    from aalbot import runs
    from aalbot.commands import run_output, run_progress

    with run_progress.progress(arguments["address"]) as show:
        status = runs.resume(on_status=show, **arguments)
    run_output.print_outcome(status, arguments["address"], as_json)
