"""Asks a cluster about its runs."""

import contextlib
from collections.abc import Generator

from cluster.launch import nodes
from cluster.launch.addresses import Address
from cluster.storage.status import Status, await_end


def statuses(run: str, address: Address) -> Generator[Status, None, None]:
    """The run's status, anew each time that one is drawn, over one connection."""
    with contextlib.closing(nodes.connect(address)) as link:
        while True:
            yield Status(**link.ask("status", run=run))


def stop(run: str, address: Address) -> Status:
    """The controller posts its last status only when it has freed the folder."""
    with contextlib.closing(nodes.connect(address)) as link:
        status = Status(**link.ask("status", run=run))
        if status.state == "running":
            link.ask("halt", order=status.order, reason="stopped")
        return await_end(status, lambda: Status(**link.ask("status", run=run)))
