"""Asks about a run, or stops it: by its folder, or by its name on the cluster at `address`."""

import contextlib
import os
import time
from collections.abc import Generator, Iterator
from pathlib import Path

from aalbot.errors import Failure
from aalbot.saving import save_robot
from cluster.storage import status as folder
from cluster.storage.status import Best, Status

__all__ = ["Best", "Status", "best", "status", "stop", "watch"]


def status(run: str | Path, *, address: str | None = None) -> Status:
    with contextlib.closing(_statuses(run, address)) as statuses:
        return next(statuses)


def watch(run: str | Path, *, address: str | None = None, seconds: float = 0.5) -> Iterator[Status]:
    """The status every so many seconds, until the run has ended."""
    with contextlib.closing(_statuses(run, address)) as statuses:
        for latest in statuses:
            yield latest
            if latest.state != "running":
                return
            time.sleep(seconds)


def best(run: str | Path, *, address: str | None = None, save: str | Path | None = None) -> Best | None:
    """The champion so far, or None before the first. `save` is where to write its robot file."""
    champion = status(run, address=address).best
    if save is not None:
        if champion is None:
            raise Failure(f"{run} has no champion to save before its first generation is complete.")
        save_robot(champion.robot, Path(save))
    return champion


def stop(run: str | Path, *, address: str | None = None) -> Status:
    """Returns once the run has saved itself and its folder is free."""
    if address is None:
        return folder.stop(_folder(run))
    from cluster.launch import addresses, remote

    return remote.stop(str(run), addresses.Address.parse(address))


def _statuses(run: str | Path, address: str | None) -> Generator[Status, None, None]:
    while address is None:
        yield folder.read_status(_folder(run))
    from cluster.launch import addresses, remote

    yield from remote.statuses(str(run), addresses.Address.parse(address))


def _folder(run: str | Path) -> Path:
    return Path(os.path.abspath(run))  # noqa: PTH100 - keeps links
