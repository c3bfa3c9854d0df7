"""The table of enemy information."""

from typing import NamedTuple

import numpy as np

from robot.stack.own import LONG_AGO
from robot.stack.rows import PerRow
from sim.angles import as_bearing
from sim.arrays import Array, clamp
from sim.rules import MAX_BODY_TURN


class Sighting(NamedTuple):
    """An abstract wish: note these scans."""

    column: Array
    row: Array
    time: Array
    x: Array
    y: Array
    heading: Array
    velocity: Array
    energy: Array


class EnemyShot(NamedTuple):
    """An abstract wish: note that these enemies seem to have fired."""

    column: Array
    row: Array
    time: Array
    x: Array
    y: Array
    power: Array


class Enemies(PerRow):
    """Each array has shape [enemy, row] and holds the latest scan, or 0 before the first."""

    def __init__(self, enemies: int, rows: int) -> None:
        shape = enemies, rows
        self.x, self.y, self.heading, self.velocity, self.energy, self.turn_rate = np.zeros((6, *shape))
        self.seen_at, self.fired_at = np.zeros((2, *shape), np.intp)
        self.expected_energy = np.zeros(shape)
        """The scanned energy, corrected for what we know has happened since."""
        self.alive, self.known = np.zeros((2, *shape), bool)
        """Known enemies are alive and have been seen in this round."""
        self.count = enemies

    def begin_round(self, rows: Array) -> None:
        for field in vars(self).values():
            if isinstance(field, np.ndarray):
                field[:, rows] = 0
        self.alive[:, rows], self.fired_at[:, rows] = True, LONG_AGO

    def note(self, seen: Sighting) -> None:
        column = seen.column
        turned = as_bearing(seen.heading - self.heading.ravel()[column]) * self.known.ravel()[column]
        rate = turned / (seen.time - self.seen_at.ravel()[column])
        for field, value in (
            (self.turn_rate, clamp(rate, -MAX_BODY_TURN, MAX_BODY_TURN)),
            (self.x, seen.x),
            (self.y, seen.y),
            (self.heading, seen.heading),
            (self.velocity, seen.velocity),
            (self.energy, seen.energy),
            (self.expected_energy, seen.energy),
            (self.seen_at, seen.time),
            (self.known, True),
        ):
            field.ravel()[column] = value
