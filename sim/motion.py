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
_BRAKED = rules.BRAKING * np.array([[1], [2], [3]])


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
    _adjust(tanks.gun_remaining, body, tanks.gun_for_body)
    gun = _work_off(tanks.gun_remaining, rules.MAX_GUN_TURN)
    _adjust(tanks.radar_remaining, body, tanks.radar_for_body)
    _adjust(tanks.radar_remaining, gun, tanks.radar_for_gun)
    radar = _work_off(tanks.radar_remaining, rules.MAX_RADAR_TURN)
    tanks.gun_heading = tanks.gun_heading + body
    tanks.gun_heading += gun
    tanks.radar_heading = np.add(tanks.radar_heading, body, out=body)
    tanks.radar_heading += gun
    tanks.radar_heading += radar
    wrap_headings(tanks.gun_heading)
    wrap_headings(tanks.radar_heading)


def _adjust(remaining: Array, carried: Array, adjusts: Array) -> None:
    """A part that adjusts for the one below it turns back by as much as it is carried."""
    np.subtract(remaining, carried, out=remaining, where=adjusts)


def _work_off(remaining: Array, limit: float) -> Array:
    turn = clamp(remaining, -limit, limit)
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
    turns[who] = turn = np.minimum(np.maximum(remaining, -limit), limit)
    tanks.turn_remaining[who] = remaining - turn
    heading = tanks.heading[who] + turn
    wrap_headings(heading)
    finished = which(remaining == turn)
    if finished.size:
        heading[finished] = _snapped(heading[finished])
    tanks.face(who, heading)
    return turns


def _snapped(heading: Array) -> Array:
    nearest = _nearest_axis(heading)
    return np.where(np.abs(heading - nearest) < rules.NEAR, nearest * (nearest < TAU), heading)


def _nearest_axis(heading: Array) -> Array:
    return np.rint(heading / RIGHT_ANGLE) * RIGHT_ANGLE


def drive(tanks: Tanks) -> None:
    velocity, distance = tanks.velocity, tanks.distance_remaining
    steady = (velocity == tanks.max_speed) & (distance >= _FULL_SPEED_DISTANCE)
    steady |= (-velocity == tanks.max_speed) & (distance <= -_FULL_SPEED_DISTANCE)
    steady |= (velocity == 0) & (distance == 0)
    changing = which((~steady | tanks.overdrive) & tanks.alive)
    if changing.size:
        _change_speed(tanks, changing)
    travel = velocity * tanks.presence
    distance -= travel
    east = travel * tanks.sin
    tanks.x = np.add(tanks.x, east, out=east)
    north = np.multiply(travel, tanks.cos, out=travel)
    tanks.y = np.add(tanks.y, north, out=north)


def _change_speed(tanks: Tanks, who: Array) -> None:
    distance = tanks.distance_remaining[who]
    mirror = 1.0 - 2.0 * (distance < 0)
    way = clamp(np.abs(distance), 0.0, 5 * _FULL_SPEED_DISTANCE)
    speed = _next_speed(tanks.velocity[who] * mirror, way, tanks.max_speed[who])
    tanks.velocity[who] = speed * mirror

    # A tank that cannot stop in time does not come back.
    overdrive, size = tanks.overdrive[who], np.abs(speed)
    if (stopped := which(overdrive & (size < rules.NEAR))).size:
        way[stopped] = tanks.distance_remaining[who[stopped]] = 0.0
    steps = clamp(size - _BRAKED, 0.0)
    braking_distance = steps[0] + steps[1] + steps[2]
    opposed = speed * way < 0
    tanks.overdrive[who] = (opposed & overdrive) | (~opposed & (braking_distance > way))


def _next_speed(speed: Array, way: Array, cap: Array) -> Array:
    """`speed` is positive along the remaining `way`."""
    turns = clamp(np.ceil((np.sqrt(4.0 * way + 1.0) - 1.0) * 0.5), 1.0)
    later = turns - 1.0
    goal = np.minimum(later * rules.BRAKING + (way - turns * later) / turns, cap)
    braking_time = clamp(speed * (-1 / rules.BRAKING), 0.0, 1.0)
    gain = braking_time * rules.BRAKING + (1 - braking_time)
    return np.maximum(speed - rules.BRAKING, np.minimum(goal, speed + gain))


def stop_at_walls(tanks: Tanks, arena: Arena) -> WallHits:
    right, top = arena.width - HALF_TANK, arena.height - HALF_TANK
    who = which((tanks.x < HALF_TANK) | (tanks.x > right) | (tanks.y < HALF_TANK) | (tanks.y > top))
    if not who.size:
        return NO_WALL_HITS
    x, y, heading = tanks.x[who], tanks.y[who], tanks.heading[who]
    back_x, back_y = clamp(x, HALF_TANK, right) - x, clamp(y, HALF_TANK, top) - y
    side_wall = back_x != 0
    normal = np.where(side_wall, np.where(back_x < 0, RIGHT_ANGLE, 3 * RIGHT_ANGLE), PI * (back_y > 0))

    slides = heading != _nearest_axis(heading)
    slope = np.where(slides, np.tan(heading), 1.0)
    tanks.x[who] = clamp(x + np.where(side_wall, back_x, back_y * slope * slides), HALF_TANK, right)
    tanks.y[who] = clamp(y + np.where(side_wall, back_x / slope * slides, back_y), HALF_TANK, top)

    damage = rules.wall_damage(tanks.velocity[who]) * tanks.advanced[who]
    tanks.velocity[who] = tanks.distance_remaining[who] = 0.0
    tanks.stale_box[who] = False
    return WallHits(who, as_bearing(normal - heading), damage)


def update_boxes(tanks: Tanks, before: Pose) -> None:
    """A rammer's box stays where the ram was, until it next drives."""
    tanks.box_x = (tanks.x - HALF_TANK).astype(np.float32)
    tanks.box_x += tanks.absence
    tanks.box_y = (tanks.y - HALF_TANK).astype(np.float32)
    tanks.box_y += tanks.absence
    stale = which(tanks.stale_box)
    if stale.size:
        tanks.stale_box[stale] = at_rest = tanks.velocity[stale] == 0
        stale = stale[at_rest]
        tanks.box_x[stale], tanks.box_y[stale] = before.box_x[stale], before.box_y[stale]
