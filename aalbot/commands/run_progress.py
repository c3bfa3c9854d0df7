"""Shows a run's progress while a command waits for it."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from tqdm import tqdm

from aalbot.commands.run_output import handle, rounded
from aalbot.queries import Status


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
                f"Run {handle(status, self._address)}: seed {status.seed}, "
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


def _figures(status: Status) -> str:
    figures = [] if status.mean_fitness is None else [f"mean fitness {rounded(status.mean_fitness)}"]
    if best := status.best:
        figures.append(f"champion {rounded(best.fitness, best.fitness_se)}")
    return ", ".join(figures)


def _limits(status: Status) -> str:
    limits = [f"up to generation {status.generations}"] if status.generations else []
    limits += [f"for {status.minutes:g} min"] if status.minutes else []
    return " or ".join(limits) or "until it is stopped"


def _say(line: str) -> None:
    tqdm.write(line, file=sys.stderr)
