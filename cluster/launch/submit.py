"""Gives an order to a controller in another process, and follows it from the outside."""

import contextlib
import os
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path

from cluster.blas import ONE_BLAS_THREAD
from cluster.controller import Controller
from cluster.errors import Failure
from cluster.launch import nodes
from cluster.launch.addresses import LOOPBACK, Address
from cluster.launch.link import START_SECONDS, Link, NoAnswer, require_ray
from cluster.launch.processes import start_module
from cluster.placement import idle_cores_note
from cluster.settings import Order
from cluster.signals import on_termination
from cluster.storage.status import Process, Status, last_written, read_status

_POLL_SECONDS = 0.2
_HALT_SECONDS = 15
_UNDER_WAY_SECONDS = 30
_STALL_SECONDS = 45

Listener = Callable[[Status], None]


def run_on_cluster(order: Order, address: Address, detach: bool, listener: Listener) -> Status:
    interrupted = threading.Event()
    with contextlib.closing(nodes.connect(address)) as link, on_termination(interrupted.set):
        return _follow(link, order, detach, interrupted, listener)


def run_on_private_ray(order: Order, cores: int, detach: bool, listener: Listener) -> Status:
    require_ray()
    interrupted = threading.Event()
    with on_termination(interrupted.set):
        # The folder is opened here first, so that a refusal comes before Ray starts.
        opener = Controller(order, Process.of(os.getpid()), listener)
        if not opener.has_work:
            return opener.end("finished")
        if idle := idle_cores_note(cores, opener.settings.demes):
            opener.note(idle)
        cores = min(cores, opener.settings.demes)
        opener.hand_over()
        try:
            with contextlib.closing(Link.for_node(token_file=None)) as link:
                link.ask("start_head", START_SECONDS, ip=LOOPBACK, port=0, cores=cores, scratch=link.scratch)
                if interrupted.is_set():
                    raise Failure("interrupted while Ray started")
                status = _follow(link, order, detach, interrupted, listener)
                if status.state == "running":
                    link.let_go()
                return status
        except Failure as error:
            return _close_order(order, None if interrupted.is_set() else str(error), listener)


def run_locally_detached(order: Order, listener: Listener) -> Status:
    opener = Controller(order, Process.of(os.getpid()), listener)
    if not opener.has_work:
        return opener.end("finished")
    opener.hand_over()
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    child = start_module("cluster.local", env=os.environ | ONE_BLAS_THREAD, stdin=subprocess.PIPE, **quiet)
    waiter = threading.Thread(target=child.communicate, args=(order.model_dump_json().encode(),), daemon=True)
    waiter.start()
    while waiter.is_alive():
        status = read_status(Path(order.folder))
        if all(deme.pid for deme in status.demes):
            return status
        waiter.join(_POLL_SECONDS)
    return _close_order(order, "The detached process ended as it started.", listener)


def _close_order(order: Order, error: str | None, listener: Listener) -> Status:
    """The controller's process is gone. Record the end, unless it has done so."""
    status = last_written(Path(order.folder))
    if status and status.order == order.id and status.state != "running":
        return status
    return Controller(order, None, listener).end("interrupted", error)


def _follow(
    link: Link, order: Order, detach: bool, interrupted: threading.Event, listener: Listener
) -> Status:
    run = link.ask("submit", START_SECONDS, order=order.model_dump(), cwd=str(Path.cwd()))
    submitted, halted = time.monotonic(), None
    while True:
        status = _ask_patiently(link, run, interrupted)
        listener(status)
        if status.state != "running":
            return status
        if interrupted.is_set():
            halted = halted or time.monotonic()
            link.ask("halt", order=order.id, reason="interrupted")
            if time.monotonic() - halted > _HALT_SECONDS:
                raise Failure(f"The controller has not reacted for {_HALT_SECONDS} s.")
        elif detach and (
            all(deme.pid for deme in status.demes) or time.monotonic() - submitted > _UNDER_WAY_SECONDS
        ):
            return status
        time.sleep(_POLL_SECONDS)


def _ask_patiently(link: Link, run: str, interrupted: threading.Event) -> Status:
    deadline = time.monotonic() + _STALL_SECONDS
    while True:
        try:
            return Status(**link.ask("status", run=run))
        except NoAnswer:
            if interrupted.wait(_POLL_SECONDS) or time.monotonic() > deadline:
                raise
