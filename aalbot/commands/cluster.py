"""`aalbot cluster start`, `join`, `status` and `stop`."""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aalbot.commands import options

if TYPE_CHECKING:
    from cluster.launch.records import NodeRecord

_cores = click.option(
    "--cores",
    type=click.IntRange(0, 4096),
    metavar="N",
    help="Cores to offer to demes.  [default: all that are allowed]",
)
_token_file = click.option(
    "--token-file", type=Path, metavar="FILE", help="The cluster's token.  [default: ~/.aalbot/token]"
)
_block = click.option(
    "--block", is_flag=True, help="Stay in the foreground, as a container or a service does."
)


@click.group("cluster")
def command() -> None:
    """Manage a Ray cluster that outlasts its runs.

    \b
    Example:
      aalbot cluster start --address 192.0.2.1:6379
      aalbot cluster join 192.0.2.1:6379 --token-file token
    """


@command.command()
@click.option(
    "--address", metavar="HOST[:PORT]", default="127.0.0.1:6379", show_default=True, help="Where to listen."
)
@_cores
@_token_file
@_block
@options.as_json
def start(address: str, as_json: bool, **arguments: Any) -> None:
    """Start a head on this machine, and print what to run on a worker.

    \b
    Example:
      aalbot cluster start --address 192.0.2.1:6379
    """
    from aalbot import clusters
    from cluster.launch.nodes import default_token_file

    token_file = (arguments["token_file"] or default_token_file()).absolute()
    clusters.start_node(
        address, head=True, on_change=lambda node: _announce(node, as_json, token_file), **arguments
    )


@command.command()
@click.argument("head", metavar="HOST:PORT", required=False)
@click.option("--address", hidden=True)
@_cores
@_token_file
@_block
@options.as_json
def join(head: str | None, address: str | None, as_json: bool, **arguments: Any) -> None:
    """Make this machine a worker, and keep trying whenever the head is away.

    With --cores 0 it runs no demes, but can start runs and ask about them.

    \b
    Example:
      aalbot cluster join 192.0.2.1:6379 --token-file token
    """
    from aalbot import clusters

    if not (head := head or address):
        raise click.UsageError("Give the head's address, as `aalbot cluster start` printed it.")
    clusters.start_node(head, head=False, on_change=lambda node: _announce(node, as_json, None), **arguments)


@command.command()
@click.option("--address", metavar="HOST:PORT", help="The cluster.  [default: the one this machine is in]")
@options.as_json
def status(address: str | None, as_json: bool) -> None:
    """Show a cluster's nodes and runs.

    \b
    Example:
      aalbot cluster status
    """
    from aalbot import clusters

    overview = clusters.overview(address)
    if as_json:
        shown = {"run", "state", "generation", "last_progress"}
        runs = [{"name": name, **run.model_dump(include=shown)} for name, run in overview.runs.items()]
        click.echo(json.dumps({"address": overview.address, "nodes": overview.nodes, "runs": runs}))
        return
    click.echo(f"Cluster at {overview.address}")
    for node in overview.nodes:
        click.echo(
            f"  {'head' if node['head'] else 'worker'} {node['node']} at {node['ip']}, cores: {node['cores']}"
        )
    for name, run in overview.runs.items():
        click.echo(f"  run {name}: {run.state}, generation {run.generation}")


@command.command()
@click.option("--address", metavar="HOST:PORT", help="Only the nodes of this cluster.")
@options.as_json
def stop(address: str | None, as_json: bool) -> None:
    """End the nodes that `start` and `join` made on this machine. A head's runs save themselves first.

    \b
    Example:
      aalbot cluster stop
    """
    from aalbot import clusters

    stopped = clusters.stop_nodes(address)
    if as_json:
        click.echo(json.dumps({"stopped": [_as_json(node) for node in stopped]}))
    else:
        lines = [f"Stopped {'the head' if node.head else 'a worker'} of {node.address}." for node in stopped]
        click.echo("\n".join(lines) or "Nothing to stop on this machine.")


def _as_json(node: "NodeRecord") -> dict[str, Any]:
    described = node.model_dump(include={"head", "cores", "state", "problem", "logs"})
    return {"address": str(node.address), "pid": node.keeper and node.keeper.pid, **described}


def _announce(node: "NodeRecord", as_json: bool, token_file: Path | None) -> None:
    if node.state == "waiting":
        click.echo(f"{node.problem} This machine keeps trying, until `aalbot cluster stop`.", err=True)
    if as_json:
        click.echo(json.dumps(_as_json(node) | ({"token_file": str(token_file)} if token_file else {})))
    elif node.state == "up" and not node.head:
        click.echo(f"Joined the cluster at {node.address}, with cores: {node.cores}.")
    elif node.state == "up":
        click.echo(
            f"The head is up at {node.address}, with cores: {node.cores}. Its token is in {token_file}."
        )
        if node.address.resolved().host.startswith("127."):
            click.echo("It listens on loopback: for other machines to join, start it with --address.")
        else:
            click.echo(
                "Ray's traffic is not encrypted. Let only the cluster's machines reach this one's ports."
            )
        click.echo(
            "To add a worker, copy the token file to it (scp -p keeps it private), and run there:\n"
            f"  aalbot cluster join {node.address} --token-file {shlex.quote(str(token_file))}\n"
            f"To start a run:\n  aalbot evolve movement --address {node.address} --out runs/first --detach"
        )
