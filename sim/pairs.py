"""Rough offsets between all tanks of a battle, which pick the candidates for rams and scans."""

from collections.abc import Callable
from functools import cache

import numpy as np

from sim.arrays import NOBODY, Array, which
from sim.tanks import Tanks

_PAIRS_PER_BLOCK = 50_000
"""A test's temporaries stay in the processor's cache."""


class Pairs:
    def __init__(self, tanks: Tanks) -> None:
        self._count, self._battles = tanks.seat.size, tanks.battles
        x, y, others = tanks.by_seat(tanks.box_x), tanks.by_seat(tanks.box_y), _other_seats(tanks.seats)
        step = _PAIRS_PER_BLOCK // self._count + 1
        blocks = (others[first : first + step] for first in range(0, len(others), step))
        self._offsets = [(_offsets(x, seats), _offsets(y, seats)) for seats in blocks]

    def where(self, test: Callable[[Array, Array], Array]) -> tuple[Array, Array]:
        """The tank and the other of each pair that passes. A tank's others come in seat order.

        The test gets x and y from each box to the others: float32, [other, seat, battle], NaN for the dead.
        """
        pairs = which(np.concatenate([test(dx, dy) for dx, dy in self._offsets]))
        if not pairs.size:
            return NOBODY, NOBODY
        nth = pairs // self._count
        tank = pairs - nth * self._count
        seat = tank // self._battles
        return tank, tank + (nth + (nth >= seat) - seat) * self._battles


def _offsets(corner: Array, other_seats: Array) -> Array:
    offsets = corner.take(other_seats, axis=0)
    offsets -= corner
    return offsets


@cache
def _other_seats(seats: int) -> Array:
    nth, seat = np.indices((seats - 1, seats))
    return nth + (nth >= seat)
