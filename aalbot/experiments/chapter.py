"""What the chapters have in common."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from aalbot.pages.plots import Plot

Measurements = dict[str, Any]
"""Plain data, saved as JSON."""


class Trial(NamedTuple):
    folder: Path
    seed: int
    brief: bool
    """Too few rounds to conclude anything, but every step."""
    progress: Callable[[str], object]


class Findings(NamedTuple):
    title: str
    method: str
    table: list[list[str]]
    """With a header. The last column is the report's."""
    why: str
    plots: list[Plot]


def mean_and_error(values: Sequence[float] | np.ndarray) -> tuple[float, float]:
    return float(np.mean(values)), float(np.std(values, ddof=1) / np.sqrt(len(values)))


def with_error(values: Sequence[float] | np.ndarray) -> str:
    return "{:.1f} ± {:.1f}".format(*mean_and_error(values))
