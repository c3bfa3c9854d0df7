"""The `aalbot` command: finds the subcommand, and turns errors into messages and exit statuses."""

import importlib
import os
from typing import Any

import click

from aalbot.errors import BadInput, Failure, as_bad_input
from cluster.blas import ONE_BLAS_THREAD

# The summaries stand here so that --help imports no command.
_COMMANDS = {
    "evolve": ("evolve", "Start a run that breeds robots."),
    "resume": ("resume", "Continue a stopped, crashed or finished run."),
    "status": ("status", "Show how a run is doing."),
    "best": ("best", "Show or save a run's champion."),
    "stop": ("stop", "End a run, so that it can be resumed."),
    "battle": ("battle", "Let robots fight, and show their scores."),
    "report": ("report", "Write a page about a run, with plots and a replay."),
    "compare": ("compare", "Compare settings by the champions of their runs."),
    "train": ("train", "Train the parts of a robot that learn."),
    "export": ("export", "Turn a robot into Java source and a jar for any Robocode."),
    "experiments": ("experiments", "Repeat the Aalborg report's experiments."),
    "verify": ("verify", "Check the simulator against recorded Robocode rounds."),
    "list": ("listing", "Show presets, robots, modules and primitives."),
    "cluster": ("cluster", "Start, join, inspect or stop a Ray cluster."),
}


class _BadInputExit(click.ClickException):
    exit_code = 2


class _Aalbot(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # BLAS reads these when numpy is imported. Its threads would only fight the demes for cores.
        os.environ.update(ONE_BLAS_THREAD)
        return importlib.import_module(f"aalbot.commands.{_COMMANDS[cmd_name][0]}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with as_bad_input():
                return super().invoke(ctx)
        except BadInput as error:
            raise _BadInputExit(str(error)) from error
        except BrokenPipeError:
            raise
        except (Failure, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Aalbot, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="aalbot")
def main() -> None:
    """Evolve Robocode tanks, on this machine or on a Ray cluster.

    \b
    Example:
      aalbot evolve quick --out runs/first
      aalbot best runs/first --save champion.toml
      aalbot battle champion.toml Crazy
    """
