"""`aalbot best`."""

import json
from typing import Any

import click

from aalbot.commands import options, real_engine


@click.command("best")
@click.argument("run")
@click.option("--save", metavar="FILE", help="Write the champion's robot file here.")
@click.option(
    "--against",
    metavar="ROBOT",
    multiple=True,
    help="Rank the hall of fame against this robot in real Robocode, and take the first as the champion."
    " Repeat it for a melee. The options down to --time-limit go with it.",
)
@click.option("--top", type=int, metavar="N", help="Rank the N that validated best.  [default: 10]")
@click.option("--rounds", type=int, metavar="N", help="Rounds for each.  [default: 35]")
@click.option("--seed", type=int, help="Fixes the ranking. One is drawn if left out.")
@click.option("--arena", metavar="WxH", help="[default: 800x600]")
@real_engine.options
@options.plugin
@options.address
@options.as_json
def command(
    run: str, save: str | None, against: tuple[str, ...], address: str | None, as_json: bool, **ranking: Any
) -> None:
    """Show the best robot so far, during or after a run.

    \b
    Example:
      aalbot best runs/first --save champion.toml
      aalbot best runs/first --against my.Bot --robots-dir robots
    """
    ranking = real_engine.given(ranking)
    if against and address:
        raise click.UsageError("--against needs the run's folder, so use it on the head, without --address.")
    if against:
        from aalbot.commands.ranking_output import show_ranking

        return show_ranking(run, against, save, as_json, **ranking)
    if ranking:
        raise click.UsageError(f"--{next(iter(ranking)).replace('_', '-')} goes with --against.")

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
