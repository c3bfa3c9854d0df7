"""`aalbot best`."""

import json

import click

from aalbot.commands import options


@click.command("best")
@click.argument("run")
@click.option("--save", metavar="FILE", help="Write the champion's robot file here.")
@options.address
@options.as_json
def command(run: str, save: str | None, address: str | None, as_json: bool) -> None:
    """Show the best robot so far, during or after a run.

    \b
    Example:
      aalbot best runs/first --save champion.toml
    """
    from aalbot import queries
    from aalbot.commands import run_output

    best = queries.best(run, address=address, save=save)
    if as_json:
        click.echo(json.dumps(best.model_dump() if best else dict.fromkeys(queries.Best.model_fields)))
    elif best:
        run_output.print_champion(best)
    else:
        click.echo("No champion yet: the first generation is not complete.")
    if save:
        click.echo(f"Saved to {save}", err=True)
