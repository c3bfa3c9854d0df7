"""The method that picks the firing angle at once: a softmax over angles, trained by virtual bullets.

An angle is measured from the enemy's bearing, signed by the way it is circling us, and scaled so that
±1 is as far as it could get. So examples from all over the arena teach the same thing.
"""

from typing import NamedTuple

import numpy as np

from robot.modules.ballistics import Shot, lead
from robot.modules.neural.method import Method, single
from robot.modules.neural.nets import Shape, forward
from robot.modules.virtual_bullets import virtual_hit
from robot.settings import NeuralSettings
from robot.stack.rows import total
from robot.stack.state import WorldState
from robot.stack.tracks import Points
from sim.angles import as_bearing
from sim.arrays import Array, clamp
from sim.rules import HALF_TANK, MAX_BODY_TURN, MAX_SPEED, Arena

ANGLES = np.linspace(-1, 1, 27, dtype=np.float32)[:, None]
_SPACING = 2 / (len(ANGLES) - 1)
LONGEST_LOOK_BACK = 32
_LOOK_BACK = np.array([0, 2, 8, 16, LONGEST_LOOK_BACK])[:, None]
_FEATURES = 14
_HINTS = 2
_HINT_GAIN = 3.0


class Situation(NamedTuple):
    bearing: Array
    reach: Array
    """The angle that +1 stands for. It is negative if the enemy circles to the left."""
    width: Array
    """Half the enemy, on the scale of `ANGLES`."""
    features: Array
    leads: Array
    """Shape [hint, column]: the angles to which driving straight on, and driving in a circle, would lead.

    Each hint is a bump there, and the net says how much to trust it. It could hardly learn to move a narrow
    peak by itself.
    """


class AngleSoftmax(Method):
    @staticmethod
    def shape(settings: NeuralSettings) -> Shape:
        return Shape(_FEATURES, settings.angle_hidden, len(ANGLES) + _HINTS)

    def learn(self, state: WorldState, recent: Shot, time: Array) -> None:
        hit = virtual_hit(state, recent, time)
        situation = _situation(state, hit.shot, hit.seen_at)
        angle = clamp(as_bearing(hit.heading - situation.bearing) / situation.reach, -1, 1)
        age = state.enemies.seen_at.ravel()[recent.column] - hit.seen_at + LONGEST_LOOK_BACK
        rate = (hit.is_whole & (age < state.use_tracks().length)) * np.float32(self.settings.angle_rate)

        def scaled_slope(outputs: Array, part: slice) -> Array:
            bumps = _bump(
                np.concatenate([situation.leads[:, part], angle[None, part]]), situation.width[part]
            )
            return output_slope(outputs, bumps[:-1], bumps[-1] / total(bumps[-1])) * rate[part]

        self.nets.teach(recent.column, situation.features, scaled_slope)

    def aim(self, state: WorldState, shot: Shot, seen_at: Array) -> Array:
        situation = _situation(state, shot, seen_at)
        outputs = forward(self.nets.shape, self.nets.weights_of(shot.column), situation.features).outputs
        chance = chances(outputs, _bump(situation.leads, situation.width))
        # Start at the likeliest angle, and climb to the middle of the mass that a bullet could cover.
        angle = ANGLES[chance.argmax(axis=0), 0]
        for _ in range(2):
            covered = chance * _bump(angle, situation.width * 1.5)
            angle = total(covered * ANGLES) / total(covered)
        return situation.bearing + angle * situation.reach


def chances(outputs: Array, hints: Array) -> Array:
    trust = outputs[len(ANGLES) :, None] * _HINT_GAIN
    logits = outputs[: len(ANGLES)] + total(trust * hints)
    odds = np.exp(clamp(logits - np.maximum.reduce(logits, axis=0), -30))
    return odds / total(odds)


def output_slope(outputs: Array, hints: Array, wanted: Array) -> Array:
    """Of the cross-entropy."""
    error = chances(outputs, hints) - wanted
    return np.concatenate([error, total((error * hints).swapaxes(0, 1)) * _HINT_GAIN])


def _bump(angle: Array, width: Array) -> Array:
    off = ANGLES - angle[..., None, :]
    off *= off
    off *= -1 / (width * width)
    # The floor avoids subnormal numbers, which are slow.
    return np.exp(clamp(off, -30), out=off)


def _situation(state: WorldState, shot: Shot, seen_at: Array) -> Situation:
    past = state.use_tracks().read(shot.column, seen_at - _LOOK_BACK)
    now = Points(*(field[0] for field in past))
    bearing, turns = shot.heading_to(now.x, now.y), shot.turns_to(now.x, now.y)
    distance = np.maximum((turns - shot.lag) * shot.speed, HALF_TANK)
    sin, cos = np.sin(bearing), np.cos(bearing)
    east, north = now.x - past.x[2:], now.y - past.y[2:]
    span = single(_LOOK_BACK[2:] * MAX_SPEED)
    moved_across, moved_away = (east * cos - north * sin) / span, (east * sin + north * cos) / span
    across = now.velocity * np.sin(now.heading - bearing) / MAX_SPEED
    away = now.velocity * np.cos(now.heading - bearing) / MAX_SPEED
    side = np.copysign(np.float32(1), across + 0.01 * moved_across[0])
    reach = side * np.minimum(np.arcsin(MAX_SPEED / shot.speed) + MAX_SPEED * shot.lag / distance, 1.5)
    width = np.maximum(HALF_TANK / (distance * np.abs(reach)), _SPACING)

    turn_rate = as_bearing(now.heading - past.heading[1]) / 2
    leads = shot.heading_to(*lead(state.arena, shot, now, single([0 * turn_rate, turn_rate]), 3))
    leads = clamp(as_bearing(leads - bearing) / reach, -1, 1)
    way = turns * MAX_SPEED
    features = [
        across * side * 2 - 1,
        away,
        (np.abs(now.velocity) - np.abs(past.velocity[1])) / 2,
        turn_rate * side / MAX_BODY_TURN * 2,
        turns / 20 - 1.5,
        *(moved_across * side),
        moved_away[1],
        _room(state.arena, now, cos * side, -sin * side, way),
        _room(state.arena, now, -cos * side, sin * side, way),
        np.abs(now.velocity) / MAX_SPEED * 2 - 1,
        *leads,
    ]
    return Situation(bearing, reach, width, clamp(single(features), -2, 2), leads)


def _room(arena: Arena, enemy: Points, east: Array, north: Array, way: Array) -> Array:
    """From −1 to 1: how much of `way` the enemy could drive in this direction before a wall."""
    half_x, half_y = arena.width / 2, arena.height / 2
    room_x = (half_x - HALF_TANK - np.sign(east) * (enemy.x - half_x)) / (np.abs(east) + 1e-6)
    room_y = (half_y - HALF_TANK - np.sign(north) * (enemy.y - half_y)) / (np.abs(north) + 1e-6)
    return clamp(np.minimum(room_x, room_y) / (way + 1), 0, 1) * 2 - 1
