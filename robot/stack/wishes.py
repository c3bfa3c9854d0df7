"""The wish list that the layers build, and the arbitrator that turns it into commands."""

from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

import numpy as np

from sim.arrays import Array, which
from sim.tanks import Tanks

Abstract = TypeVar("Abstract")


class Actuator(StrEnum):
    """Angles are radians, and right is positive."""

    DRIVE = "drive"
    TURN = "turn"
    GUN = "gun"
    RADAR = "radar"
    FIRE = "fire"


class Wish(NamedTuple):
    layer: int
    value: Array
    mask: Array | None
    """The rows that it is for. None means all."""


class Wishes:
    def __init__(self) -> None:
        self.layer = 0
        self.actuation: defaultdict[Actuator, list[Wish]] = defaultdict(list)
        self._abstract: defaultdict[type, list[Any]] = defaultdict(list)

    def actuate(self, actuator: Actuator, value: Array, mask: Array | None = None) -> None:
        self.actuation[actuator].append(Wish(self.layer, value, mask))

    def post(self, wish: object) -> None:
        """An abstract wish, for the world state or a higher layer. It is ignored if nobody takes it."""
        self._abstract[type(wish)].append(wish)

    def take(self, kind: type[Abstract]) -> list[Abstract]:
        return self._abstract.pop(kind, [])


_COMMANDS: dict[Actuator, Callable[[Tanks, Array, Array], None]] = {
    Actuator.DRIVE: Tanks.drive,
    Actuator.TURN: Tanks.turn,
    Actuator.GUN: Tanks.turn_gun,
    Actuator.RADAR: Tanks.turn_radar,
    Actuator.FIRE: Tanks.fire,
}


def arbitrate(wishes: Wishes, tanks: Tanks, tank_of_row: Array) -> None:
    """For each actuator and row the highest layer wins, and within it the first wish."""
    for actuator, rivals in wishes.actuation.items():
        _, value, mask = rivals[0]
        if len(rivals) > 1:
            (_, value, mask), *weaker = sorted(rivals, key=lambda wish: -wish.layer)
            for wish in weaker:
                if mask is not None:
                    value = np.where(mask, value, wish.value)
                    mask = None if wish.mask is None else mask | wish.mask
        if mask is None or np.count_nonzero(mask) == mask.size:
            _COMMANDS[actuator](tanks, tank_of_row, value)
        elif (rows := which(mask)).size:
            _COMMANDS[actuator](tanks, tank_of_row[rows], value[rows])
