"""Keeps one node up: starts it again when it dies, and keeps trying while its head is away."""

import contextlib
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cluster.errors import BadInput, Failure
from cluster.launch.link import START_SECONDS, BadToken, Link, NoAnswer
from cluster.launch.records import NodeRecord, read_record
from cluster.signals import on_termination
from cluster.storage.status import Process

_PAUSE_SECONDS = 2
_MISSES_ALLOWED = 3


class Keeper:
    def __init__(self, record: NodeRecord, listener: Callable[[NodeRecord], None]) -> None:
        self._record = record.model_copy(update={"keeper": Process.of(os.getpid())})
        self._listener = listener
        self._ending = threading.Event()
        self._was_up = False

    def keep(self) -> NodeRecord:
        """Returns on a signal, or when a node that has never been up is refused."""
        with on_termination(self._ending.set):
            self._record.write()
            while not self._ending.is_set():
                try:
                    self._run_node()
                except (BadInput, Failure) as error:
                    if not self._was_up and (self._record.head or isinstance(error, BadInput | BadToken)):
                        self._update(state="refused", problem=str(error))
                        break
                    self._update(state="waiting", problem=str(error))
                self._ending.wait(_PAUSE_SECONDS)
        return self._record

    def _run_node(self) -> None:
        record = self._record
        address = record.address.resolved()
        ip = address.host if record.head else address.own_ip()
        with contextlib.closing(Link.for_node(record.token_file)) as link:
            node = {"cores": record.cores, "scratch": link.scratch}
            if record.head:
                link.ask("start_head", START_SECONDS, ip=ip, port=address.port, **node)
            else:
                link.connect(address, ip)
                link.ask("join", START_SECONDS, **node)
            self._was_up = True
            self._update(state="up", problem=None, logs=f"{link.scratch}/session_latest/logs")
            self._watch(link)

    def _watch(self, link: Link) -> None:
        misses = 0
        while not self._ending.wait(_PAUSE_SECONDS):
            if self._record.head:
                # Its runs would end with it, so a head that is only slow is left alone.
                link.ask("is_started", START_SECONDS)
                continue
            try:
                misses = 0 if link.ask("is_member") else _MISSES_ALLOWED
            except NoAnswer:
                misses += 1
            if misses >= _MISSES_ALLOWED:
                raise Failure(f"Lost touch with the head at {self._record.address}.")

    def _update(self, **changes: Any) -> None:
        record = self._record.model_copy(update=changes)
        if record != self._record:
            self._record = record
            # A full disk is no reason to give the node up.
            with contextlib.suppress(OSError):
                record.write()
            self._listener(record)


if __name__ == "__main__":
    last = Keeper(read_record(Path(sys.argv[1])), lambda _: None).keep()
    # The command that started us has yet to read why we were refused.
    if last.state != "refused":
        last.remove()
