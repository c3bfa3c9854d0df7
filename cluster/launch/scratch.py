"""The private folder of one Ray node: its sockets, its logs and its stand-in for a home."""

import contextlib
import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import Self

import filelock

_PREFIX = "aalbot-ray-"
_LONGEST_PARENT = 16
"""A Unix socket's path may have about 100 characters, of which Ray and we need 85."""


class Scratch:
    def __init__(self, path: Path) -> None:
        """Marks the folder as in use for as long as this process lives."""
        self.path = path
        self._lock = filelock.FileLock(path / f"{os.getpid()}.lock")
        self._lock.acquire()

    @classmethod
    def create(cls) -> Self:
        parent = tempfile.gettempdir()
        parent = parent if len(parent) <= _LONGEST_PARENT else "/tmp"
        _remove_abandoned(Path(parent))
        return cls(Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)))

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.release()


def _remove_abandoned(parent: Path) -> None:
    """A node that was killed outright could not remove its own."""
    for path in parent.glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError):
            stat = path.lstat()
            if stat.st_uid == os.getuid() and time.time() - stat.st_mtime > 60 and not path.is_symlink():
                for lock in path.glob("*.lock"):
                    with filelock.FileLock(lock, timeout=0):
                        pass
                shutil.rmtree(path)
