"""Carries out one order: feeds the demes, commits their generations and keeps the folder up to date."""

import contextlib
import math
import os
import statistics
import threading
import time
from collections.abc import Callable, Mapping
from typing import Protocol

from cluster import versions
from cluster.errors import Failure
from cluster.ledger import Commit, Ledger
from cluster.settings import Order, RunSettings, build_task
from cluster.steps import Result, Step
from cluster.storage import checkpoints
from cluster.storage.checkpoints import Checkpoint
from cluster.storage.files import write_atomically
from cluster.storage.folder import RunFolder
from cluster.storage.journal import Journal, Stretch, read_journal
from cluster.storage.names import STATUS
from cluster.storage.status import Best, Deme, Halt, Note, Process, State, Status, clear_stop_request

_STATUS_SECONDS = 0.25
_HEARTBEAT_SECONDS = 5
_NOTES_KEPT = 50
_FRUITLESS_RESTARTS = 20


class Crew(Protocol):
    """Runs steps, somewhere and in any order."""

    def submit(self, step: Step) -> None: ...

    def collect(self) -> Result | None:
        """A finished step, or None when it is time to look up. Raises `Failure` for a hopeless step."""

    def places(self) -> Mapping[int, tuple[str, int]]:
        """The node and process id of each deme that has them."""


class Controller:
    def __init__(self, order: Order, guardian: Process | None, listener: Callable[[Status], None]) -> None:
        """Open the order's folder. `listener` gets every status that is published."""
        self._order, self._guardian, self._listener = order, guardian, listener
        self._process = Process.of(os.getpid())
        self._at_work = threading.Lock()
        self._at_work.acquire()
        self._folder = RunFolder(order)
        try:
            self._open()
        except BaseException as error:
            self._folder.release()
            if isinstance(error, OSError):
                raise Failure(f"Cannot open the run in {order.folder}: {error.strerror}.") from error
            raise

    def _open(self) -> None:
        start, messages = self._folder.starting_point()
        self.config = start.config
        self.settings = RunSettings.within(start.config)
        self._task = build_task(start.config)
        self._ledger = Ledger(self.settings, start.cut, self.settings.generations or math.inf)
        self._saved_generation, self._saved_at = start.cut.generation, time.monotonic()
        self._places: Mapping[int, tuple[str, int]] = {}
        self._mean_fitness: float | None = None
        self._published_at, self._stale = 0.0, True

        previous = self._folder.previous
        same_order = previous is not None and previous.order == self._order.id
        self._notes = previous.notes if previous and same_order else []
        self._last_progress = previous.last_progress if previous else time.time()
        self._seconds_before = max(start.seconds, previous.seconds if previous else 0)
        if previous and same_order:
            self._seconds_before += max(0, time.time() - previous.updated)
        else:
            clear_stop_request(self._folder.path)
        self._opened_at = time.monotonic()

        for message in messages:
            self.note(message)
        self._folder.begin(start, self._task)
        self._open_stretch()
        self._publish()

    def _open_stretch(self) -> None:
        now, generation = versions.environment() | self._order.versions, self._ledger.cut.generation
        self._journal = read_journal(self._folder.path) or Journal(versions=now)
        stretches = self._journal.stretches
        if not stretches or stretches[-1].order != self._order.id:
            if stretches and stretches[-1].state == "running":
                stretches[-1].end("interrupted", "crashed or was killed", generation)
            if stretches and (changes := versions.differences(stretches[-1].versions, now)):
                self.note(
                    f"resuming under other versions, so results may differ from an unbroken run's: {changes}"
                )
            stretches.append(
                Stretch(
                    order=self._order.id, started=time.time(), first_generation=generation + 1, versions=now
                )
            )
        self._stretch = stretches[-1]
        self._journal.write(self._folder.path)

    @property
    def has_work(self) -> bool:
        return not self._ledger.done

    def note(self, text: str) -> None:
        self._notes = [*self._notes, Note(time=time.time(), text=text)][-_NOTES_KEPT:]
        self._stale = True

    def hand_over(self) -> None:
        """Leave the order open for a controller in another process."""
        self._publish()
        self._folder.release()

    def run(self, crew: Crew, halt: Callable[[], Halt | None], restarted: bool = False) -> Status:
        """Evolve until a limit is reached, `halt` gives a reason or something fails for good."""
        try:
            if restarted:
                self._count_restart()
            state = self._evolve(crew, halt)
        except Failure as error:
            return self.end("failed", str(error))
        except OSError as error:
            return self._end_unable_to_write(error)
        except Exception as error:
            self.end("failed", f"the controller failed with {error!r}")
            raise
        return self.end(state)

    def _count_restart(self) -> None:
        generation = self._ledger.cut.generation
        self._stretch.count_restart(generation)
        self._journal.write(self._folder.path)
        if self._stretch.fruitless_restarts >= _FRUITLESS_RESTARTS:
            raise Failure(f"the controller died {_FRUITLESS_RESTARTS} times after generation {generation}")
        self.note(f"the controller restarted from the checkpoint of generation {generation}")

    def _evolve(self, crew: Crew, halt: Callable[[], Halt | None]) -> State:
        ledger = self._ledger
        deadline = self._stretch.started + 60 * (self.settings.minutes or math.inf)
        while not ledger.done:
            if reason := halt():
                return reason
            for step in ledger.take_steps():
                crew.submit(step)
            self._publish_if_due(crew)
            result = self._collect(crew)
            if time.time() >= deadline:
                ledger.last_generation = min(ledger.last_generation, ledger.cut.generation + 1)
            if result:
                self._receive(result)
            if time.monotonic() - self._saved_at >= self.settings.checkpoint.seconds:
                self._save()
        return "finished"

    def _collect(self, crew: Crew) -> Result | None:
        self._at_work.release()
        try:
            return crew.collect()
        finally:
            self._at_work.acquire()

    def refresh_status(self, crew: Crew) -> None:
        """For another thread to call, if the crew's `collect` takes as long as a step does."""
        if self._at_work.acquire(blocking=False):
            try:
                with contextlib.suppress(OSError):
                    self._publish_if_due(crew)
            finally:
                self._at_work.release()

    def _receive(self, result: Result) -> None:
        self._last_progress, self._stale = time.time(), True
        champion = self._ledger.cut.champion
        if commit := self._ledger.receive(result):
            self._folder.log(commit, self._seconds(), self._ledger.cut.champion)
            self._mean_fitness = _mean_fitness(commit)
            if self._ledger.cut.champion is not champion:
                self._save()

    def _save(self) -> None:
        cut = self._ledger.cut
        if cut.generation > self._saved_generation:
            self._folder.save(
                Checkpoint(self.config, cut, self._seconds()), self._task, self.settings.checkpoint.keep
            )
            self._saved_generation, self._saved_at = cut.generation, time.monotonic()

    def end(self, state: State, error: str | None = None) -> Status:
        """Save what is committed, say why the stretch ended, and free the folder."""
        try:
            self._save()
        except OSError as disk_error:
            return self._end_unable_to_write(disk_error)
        return self._close(state, error)

    def _end_unable_to_write(self, error: OSError) -> Status:
        with contextlib.suppress(OSError, ValueError):
            self._ledger = Ledger(self.settings, checkpoints.load(self._folder.path)[0].cut)
            self._folder.free_reserve()
            self._folder.return_to(self._ledger.cut, self._task)
        return self._close(
            "failed",
            f"cannot write to {self._folder.path}: {error.strerror}. "
            f"The checkpoint of generation {self._ledger.cut.generation} is intact; make room and resume.",
        )

    def _close(self, state: State, error: str | None) -> Status:
        generation = self._ledger.cut.generation
        limit = "generation" if generation == self.settings.generations else "time"
        reasons = {
            "finished": f"reached its {limit} limit",
            "stopped": "asked to stop",
            "interrupted": "got a signal",
        }
        self._stretch.end(state, error or reasons[state], generation)
        status = self._status().ended(state).model_copy(update={"error": error})
        # If even this cannot be written, the free lock still tells readers that the run has ended.
        with contextlib.suppress(OSError):
            self._folder.free_reserve()
            clear_stop_request(self._folder.path)
            self._journal.write(self._folder.path)
            self._write(status)
        self._folder.release()
        self._listener(status)
        return status

    def _publish_if_due(self, crew: Crew) -> None:
        age = time.monotonic() - self._published_at
        if age >= _STATUS_SECONDS or not self._places:
            places = crew.places()
            if self._stale or places != self._places or age >= _HEARTBEAT_SECONDS:
                self._places = places
                self._publish()

    def _publish(self) -> None:
        status = self._status()
        self._write(status)
        self._published_at, self._stale = time.monotonic(), False
        self._listener(status)

    def _write(self, status: Status) -> None:
        write_atomically(self._folder.path / STATUS, status.model_dump_json().encode())

    def _seconds(self) -> float:
        return self._seconds_before + time.monotonic() - self._opened_at

    def _status(self) -> Status:
        cut = self._ledger.cut
        demes = [Deme(id=deme, generation=reached) for deme, reached in enumerate(self._ledger.reached)]
        for deme, (node, pid) in self._places.items():
            demes[deme].node, demes[deme].pid = node, pid
        champion = cut.champion
        best = (
            Best(robot=self._task.champion_text(champion.genome), **champion._asdict()) if champion else None
        )
        return Status(
            run=str(self._folder.path),
            state="running",
            generation=cut.generation,
            rounds=cut.rounds,
            turns=cut.turns,
            seconds=self._seconds(),
            demes=demes,
            best=best,
            seed=self.settings.seed,
            generations=self.settings.generations,
            minutes=self.settings.minutes,
            mean_fitness=self._mean_fitness,
            last_progress=self._last_progress,
            updated=time.time(),
            notes=self._notes,
            order=self._order.id,
            controller=self._process,
            guardian=self._guardian,
        )


def _mean_fitness(commit: Commit) -> float | None:
    mean = statistics.fmean(summary.mean_fitness for summary in commit.summaries)
    return mean if math.isfinite(mean) else None
