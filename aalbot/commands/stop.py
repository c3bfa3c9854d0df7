"""`aalbot stop`."""

import click

from aalbot.commands import options


@click.command("stop")
@click.argument("run")
@options.address
@options.as_json
def command(run: str, address: str | None, as_json: bool) -> None:
    """End a run at its last complete generation, and return once its folder is free.

    \b
    Example:
      aalbot stop runs/first
    """
    from aalbot import queries
    from aalbot.commands import run_output

    run_output.print_status(queries.stop(run, address=address), address, as_json)
