"""Enemy bullets. Their direction is unknown, so each is a growing circle."""

import numpy as np

from robot.stack.enemies import EnemyShot
from robot.stack.own import Own
from robot.stack.rows import PerRow
from sim.angles import as_bearing
from sim.arrays import Array, one_per_group
from sim.rules import MAX_SPEED, bullet_speed

WAVES = 4
"""Kept for each robot. A new one replaces the oldest."""
_TURNS_SINCE_AIMING = 2


class Waves(PerRow):
    """Shape [wave, row]."""

    def __init__(self, rows: int) -> None:
        self.x, self.y, self.speed, self.fired_at = np.zeros((4, WAVES, rows), np.float32)
        self.head_on, self.reach, self.pace = np.ones((3, WAVES, rows), np.float32)
        """As the enemy saw us when it aimed: our direction, how far to our side of it we could get, and our
        speed that way."""
        self.enemy: Array = np.zeros((WAVES, rows), np.intp)
        self._count = np.zeros(rows, np.intp)

    def begin_round(self, rows: Array) -> None:
        self.x[:, rows] = self.y[:, rows] = self._count[rows] = 0
        self.speed[:, rows], self.fired_at[:, rows] = 20, -1e4

    def note(self, shots: EnemyShot, own: Own) -> None:
        rows, speed = shots.row, bullet_speed(shots.power)
        back = own.velocity[rows] * _TURNS_SINCE_AIMING
        head_on = np.arctan2(
            own.x[rows] - back * own.sin[rows] - shots.x, own.y[rows] - back * own.cos[rows] - shots.y
        )
        across = np.sin(own.heading[rows] - head_on) * own.direction[rows]
        reach, pace = np.copysign(np.arcsin(MAX_SPEED / speed), across), np.abs(across * own.velocity[rows])
        fields = self.x, self.y, self.fired_at, self.speed, self.head_on, self.reach, self.pace, self.enemy
        values = shots.x, shots.y, shots.time, speed, head_on, reach, pace, shots.column // own.row.size

        order = rows.argsort(kind="stable")
        for positions in one_per_group(rows[order]):
            shot = order[positions]
            place = self._count[rows[shot]] % WAVES * own.row.size + rows[shot]
            self._count[rows[shot]] += 1
            for field, value in zip(fields, values, strict=True):
                field.ravel()[place] = value[shot]

    def turns_until(self, x: Array, y: Array, time: Array) -> Array:
        """When each wave reaches a place. Negative once it has passed."""
        dx, dy = x.astype(np.float32) - self.x, y.astype(np.float32) - self.y
        return np.sqrt(dx * dx + dy * dy) / self.speed - (time.astype(np.float32) - self.fired_at)

    def guess_factor(self, wave: Array, heading: Array) -> Array:
        """A bullet's heading on a scale where 0 is head-on and 1 the furthest we could have driven on."""
        return as_bearing(heading - self.head_on.ravel()[wave]) / self.reach.ravel()[wave]
