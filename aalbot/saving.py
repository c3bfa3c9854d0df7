"""Writes a robot file where it can do no harm."""

from pathlib import Path

from aalbot.errors import BadInput
from cluster.storage.files import write_atomically
from cluster.storage.names import RUN_FILES, STATUS


def check_can_save(path: Path) -> None:
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise BadInput(f"Cannot save to {path}: it is not an ordinary file.")
    if target.name in RUN_FILES and target.with_name(STATUS).exists():
        raise BadInput(f"Cannot save to {path}: that file belongs to a run.")


def save_robot(robot: str, path: Path) -> None:
    check_can_save(path)
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, robot.encode())
    except OSError as error:
        raise BadInput(f"Cannot save to {path}: {error.strerror}.") from None
