"""Enemy bullets. Their direction is unknown, so each is a growing circle."""

import numpy as np

from robot.stack.enemies import EnemyShot
from robot.stack.rows import PerRow
from sim.arrays import Array, one_per_group
from sim.rules import bullet_speed

WAVES = 4
"""Kept for each robot. A new one replaces the oldest."""


class Waves(PerRow):
    """Shape [wave, row]."""

    def __init__(self, rows: int) -> None:
        self.x, self.y, self.speed, self.fired_at = np.zeros((4, WAVES, rows), np.float32)
        self._count = np.zeros(rows, np.intp)

    def begin_round(self, rows: Array) -> None:
        self.x[:, rows] = self.y[:, rows] = self._count[rows] = 0
        self.speed[:, rows], self.fired_at[:, rows] = 20, -1e4

    def note(self, shots: EnemyShot) -> None:
        order = shots.row.argsort(kind="stable")
        for positions in one_per_group(shots.row[order]):
            shot = order[positions]
            rows = shots.row[shot]
            at = self._count[rows] % WAVES, rows
            self._count[rows] += 1
            self.x[at], self.y[at], self.fired_at[at] = shots.x[shot], shots.y[shot], shots.time[shot]
            self.speed[at] = bullet_speed(shots.power[shot])

    def turns_until(self, x: Array, y: Array, time: Array) -> Array:
        """When each wave reaches a place. Negative once it has passed."""
        dx, dy = x.astype(np.float32) - self.x, y.astype(np.float32) - self.y
        return np.sqrt(dx * dx + dy * dy) / self.speed - (time.astype(np.float32) - self.fired_at)
