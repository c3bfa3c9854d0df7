"""What a battle is worth to each seat: its score, or the value of a plug-in's fitness function."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gp.plugins import BadPlugin
from sim.arrays import Array


class Points(NamedTuple):
    """The parts of Robocode's score, summed over a battle's rounds. Each has shape [battle]."""

    survival: Array
    last_survivor: Array
    bullet_damage: Array
    bullet_kill: Array
    ram_damage: Array
    ram_kill: Array

    @property
    def score(self) -> Array:
        return np.sum(self, axis=0)


FitnessFunction = Callable[[Points, Points], Array]
"""From a robot's own points and the sum of its enemies', shape [battle]. Higher is better."""

MEASURES: dict[str, FitnessFunction | None] = {"score": None, "share": None}


def known_measure(name: str) -> str:
    if name.lower() not in MEASURES:
        raise ValueError(f'unknown measure "{name[:100]}". There are {", ".join(MEASURES)}.')
    return name.lower()


def worth(measure: str, points: Array) -> Array:
    """From shape [battle, seat, part] to [seat, battle]."""
    if not (function := MEASURES[measure]):
        return points.sum(axis=2).T
    everybody = points.sum(axis=1).T
    values = [function(Points(*own.copy()), Points(*(everybody - own))) for own in points.transpose(1, 2, 0)]
    if np.shape(values[0]) != (len(points),):
        raise BadPlugin(f'the fitness function "{measure}" must return an array with a value for each battle')
    return np.array(values, float)
