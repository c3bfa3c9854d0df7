"""`aalbot evolve`."""

from typing import Any

import click

from aalbot.commands import options


@click.command("evolve")
@click.argument("config", metavar="[PRESET | FILE.toml]", default="quick")
@click.option("--out", metavar="DIR", help="The run's folder.  [default: a new one under runs/]")
@click.option("--seed", type=int, metavar="N", help="Fixes the whole run.  [default: drawn and printed]")
@click.option("--demes", type=int, metavar="N", help="How many populations evolve side by side.")
@click.option("--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Change one setting.")
@click.option(
    "--from", "founder", metavar="ROBOT | RUN", help="Put this robot or champion into the first generation."
)
@click.option("--resume-if-exists", is_flag=True, help="Continue the run in --out, if there is one.")
@options.plugin
@options.stretch
def command(assignments: tuple[str, ...], as_json: bool, **arguments: Any) -> None:
    """Start a run that breeds robots. The default preset is quick; `aalbot list` shows the others.

    \b
    Examples:
      aalbot evolve
      aalbot evolve movement --minutes 5 --seed 1 --out runs/first
      aalbot evolve movement --set breeding.population=500 --detach
    """
    from aalbot import config, runs
    from aalbot.commands import run_output, run_progress

    settings = dict(map(config.parse_assignment, assignments))
    with run_progress.progress(arguments["address"]) as show:
        status = runs.evolve(
            settings=settings, on_status=show, on_config=_say_whether_it_exports, **arguments
        )
    run_output.print_outcome(status, arguments["address"], as_json)


def _say_whether_it_exports(config: dict[str, Any]) -> None:
    from aalbot.exports import forecast

    if message := forecast(config):
        click.echo(message, err=True)
