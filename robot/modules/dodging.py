"""Bullet dodging: ask for a sudden move when an enemy's wave is close."""

from typing import TYPE_CHECKING

import numpy as np

from robot.modules.randomisation import Swerve
from robot.stack.module import Layer, Module
from robot.stack.state import WorldState
from robot.stack.waves import WAVES
from robot.stack.wishes import Wishes
from sim.arrays import Array, which

if TYPE_CHECKING:
    from robot.design import Design

TURNS_OF_WARNING = 20


class BulletDodging(Module):
    layer = Layer.REFLEXES

    def __init__(self, state: WorldState, design: "Design") -> None:
        state.use_waves()
        self.dodged = np.zeros((WAVES, state.rows), np.float32)
        """When the wave last dodged in each place was fired."""

    def begin_round(self, state: WorldState, rows: Array) -> None:
        self.dodged[:, rows] = -1

    def run(self, state: WorldState, wishes: Wishes) -> None:
        waves, own = state.use_waves(), state.own
        turns = waves.turns_until(own.x, own.y, own.time)
        close = which((turns > 0) & (turns < TURNS_OF_WARNING) & (waves.fired_at != self.dodged))
        if close.size:
            self.dodged.ravel()[close] = waves.fired_at.ravel()[close]
            wishes.post(Swerve(close % state.rows))
