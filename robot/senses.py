"""The raw senses: what a program can read straight from the world state. Angles are degrees."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from robot.stack.state import WorldState, distances, nearest, net_force, stalest
from robot.stack.traits import TRAITS
from sim.angles import PI
from sim.arrays import Array, which
from sim.rules import MAX_ROBOTS

Reader = Callable[[WorldState], Array]

_DEGREES = 180 / PI
_FORCE_SCALE = 1e6


class RawSense(NamedTuple):
    meaning: str
    read: Reader
    needs: Callable[[WorldState], object] | None = None
    """Switches on a part of the world state."""


def _everywhere(state: WorldState, value: float) -> Array:
    return np.full(state.rows, value)


_OWN = {
    "x": RawSense("own distance from the left wall", lambda s: s.own.x),
    "y": RawSense("own distance from the bottom wall", lambda s: s.own.y),
    "aalbotHeading": RawSense("own heading, 0..360 clockwise from north", lambda s: s.own.heading * _DEGREES),
    "gunHeading": RawSense("the gun's heading", lambda s: s.own.gun_heading * _DEGREES),
    "radarHeading": RawSense("the radar's heading", lambda s: s.own.radar_heading * _DEGREES),
    "headingX": RawSense("the sine of the own heading", lambda s: s.own.sin),
    "headingY": RawSense("the cosine of the own heading", lambda s: s.own.cos),
    "velocity": RawSense("own velocity, -8..8", lambda s: s.own.velocity),
    "direction": RawSense("1 if the latest move was forwards, else -1", lambda s: s.own.direction),
    "aalbotHealth": RawSense("own energy", lambda s: s.own.energy),
    "gunHeat": RawSense("the gun fires only at 0", lambda s: s.own.gun_heat),
    "distanceRemaining": RawSense("what is left of the last drive", lambda s: s.own.distance_remaining),
    "turnRemaining": RawSense("what is left of the last turn", lambda s: s.own.turn_remaining * _DEGREES),
    "currentTime": RawSense("turns since the round began", lambda s: s.own.time),
    "arenaWidth": RawSense("in pixels", lambda s: _everywhere(s, s.arena.width)),
    "arenaHeight": RawSense("in pixels", lambda s: _everywhere(s, s.arena.height)),
    "sinceWall": RawSense("turns since hitting a wall", lambda s: s.own.time - s.own.hit_wall_at),
    "sinceRam": RawSense("turns since a collision with a robot", lambda s: s.own.time - s.own.hit_robot_at),
    "sinceHit": RawSense("turns since being hit by a bullet", lambda s: s.own.time - s.own.hit_by_bullet_at),
    "enemyCount": RawSense("enemies alive", lambda s: np.maximum(s.own.view.survivors[s.own.battle] - 1, 0)),
    "enemiesSpotted": RawSense("living enemies seen in this round", lambda s: s.enemies.known.sum(axis=0)),
    "forceX": RawSense(
        "the gravity map's push to the east; a fresh enemy at 100 px gives 100",
        lambda s: net_force(s)[0] * _FORCE_SCALE,
        WorldState.use_gravity,
    ),
    "forceY": RawSense(
        "its push to the north", lambda s: net_force(s)[1] * _FORCE_SCALE, WorldState.use_gravity
    ),
}

SUBJECTS: dict[str, tuple[str, Reader]] = {
    "nearest": ("the nearest known enemy", nearest),
    "target": ("the target", lambda state: state.target),
    "stalest": ("the enemy unseen the longest", stalest),
}


def _scanned(state: WorldState, column: Array, field: Array) -> Array:
    """Each row's value for its column, or 0 where that enemy is not known."""
    # Holding on to `column` keeps its id from being used again.
    if (key := (_scanned, id(column))) not in state.cache:
        state.cache[key] = column, which(~state.enemies.known.ravel()[column])
    values = field.ravel()[column]
    values[state.cache[key][1]] = 0
    return values


def _about(subject: str, who: str, column: Reader) -> dict[str, RawSense]:
    def scanned(field: str, unit: float = 1.0) -> Reader:
        def read(state: WorldState) -> Array:
            values = _scanned(state, column(state), getattr(state.enemies, field))
            return values * unit if unit != 1 else values

        return read

    def since(field: str) -> Reader:
        read = scanned(field)
        return lambda state: state.own.time - read(state)

    def likely(axis: int) -> Reader:
        return lambda state: state.use_target_map().likely_place(column(state), state.enemies)[axis]

    senses = {
        "Known": RawSense(
            f"1 once {who} has been seen, else 0, as are all its scanned values", scanned("known")
        ),
        "X": RawSense(f"where {who} was scanned", scanned("x")),
        "Y": RawSense(f"where {who} was scanned", scanned("y")),
        "Heading": RawSense(f"the scanned heading of {who}", scanned("heading", _DEGREES)),
        "Velocity": RawSense(f"the scanned velocity of {who}", scanned("velocity")),
        "TurnRate": RawSense(f"how fast {who} turned between its last scans", scanned("turn_rate", _DEGREES)),
        "Energy": RawSense(f"the scanned energy of {who}", scanned("energy")),
        "Age": RawSense(f"turns since {who} was scanned", since("seen_at")),
        "SinceShot": RawSense(f"turns since {who} seems to have fired", since("fired_at")),
        "LikelyX": RawSense(f"where the target map expects {who}", likely(0), WorldState.use_target_map),
        "LikelyY": RawSense(f"where the target map expects {who}", likely(1), WorldState.use_target_map),
    }
    return {subject + name: sense for name, sense in senses.items()}


def _numbered(enemy: int) -> dict[str, RawSense]:
    def of(table: Reader) -> Reader:
        def read(state: WorldState) -> Array:
            if enemy >= state.enemies.count:
                return np.zeros(state.rows)
            return table(state)[enemy] * (state.enemies.seen_at[enemy] > 0)

        return read

    who = "of the Nth enemy by seat, at its last scan"
    senses = {
        "x": RawSense(f"x {who}", of(lambda s: s.enemies.x)),
        "y": RawSense(f"y {who}", of(lambda s: s.enemies.y)),
        "heading": RawSense(f"the heading {who}", of(lambda s: s.enemies.heading * _DEGREES)),
        "distance": RawSense(f"the distance {who}", of(distances)),
        "lastSeen": RawSense(f"the time {who}", of(lambda s: s.enemies.seen_at)),
    }
    return {f"enemy{enemy + 1}_{name}": sense for name, sense in senses.items()}


RAW_SENSES = dict(_OWN)
for _subject, (_who, _column) in SUBJECTS.items():
    RAW_SENSES |= _about(_subject, _who, _column)
for _enemy in range(MAX_ROBOTS - 1):
    RAW_SENSES |= _numbered(_enemy)


def _trait(number: int) -> RawSense:
    meaning = "a number from 0 to 1, drawn once for each battle"
    return RawSense(meaning, lambda state: state.use_traits().values[number], WorldState.use_traits)


TRAIT_SENSES = {f"trait{number}": _trait(number) for number in range(1, TRAITS)}
"""Only for slots whose modules remember, since the rounds of other robots may be played side by side."""
