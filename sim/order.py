"""Who goes first. Robocode shuffles bullets and robots anew each turn; lower ranks go first."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

import numpy as np

from sim.arrays import Array, one_per_group, which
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
        return _draw(world, world.bullets.battle[bullets], Purpose.BULLET_ORDER, world.bullets.name[bullets])

    def of_tanks(self, world: World, tanks: Array) -> Array:
        return _draw(world, world.tanks.battle[tanks], Purpose.MOVE_ORDER, world.tanks.seat[tanks])

    def of_partners(self, world: World, battles: Array, names: Array, listed: Array) -> Array:
        return _draw(world, battles, Purpose.PARTNER_ORDER, names)


def in_passes(battle: Array, ranks: Callable[[Array], Sequence[Array]]) -> Iterator[Array]:
    """Yield the places of each battle's first item, then of its second, and so on.

    `ranks` gives sort keys, the weakest first. It is asked only about items that share their battle.
    """
    shared = np.bincount(battle)[battle] > 1
    alone, rivals = which(~shared), which(shared)
    if not rivals.size:
        yield alone
        return
    rivals = rivals[np.lexsort((*ranks(rivals), battle[rivals]))]
    passes = (rivals[positions] for positions in one_per_group(battle[rivals]))
    yield np.concatenate([alone, next(passes)])
    yield from passes


def _draw(world: World, battles: Array, purpose: Purpose, names: Array) -> Array:
    return derive(world.key[battles], world.time[battles] << 40 | names << 4 | purpose.value)
