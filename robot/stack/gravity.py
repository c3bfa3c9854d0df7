"""The fading anti-gravity map."""

from typing import NamedTuple

import numpy as np

from robot.stack.own import Own
from robot.stack.rows import PerRow, total
from sim.arrays import Array, clamp


class GravityPoint(NamedTuple):
    """An abstract wish: put a point in a place of the map. Positive strength, up to 1, repels."""

    place: Array | int
    row: Array
    x: Array | float
    y: Array | float
    strength: Array | float
    radius: Array | float = np.inf
    """The point has no effect further away."""


class GravityMap(PerRow):
    """Shape [place, row]. A module reserves places, and a new point replaces the one in its place."""

    def __init__(self, rows: int) -> None:
        self.x, self.y, self.strength, self.radius_squared, self.placed_at = np.zeros((5, 0, rows))
        self._pending: list[GravityPoint] = []

    def reserve(self, places: int) -> int:
        """Returns the first of the new places."""
        first = len(self.x)
        for name, field in vars(self).items():
            if isinstance(field, np.ndarray):
                setattr(self, name, np.pad(field, ((0, places), (0, 0))))
        return first

    def begin_round(self, rows: Array) -> None:
        self.strength[:, rows] = self.placed_at[:, rows] = 0

    def add(self, point: GravityPoint) -> None:
        self._pending.append(point)

    def end_turn(self, time: Array) -> None:
        """Points act from the next turn, so it does not matter which layer placed them."""
        for point in self._pending:
            at = point.place * time.size + point.row
            fields = self.x, self.y, self.strength, self.radius_squared, self.placed_at
            values = point.x, point.y, point.strength, point.radius**2, time[point.row]
            for field, value in zip(fields, values, strict=True):
                field.ravel()[at] = value
        self._pending.clear()

    def force(self, own: Own) -> tuple[Array, Array]:
        """The sum of strength / ((age + 1) × distance²), pointing away from each point."""
        dx, dy = own.x - self.x, own.y - self.y
        squared = dx * dx + dy * dy + 1.0
        turns_acting = clamp(own.time.astype(np.float64) - self.placed_at, 1.0)
        push = self.strength * (squared <= self.radius_squared) / (turns_acting * squared * np.sqrt(squared))
        return total(push * dx), total(push * dy)
