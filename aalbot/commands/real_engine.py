"""The options of commands that fight in real Robocode."""

from collections.abc import Callable
from typing import Any

import click

_OPTIONS = (
    click.option("--robots-dir", metavar="DIR", help="Jars and class folders of Java robots. Only read."),
    click.option("--robocode-home", metavar="DIR", help="Where Robocode is, if not at a usual place."),
    click.option("--display", is_flag=True, help="Show the battle in Robocode's window."),
    click.option(
        "--time-limit", type=float, metavar="S", help="Seconds until a hung robot is ended.  [default: 30]"
    ),
)


def options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Without those left out, so that the function's own defaults apply."""
    return {name: value for name, value in options.items() if value is not None and value is not False}
