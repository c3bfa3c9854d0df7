"""Every two living tanks of a battle. Rough offsets between them pick the candidates for rams and scans."""

from collections.abc import Callable
from functools import cache

import numpy as np

from sim.arrays import Array, which
from sim.tanks import Tanks

_PAIRS_PER_BLOCK = 16_000
"""A test's temporaries stay in the processor's cache."""

Test = Callable[[Array, Array, Array], Array]
"""Gets tanks, shape [2, pair], and x and y from each one's box to the other's: float32, NaN for the dead."""


def living_pairs(tanks: Tanks) -> list[Array]:
    """In blocks of shape [2, pair], the higher seat first. They stay valid as tanks die."""
    seats, alive = _seat_pairs(tanks.seats), tanks.by_seat(tanks.alive)
    both = which(alive[seats[0]] & alive[seats[1]])
    nth = both // tanks.battles
    pairs = tanks.grid.take(seats.take(nth, axis=1) * tanks.battles + (both - nth * tanks.battles))
    return [
        pairs[:, first : first + _PAIRS_PER_BLOCK].copy()
        for first in range(0, both.size or 1, _PAIRS_PER_BLOCK)
    ]


@cache
def _seat_pairs(seats: int) -> Array:
    return np.array(np.triu_indices(seats, 1)[::-1])


class Offsets:
    def __init__(self, tanks: Tanks, pairs: list[Array]) -> None:
        self._blocks = [(pair, _across(tanks.box_x, pair), _across(tanks.box_y, pair)) for pair in pairs]

    def where(self, test: Test) -> tuple[Array, Array]:
        """Each tank that passes, and its other. A tank's others come in seat order."""
        found = []
        for pair, dx, dy in self._blocks:
            passed = which(test(pair, dx, dy))
            found.append((pair.take(passed), pair.take(passed + pair.shape[1], mode="wrap")))
        tank, other = map(np.concatenate, zip(*found, strict=True)) if len(found) > 1 else found[0]
        return tank, other


def _across(corner: Array, pair: Array) -> Array:
    corners = corner.take(pair)
    return corners[::-1] - corners
