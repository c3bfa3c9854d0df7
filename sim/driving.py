"""Speeding up, braking and moving."""

import numpy as np

from sim import rules
from sim.arrays import Array, clamp, which
from sim.tanks import Tanks

_FULL_SPEED_DISTANCE = 20.0
"""From here on a tank can still stop in time from top speed."""
_BRAKED = rules.BRAKING * np.array([[1], [2], [3]])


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
