"""Symbolic regression of x⁴ + x³ + x² + x: a task that tries out a cluster in milliseconds."""

import time
from collections.abc import Sequence

import numpy as np
import tomli_w
from pydantic import Field

from gp.language import Function, Language, Program, Sense
from gp.printer import write
from gp.settings import Settings
from gp.task import Effort, Genome, Plain, Scores, TreeSpace, Verdict

_OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply}
_LANGUAGE = Language(
    [Sense("x", "the input"), *(Function(name, 2, op.__name__, op) for name, op in _OPERATORS.items())]
)
_VALIDATION_CASES = 200


class Regression(Settings):
    cases: int = Field(default=20, ge=1, le=1_000_000)
    pause: float = Field(default=0, ge=0, le=3600)
    """Seconds that each generation waits, to stand in for a slower task."""


class RegressionSettings(Settings):
    regression: Regression = Regression()


class RegressionTask:
    Settings = RegressionSettings
    trees: Sequence[TreeSpace] = (TreeSpace(_LANGUAGE, tuple(_LANGUAGE.primitives), (1.0, 2.0)),)
    founders: Sequence[Genome] = ()

    def __init__(self, settings: dict[str, Plain]) -> None:
        self._settings = RegressionSettings.model_validate(settings).regression

    def score(self, genomes: Sequence[Genome], key: int, state: Plain) -> Scores:
        time.sleep(self._settings.pause)
        closeness, effort = _closeness(genomes, key, self._settings.cases)
        return Scores(closeness.mean(axis=1), effort)

    def validate(self, genomes: Sequence[Genome], key: int) -> tuple[list[Verdict], Effort]:
        closeness, effort = _closeness(genomes, key, 2 * _VALIDATION_CASES)
        return [
            Verdict(choosing.mean(), further.mean(), further.std(ddof=1) / np.sqrt(further.size))
            for choosing, further in closeness.reshape(len(genomes), 2, -1)
        ], effort

    def program_text(self, genome: Genome) -> str:
        return write(genome[0], _LANGUAGE)

    def champion_text(self, genome: Genome) -> str:
        return tomli_w.dumps({"formula": self.program_text(genome)})


def _closeness(genomes: Sequence[Genome], key: int, cases: int) -> tuple[np.ndarray, Effort]:
    """100 for an exact answer, falling towards 0 with the error. Shape [genome, case]."""
    x = np.random.default_rng(key).uniform(-2, 2, cases)
    errors = np.abs(
        np.array([_evaluate(program, x) for (program,) in genomes]) - x * (1 + x * (1 + x * (1 + x)))
    )
    return 100 / (1 + errors), Effort(rounds=errors.size, turns=errors.size)


def _evaluate(program: Program, x: np.ndarray) -> np.ndarray:
    stack: list[np.ndarray] = []
    for token in reversed(program):
        if not isinstance(token, str):
            stack.append(np.full_like(x, token))
        else:
            stack.append(x if token == "x" else _OPERATORS[token](stack.pop(), stack.pop()))
    return stack.pop()
