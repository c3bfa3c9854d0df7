"""Runs the controller and all demes in this process."""

import _thread
import heapq
import os
import socket
import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from cluster.controller import Controller
from cluster.errors import Failure
from cluster.settings import Config, Order
from cluster.signals import on_termination
from cluster.steps import Result, Step, Stepper, pack, read_result
from cluster.storage.status import POLL_SECONDS, Halt, Status, stop_requested


class _Abandoned(BaseException):
    """Raised inside a step. Not an `Exception`, so that no task catches it."""


class LocalCrew:
    def __init__(self, config: Config) -> None:
        self.halt: Halt | None = None
        self._stepper = Stepper(config)
        self._places = dict.fromkeys(range(config["demes"]), (socket.gethostname(), os.getpid()))
        self._waiting: list[Step] = []
        self._stepping = False

    def submit(self, step: Step) -> None:
        heapq.heappush(self._waiting, step)

    def collect(self) -> Result | None:
        try:
            return self._take(heapq.heappop(self._waiting))
        except _Abandoned:
            return None

    def _take(self, step: Step) -> Result | None:
        self._stepping = True
        try:
            return None if self.halt else read_result(self._stepper(pack(step)))
        except Exception as error:
            raise Failure(f"deme {step.deme} failed in generation {step.generation}: {error!r}") from error
        finally:
            self._stepping = False

    def places(self) -> Mapping[int, tuple[str, int]]:
        return self._places

    def interrupt(self) -> None:
        """A step is pure and can be dropped anywhere. The controller's writing is never broken off."""
        self.halt = self.halt or "interrupted"
        if self._stepping:
            self._stepping = False
            raise _Abandoned


def run_locally(order: Order, listener: Callable[[Status], None]) -> Status:
    controller = Controller(order, None, listener)
    crew = LocalCrew(controller.config)
    ended = threading.Event()

    def attend_during_steps(can_interrupt: bool) -> None:
        while not ended.wait(POLL_SECONDS * 2):
            controller.refresh_status(crew)
            if stop_requested(Path(order.folder)):
                crew.halt = "stopped"
                if can_interrupt:
                    _thread.interrupt_main()
                return

    with on_termination(crew.interrupt) as can_interrupt:
        watcher = threading.Thread(target=attend_during_steps, args=(can_interrupt,))
        watcher.start()
        try:
            return controller.run(crew, lambda: crew.halt)
        finally:
            ended.set()
            watcher.join()


if __name__ == "__main__":
    run_locally(Order.model_validate_json(sys.stdin.buffer.read()), lambda _: None)
