"""Where tanks were before their step, and their boxes after it."""

from typing import NamedTuple

import numpy as np

from sim.arrays import Array, which
from sim.rules import HALF_TANK
from sim.tanks import Tanks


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


def note_pose(tanks: Tanks) -> Pose:
    # A step changes heading and velocity in place, and replaces the other arrays.
    pose = Pose._make(getattr(tanks, name) for name in Pose._fields)
    tanks.heading, tanks.velocity = pose.heading.copy(), pose.velocity.copy()
    return pose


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
