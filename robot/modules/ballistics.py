"""Where to shoot at a moving tank."""

from typing import NamedTuple

import numpy as np

from robot.stack.tracks import Points
from sim.arrays import Array, clamp
from sim.rules import HALF_TANK, MAX_SPEED, Arena


class Shot(NamedTuple):
    """A bullet that is to leave from x, y at an enemy. `lag` is the turns from its last scan until then."""

    column: Array
    x: Array
    y: Array
    speed: Array
    lag: Array

    def heading_to(self, x: Array, y: Array) -> Array:
        return np.arctan2(x - self.x, y - self.y)

    def turns_to(self, x: Array, y: Array) -> Array:
        """From the enemy's last scan until the bullet could be there."""
        dx, dy = x - self.x, y - self.y
        return np.sqrt(dx * dx + dy * dy) / self.speed + self.lag


def within(arena: Arena, x: Array, y: Array) -> tuple[Array, Array]:
    return clamp(x, HALF_TANK, arena.width - HALF_TANK), clamp(y, HALF_TANK, arena.height - HALF_TANK)


def lead(arena: Arena, shot: Shot, enemy: Points, turn_rate: Array, refinements: int) -> tuple[Array, Array]:
    """Where the bullet meets an enemy that keeps its velocity and turn rate, and stops at a wall."""
    x, y = enemy.x, enemy.y
    half_rate = turn_rate * 0.5 + 1e-6
    for _ in range(refinements):
        half_turn = half_rate * shot.turns_to(x, y)
        chord, course = enemy.velocity * np.sin(half_turn) / half_rate, enemy.heading + half_turn
        x, y = within(arena, enemy.x + chord * np.sin(course), enemy.y + chord * np.cos(course))
    return x, y


def plain_chance(distance: Array, velocity: Array) -> Array:
    """A guess at the chance of a hit: the enemy's width over the span in which it might be by then."""
    span = distance * (0.04 + 0.2 * np.abs(velocity) / MAX_SPEED)
    return HALF_TANK / np.maximum(span, HALF_TANK)
