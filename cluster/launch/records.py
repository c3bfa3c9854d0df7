"""The nodes that this user has started, one file each, so that `stop` ends those and nothing else."""

import contextlib
import os
import socket
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from cluster.errors import BadInput, Failure
from cluster.launch.addresses import Address
from cluster.storage.files import write_atomically
from cluster.storage.status import Process


def home() -> Path:
    return Path(os.environ.get("AALBOT_HOME") or Path.home() / ".aalbot").absolute()


class NodeRecord(BaseModel):
    path: Path
    address: Address
    """The head's."""
    head: bool
    cores: int
    keeper: Process | None = None
    state: Literal["starting", "up", "waiting", "refused"] = "starting"
    problem: str | None = None
    logs: str | None = None

    @property
    def token_file(self) -> Path:
        return self.path.with_suffix(".token")

    def write(self) -> None:
        write_atomically(self.path, self.model_dump_json().encode(), mode=0o600)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self.token_file.unlink(missing_ok=True)

    def belongs_to(self, address: Address) -> bool:
        if self.address.port != address.port:
            return False
        with contextlib.suppress(Failure):
            host = address.resolved().host
            return host == self.address.resolved().host or (self.head and host.startswith("127."))
        return self.address == address


def read_record(path: Path) -> NodeRecord:
    return NodeRecord.model_validate_json(path.read_bytes())


def records_folder() -> Path:
    folder = home() / "nodes"
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"Cannot write to {folder}: {error.strerror}. Set AALBOT_HOME to another folder."
        ) from None
    return folder


def nodes_here(address: Address | None = None) -> list[NodeRecord]:
    """The live nodes of this machine, heads first. Other machines may share our home."""
    records = []
    for path in sorted(home().glob("nodes/*.json")):
        with contextlib.suppress(FileNotFoundError):
            record = read_record(path)
            if record.keeper and record.keeper.runs_here() and (not address or record.belongs_to(address)):
                records.append(record)
    return sorted(records, key=lambda record: not record.head)


def forget_dead_nodes() -> None:
    for path in home().glob("nodes/*.json"):
        with contextlib.suppress(FileNotFoundError):
            record = read_record(path)
            if record.keeper and record.keeper.node == socket.gethostname() and not record.keeper.runs_here():
                record.remove()
