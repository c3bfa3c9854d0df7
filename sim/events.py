"""What robots are told after a turn.

Each kind of event is a table with a row per event. `tank` is the receiver and `other` the other party's
seat. Bearings are relative to the receiver's body.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sim.arrays import NOBODY, Array, no_rows, which


class Scans(NamedTuple):
    """Heading, velocity and energy are the scanned robot's."""

    tank: Array
    other: Array
    bearing: Array
    distance: Array
    heading: Array
    velocity: Array
    energy: Array


class HitsTaken(NamedTuple):
    """Heading and power are the bullet's. `bullet` counts the shooter's shots from 0."""

    tank: Array
    other: Array
    bullet: Array
    bearing: Array
    heading: Array
    power: Array


class HitsDealt(NamedTuple):
    """`energy` is what the victim has left."""

    tank: Array
    other: Array
    bullet: Array
    energy: Array
    power: Array


class BulletCollisions(NamedTuple):
    tank: Array
    other: Array
    bullet: Array
    other_bullet: Array


class Misses(NamedTuple):
    tank: Array
    bullet: Array


class RobotCollisions(NamedTuple):
    """`energy` is what the other has left."""

    tank: Array
    other: Array
    bearing: Array
    energy: Array
    my_fault: Array


class WallCollisions(NamedTuple):
    tank: Array
    bearing: Array


class RobotDeaths(NamedTuple):
    tank: Array
    other: Array


@dataclass(slots=True)
class Events:
    scans: Scans = no_rows(Scans)
    hits_taken: HitsTaken = no_rows(HitsTaken)
    hits_dealt: HitsDealt = no_rows(HitsDealt)
    bullet_collisions: BulletCollisions = no_rows(BulletCollisions)
    misses: Misses = no_rows(Misses)
    robot_collisions: RobotCollisions = no_rows(RobotCollisions)
    wall_collisions: WallCollisions = no_rows(WallCollisions)
    robot_deaths: RobotDeaths = no_rows(RobotDeaths)
    died: Array = field(default_factory=NOBODY.view)


def delivery_order(queue: Array, distance: Array) -> Array:
    """Sort events by `queue`, keeping their order within it, except that nearer scans come first.

    The engine treats distances less than 1 apart as ties, which no sort key can express.
    """
    order = queue.argsort(kind="stable")
    queue = queue[order]
    neighbours = which(queue[1:] == queue[:-1])
    while True:
        swap = neighbours[distance[order[neighbours]] - distance[order[neighbours + 1]] >= 1]
        if not swap.size:
            return order
        swap = swap[np.diff(swap, prepend=-2) > 1]
        order[swap], order[swap + 1] = order[swap + 1], order[swap]
