"""How the commands show a run: its progress, its status and its champion."""

import contextlib
import json
import os
import shlex
import sys
import time
import tomllib
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path

import click
from tqdm import tqdm

from aalbot.errors import Failure
from aalbot.queries import Best, Status
from gp.printer import indent
from gp.reader import ProgramError, read
from gp.simplify import simplify

_INTERRUPTED = 130
_DEMES_SHOWN = 16
_NOTES_SHOWN = 5


class _Progress:
    """A bar on a terminal and lines in a log, with a line in both for each champion and each note."""

    def __init__(self, address: str | None) -> None:
        self._address = address
        self._bar: tqdm | None = None
        self._last: Status | None = None
        self._noted = 0.0

    def show(self, status: Status) -> None:
        last, self._last = self._last, status
        if self._bar is None:
            _say(
                f"Run {_handle(status, self._address)}: seed {status.seed}, "
                f"demes {len(status.demes)}, {_limits(status)}"
            )
            self._bar = tqdm(
                total=status.generations, initial=status.generation, unit="gen", disable=None, leave=False
            )
        for note in status.notes:
            if note.time > self._noted:
                self._noted = note.time
                _say(f"Note: {note.text}")
        figures = _figures(status)
        self._bar.set_postfix_str(figures, refresh=False)
        self._bar.update(status.generation - self._bar.n)
        if last and status.best != last.best and status.best:
            _say(f"generation {status.generation}: {figures}, new from deme {status.best.deme}")
        elif last and status.generation > last.generation and self._bar.disable:
            _say(f"generation {status.generation}: {figures}")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextlib.contextmanager
def progress(address: str | None) -> Iterator[Callable[[Status], None]]:
    with contextlib.closing(_Progress(address)) as display:

        def show(status: Status) -> None:
            # A terminal that has been closed must not end the run before it has saved itself.
            with contextlib.suppress(OSError):
                display.show(status)

        yield show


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
    run = shlex.quote(_handle(status, address)) + (f" --address {shlex.quote(address)}" if address else "")
    save = f"best {run} --save champion.toml"
    if status.state == "running":
        return [f"status {run} --watch", save, f"stop {run}"]
    more = f"resume {run}" + (" --minutes 5" if status.state == "finished" else "")
    report = [] if address else [f"report {run}"]
    return [*report, save, "battle champion.toml Crazy", more] if status.best else [more]


def _handle(status: Status, address: str | None) -> str:
    """What to type for RUN."""
    path = Path(status.run)
    if address:
        return path.name
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else status.run


def _headline(status: Status, address: str | None) -> str:
    return (
        f"{_handle(status, address)}: {status.state}, generation {status.generation}, "
        f"{status.rounds:,} rounds and {status.turns:,} turns in {_duration(status.seconds)}"
    )


def _verdict(best: Best) -> str:
    return f"Champion: fitness {_fitness(best)}, from generation {best.generation} of deme {best.deme}"


def _figures(status: Status) -> str:
    mean = [] if status.mean_fitness is None else [f"mean fitness {_rounded(status.mean_fitness)}"]
    return ", ".join(mean + ([f"champion {_fitness(status.best)}"] if status.best else []))


def _fitness(best: Best) -> str:
    return _rounded(best.fitness, best.fitness_se)


def _rounded(fitness: float, *errors: float) -> str:
    digits = 1 if abs(fitness) >= 10 else 3
    return " ± ".join(f"{number:.{digits}f}" for number in (fitness, *errors))


def _limits(status: Status) -> str:
    limits = [f"up to generation {status.generations}"] if status.generations else []
    limits += [f"for {status.minutes:g} min"] if status.minutes else []
    return " or ".join(limits) or "until it is stopped"


def _when(moment: float) -> str:
    return f"{_duration(max(0, time.time() - moment))} ago"


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else str(timedelta(seconds=round(seconds)))


def _say(line: str) -> None:
    tqdm.write(line, file=sys.stderr)
