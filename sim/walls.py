"""Tanks driving into walls."""

from typing import NamedTuple

import numpy as np

from sim import rules
from sim.angles import PI, RIGHT_ANGLE, as_bearing, nearest_axis
from sim.arrays import Array, clamp, no_rows, which
from sim.rules import HALF_TANK, Arena
from sim.tanks import Tanks


class WallHits(NamedTuple):
    tank: Array
    bearing: Array
    damage: Array


NO_WALL_HITS = no_rows(WallHits)


def stop_at_walls(tanks: Tanks, arena: Arena) -> WallHits:
    right, top = arena.width - HALF_TANK, arena.height - HALF_TANK
    who = which((tanks.x < HALF_TANK) | (tanks.x > right) | (tanks.y < HALF_TANK) | (tanks.y > top))
    if not who.size:
        return NO_WALL_HITS
    x, y, heading = tanks.x[who], tanks.y[who], tanks.heading[who]
    back_x, back_y = clamp(x, HALF_TANK, right) - x, clamp(y, HALF_TANK, top) - y
    side_wall = back_x != 0
    normal = np.where(side_wall, np.where(back_x < 0, RIGHT_ANGLE, 3 * RIGHT_ANGLE), PI * (back_y > 0))

    slides = heading != nearest_axis(heading)
    slope = np.where(slides, np.tan(heading), 1.0)
    tanks.x[who] = clamp(x + np.where(side_wall, back_x, back_y * slope * slides), HALF_TANK, right)
    tanks.y[who] = clamp(y + np.where(side_wall, back_x / slope * slides, back_y), HALF_TANK, top)

    damage = rules.wall_damage(tanks.velocity[who]) * tanks.advanced[who]
    tanks.velocity[who] = tanks.distance_remaining[who] = 0.0
    tanks.stale_box[who] = False
    return WallHits(who, as_bearing(normal - heading), damage)
