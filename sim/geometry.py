"""Exact tests between segments, boxes and radar beams. Points have shape [2, n]: x, then y."""

import numpy as np

from sim.arrays import Array, which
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
    edges, centre = direction(np.array([left_edge, right_edge])), corner + HALF_TANK
    size, distance = np.abs(edges), np.abs(centre)
    # They meet unless the box lies beyond an edge, or the beam points away from it along an axis.
    leftward, reach = cross(edges, centre), HALF_TANK * (size[0] + size[1])
    towards = edges * centre[:, None] > 0
    facing = towards[:, 0] | towards[:, 1] | (distance <= HALF_TANK)
    meets = (leftward[0] <= reach[0]) & (leftward[1] >= -reach[1]) & facing[0] & facing[1]
    if (far := which(distance[0] ** 2 + distance[1] ** 2 > (RADAR_RANGE - TANK_SIZE) ** 2)).size:
        meets[far] &= _within_range(edges[:, 0, far], edges[:, 1, far], corner[:, far])
    return meets


def _within_range(left: Array, right: Array, corner: Array) -> Array:
    """If neither edge reaches the box, the beam can reach it only at its nearest point."""
    origin = np.zeros((2, 1))
    nearest = origin.clip(corner, corner + TANK_SIZE)
    inside = (cross(left, nearest) < 0) & (cross(right, nearest) > 0)
    return (
        inside & (nearest[0] ** 2 + nearest[1] ** 2 <= RADAR_RANGE**2)
        | segment_touches_box(origin, left * RADAR_RANGE, corner)
        | segment_touches_box(origin, right * RADAR_RANGE, corner)
    )
