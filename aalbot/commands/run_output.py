"""How the commands show a run's status and its champion."""

import json
import os
import shlex
import sys
import time
import tomllib
from datetime import timedelta
from pathlib import Path

import click

from aalbot.errors import Failure
from aalbot.queries import Best, Status
from gp.printer import indent
from gp.reader import ProgramError, read
from gp.simplify import simplify

_INTERRUPTED = 130
_DEMES_SHOWN = 16
_NOTES_SHOWN = 5


def print_outcome(status: Status, address: str | None, as_json: bool) -> None:
    """Close `evolve` or `resume`, with the exit status that the run's state calls for."""
    if as_json:
        print_status(status, address, as_json)
    else:
        click.echo(_headline(status, address))
        if status.best and status.state != "running":
            print_champion(status.best)
        click.echo("\nNext:\n" + "\n".join(f"  aalbot {line}" for line in _next_steps(status, address)))
    if status.error:
        raise Failure(
            f"The run {'failed' if status.state == 'failed' else 'was interrupted'}: {status.error}"
        )
    if status.state == "interrupted":
        sys.exit(_INTERRUPTED)


def print_status(status: Status, address: str | None, as_json: bool) -> None:
    if as_json:
        shown = status.model_dump(exclude={"order": True, "guardian": True, "controller": {"born"}})
        click.echo(
            json.dumps(shown | {"demes": [deme.model_dump(exclude_none=True) for deme in status.demes]})
        )
        return
    click.echo(_headline(status, address))
    click.echo(f"Last progress: {_when(status.last_progress)}")
    if status.best:
        click.echo(_verdict(status.best))
    if status.error:
        click.echo(f"Error: {status.error}")
    if status.state == "running":
        for deme in sorted(status.demes, key=lambda deme: deme.generation)[:_DEMES_SHOWN]:
            place = f"on {deme.node}, pid {deme.pid}" if deme.pid else "starting"
            click.echo(f"  deme {deme.id}: generation {deme.generation}, {place}")
        if len(status.demes) > _DEMES_SHOWN:
            click.echo(
                f"  and {len(status.demes) - _DEMES_SHOWN} more, none further behind; --json lists all"
            )
    for note in status.notes[-_NOTES_SHOWN:]:
        click.echo(f"Note, {_when(note.time)}: {note.text}")


def print_champion(best: Best) -> None:
    click.echo(_verdict(best))
    # The tables of a robot file hold learned numbers, which tell a reader nothing.
    for slot, content in tomllib.loads(best.robot).items():
        if isinstance(content, str):
            click.echo(f"  {slot}: " + _readable(slot, content).replace("\n", "\n    "))


def _readable(slot: str, text: str) -> str:
    """A program without its dead branches. The file keeps it as it was bred."""
    from robot.vocabulary import language_of

    try:
        return indent(simplify(read(text, language_of(slot)), language_of(slot)), language_of(slot))
    except ProgramError:
        return text.strip()


def _next_steps(status: Status, address: str | None) -> list[str]:
    run = shlex.quote(handle(status, address)) + (f" --address {shlex.quote(address)}" if address else "")
    save = f"best {run} --save champion.toml"
    if status.state == "running":
        return [f"status {run} --watch", save, f"stop {run}"]
    more = f"resume {run}" + (" --minutes 5" if status.state == "finished" else "")
    report = [] if address else [f"report {run}"]
    if not status.best:
        return [more]
    # Other tasks than tanks have champions too.
    fight = ["battle champion.toml Crazy"] if "\ngun = " in status.best.robot else []
    return [*report, save, *fight, more]


def handle(status: Status, address: str | None) -> str:
    """What to type for RUN."""
    path = Path(status.run)
    if address:
        return path.name
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else status.run


def _headline(status: Status, address: str | None) -> str:
    return (
        f"{handle(status, address)}: {status.state}, generation {status.generation}, "
        f"{status.rounds:,} rounds and {status.turns:,} turns in {_duration(status.seconds)}"
    )


def _verdict(best: Best) -> str:
    fitness = rounded(best.fitness, best.fitness_se)
    return f"Champion: fitness {fitness}, from generation {best.generation} of deme {best.deme}"


def rounded(fitness: float, *errors: float) -> str:
    digits = 1 if abs(fitness) >= 10 else 3
    return " ± ".join(f"{number:.{digits}f}" for number in (fitness, *errors))


def _when(moment: float) -> str:
    return f"{_duration(max(0, time.time() - moment))} ago"


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else str(timedelta(seconds=round(seconds)))
