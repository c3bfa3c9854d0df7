"""The classic statistical gun: it fires at the angle that would have hit most often in like situations."""

from typing import TYPE_CHECKING

import numpy as np

from robot.modules.ballistics import Shot
from robot.modules.guns import Gun
from robot.modules.virtual_bullets import LONGEST_FLIGHT, virtual_hit
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from sim.angles import as_bearing
from sim.arrays import Array, clamp, which
from sim.rules import MAX_SPEED

if TYPE_CHECKING:
    from robot.design import Design

_SIDE = 12
"""Angles on each side of head-on."""
_PACE_LIMITS, _FLIGHT_LIMITS = np.array([1.0, 4.0, 6.5]), np.array([18.0, 30.0])
_SITUATIONS = (len(_PACE_LIMITS) + 1) * (len(_FLIGHT_LIMITS) + 1) * 2
_TURNS_PER_LESSON = 4
_HISTORY = 4


class _Counts:
    def __init__(self, records: int) -> None:
        self.hits = np.zeros((records * _SITUATIONS, 2 * _SIDE + 1), np.float32)
        self.hits[:, _SIDE] = 0.5


class GuessFactorGun(Gun):
    remembers = True

    def __init__(self, state: WorldState, design: "Design") -> None:
        state.use_tracks(LONGEST_FLIGHT + _HISTORY)
        self._counts = _Counts(state.rows * state.enemies.count)
        self.speed = np.zeros(state.rows, np.float32)
        """Of the latest shot, or 0 before the first. Virtual bullets are like it."""

    def run(self, state: WorldState, wishes: Wishes) -> None:
        if state.own.view.beat % _TURNS_PER_LESSON == 0:
            self._learn(state)
        super().run(state, wishes)

    def _learn(self, state: WorldState) -> None:
        own, seen_at = state.own, state.enemies.seen_at.ravel()[state.target]
        rows = which((self.speed > 0) & own.alive & (own.time - seen_at < _TURNS_PER_LESSON) & (seen_at > 0))
        speed = self.speed[rows]
        hit = virtual_hit(state, Shot(state.target[rows], speed, speed, speed, 0 * speed), seen_at[rows])
        situation, bearing, reach = self._situation(state, hit.shot, hit.seen_at)
        angle = (
            np.rint(clamp(as_bearing(hit.heading - bearing) / reach, -1, 1) * _SIDE).astype(np.intp) + _SIDE
        )
        self._counts.hits[situation, angle] += hit.is_whole

    def aim(self, state: WorldState, rows: Array, shot: Shot) -> Array:
        self.speed[rows] = shot.speed
        situation, bearing, reach = self._situation(state, shot, state.enemies.seen_at.ravel()[shot.column])
        hits = self._counts.hits[situation]
        smoothed = 2 * hits
        smoothed[:, 1:] += hits[:, :-1]
        smoothed[:, :-1] += hits[:, 1:]
        return bearing + reach * (smoothed.argmax(axis=1) / _SIDE - 1)

    def _situation(self, state: WorldState, shot: Shot, seen_at: Array) -> tuple[Array, Array, Array]:
        """Its row in the counts, the head-on heading, and the signed angle of the outermost count."""
        x, y, heading, velocity = state.use_tracks().read(shot.column, seen_at - np.array([[0], [_HISTORY]]))
        bearing = shot.heading_to(x[0], y[0])
        across = velocity * np.sin(heading - bearing)
        enemy, row = np.divmod(shot.column, state.rows)
        situation = state.own.slot[row] * state.enemies.count + enemy
        for limits, value in (_PACE_LIMITS, np.abs(across[0])), (_FLIGHT_LIMITS, shot.turns_to(x[0], y[0])):
            situation = situation * (len(limits) + 1) + limits.searchsorted(value)
        braking = np.abs(velocity[0]) < np.abs(velocity[1]) - 0.5
        return (
            situation * 2 + braking,
            bearing,
            np.copysign(np.arcsin(MAX_SPEED / shot.speed), across[0] + across[1] / 99),
        )
