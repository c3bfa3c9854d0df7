"""What every module is."""

from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar

from robot.stack.rows import PerRow
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from sim.arrays import Array

if TYPE_CHECKING:
    from robot.design import Design


class Layer(IntEnum):
    """They run in this order, and a later one's wishes win."""

    PERCEPTION = 1
    TARGETING = 2
    SELECTION = 3
    REFLEXES = 4
    MOVEMENT = 5
    RANDOMISATION = 6


class Module(PerRow):
    """Acts for all rows at once. Keep its state in arrays whose last axis is the row."""

    layer: ClassVar[Layer]
    remembers: ClassVar[bool] = False
    """Whether anything carries over from one round to the next."""

    def __init__(self, state: WorldState, design: "Design") -> None:
        """Ask here for the parts of the world state that the module needs."""

    def begin_round(self, state: WorldState, rows: Array) -> None:
        """These rows are at time 0 of a round."""

    def run(self, state: WorldState, wishes: Wishes) -> None:
        """Make wishes, and fulfil those of lower layers."""
