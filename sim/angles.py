"""Headings are clockwise from north, in [0, 2π). Bearings are in [−π, π)."""

import math

import numpy as np

from sim.arrays import Array, which

PI, TAU, RIGHT_ANGLE = math.pi, math.tau, math.pi / 2
RADIANS_PER_DEGREE = PI / 180


def degrees(angle: Array) -> Array:
    """Convert as Robocode does for its robots, to the last bit."""
    return angle * 180 / PI


def as_heading(angle: Array) -> Array:
    """Wrap an angle within one circle of the range, with the bits that Robocode's `fmod` gives."""
    return angle + TAU * (angle < 0) - TAU * (angle >= TAU)


def as_bearing(angle: Array, half: float = PI) -> Array:
    """Wrap any angle of a few circles. Pass `half=180` for degrees."""
    circles = angle / (2 * half)
    circles += 0.5
    return angle - 2 * half * np.floor(circles)


def wrap_headings(headings: Array) -> None:
    """`as_heading` in place, for long arrays in which few values are out of range."""
    if (over := which(headings >= TAU)).size:
        headings[over] -= TAU
    if (under := which(headings < 0.0)).size:
        headings[under] += TAU


def nearest_axis(heading: Array) -> Array:
    return np.rint(heading / RIGHT_ANGLE) * RIGHT_ANGLE
