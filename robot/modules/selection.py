"""Target selection: picks an enemy, and takes up the gun's offer for it."""

from typing import TYPE_CHECKING

import numpy as np

from robot.modules.fire_power import Power
from robot.modules.guns import Gun, Offer
from robot.modules.trigger import Trigger
from robot.stack.module import Layer, Module
from robot.stack.own import Draw
from robot.stack.state import Attack, WorldState, nearest
from robot.stack.wishes import Wishes
from sim.arrays import Array, which

if TYPE_CHECKING:
    from robot.design import Design


class Selection(Module):
    layer = Layer.SELECTION

    def __init__(self, state: WorldState, design: "Design") -> None:
        self.trigger = Trigger(state.rows)

    def begin_round(self, state: WorldState, rows: Array) -> None:
        self.trigger.begin_round(rows)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        # A gun that is a program makes no offer: it reads the target, and turns and fires by itself.
        gun = next((offer.gun for offer in wishes.take(Offer)), None)
        wishes.post(Attack(self.choose(state, gun)))
        if gun:
            state.fulfil(wishes)
            self.trigger.run(state, wishes, gun, *wishes.take(Power))

    def choose(self, state: WorldState, gun: Gun | None) -> Array:
        """A column for each row."""
        return nearest(state)


class Weakest(Selection):
    def choose(self, state: WorldState, gun: Gun | None) -> Array:
        return state.least(state.enemies.energy, state.enemies.known)


class RandomTarget(Selection):
    def choose(self, state: WorldState, gun: Gun | None) -> Array:
        known = state.enemies.known
        rows = which(state.own.has_fired | (lacks_target(state) & known.any(axis=0)))
        return with_drawn_targets(state, rows, known.take(rows, axis=1).astype(np.float64))


def lacks_target(state: WorldState) -> Array:
    return ~state.enemies.known.ravel()[state.target]


def with_drawn_targets(state: WorldState, rows: Array, weights: Array) -> Array:
    """The targets, with new ones for `rows`, drawn in proportion to `weights` of shape [enemy, len(rows)]."""
    if not rows.size:
        return state.target
    steps = np.add.accumulate(weights, axis=0)
    enemy = (steps[:-1] <= state.own.draw(rows, Draw.SELECTION) * steps[-1]).sum(axis=0)
    target = state.target.copy()
    target[rows] = enemy * state.rows + rows
    return target
