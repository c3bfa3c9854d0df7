"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
address = click.option("--address", metavar="HOST:PORT", help="Ask this cluster; RUN is then the run's name.")


def _plug_in(context: click.Context, _: click.Parameter, files: tuple[str, ...]) -> None:
    if files:
        from aalbot.plugging import plugins

        context.with_resource(plugins(*files))


plugin = click.option(
    "--plugin",
    metavar="FILE.py",
    multiple=True,
    expose_value=False,
    callback=_plug_in,
    help="Execute this plug-in first.",
)

_STRETCH = (
    click.option(
        "--generations", type=int, metavar="N", help="End after this many in total, counted across resumes."
    ),
    click.option(
        "--minutes",
        type=float,
        metavar="M",
        help="End with the generation that is under way after this long.",
    ),
    click.option("--local", is_flag=True, help="Run in one process, without Ray."),
    click.option(
        "--address", metavar="HOST:PORT", help="Run on this cluster. The run's folder is on its head."
    ),
    click.option(
        "--cores", type=int, metavar="N", help="Cores for the private Ray.  [default: all that are allowed]"
    ),
    click.option(
        "--detach", is_flag=True, help="Return once the run is under way. It outlives the terminal."
    ),
    as_json,
)


def stretch(command: Callable[..., Any]) -> Callable[..., Any]:
    """How long and where to run."""
    for option in reversed(_STRETCH):
        command = option(command)
    return command
