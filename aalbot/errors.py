"""The errors that callers see: `BadInput` (exit status 2) and `Failure` (1)."""

import contextlib
import sys
from collections.abc import Iterator

from cluster.errors import BadInput, Failure

__all__ = ["BadInput", "Failure", "as_bad_input"]

_INPUT_ERRORS = {
    "gp.plugins": "BadPlugin",
    "gp.reader": "ProgramError",
    "gp.task": "UnknownTask",
    "robot.files": "BadRobot",
    "sim.rules": "BadBattle",
    "sim.trace": "BadTrace",
}


@contextlib.contextmanager
def as_bad_input() -> Iterator[None]:
    """Each package has its own error for bad input. Any other `ValueError` is a bug, and stays one."""
    try:
        yield
    except ValueError as error:
        # A module that was never imported has raised nothing, and importing it would take time.
        known = [
            getattr(sys.modules[module], name)
            for module, name in _INPUT_ERRORS.items()
            if module in sys.modules
        ]
        if isinstance(error, tuple(known)):
            raise BadInput(str(error)) from error
        raise
