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


def nearest_first(queue: Array, order: Array, first_scan: int, distance: Array) -> None:
    """Rearrange `order`, which sorts events by `queue`, so that each queue has its nearer scans first.

    Scans are the events from `first_scan` on. The engine treats distances less than 1 apart as ties, which no
    sort key can express.
    """
    neighbours = which((queue[1:] == queue[:-1]) & (order[:-1] >= first_scan))
    while neighbours.size:
        swap = neighbours[which(distance[order[neighbours]] - distance[order[neighbours + 1]] >= 1)]
        if not swap.size:
            return
        swap = np.concatenate([swap[:1], swap[1:][swap[1:] - swap[:-1] > 1]])
        order[swap], order[swap + 1] = order[swap + 1], order[swap]
        # Only a queue of three or more scans can still be out of order.
        chained = which(neighbours[1:] - neighbours[:-1] == 1)
        in_chain = np.zeros(neighbours.size, bool)
        in_chain[chained] = in_chain[chained + 1] = True
        neighbours = neighbours[in_chain]
