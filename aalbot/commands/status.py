"""`aalbot status`."""

import contextlib

import click

from aalbot.commands import options


@click.command("status")
@click.argument("run")
@click.option("--watch", is_flag=True, help="Follow the run until it ends. Ctrl-C ends only the watching.")
@options.address
@options.as_json
def command(run: str, watch: bool, address: str | None, as_json: bool) -> None:
    """Show how a run is doing, and when it last made progress.

    \b
    Example:
      aalbot status runs/first --watch
    """
    from aalbot import queries
    from aalbot.commands import run_output, run_progress

    status = None
    if watch:
        with run_progress.progress(address) as show, contextlib.suppress(KeyboardInterrupt):
            for status in queries.watch(run, address=address):
                show(status)
    run_output.print_status(status or queries.status(run, address=address), address, as_json)
