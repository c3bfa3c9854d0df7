"""Lets a caller use plug-ins for a while."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from aalbot.errors import as_bad_input
from gp.plugins import activate, active, read_plugins, restored_afterwards


@contextlib.contextmanager
def plugins(*files: str | Path) -> Iterator[None]:
    """Execute these plug-ins. What they add is there within the `with` block, and in runs started in it."""
    with restored_afterwards():
        with as_bad_input():
            activate({**active(), **read_plugins(map(Path, files))})
        yield
