"""How a run is doing, as anyone may read it from its folder without Ray or numpy."""

import contextlib
import socket
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal, Self

import filelock
import psutil
from pydantic import BaseModel, ValidationError

from cluster.errors import BadInput, Failure
from cluster.storage.names import CHECKPOINTS, STATUS

POLL_SECONDS = 0.1
_STOP_SECONDS = 120
_RESTART_SECONDS = 120
_LOCK = ".lock"
_STOP_REQUEST = ".stop"

Halt = Literal["stopped", "interrupted"]
State = Literal["running", "finished", "stopped", "interrupted", "failed"]


class Process(BaseModel):
    node: str
    pid: int
    born: float
    """Seconds after the machine's boot. Process ids are reused; the pair is not."""

    @classmethod
    def of(cls, pid: int) -> Self:
        born = psutil.Process(pid).create_time() - psutil.boot_time()
        return cls(node=socket.gethostname(), pid=pid, born=born)

    def runs_here(self) -> bool:
        try:
            now = self.of(self.pid)
            zombie = psutil.Process(self.pid).status() == psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False
        return now.node == self.node and abs(now.born - self.born) < 1.5 and not zombie


class Best(BaseModel):
    robot: str
    fitness: float
    fitness_se: float
    generation: int
    deme: int


class Deme(BaseModel):
    id: int
    generation: int
    node: str | None = None
    pid: int | None = None


class Note(BaseModel):
    time: float
    text: str


class Status(BaseModel):
    run: str
    state: State
    generation: int
    rounds: int
    turns: int
    seconds: float
    demes: list[Deme]
    best: Best | None
    seed: int
    generations: int | None
    minutes: float | None
    mean_fitness: float | None = None
    """Over all demes, in the latest generation."""
    last_progress: float
    """When a deme last completed a generation, in seconds since 1970."""
    updated: float
    error: str | None = None
    notes: list[Note] = []
    order: str
    controller: Process | None = None
    guardian: Process | None = None
    """While this process lives, a controller that is missing will be started."""

    @property
    def guarded(self) -> bool:
        recent = time.time() - self.updated < _RESTART_SECONDS
        return self.state == "running" and recent and self.guardian is not None and self.guardian.runs_here()

    def ended(self, state: State) -> Self:
        demes = [Deme(id=deme.id, generation=self.generation) for deme in self.demes]
        return self.model_copy(update={"state": state, "demes": demes, "controller": None, "guardian": None})


def writer_lock(folder: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(folder / _LOCK, thread_local=False)


def is_locked(folder: Path) -> bool:
    try:
        with writer_lock(folder).acquire(timeout=POLL_SECONDS, poll_interval=POLL_SECONDS / 5):
            return False
    except (filelock.Timeout, PermissionError):
        # Someone who may only read the folder cannot try the lock, and has to trust the status.
        return True


def last_written(folder: Path) -> Status | None:
    try:
        return Status.model_validate_json((folder / STATUS).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValidationError):
        return None


def read_status(folder: Path) -> Status:
    status = last_written(folder)
    if status is None:
        if any(folder.glob(CHECKPOINTS)):
            raise BadInput(f"{folder / STATUS} is missing or damaged. `aalbot resume` writes it anew.")
        raise BadInput(f"There is no run in {folder}. Name a run's folder, or ask a cluster with --address.")
    if status.state == "running" and not status.guarded and not is_locked(folder):
        # Either the writer crashed, or it ended in good order a moment ago.
        latest = last_written(folder) or status
        crashed = latest.state == "running" and latest.order == status.order
        status = latest.ended("interrupted") if crashed else latest
    return status.model_copy(update={"run": str(folder)})


def stop_requested(folder: Path) -> bool:
    return (folder / _STOP_REQUEST).exists()


def clear_stop_request(folder: Path) -> None:
    (folder / _STOP_REQUEST).unlink(missing_ok=True)


def await_end(status: Status, read_again: Callable[[], Status]) -> Status:
    """Wait for the stretch that `status` describes, which has been asked to stop."""
    order, deadline = status.order, time.monotonic() + _STOP_SECONDS
    while status.state == "running" and status.order == order:
        if time.monotonic() > deadline:
            raise Failure(f"The controller of {status.run} has not reacted for {_STOP_SECONDS} s.")
        time.sleep(POLL_SECONDS)
        status = read_again()
    return status


def stop(folder: Path) -> Status:
    """Ask the run to stop, and wait until its folder is free."""
    status = read_status(folder)
    if status.state == "running":
        (folder / _STOP_REQUEST).touch()
        status = await_end(status, lambda: read_status(folder))
        # The last status is written just before the lock is released.
        with contextlib.suppress(filelock.Timeout), writer_lock(folder).acquire(timeout=5):
            clear_stop_request(folder)
    return status
