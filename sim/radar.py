"""Scanning."""

import numpy as np

from sim.angles import as_bearing
from sim.arctangent import compass_direction
from sim.arrays import Array, which
from sim.events import Scans
from sim.geometry import beam_meets_box
from sim.pairs import Offsets, Test
from sim.pose import Pose
from sim.tanks import Tanks
from sim.world import World

_HALF_DIAGONAL = np.float32(26)
_STALE_BOX_OFFSET = np.float32(9)


def scan(world: World, before: Pose, offsets: Offsets) -> None:
    tanks = world.tanks
    tank, other = offsets.where(_rough_beams(tanks, before))
    if tank.size:
        world.events.scans = _scans(tanks, before, tank, other)
    tanks.wants_scan.fill(False)


def _scans(tanks: Tanks, before: Pose, tank: Array, other: Array) -> Scans:
    x, y, start = tanks.x[tank], tanks.y[tank], before.radar_heading[tank]
    end = start + as_bearing(tanks.radar_heading[tank] - start)
    corner = np.array([tanks.box_x[other] - x, tanks.box_y[other] - y])
    seen = which(beam_meets_box(np.minimum(start, end), np.maximum(start, end), corner))
    tank, other = tank[seen], other[seen]
    dx, dy = tanks.x[other] - x[seen], tanks.y[other] - y[seen]
    return Scans(
        tank,
        tanks.seat[other],
        as_bearing(compass_direction(dx, dy) - tanks.heading[tank]),
        np.sqrt(dx * dx + dy * dy),
        tanks.heading[other],
        tanks.velocity[other],
        tanks.energy[other],
    )


def _is_scanning(tanks: Tanks, before: Pose) -> Array:
    """A radar scans if it is asked to, or if any part of the tank has moved."""
    scanning = tanks.wants_scan.copy()
    for name in "x", "y", "heading", "gun_heading", "radar_heading":
        scanning |= getattr(tanks, name) != getattr(before, name)
    return scanning & tanks.alive


def _rough_beams(tanks: Tanks, before: Pose) -> Test:
    """A test of whether the circle around a box may meet the beam."""
    start = before.radar_heading.astype(np.float32)
    half_sweep = as_bearing(tanks.radar_heading.astype(np.float32) - start)
    half_sweep *= 0.5
    start += half_sweep
    # For half a sweep of at most 37.5°, these bound its tangent and its secant from above.
    widening = np.abs(half_sweep, out=half_sweep)
    widening *= 1.18
    widths = (_HALF_DIAGONAL + _STALE_BOX_OFFSET * tanks.stale_box) * (1 + widening * 0.35)
    # Offsets are measured in each beam's width at its root, which saves looking that up for every pair.
    sines, cosines = np.sin(start) / widths, np.cos(start) / widths
    widening[which(~_is_scanning(tanks, before))] = np.nan

    def may_meet(tank: Array, dx: Array, dy: Array) -> Array:
        sin, cos = sines.take(tank), cosines.take(tank)
        ahead = dx * sin
        ahead += dy * cos
        aside = dx * cos
        aside -= dy * sin
        in_front = ahead > -1
        ahead *= widening.take(tank)
        ahead += 1
        return in_front & (np.abs(aside, out=aside) <= ahead)

    return may_meet
