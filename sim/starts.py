"""Where tanks start."""

import numpy as np

from sim.angles import TAU
from sim.arrays import Array
from sim.randomness import Purpose, derive, uniform
from sim.rules import TANK_SIZE, Arena


def draw_starts(arena: Arena, seats: int, key: Array) -> Array:
    """x, y and heading for each key, shape [3, seat, battle]. A place that overlaps is drawn again."""
    starts = np.empty((3, seats, key.size))
    least = np.array([[TANK_SIZE], [TANK_SIZE], [0.0]])
    span = np.array([[arena.width - 2 * TANK_SIZE], [arena.height - 2 * TANK_SIZE], [TAU]])
    for seat in range(seats):
        seat_key = derive(key, Purpose.START, seat)
        unplaced, attempt = np.arange(key.size), 0
        while unplaced.size:
            drawn = least + span * uniform(seat_key[unplaced], attempt, np.arange(3)[:, None])
            starts[:, seat, unplaced] = drawn
            gaps = np.abs(starts[:2, :seat, unplaced] - drawn[:2, None])
            unplaced, attempt = unplaced[(gaps < TANK_SIZE).all(axis=0).any(axis=0)], attempt + 1
    return starts
