"""Tanks driving into each other. All have moved at once, so ranks say who had really moved when."""

from typing import NamedTuple

import numpy as np

from sim import rules
from sim.angles import PI, RIGHT_ANGLE, as_bearing
from sim.arctangent import compass_direction
from sim.arrays import Array, joined, no_rows, select, which
from sim.energy import kill, lose_energy
from sim.events import RobotCollisions
from sim.order import Order
from sim.pairs import Offsets
from sim.pose import Pose
from sim.world import World

_WITHIN_REACH = rules.TANK_SIZE + rules.MAX_SPEED + 2


class Overlaps(NamedTuple):
    """A moving tank whose box meets another's at the moment of its step."""

    tank: Array
    other: Array
    other_has_moved: Array


NO_OVERLAPS = no_rows(Overlaps)


def _within_reach(pair: Array, dx: Array, dy: Array) -> Array:
    return (np.abs(dx) < _WITHIN_REACH) & (np.abs(dy) < _WITHIN_REACH)


def find_overlaps(world: World, order: Order, before: Pose, offsets: Offsets) -> Overlaps:
    tanks = world.tanks
    tank, other = offsets.where(_within_reach)
    moving = which(tanks.velocity[tank] != 0)
    if not moving.size:
        return NO_OVERLAPS
    tank, other = tank[moving], other[moving]
    rank = order.of_tanks(world, np.array([other, tank]))
    has_moved = rank[0] < rank[1]
    overlap = np.ones(tank.size, bool)
    for now, then in (tanks.box_x, before.box_x), (tanks.box_y, before.box_y):
        gap = np.where(has_moved, now[other], then[other]).astype(np.float64) - now[tank]
        overlap &= np.abs(gap) < rules.TANK_SIZE
    return select(Overlaps(tank, other, has_moved), which(overlap))


def ram(world: World, before: Pose, overlaps: Overlaps) -> None:
    """Settle at most one overlap of each battle. It is a ram if the tank is driving towards the other."""
    tanks = world.tanks
    tank, other, has_moved = overlaps
    direction = compass_direction(
        np.where(has_moved, tanks.x[other], before.x[other]) - tanks.x[tank],
        np.where(has_moved, tanks.y[other], before.y[other]) - tanks.y[tank],
    )
    bearing, velocity = as_bearing(direction - tanks.heading[tank]), tanks.velocity[tank]
    rams = which((velocity * (RIGHT_ANGLE - np.abs(bearing)) > 0) & tanks.alive[other])
    if not rams.size:
        return
    tank, other, has_moved = select(overlaps, rams)

    velocity = velocity[rams]
    tanks.x[tank] -= velocity * tanks.sin[tank]
    tanks.y[tank] -= velocity * tanks.cos[tank]
    tanks.velocity[tank] = tanks.distance_remaining[tank] = 0.0
    tanks.rammed[tank] = tanks.stale_box[tank] = True
    lose_energy(world, tank, rules.RAM_DAMAGE)
    lose_energy(world, other, rules.RAM_DAMAGE)
    fatal = tanks.energy[other] == 0
    world.scores.credit_ram(tanks.slot[tank], tanks.seat[other], fatal)

    other_heading = np.where(has_moved, tanks.heading[other], before.heading[other])
    receiver, party = np.concatenate([tank, other]), np.concatenate([other, tank])
    bearings = np.concatenate([bearing[rams], as_bearing(PI + direction[rams] - other_heading)])
    at_fault = np.arange(receiver.size) < tank.size
    collisions = RobotCollisions(receiver, tanks.seat[party], bearings, tanks.energy[party], at_fault)
    world.events.robot_collisions = joined(world.events.robot_collisions, collisions)

    if np.count_nonzero(fatal):
        never_stepped = other[fatal & ~has_moved]
        for name, value in before._asdict().items():
            getattr(tanks, name)[never_stepped] = value[never_stepped]
        kill(world, other[fatal])
