"""Starts the Ray processes of one node, no more of them than Aalbot needs, and bounds their logs."""

import contextlib
import time
from pathlib import Path
from typing import Any

from ray._private import node, parameter

LOG_BYTES = 200 * 2**20
LOG_FILES = 2000
_PRUNE_SECONDS = 60


class Node(node.Node):
    """Ray's own class is private, but `ray start` cannot join without a route lookup to the outside."""

    def __init__(self, ip: str, cores: int, scratch: str, head_address: str | None, port: int) -> None:
        parameters = parameter.RayParams(
            node_ip_address=ip,
            node_name=ip,
            gcs_address=head_address,
            gcs_server_port=None if head_address else port,
            num_cpus=cores,
            num_gpus=0,
            # Left unstated, TPUs are counted by asking a cloud metadata service.
            resources={"TPU": 0},
            object_store_memory=256 * 2**20,
            temp_dir=scratch,
            include_dashboard=False,
            include_log_monitor=False,
            no_monitor=True,
        )
        super().__init__(parameters, head=head_address is None, shutdown_at_exit=False, spawn_reaper=True)
        self._pruned_at = time.monotonic()

    def start_api_server(self, **_: Any) -> None:
        """Without a dashboard it only gathers usage statistics, and asks cloud metadata services."""

    def tend(self) -> bool:
        """Returns whether the node is still whole."""
        if time.monotonic() - self._pruned_at > _PRUNE_SECONDS:
            self._pruned_at = time.monotonic()
            prune_logs(Path(self.get_logs_dir_path()))
        return not self.dead_processes()


def prune_logs(folder: Path, most_bytes: int = LOG_BYTES, most_files: int = LOG_FILES) -> None:
    """Ray rotates each log, but every new process adds more of them. Keep the newest."""
    with contextlib.suppress(FileNotFoundError):
        files = [(path.stat(), path) for path in folder.rglob("*") if path.is_file()]
        total = 0
        for count, (stat, path) in enumerate(sorted(files, key=lambda file: -file[0].st_mtime), start=1):
            total += stat.st_size
            if total > most_bytes or count > most_files:
                # Emptied first, because a file that is still open keeps its space when it is removed.
                path.write_bytes(b"")
                path.unlink()
