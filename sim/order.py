"""Who goes first. Robocode shuffles bullets and robots anew each turn; lower ranks go first."""

from typing import Protocol

from sim.arrays import Array
from sim.randomness import Purpose, derive
from sim.world import World


class Order(Protocol):
    def of_bullets(self, world: World, bullets: Array) -> Array: ...

    def of_tanks(self, world: World, tanks: Array) -> Array: ...

    def of_partners(self, world: World, battles: Array, names: Array, listed: Array) -> Array:
        """The order in which a bullet or tank tries what it touches.

        `names` tells the pairs of a battle apart; `listed` is the partner's seat or age rank.
        """


class Shuffled:
    """Ranks are drawn only for the few bullets and tanks whose order matters."""

    def of_bullets(self, world: World, bullets: Array) -> Array:
        return _draw(world, world.bullets.battle[bullets], Purpose.BULLET_ORDER, bullet_names(world, bullets))

    def of_tanks(self, world: World, tanks: Array) -> Array:
        return _draw(world, world.tanks.battle[tanks], Purpose.MOVE_ORDER, world.tanks.seat[tanks])

    def of_partners(self, world: World, battles: Array, names: Array, listed: Array) -> Array:
        return _draw(world, battles, Purpose.PARTNER_ORDER, names)


def bullet_names(world: World, bullets: Array) -> Array:
    """Numbers below 2^16 that tell a battle's flying bullets apart, whatever their rows in the pool."""
    return (world.bullets.number[bullets] & 0xFFF) << 4 | world.tanks.seat[world.bullets.owner[bullets]]


def _draw(world: World, battles: Array, purpose: Purpose, names: Array) -> Array:
    return derive(world.key[battles], world.time[battles] << 40 | names << 4 | purpose.value)
