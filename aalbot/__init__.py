"""Evolve Robocode tanks on Ray."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aalbot.errors import BadInput, Failure
    from aalbot.exports import export
    from aalbot.queries import Best, Status, best, status, stop, watch
    from aalbot.runs import evolve, resume

__all__ = [
    "BadInput",
    "Best",
    "Failure",
    "Status",
    "best",
    "evolve",
    "export",
    "resume",
    "status",
    "stop",
    "watch",
]
_MODULES = {
    "BadInput": "errors",
    "Failure": "errors",
    "evolve": "runs",
    "export": "exports",
    "resume": "runs",
}


def __getattr__(name: str) -> Any:
    """Names are imported when first used, so that the command line starts at once."""
    if name not in __all__:
        raise AttributeError(f"module 'aalbot' has no attribute '{name}'")
    return getattr(importlib.import_module(f"aalbot.{_MODULES.get(name, 'queries')}"), name)
