"""Starts, joins, inspects and stops a Ray cluster that outlasts its runs."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from aalbot.errors import BadInput, Failure
from cluster.launch import nodes, records
from cluster.launch.addresses import Address
from cluster.launch.processes import allowed_cores
from cluster.launch.records import NodeRecord
from cluster.storage.status import Status


class Overview(NamedTuple):
    address: str
    nodes: list[dict[str, Any]]
    runs: dict[str, Status]


def start_node(
    address: str,
    *,
    head: bool,
    cores: int | None = None,
    token_file: Path | None = None,
    block: bool = False,
    on_change: Callable[[NodeRecord], None] = lambda _: None,
) -> None:
    """Start a head at `address`, or a worker of that head. With `block`, stay until a signal ends it."""
    record = nodes.prepare(
        Address.parse(address), head, allowed_cores() if cores is None else cores, token_file
    )
    if block:
        nodes.keep_in_foreground(record, on_change)
    else:
        on_change(nodes.keep_in_background(record))


def overview(address: str | None = None) -> Overview:
    """The nodes and runs of the cluster at `address`, or else of the one that this machine is in."""
    head = _own_cluster() if address is None else Address.parse(address)
    try:
        with contextlib.closing(nodes.connect(head)) as link:
            found = link.ask("overview")
    except Failure as error:
        if any(record.state == "waiting" for record in records.nodes_here(head)):
            raise Failure(f"{error} This machine keeps trying to join it.") from error
        raise
    return Overview(
        str(head), found["nodes"], {name: Status(**status) for name, status in found["runs"].items()}
    )


def stop_nodes(address: str | None = None) -> list[NodeRecord]:
    """End the nodes that were started on this machine: all, or those of one cluster."""
    return nodes.stop(None if address is None else Address.parse(address))


def _own_cluster() -> Address:
    addresses = list(dict.fromkeys(record.address for record in records.nodes_here()))
    if not addresses:
        raise Failure("This machine is in no cluster. See `aalbot cluster start` and `aalbot cluster join`.")
    if len(addresses) > 1:
        raise BadInput(
            f"This machine is in several clusters: {', '.join(map(str, addresses))}. Name one with --address."
        )
    return addresses[0]
