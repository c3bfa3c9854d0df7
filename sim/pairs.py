"""Rough offsets between all tanks of a battle, which pick the candidates for rams and scans."""

from functools import cache

import numpy as np

from sim.arrays import Array, which
from sim.tanks import Tanks


class Pairs:
    """`dx` and `dy` lead from each box to the others: float32, [other, seat, battle], NaN for the dead."""

    def __init__(self, tanks: Tanks) -> None:
        self._count = tanks.seat.size
        self._battles = tanks.battles
        self.dx, self.dy = _offsets(tanks.by_seat(tanks.box_x)), _offsets(tanks.by_seat(tanks.box_y))

    def chosen(self, mask: Array) -> tuple[Array, Array]:
        """The tank and the other of each chosen pair. A tank's others come in seat order."""
        pairs = which(mask)
        nth = pairs // self._count
        tank = pairs - nth * self._count
        seat = tank // self._battles
        return tank, tank + (nth + (nth >= seat) - seat) * self._battles


def _offsets(corner: Array) -> Array:
    offsets = corner.take(_other_seats(len(corner)), axis=0)
    offsets -= corner
    return offsets


@cache
def _other_seats(seats: int) -> Array:
    nth, seat = np.indices((seats - 1, seats))
    return nth + (nth >= seat)
