"""How hard a gun fires."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from robot.stack.module import Layer, Module
from robot.stack.state import WorldState, distances
from robot.stack.wishes import Wishes
from sim import rules
from sim.arrays import Array

_FULL_POWER_RANGE = 400.0
_SHOTS_IN_RESERVE = 5.0


class Power(NamedTuple):
    """An abstract wish: `of(state, rows)` is the power to fire at their targets. 0 or less holds fire."""

    of: Callable[[WorldState, Array], Array]


class PowerByRange(Module):
    layer = Layer.TARGETING

    def run(self, state: WorldState, wishes: Wishes) -> None:
        wishes.post(Power(_by_range))


def _by_range(state: WorldState, rows: Array) -> Array:
    target = state.target[rows]
    by_distance = rules.MAX_POWER * _FULL_POWER_RANGE / np.maximum(distances(state).ravel()[target], 1.0)
    energy = state.enemies.expected_energy.ravel()[target] + rules.MIN_POWER
    enough_to_kill = np.minimum(energy / 4, (energy + 2) / 6)
    affordable = state.own.energy[rows] / _SHOTS_IN_RESERVE
    return np.maximum(np.minimum(np.minimum(by_distance, enough_to_kill), affordable), rules.MIN_POWER)
