"""Anti-gravity movement: drive along the net force of the gravity map."""

from typing import TYPE_CHECKING

import numpy as np

from robot.modules.steering import steer
from robot.stack.module import Layer, Module
from robot.stack.state import WorldState, net_force
from robot.stack.wishes import Wishes

if TYPE_CHECKING:
    from robot.design import Design

_FULL_SPEED = 100.0


class AntiGravity(Module):
    layer = Layer.MOVEMENT

    def __init__(self, state: WorldState, design: "Design") -> None:
        state.use_gravity()

    def run(self, state: WorldState, wishes: Wishes) -> None:
        steer(state.own, wishes, np.arctan2(*net_force(state)), _FULL_SPEED)
