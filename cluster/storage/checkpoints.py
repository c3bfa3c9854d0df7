"""Checkpoint files: a format number, a checksum and a payload, of which the newest few are kept."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import msgpack

from cluster.errors import BadInput
from cluster.ledger import Cut
from cluster.settings import Config
from cluster.steps import pack, unpack
from cluster.storage.files import sync_folder, write_atomically
from cluster.storage.names import CHECKPOINTS

FORMAT = 1


class Checkpoint(NamedTuple):
    config: Config
    cut: Cut
    seconds: float


class Damaged(Exception):
    """A checkpoint that was cut off or altered."""


def encode(checkpoint: Checkpoint, version: int = FORMAT) -> bytes:
    payload = pack(
        {"config": pack(checkpoint.config), "cut": checkpoint.cut.to_plain(), "seconds": checkpoint.seconds}
    )
    return pack({"format": version, "sha256": _checksum(version, payload), "payload": payload})


def decode(data: bytes) -> Checkpoint:
    try:
        envelope = unpack(data)
        version, payload = envelope["format"], envelope["payload"]
        intact = envelope["sha256"] == _checksum(version, payload)
    except (ValueError, TypeError, KeyError) as error:
        raise Damaged from error
    if not intact:
        raise Damaged
    if version != FORMAT:
        raise BadInput(f"has format {version}, and this Aalbot reads format {FORMAT}. Upgrade Aalbot.")
    saved = unpack(payload)
    return Checkpoint(msgpack.unpackb(saved["config"]), Cut.from_plain(saved["cut"]), saved["seconds"])


def _checksum(version: int, payload: bytes) -> bytes:
    # The version is covered too, so that a bit flipped in it is not taken for a newer format.
    return hashlib.sha256(pack(version) + payload).digest()


def newest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob(CHECKPOINTS), key=lambda path: (len(path.name), path), reverse=True)


def save(folder: Path, checkpoint: Checkpoint, keep: int) -> None:
    write_atomically(folder / f"checkpoint-{checkpoint.cut.generation:08}.msgpack", encode(checkpoint))
    sync_folder(folder)
    for old in newest_first(folder)[keep:]:
        old.unlink()


def load(folder: Path) -> tuple[Checkpoint, list[Path]]:
    """The newest intact checkpoint, and the damaged ones that are newer."""
    damaged: list[Path] = []
    for path in newest_first(folder):
        try:
            return decode(path.read_bytes()), damaged
        except Damaged:
            damaged.append(path)
        except BadInput as error:
            raise BadInput(f"{path} {error}") from None
    raise BadInput(
        f"Every checkpoint in {folder} is damaged. Start a new run from its champion with --from {folder}."
    )
