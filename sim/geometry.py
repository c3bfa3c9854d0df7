"""Exact tests between segments, boxes and radar beams. Points have shape [2, n]: x, then y."""

import numpy as np

from sim.arrays import Array, clamp
from sim.rules import HALF_TANK, RADAR_RANGE, TANK_SIZE


def cross(a: Array, b: Array) -> Array:
    """Positive if `b` points to the left of `a`."""
    return a[0] * b[1] - a[1] * b[0]


def direction(heading: Array) -> Array:
    """Unit vectors, good to a few last bits. One tangent is ten times as fast as a sine and a cosine."""
    tangent = np.tan(heading * 0.5)
    scale = 2 / (1 + tangent * tangent)
    return np.array([tangent * scale, scale - 1])


def segment_touches_box(start: Array, end: Array, corner: Array) -> Array:
    """Edges count. `corner` is the box's bottom left."""
    within = (np.maximum(start, end) >= corner) & (np.minimum(start, end) <= corner + TANK_SIZE)
    along = end - start
    size = np.abs(along)
    beside = np.abs(cross(along, corner + HALF_TANK - start))
    return within[0] & within[1] & (beside <= HALF_TANK * (size[0] + size[1]))


def segments_cross(start: Array, end: Array, other_start: Array, other_end: Array) -> Array:
    """Ends count, parallels never. On one line rounding decides, so this is the engine's formula."""
    along, other_along, offset = end - start, other_end - other_start, start - other_start
    determinant = cross(along, other_along)
    determinant[determinant == 0] = np.nan
    own, other = cross(other_along, offset) / determinant, cross(along, offset) / determinant
    return (np.minimum(own, other) >= 0) & (np.maximum(own, other) <= 1)


def beam_meets_box(left_edge: Array, right_edge: Array, corner: Array) -> Array:
    """The beam starts at the origin and lies between two headings less than a right angle apart."""
    left, right = direction(left_edge), direction(right_edge)
    origin = np.zeros((2, 1))
    # If neither edge meets the box, the beam can meet it only at its nearest point.
    nearest = clamp(origin, corner, corner + TANK_SIZE)
    inside = (cross(left, nearest) < 0) & (cross(right, nearest) > 0)
    inside &= nearest[0] ** 2 + nearest[1] ** 2 <= RADAR_RANGE**2
    return (
        inside
        | segment_touches_box(origin, left * RADAR_RANGE, corner)
        | segment_touches_box(origin, right * RADAR_RANGE, corner)
    )
