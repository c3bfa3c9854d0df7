"""The candidate destinations of one moment, and what a program can read about each."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from robot.modules.destination.scars import Scars
from robot.stack.rows import first_least, total
from robot.stack.state import WorldState, nearest
from sim.arrays import Array, clamp
from sim.rules import HALF_TANK, MAX_SPEED

# Measured from the nearest enemy: a far ring, a short step to each side, and staying put.
_ANGLES = np.radians([0, 35, 68, 90, 112, 145, 180, -145, -112, -90, -68, -35, 90, -90, 0], dtype=np.float32)[
    :, None
]
_LENGTHS = np.array([*[140] * 12, 50, 50, 0], np.float32)[:, None]
SPOTS = len(_ANGLES) + 1
"""The last is the destination already chosen."""
_WALL_GAP = HALF_TANK + 8


def _length(east: Array, north: Array) -> Array:
    return np.sqrt(east * east + north * north)


class Spots:
    """Arrays are float32 of shape [spot, row], and each is computed only if a program reads it."""

    def __init__(self, state: WorldState, destination: Array, trail: Array, scars: Scars) -> None:
        self.state, self._trail, self._scars = state, trail, scars
        own, enemies = state.own, state.enemies
        self.own_x, self.own_y, self.sin, self.cos = np.array([own.x, own.y, own.sin, own.cos], np.float32)
        self.enemy_x, self.enemy_y = enemies.x.astype(np.float32), enemies.y.astype(np.float32)
        threat = nearest(state)
        self.threat = np.arctan2(
            self.enemy_x.ravel()[threat] - self.own_x, self.enemy_y.ravel()[threat] - self.own_y
        )
        course = self.threat + _ANGLES
        x = np.concatenate([self.own_x + _LENGTHS * np.sin(course), destination[:1]])
        y = np.concatenate([self.own_y + _LENGTHS * np.cos(course), destination[1:]])
        self.x = clamp(x, _WALL_GAP, state.arena.width - _WALL_GAP)
        self.y = clamp(y, _WALL_GAP, state.arena.height - _WALL_GAP)
        east, north = self.x - self.own_x, self.y - self.own_y
        self.distance = _length(east, north)
        self.east, self.north = east / (self.distance + 1), north / (self.distance + 1)

    @cached_property
    def ahead(self) -> Array:
        return self.east * self.sin + self.north * self.cos

    @cached_property
    def enemy_distances(self) -> Array:
        """Shape [enemy, spot, row]. Unknown enemies are far away."""
        unknown = ~self.state.enemies.known * np.float32(1e4)
        return _length(self.x - self.enemy_x[:, None], self.y - self.enemy_y[:, None]) + unknown[:, None]

    def wall(self) -> Array:
        arena = self.state.arena
        return np.minimum(np.minimum(self.x, arena.width - self.x), np.minimum(self.y, arena.height - self.y))

    def reverses(self) -> Array:
        return self.ahead * self.state.own.direction.astype(np.float32) < -0.1

    def side(self) -> Array:
        return self.east * np.cos(self.threat) - self.north * np.sin(self.threat)

    def target(self) -> Array:
        target = self.state.target
        return _length(self.x - self.enemy_x.ravel()[target], self.y - self.enemy_y.ravel()[target])

    def crowding(self) -> Array:
        strength = (self.state.enemies.energy + 20).astype(np.float32)[:, None] * 1e4
        return total(strength / (self.enemy_distances * self.enemy_distances + 1e3))

    def exposure(self) -> Array:
        known = self.state.enemies.known
        between = _length(self.enemy_x - self.enemy_x[:, None], self.enemy_y - self.enemy_y[:, None])
        between += (~known[:, None] | np.eye(len(known), dtype=bool)[:, :, None]) * np.float32(5e3)
        return total(
            (self.enemy_distances < np.minimum.reduce(between)[:, None]) * known[:, None] * np.float32(1)
        )

    def trail(self) -> Array:
        return _length(self.x - self._trail[0], self.y - self._trail[1])

    @cached_property
    def waves(self) -> list[tuple[Array, Array]]:
        """The next two waves: each one's place and its turns to go, shape [row]. 1000 means none."""
        state = self.state
        turns = state.use_waves().turns_until(self.own_x, self.own_y, state.own.time)
        turns[turns < 1] = 1000
        coming = []
        for _ in range(2):
            wave = first_least(turns) * state.rows + state.own.row
            coming.append((wave, turns.ravel()[wave]))
            turns.ravel()[wave] = 1000
        return coming

    def guess_factor(self, wave: Array, turns: Array) -> Array:
        """Of the point that we would have reached, on the way to each spot, when the wave arrives."""
        speed = self.ahead * self.state.own.velocity.astype(np.float32)
        backwards, forwards = np.maximum(-speed, 0), np.maximum(speed, 0)
        driving = np.maximum(turns - 1 - backwards / 2, 0)
        speeding_up = np.minimum(driving, MAX_SPEED - forwards)
        way = (
            speeding_up * (forwards + speeding_up / 2 - MAX_SPEED)
            + MAX_SPEED * driving
            - backwards * backwards / 4
        )
        way, waves = np.minimum(way, self.distance), self.state.use_waves()
        east = self.own_x - waves.x.ravel()[wave] + way * self.east
        north = self.own_y - waves.y.ravel()[wave] + way * self.north
        return waves.guess_factor(wave, np.arctan2(east, north))

    def danger(self) -> Array:
        first, second = (
            self._scars.at(self.state, wave, self.guess_factor(wave, turns)) * (turns < 1000)
            for wave, turns in self.waves
        )
        return 100 * first + 30 * second

    def next_guess_factor(self) -> Array:
        wave, turns = self.waves[0]
        return self.guess_factor(wave, turns) * (turns < 1000) * 100


class SpotSense(NamedTuple):
    meaning: str
    read: Callable[[Spots], Array]


# Most run to about 100, so that plain sums and differences of them make sense.
SPOT_SENSES = {
    "spotX": SpotSense("where the spot is", lambda spots: spots.x),
    "spotY": SpotSense("where the spot is", lambda spots: spots.y),
    "spotDistance": SpotSense("how far it is from us, up to 140", lambda spots: spots.distance),
    "spotWall": SpotSense("how far it is from the nearest wall", Spots.wall),
    "spotStraight": SpotSense(
        "100 if it needs no turning, 0 if abeam", lambda spots: np.abs(spots.ahead) * 100
    ),
    "spotReverses": SpotSense(
        "100 if we would have to reverse, else 0", lambda spots: spots.reverses() * 100
    ),
    "spotSide": SpotSense(
        "100 if the way there passes right of the nearest enemy, -100 if left", lambda s: s.side() * 100
    ),
    "spotAcross": SpotSense(
        "100 if the way is square to the nearest enemy, 0 if in line", lambda s: np.abs(s.side()) * 100
    ),
    "spotNearest": SpotSense(
        "its distance to the nearest enemy", lambda s: np.minimum.reduce(s.enemy_distances)
    ),
    "spotTarget": SpotSense("its distance to the target", Spots.target),
    "spotCrowding": SpotSense(
        "the enemies' energy over their squared distance; 100 is a fresh one at 105 px", Spots.crowding
    ),
    "spotExposure": SpotSense(
        "100 for each enemy to whom we would be the nearest", lambda s: s.exposure() * 100
    ),
    "spotTrail": SpotSense("its distance from where we have lately been", Spots.trail),
    "spotGuessFactor": SpotSense(
        "where the next wave would meet us: 0 head-on, 100 at full flight", Spots.next_guess_factor
    ),
    "spotDanger": SpotSense(
        "about 100 if the next waves would meet us where a recent hit landed", Spots.danger
    ),
    "waveTurns": SpotSense("turns until the next wave arrives, or 1000", lambda s: s.waves[0][1] + 0 * s.x),
}
