"""Turns the gun onto the target, and fires once it is there."""

import numpy as np

from robot.modules.ballistics import Shot
from robot.modules.fire_power import Power
from robot.modules.guns import Gun
from robot.stack.rows import PerRow
from robot.stack.state import WorldState
from robot.stack.wishes import Actuator, Wishes
from sim import rules
from sim.angles import as_bearing
from sim.arrays import Array, which

_COLD_NEXT_TURN = rules.GUN_COOLING_RATE * 1.001
_ON_TARGET = 0.005


class Trigger(PerRow):
    """A bullet leaves before the gun turns, so a shot is aimed a turn ahead, from where we will be."""

    def __init__(self, rows: int) -> None:
        self.power = np.zeros(rows)
        """Of the shot aimed in the last turn, or 0."""
        self.lead = np.zeros(rows)
        """How far the last shot led its target. A hot gun waits there."""

    def begin_round(self, rows: Array) -> None:
        self.power[rows] = self.lead[rows] = 0.0

    def run(self, state: WorldState, wishes: Wishes, gun: Gun, power: Power) -> None:
        own, enemies, target = state.own, state.enemies, state.target
        firing = (self.power > 0) & (own.gun_heat == 0) & (np.abs(own.gun_remaining) < _ON_TARGET)
        wishes.actuate(Actuator.FIRE, self.power, firing)
        self.power = np.zeros(state.rows)

        known = enemies.known.ravel()[target]
        head_on = np.arctan2(enemies.x.ravel()[target] - own.x, enemies.y.ravel()[target] - own.y)
        rows = which((own.gun_heat < _COLD_NEXT_TURN) & known & ~firing & (own.energy > 2 * rules.MIN_POWER))
        if rows.size:
            # Keep a little energy: a disabled tank is easy prey.
            wanted = np.minimum(
                power.of(state, rows), np.minimum(own.energy[rows] - rules.MIN_POWER, rules.MAX_POWER)
            )
            rows, wanted = rows[wanted > 0], wanted[wanted > 0]
        if rows.size:
            self.power[rows] = wanted = np.maximum(wanted, rules.MIN_POWER)
            self.lead[rows] = as_bearing(
                gun.aim(state, rows, _next_shot(state, rows, wanted)) - head_on[rows]
            )
        wishes.actuate(Actuator.GUN, as_bearing(head_on + self.lead - own.gun_heading), known)


def _next_shot(state: WorldState, rows: Array, power: Array) -> Shot:
    own, column = state.own, state.target[rows]
    x, y = own.x[rows] + own.velocity[rows] * own.sin[rows], own.y[rows] + own.velocity[rows] * own.cos[rows]
    # The bullet's last step meets the enemy before it moves, which takes back the turn of waiting.
    lag = own.time[rows] - state.enemies.seen_at.ravel()[column]
    return Shot(column, *np.array([x, y, rules.bullet_speed(power), lag], np.float32))
