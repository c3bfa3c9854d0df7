"""Scanning."""

import numpy as np

from sim.angles import as_bearing
from sim.arrays import Array, which
from sim.events import Scans
from sim.geometry import beam_meets_box
from sim.motion import Pose
from sim.pairs import Pairs
from sim.tanks import Tanks
from sim.trigonometry import compass_direction
from sim.world import World

_HALF_DIAGONAL = np.float32(26)
_STALE_BOX_OFFSET = np.float32(9)


def scan(world: World, before: Pose, pairs: Pairs) -> None:
    tanks = world.tanks
    scanning = tanks.wants_scan.copy()
    tanks.wants_scan.fill(False)
    for name in "x", "y", "heading", "gun_heading", "radar_heading":
        scanning |= getattr(tanks, name) != getattr(before, name)
    candidates = _roughly_in_beam(tanks, before, pairs)
    candidates &= tanks.by_seat(scanning & tanks.alive)
    if not np.count_nonzero(candidates):
        return

    tank, other = pairs.chosen(candidates)
    x, y, start = tanks.x[tank], tanks.y[tank], before.radar_heading[tank]
    end = start + as_bearing(tanks.radar_heading[tank] - start)
    corner = np.array([tanks.box_x[other] - x, tanks.box_y[other] - y])
    seen = which(beam_meets_box(np.minimum(start, end), np.maximum(start, end), corner))

    tank, other = tank[seen], other[seen]
    dx, dy = tanks.x[other] - x[seen], tanks.y[other] - y[seen]
    world.events.scans = Scans(
        tank,
        tanks.seat[other],
        as_bearing(compass_direction(dx, dy) - tanks.heading[tank]),
        np.sqrt(dx * dx + dy * dy),
        tanks.heading[other],
        tanks.velocity[other],
        tanks.energy[other],
    )


def _roughly_in_beam(tanks: Tanks, before: Pose, pairs: Pairs) -> Array:
    """Whether the circle around a box may meet the beam, in float32, shape [other, seat, battle]."""
    start = before.radar_heading.astype(np.float32)
    half_sweep = as_bearing(tanks.radar_heading.astype(np.float32) - start) * 0.5
    middle = tanks.by_seat(start + half_sweep)
    sin, cos = np.sin(middle), np.cos(middle)
    # For half a sweep of at most 37.5°, these bound its tangent and its secant from above.
    widening = tanks.by_seat(np.abs(half_sweep) * 1.18)
    radius = tanks.by_seat(_HALF_DIAGONAL + _STALE_BOX_OFFSET * tanks.stale_box)
    ahead = pairs.dx * sin
    ahead += pairs.dy * cos
    aside = pairs.dx * cos
    aside -= pairs.dy * sin
    in_front = ahead > -radius
    ahead *= widening
    ahead += radius * (1 + widening * 0.35)
    return in_front & (np.abs(aside, out=aside) <= ahead)
