"""The points of the round in progress."""

from enum import IntEnum

import numpy as np

from sim import rules
from sim.arrays import Array


class Part(IntEnum):
    SURVIVAL = 0
    LAST_SURVIVOR = 1
    BULLET_DAMAGE = 2
    BULLET_KILL = 3
    RAM_DAMAGE = 4
    RAM_KILL = 5


class Scores:
    """Tanks are known by `Tanks.slot`, so their points stay when they leave the batch."""

    def __init__(self, seats: int, battles: int) -> None:
        self.points = np.zeros((len(Part), seats * battles))
        self.damage_dealt = np.zeros((seats, seats * battles))
        """Shape [victim's seat, tank]. Kill bonuses are a share of it."""
        self.outlived_by = np.zeros(seats * battles, np.intp)
        """0 for a first place."""

    def clear(self, tanks: Array) -> None:
        self.points[:, tanks] = self.damage_dealt[:, tanks] = self.outlived_by[tanks] = 0

    def credit_bullet(self, shooter: Array, victim_seat: Array, damage: Array, fatal: Array) -> None:
        self.points[Part.BULLET_DAMAGE][shooter] += damage
        self.points[Part.BULLET_KILL][shooter] += (
            self._add_damage(shooter, victim_seat, damage) * rules.BULLET_KILL_BONUS * fatal
        )

    def credit_ram(self, rammer: Array, victim_seat: Array, fatal: Array) -> None:
        self.points[Part.RAM_DAMAGE][rammer] += rules.RAM_POINTS
        self.points[Part.RAM_KILL][rammer] += (
            self._add_damage(rammer, victim_seat, rules.RAM_DAMAGE) * rules.RAM_KILL_BONUS * fatal
        )

    def _add_damage(self, attacker: Array, victim_seat: Array, damage: Array | float) -> Array:
        self.damage_dealt[victim_seat, attacker] = total = self.damage_dealt[victim_seat, attacker] + damage
        return total
