"""Starts, lists and stops this machine's nodes of a lasting cluster."""

import contextlib
import os
import subprocess
import threading
import time
import uuid
from collections.abc import Callable
from pathlib import Path

import psutil

from cluster.errors import BadInput, Failure
from cluster.launch import records
from cluster.launch.addresses import Address
from cluster.launch.keeper import Keeper
from cluster.launch.link import START_SECONDS, Link, require_ray
from cluster.launch.processes import start_module
from cluster.launch.records import NodeRecord
from cluster.launch.tokens import copy_token, write_new_token
from cluster.storage.status import POLL_SECONDS

_STOP_SECONDS = 30


def default_token_file() -> Path:
    return records.home() / "token"


def prepare(address: Address, head: bool, cores: int, token_file: Path | None) -> NodeRecord:
    require_ray()
    if head:
        if any(record.head for record in records.nodes_here(address)):
            raise BadInput(f"A head is already running at {address}. `aalbot cluster stop` ends it.")
        address.resolved().check_free()
    records.forget_dead_nodes()
    path = records.records_folder() / f"{uuid.uuid4().hex[:12]}.json"
    record = NodeRecord(path=path, address=address, head=head, cores=cores)
    if not token_file:
        token_file = default_token_file()
        if token_file.exists():
            token_file.chmod(0o600)
        elif head:
            # It is kept after the head ends, so that workers can join the next one unaided.
            write_new_token(token_file)
    copy_token(token_file, record.token_file)
    return record


def keep_in_foreground(record: NodeRecord, listener: Callable[[NodeRecord], None]) -> None:
    try:
        record = Keeper(record, listener).keep()
    finally:
        record.remove()
    if record.state == "refused":
        raise Failure(record.problem)


def keep_in_background(record: NodeRecord) -> NodeRecord:
    """Returns once the node is up, or is waiting for its head."""
    record.write()
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    keeper = start_module("cluster.launch.keeper", str(record.path), env=os.environ, **quiet)
    try:
        ended = False
        while (record := records.read_record(record.path)).state == "starting" and not ended:
            time.sleep(POLL_SECONDS)
            ended = keeper.poll() is not None
        if record.state in ("starting", "refused"):
            raise Failure(record.problem or "The node ended as it started. Add --block to see why.")
    except BaseException:
        keeper.terminate()
        keeper.wait(START_SECONDS)
        record.remove()
        raise
    threading.Thread(target=keeper.wait, daemon=True).start()
    return record


def stop(address: Address | None) -> list[NodeRecord]:
    """Heads go first, so that their runs save themselves while the demes still live."""
    stopped = records.nodes_here(address)
    for record in stopped:
        assert record.keeper
        with contextlib.suppress(psutil.NoSuchProcess):
            keeper = psutil.Process(record.keeper.pid)
            keeper.terminate()
            deadline = time.monotonic() + _STOP_SECONDS
            while record.keeper.runs_here() and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
            for process in (*keeper.children(recursive=True), keeper):
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        record.remove()
    records.forget_dead_nodes()
    return stopped


def connect(address: Address) -> Link:
    """Use the token that the user's environment names, or else that of our node in this cluster."""
    require_ray()
    address = address.resolved()
    ip = address.own_ip()
    ours = (
        [] if os.environ.keys() & {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"} else records.nodes_here(address)
    )
    link = Link(ours[0].token_file if ours else None)
    try:
        link.connect(address, ip)
    except BaseException:
        link.close()
        raise
    return link
