"""Virtual bullets, found backwards: given where an enemy is, which of our shots would be hitting it?"""

from typing import NamedTuple

import numpy as np

from robot.modules.ballistics import Shot
from robot.stack.state import WorldState
from sim.arrays import Array

LONGEST_FLIGHT = 95
"""The slowest bullet crosses the usual arena in less."""


class VirtualHit(NamedTuple):
    shot: Shot
    seen_at: Array
    """The scan that the shot would have been aimed by."""
    heading: Array
    is_whole: Array
    """False where the track does not reach back far enough."""


def virtual_hit(state: WorldState, like: Shot, time: Array) -> VirtualHit:
    """The bullet that reaches each of `like`'s columns at `time`, with its speed and lag."""
    tracks = state.use_tracks()
    slot, struck = state.own.slot[like.column % state.rows], tracks.read(like.column, time)
    launch = time
    for _ in range(3):
        x, y = tracks.read_own(slot, launch)
        shot = like._replace(x=x, y=y)
        seen_at = time - np.minimum(shot.turns_to(struck.x, struck.y) + 0.5, LONGEST_FLIGHT).astype(np.intp)
        launch = np.minimum(seen_at + shot.lag.astype(np.intp), time - 1)
    is_whole = (seen_at >= tracks.since.ravel()[like.column]) & (time - seen_at < LONGEST_FLIGHT)
    return VirtualHit(shot, seen_at, shot.heading_to(struck.x, struck.y), is_whole)
