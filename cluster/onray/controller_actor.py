"""The Ray actor that hosts a run's controller on the head. Ray restarts it, and it finds its order again."""

import contextlib
import os
import threading
import time
from pathlib import Path
from typing import Any, cast

import ray

from cluster import versions
from cluster.controller import Controller
from cluster.errors import BadInput, Failure
from cluster.onray.board import UNANSWERED, Board
from cluster.onray.crew import RayCrew
from cluster.settings import Order
from cluster.storage.status import (
    POLL_SECONDS,
    Halt,
    Process,
    Status,
    last_written,
    read_status,
    stop_requested,
)
from gp.task import UnknownTask


class ControllerActor:
    def __init__(self, order_id: str, client_build: str | None) -> None:
        """An order may be too large an argument for Ray to restart an actor with, so it is on the board."""
        context = ray.get_runtime_context()
        self._myself = context.current_actor
        self._restarted = context.was_current_actor_reconstructed
        self._board = Board(context.gcs_address)
        self._order_id = order_id
        self._folder: Path | None = None
        self._next_look = 0.0
        self._refusal: str | None = None
        try:
            if client_build not in (None, versions.build()) and not self._restarted:
                raise BadInput(f"The head has Aalbot {versions.build()}, and this machine {client_build}.")
            self._open()
        except (BadInput, Failure, UnknownTask) as error:
            self._refusal = str(error)
            if self._restarted:
                threading.Thread(target=self._give_up).start()
        else:
            threading.Thread(target=self._run).start()

    def refusal(self) -> str | None:
        return self._refusal

    def _open(self) -> None:
        posted = self._board.get(f"order/{self._order_id}")
        if posted is None:
            raise BadInput("The order has been carried out.")
        order = Order.model_validate_json(posted)
        self._folder = Path(order.folder).absolute()
        previous = last_written(self._folder)
        if previous and previous.order == order.id and previous.state != "running":
            self._post(previous)
            raise BadInput("The order has been carried out.")
        order = order.model_copy(update={"folder": str(self._folder)})
        self._controller = Controller(order, guardian=Process.of(os.getppid()), listener=self._post)

    def _run(self) -> None:
        controller = self._controller
        try:
            controller.run(
                RayCrew(controller.config, self._board, controller.note), self._halt, self._restarted
            )
        finally:
            self._retire()

    def _give_up(self) -> None:
        posted = self._folder and self._board.status(self._folder.name)
        if posted and posted["order"] == self._order_id and posted["state"] == "running":
            self._post(Status(**posted | {"error": self._refusal}).ended("failed"))
        self._retire()

    def _retire(self) -> None:
        """The demes end with their owner."""
        with contextlib.suppress(*UNANSWERED):
            self._board.close_order(self._order_id)
        ray.kill(self._myself, no_restart=True)

    def _halt(self) -> Halt | None:
        if time.monotonic() < self._next_look:
            return None
        self._next_look = time.monotonic() + 2 * POLL_SECONDS
        if self._folder and stop_requested(self._folder):
            return "stopped"
        with contextlib.suppress(*UNANSWERED):
            return cast(Halt | None, self._board.get(f"halt/{self._order_id}"))
        return None

    def _post(self, status: Status) -> None:
        """A running status is soon followed by another, but the last one has to arrive."""
        while True:
            with contextlib.suppress(*UNANSWERED):
                return self._board.put(f"status/{Path(status.run).name}", status.model_dump_json())
            if status.state == "running":
                return None
            time.sleep(1)


def read_folder(run: str) -> dict[str, Any] | None:
    """For a run that ended before this cluster began."""
    for folder in (Path(run), Path("runs", run)):
        with contextlib.suppress(BadInput):
            return read_status(folder.absolute()).model_dump()
    return None
