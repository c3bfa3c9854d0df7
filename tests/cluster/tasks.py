"""Symbolic regression that a test can hold up, count and break from outside, through files."""

import os
import time
from pathlib import Path

from gp.regression import RegressionSettings, RegressionTask


class SteeredSettings(RegressionSettings):
    controls: str | None = None
    """A folder. Its file `hold` names the generation to wait in; `tally` gets a line for each step begun."""
    raise_in: int = 0
    die_in: int = 0


class SteeredTask(RegressionTask):
    Settings = SteeredSettings

    def __init__(self, settings):
        self._steering = SteeredSettings.model_validate(settings)
        super().__init__({"regression": self._steering.regression})

    def score(self, genomes, key, state):
        generation = (state or 0) + 1
        if self._steering.controls:
            controls = Path(self._steering.controls)
            with (controls / "tally").open("a") as tally:
                print(generation, file=tally)
            while generation >= int((controls / "hold").read_text()):
                time.sleep(0.05)
        if generation == self._steering.raise_in:
            raise ArithmeticError("this step always fails")
        if generation == self._steering.die_in:
            os._exit(1)
        scores = super().score(genomes, key, state)
        # The state enters the fitness, so a run that loses it cannot pass for one that does not.
        return scores._replace(fitness=scores.fitness + generation, state=generation)
