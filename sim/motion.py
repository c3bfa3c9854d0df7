"""Turning, driving and walls: the parts of a tank's step that no other tank affects."""

from typing import NamedTuple

import numpy as np

from sim import rules
from sim.angles import PI, RIGHT_ANGLE, TAU, as_bearing, wrap_headings
from sim.arrays import Array, clamp, no_rows, which
from sim.rules import HALF_TANK, Arena
from sim.tanks import Tanks

_FULL_SPEED_DISTANCE = 20.0
"""From here on a tank can still stop in time from top speed."""


class Pose(NamedTuple):
    """Tanks as they were before their step."""

    x: Array
    y: Array
    heading: Array
    gun_heading: Array
    radar_heading: Array
    velocity: Array
    gun_heat: Array
    box_x: Array
    box_y: Array


class WallHits(NamedTuple):
    tank: Array
    bearing: Array
    damage: Array


NO_WALL_HITS = no_rows(WallHits)


def note_pose(tanks: Tanks) -> Pose:
    # A step changes heading and velocity in place, and replaces the other arrays.
    pose = Pose._make(getattr(tanks, name) for name in Pose._fields)
    tanks.heading, tanks.velocity = pose.heading.copy(), pose.velocity.copy()
    return pose


def turn_parts(tanks: Tanks) -> None:
    """Turn body, gun and radar. Each carries the next along."""
    tanks.radar_was_along_gun = tanks.gun_heading == tanks.radar_heading
    body = _turn_bodies(tanks)
    tanks.gun_remaining -= body * tanks.gun_for_body
    gun = _work_off(tanks.gun_remaining, rules.MAX_GUN_TURN)
    tanks.radar_remaining -= body * tanks.radar_for_body
    tanks.radar_remaining -= gun * tanks.radar_for_gun
    radar = _work_off(tanks.radar_remaining, rules.MAX_RADAR_TURN)
    tanks.gun_heading = tanks.gun_heading + body + gun
    tanks.radar_heading = tanks.radar_heading + body + gun + radar
    wrap_headings(tanks.gun_heading)
    wrap_headings(tanks.radar_heading)


def _work_off(remaining: Array, limit: float) -> Array:
    turn = remaining.clip(-limit, limit)
    remaining -= turn
    return turn


def _turn_bodies(tanks: Tanks) -> Array:
    turns = np.zeros(tanks.heading.size)
    who = which((tanks.turn_remaining != 0) & ~tanks.rammed)
    tanks.rammed.fill(False)
    if not who.size:
        return turns
    limit = np.minimum(tanks.max_turn[who], rules.body_turn_limit(tanks.velocity[who]))
    remaining = tanks.turn_remaining[who]
    turns[who] = turn = clamp(remaining, -limit, limit)
    tanks.turn_remaining[who] = remaining - turn
    heading = tanks.heading[who] + turn
    wrap_headings(heading)
    finished = which(remaining == turn)
    if finished.size:
        heading[finished] = _snapped(heading[finished])
    tanks.face(who, heading)
    return turns


def _snapped(heading: Array) -> Array:
    nearest = np.rint(heading / RIGHT_ANGLE) * RIGHT_ANGLE
    return np.where(np.abs(heading - nearest) < rules.NEAR, nearest * (nearest < TAU), heading)


def drive(tanks: Tanks) -> None:
    velocity, distance = tanks.velocity, tanks.distance_remaining
    cruising = (velocity == np.copysign(tanks.max_speed, distance)) & (
        np.abs(distance) >= _FULL_SPEED_DISTANCE
    )
    parked = (velocity == 0) & (distance == 0)
    changing = which((~(cruising | parked) | tanks.overdrive) & tanks.alive)
    if changing.size:
        _change_speed(tanks, changing)
    travel = velocity * tanks.alive
    distance -= travel
    tanks.x = tanks.x + travel * tanks.sin
    tanks.y = tanks.y + travel * tanks.cos


def _change_speed(tanks: Tanks, who: Array) -> None:
    distance = tanks.distance_remaining[who]
    mirror = 1.0 - 2.0 * (distance < 0)
    way = np.minimum(np.abs(distance), 5 * _FULL_SPEED_DISTANCE)
    speed = _next_speed(tanks.velocity[who] * mirror, way, tanks.max_speed[who])
    tanks.velocity[who] = speed * mirror

    # A tank that cannot stop in time does not come back.
    overdrive, size = tanks.overdrive[who], np.abs(speed)
    stopped = which(overdrive & (size < rules.NEAR))
    way[stopped] = tanks.distance_remaining[who[stopped]] = 0.0
    braking_distance = np.maximum(size - 2, 0.0) + np.maximum(size - 4, 0.0) + np.maximum(size - 6, 0.0)
    opposed = speed * way < 0
    tanks.overdrive[who] = (opposed & overdrive) | (~opposed & (braking_distance > way))


def _next_speed(speed: Array, way: Array, cap: Array) -> Array:
    """`speed` is positive along the remaining `way`."""
    turns = np.maximum(np.ceil((np.sqrt(4 * way + 1) - 1) / 2), 1.0)
    goal = np.minimum((turns - 1) * rules.BRAKING + (way - turns * (turns - 1)) / turns, cap)
    braking_time = clamp(speed / -rules.BRAKING, 0.0, 1.0)
    gain = braking_time * rules.BRAKING + (1 - braking_time)
    return np.maximum(speed - rules.BRAKING, np.minimum(goal, speed + gain))


def stop_at_walls(tanks: Tanks, arena: Arena) -> WallHits:
    right, top = arena.width - HALF_TANK, arena.height - HALF_TANK
    who = which((np.minimum(tanks.x, tanks.y) < HALF_TANK) | (tanks.x > right) | (tanks.y > top))
    if not who.size:
        return NO_WALL_HITS
    x, y, heading = tanks.x[who], tanks.y[who], tanks.heading[who]
    back_x, back_y = clamp(x, HALF_TANK, right) - x, clamp(y, HALF_TANK, top) - y
    side_wall = back_x != 0
    normal = np.where(side_wall, np.where(back_x < 0, RIGHT_ANGLE, 3 * RIGHT_ANGLE), PI * (back_y > 0))

    slides = np.fmod(heading, RIGHT_ANGLE) != 0
    slope = np.where(slides, np.tan(heading), 1.0)
    tanks.x[who] = clamp(x + np.where(side_wall, back_x, back_y * slope * slides), HALF_TANK, right)
    tanks.y[who] = clamp(y + np.where(side_wall, back_x / slope * slides, back_y), HALF_TANK, top)

    damage = rules.wall_damage(tanks.velocity[who]) * tanks.advanced[who]
    tanks.velocity[who] = tanks.distance_remaining[who] = 0.0
    tanks.stale_box[who] = False
    return WallHits(who, as_bearing(normal - heading), damage)


def update_boxes(tanks: Tanks, before: Pose) -> None:
    """A rammer's box stays where the ram was, until it next drives."""
    tanks.box_x = (tanks.x - HALF_TANK).astype(np.float32) + tanks.absence
    tanks.box_y = (tanks.y - HALF_TANK).astype(np.float32) + tanks.absence
    stale = which(tanks.stale_box)
    if stale.size:
        tanks.stale_box[stale] = at_rest = tanks.velocity[stale] == 0
        stale = stale[at_rest]
        tanks.box_x[stale], tanks.box_y[stale] = before.box_x[stale], before.box_y[stale]
