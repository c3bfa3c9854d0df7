"""run.json: under which versions each stretch of a run was made, and why it ended."""

import time
from pathlib import Path

from pydantic import BaseModel, ValidationError

from cluster.storage.files import write_atomically
from cluster.storage.names import JOURNAL
from cluster.storage.status import State


class Stretch(BaseModel):
    order: str
    started: float
    first_generation: int
    versions: dict[str, str]
    restarts: int = 0
    """How often the controller was restarted."""
    fruitless_restarts: int = 0
    """The latest of those, if all of them found the same checkpoint."""
    restarted_from: int | None = None
    ended: float | None = None
    last_generation: int | None = None
    state: State = "running"
    reason: str | None = None

    def end(self, state: State, reason: str, generation: int) -> None:
        self.state, self.reason, self.last_generation, self.ended = state, reason, generation, time.time()

    def count_restart(self, generation: int) -> None:
        self.restarts += 1
        self.fruitless_restarts = self.fruitless_restarts + 1 if generation == self.restarted_from else 1
        self.restarted_from = generation


class Journal(BaseModel):
    versions: dict[str, str]
    """Those under which the run began."""
    stretches: list[Stretch] = []

    def write(self, folder: Path) -> None:
        write_atomically(folder / JOURNAL, self.model_dump_json(indent=2).encode() + b"\n")


def read_journal(folder: Path) -> Journal | None:
    try:
        return Journal.model_validate_json((folder / JOURNAL).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
