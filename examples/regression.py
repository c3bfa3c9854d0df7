"""A task of your own: find the formula for how far a ball flies. regression.toml runs it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from aalbot import plugin

SENSES = [plugin.Sense("speed", "in m/s"), plugin.Sense("angle", "in degrees above the ground")]
LANGUAGE = plugin.Language([*plugin.CORE, *SENSES])
VALIDATION_THROWS = 500


class ThrowTask:
    class Settings(plugin.Settings):
        """The task's own keys of the configuration."""

        throws: int = 50

    trees = (plugin.TreeSpace(LANGUAGE, ["+", "*", "/", "sin", "cos", "speed", "angle"], [1.0, 2.0, 10.0]),)
    founders = ()

    def __init__(self, settings: dict[str, Any]) -> None:
        self.throws = self.Settings(**settings).throws

    def score(self, genomes: Sequence[plugin.Genome], key: int, state: None) -> plugin.Scores:
        """All randomness comes from `key`, so that a run can be repeated and resumed."""
        misses = miss(genomes, key, self.throws)
        return plugin.Scores(-misses.mean(axis=1), plugin.Effort(misses.size, misses.size))

    def validate(
        self, genomes: Sequence[plugin.Genome], key: int
    ) -> tuple[list[plugin.Verdict], plugin.Effort]:
        """One half of the throws chooses the champion, and the other half measures it."""
        misses = miss(genomes, key, 2 * VALIDATION_THROWS)
        verdicts = [
            plugin.Verdict(-choosing.mean(), -further.mean(), further.std(ddof=1) / further.size**0.5)
            for choosing, further in misses.reshape(len(genomes), 2, -1)
        ]
        return verdicts, plugin.Effort(misses.size, misses.size)

    def program_text(self, genome: plugin.Genome) -> str:
        return plugin.write(genome[0], LANGUAGE)

    def champion_text(self, genome: plugin.Genome) -> str:
        return f'distance = "{self.program_text(genome)}"\n'


def miss(genomes: Sequence[plugin.Genome], key: int, throws: int) -> plugin.Array:
    """By how many metres each formula misses each throw, up to 1,000. Shape [genome, throw]."""
    random = np.random.default_rng(key)
    senses = {"speed": random.uniform(5, 30, throws), "angle": random.uniform(0, 90, throws)}
    truth = senses["speed"] ** 2 * np.sin(np.radians(2 * senses["angle"])) / 9.81

    interpreter = plugin.Interpreter([program for (program,) in genomes], LANGUAGE, value=True)
    interpreter.bind(np.arange(len(genomes)).repeat(throws))
    guesses = interpreter.run(lambda name: np.tile(senses[name], len(genomes)), draw=None)["value"]
    return np.minimum(np.abs(guesses.reshape(len(genomes), throws) - truth), 1000)
