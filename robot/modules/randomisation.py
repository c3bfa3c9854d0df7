"""Randomisation: a strong gravity point at a random bearing makes the robot swerve."""

from typing import TYPE_CHECKING, NamedTuple

from robot.stack.gravity import GravityPoint
from robot.stack.module import Layer, Module
from robot.stack.own import Draw
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from sim.angles import TAU
from sim.arrays import Array
from sim.geometry import direction

if TYPE_CHECKING:
    from robot.design import Design

DISTANCE = 60.0


class Swerve(NamedTuple):
    """An abstract wish for a sudden move."""

    row: Array


class Randomisation(Module):
    layer = Layer.RANDOMISATION

    def __init__(self, state: WorldState, design: "Design") -> None:
        self.place = state.use_gravity().reserve(1)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        own = state.own
        for (row,) in wishes.take(Swerve):
            east, north = direction(own.draw(row, Draw.RANDOMISATION) * TAU) * DISTANCE
            wishes.post(GravityPoint(self.place, row, own.x[row] + east, own.y[row] + north, strength=1.0))
