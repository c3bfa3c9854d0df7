"""Driving towards a compass direction."""

import numpy as np

from robot.stack.own import Own
from robot.stack.wishes import Actuator, Wishes
from sim.angles import RIGHT_ANGLE, as_bearing
from sim.arrays import Array


def steer(own: Own, wishes: Wishes, course: Array, distance: Array | float) -> None:
    """Go forwards or backwards, whichever needs less turning."""
    off_course = as_bearing(course - own.heading)
    wishes.actuate(Actuator.TURN, as_bearing(off_course, half=RIGHT_ANGLE))
    wishes.actuate(Actuator.DRIVE, np.copysign(distance, RIGHT_ANGLE - np.abs(off_course)))
