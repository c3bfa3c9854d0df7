"""What a gun offers to target selection, and the hand-written guns."""

from typing import ClassVar, NamedTuple

import numpy as np

from robot.modules.ballistics import Shot, lead, plain_chance
from robot.stack.module import Layer, Module
from robot.stack.state import WorldState, distances
from robot.stack.tracks import Points
from robot.stack.wishes import Wishes
from sim.arrays import Array


class Gun(Module):
    """Offers an angle and a chance for each enemy. Both cost time, so selection asks for those it needs."""

    layer = Layer.TARGETING

    def run(self, state: WorldState, wishes: Wishes) -> None:
        wishes.post(Offer(self))

    def aim(self, state: WorldState, rows: Array, shot: Shot) -> Array:
        """The heading for each shot. It is fired in the next turn if the gun gets there."""
        return shot.heading_to(state.enemies.x.ravel()[shot.column], state.enemies.y.ravel()[shot.column])

    def chances(self, state: WorldState, rows: Array) -> Array:
        """Of hitting each enemy, shape [enemy, len(rows)]."""
        return plain_chances(state, rows)


class Offer(NamedTuple):
    """An abstract wish: attack with this gun."""

    gun: Gun


def plain_chances(state: WorldState, rows: Array) -> Array:
    return plain_chance(distances(state).take(rows, axis=1), state.enemies.velocity.take(rows, axis=1))


class LinearGun(Gun):
    follows_turns: ClassVar[bool] = False

    def aim(self, state: WorldState, rows: Array, shot: Shot) -> Array:
        enemies = state.enemies
        fields = enemies.x, enemies.y, enemies.heading, enemies.velocity, enemies.turn_rate
        *enemy, turn_rate = (field.ravel()[shot.column].astype(np.float32) for field in fields)
        return shot.heading_to(*lead(state.arena, shot, Points(*enemy), turn_rate * self.follows_turns, 6))


class CircularGun(LinearGun):
    follows_turns = True
