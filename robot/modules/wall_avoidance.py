"""Wall avoidance: the walls repel."""

from typing import TYPE_CHECKING

import numpy as np

from robot.stack.gravity import GravityPoint
from robot.stack.module import Layer, Module
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes

if TYPE_CHECKING:
    from robot.design import Design

STRENGTH = 0.1
RADIUS = 120.0


class WallAvoidance(Module):
    """One point on each of the two nearest walls, abreast of the robot, stands for points all along them."""

    layer = Layer.REFLEXES

    def __init__(self, state: WorldState, design: "Design") -> None:
        self.place = state.use_gravity().reserve(2)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        x, y, (width, height) = state.own.x, state.own.y, (state.arena.width, state.arena.height)
        everyone = state.own.row
        wishes.post(GravityPoint(self.place, everyone, np.rint(x / width) * width, y, STRENGTH, RADIUS))
        wishes.post(GravityPoint(self.place + 1, everyone, x, np.rint(y / height) * height, STRENGTH, RADIUS))
