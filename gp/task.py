"""The problem that a deme works on. Each node builds it anew from an import path and its settings."""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from gp.language import Language
from gp.plugins import module_of

Plain = Any
"""Data that msgpack can carry."""

Genome = tuple[tuple[Any, ...], ...]
"""One program for each of the task's trees, or the neurons and links of a network."""


@dataclass(frozen=True)
class TreeSpace:
    """What one tree of a genome is bred from."""

    language: Language
    words: Sequence[str]
    """The primitives that breeding draws. A genome given at the start may use others of the language."""
    constants: Sequence[float]


class Effort(NamedTuple):
    rounds: int
    turns: int

    def plus(self, other: "Effort") -> "Effort":
        return Effort(self.rounds + other.rounds, self.turns + other.turns)


class Scores(NamedTuple):
    fitness: np.ndarray
    """Shape [genome]; higher is better."""
    effort: Effort
    state: Plain = None
    appeal: np.ndarray | None = None
    """Shape [genome]: what parents and emigrants are chosen by, if not by fitness."""


class Verdict(NamedTuple):
    merit: float
    """The mean over the validation rounds. Champions are chosen by this alone."""
    fitness: float
    """The mean over further rounds, which choose nothing."""
    fitness_se: float


class Task(Protocol):
    trees: Sequence[TreeSpace]
    """A task that breeds networks has none, and instead a `NetworkSpace` in its attribute `network`."""
    founders: Sequence[Genome]
    """Genomes to put into the first generation."""

    def score(self, genomes: Sequence[Genome], key: int, state: Plain) -> Scores:
        """Score all genomes on the same cases, drawn from the 64-bit `key`. `state` starts as None."""

    def validate(self, genomes: Sequence[Genome], key: int) -> tuple[list[Verdict], Effort]:
        """Judge candidates on the panel that `key` fixes. A run uses one key throughout."""

    def program_text(self, genome: Genome) -> str:
        """The evolved part on one line, for the history."""

    def champion_text(self, genome: Genome) -> str:
        """The file that holds the whole individual."""


class UnknownTask(ValueError):
    """An import path that does not lead to a task."""


def find_task(path: str) -> Any:
    """The class at `module:Name` or `plugin.py:Name`. It comes from a file, so nothing else is handed out."""
    source, _, name = path.rpartition(":")
    try:
        found = getattr(plugin, name) if (plugin := module_of(source)) else pkgutil.resolve_name(path)
    except (ImportError, AttributeError, ValueError) as error:
        raise UnknownTask(f'cannot import the task "{path}": {error}') from error
    methods = ("score", "validate", "program_text", "champion_text")
    if not isinstance(found, type) or not all(hasattr(found, method) for method in methods):
        raise UnknownTask(f'"{path}" is not a class with the methods {", ".join(methods)}')
    return found
