"""A head on loopback and runs of the toy task, for the benchmarks of the cluster."""

import contextlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import aalbot
from aalbot import clusters

ADDRESS = "127.0.0.1:16379"


@contextlib.contextmanager
def workspace() -> Iterator[Path]:
    """A folder that holds `toy.toml`, and the records of the nodes that are started meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AALBOT_HOME"] = f"{folder}/home"
        Path(folder, "toy.toml").write_text('task = "gp.regression:RegressionTask"\nseed = 1\n')
        try:
            yield Path(folder)
        finally:
            clusters.stop_nodes()


def await_status(run: Path, condition: Callable[[aalbot.Status], bool]) -> aalbot.Status:
    while not condition(status := aalbot.status(run)):
        if status.state != "running" or time.time() - status.last_progress > 180:
            raise SystemExit(
                f"The run is {status.state} and makes no progress: {status.error} {status.notes}"
            )
        time.sleep(0.1)
    return status
