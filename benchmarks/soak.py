"""Kills parts of a running evolution at random, then compares it with an undisturbed local run.

python benchmarks/soak.py [--kills 100] [--seed N]
"""

import contextlib
import filecmp
import random
import signal
import time
from collections import Counter
from pathlib import Path

import click
import psutil
from toy_cluster import ADDRESS, await_status, workspace

import aalbot
from aalbot import clusters
from cluster.launch.records import nodes_here

VICTIMS = {"deme": 50, "controller": 25, "frozen deme": 10, "worker node": 8, "everything": 7}
SETTINGS = {
    "demes": 4,
    "breeding.population": 30,
    "migration.topology": "random",
    "recovery.silence_seconds": 4,
    "checkpoint.seconds": 1,
}
COMPARED = ("history.csv", "best.toml", "migrations.csv", "hall_of_fame.csv")


def start_nodes() -> None:
    for head in (True, False):
        clusters.start_node(ADDRESS, head=head, cores=2)


def processes(head: bool) -> list[psutil.Process]:
    """The node's keeper, then Ray's processes."""
    [record] = [record for record in nodes_here() if record.head == head]
    assert record.keeper
    keeper = psutil.Process(record.keeper.pid)
    return [keeper, *keeper.children(recursive=True)]


def strike(victim: str, status: aalbot.Status, rng: random.Random) -> int:
    """Returns how many processes were hit."""
    if victim == "everything":
        pids = [process.pid for process in processes(head=True) + processes(head=False)]
    elif victim == "worker node":
        pids = [process.pid for process in processes(head=False)[1:]]
    elif victim == "controller":
        pids = [status.controller.pid] if status.controller else []
    else:
        pids = [pid] if (pid := rng.choice(status.demes).pid) else []
    hit = []
    for pid in pids:
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            process.send_signal(signal.SIGSTOP if victim == "frozen deme" else signal.SIGKILL)
            hit.append(process)
    if victim == "everything":
        # The head's port is free only once its last thread has ended.
        psutil.wait_procs(hit, timeout=10)
    return len(hit)


def await_progress(run: Path) -> None:
    reached = aalbot.status(run).generation
    await_status(run, lambda status: status.generation > reached)


@click.command(help=__doc__)
@click.option("--kills", default=100)
@click.option("--seed", default=1, help="Chooses the victims and the run.")
def main(kills: int, seed: int) -> None:
    rng, tally = random.Random(seed), Counter[str]()
    began = time.monotonic()
    with workspace() as folder:
        run, reference, toy = folder / "disturbed", folder / "undisturbed", folder / "toy.toml"
        start_nodes()
        slowed = SETTINGS | {"regression.pause": 0.05}
        aalbot.evolve(toy, out=run, seed=seed, settings=slowed, address=ADDRESS, detach=True)
        while tally.total() < kills:
            # Some blows fall while the run is still recovering from the last.
            if rng.random() < 0.7:
                await_progress(run)
            time.sleep(rng.random())
            [victim] = rng.choices(list(VICTIMS), list(VICTIMS.values()))
            if not strike(victim, aalbot.status(run), rng):
                continue
            tally[victim] += 1
            click.echo(f"{tally.total()}: {victim}, in generation {aalbot.status(run).generation}", err=True)
            if victim == "everything":
                await_status(run, lambda status: status.state == "interrupted")
                start_nodes()
                aalbot.resume(run, address=ADDRESS, detach=True)
        await_progress(run)
        last = aalbot.stop(run).generation
        aalbot.evolve(toy, out=reference, seed=seed, settings=SETTINGS, generations=last, local=True)
        same, *_ = filecmp.cmpfiles(run, reference, COMPARED, shallow=False)
    click.echo(f"{kills} kills {dict(tally)} in {last} generations and {time.monotonic() - began:.0f} s")
    if len(same) < len(COMPARED):
        raise SystemExit(f"Different from the undisturbed run: {set(COMPARED) - set(same)}")
    click.echo(f"Identical to the undisturbed run: {', '.join(same)}")


if __name__ == "__main__":
    main()
