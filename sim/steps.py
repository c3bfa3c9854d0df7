"""Each living tank takes its step. Motion is computed for all at once, and its consequences in order."""

from collections.abc import Iterator

import numpy as np

from sim.arrays import Array, joined, select
from sim.driving import drive
from sim.energy import due_for_zap, set_energy, zap
from sim.events import WallCollisions
from sim.guns import cool_guns
from sim.order import Order, in_passes
from sim.pairs import Offsets
from sim.pose import Pose, note_pose, update_boxes
from sim.ramming import Overlaps, find_overlaps, ram
from sim.turning import turn_parts
from sim.walls import WallHits, stop_at_walls
from sim.world import World

_KINDS = np.arange(3)
"""A tank's step deals with walls, then rams, then the zap."""


def step_tanks(world: World, order: Order) -> tuple[Pose, Offsets]:
    tanks = world.tanks
    zapped = due_for_zap(world)
    before = note_pose(tanks)
    cool_guns(tanks)
    turn_parts(tanks)
    drive(tanks)
    wall_hits = stop_at_walls(tanks, world.arena)
    update_boxes(tanks, before)
    offsets = Offsets(tanks, world.pairs)
    overlaps = find_overlaps(world, order, before, offsets)

    for walls, rams, zaps in _in_order(world, order, wall_hits, overlaps, zapped):
        if walls.tank.size:
            _damage_by_walls(world, walls)
        if rams.tank.size:
            ram(world, before, rams)
        if zaps.size:
            zap(world, zaps)
    return before, offsets


def _in_order(
    world: World, order: Order, walls: WallHits, overlaps: Overlaps, zapped: Array
) -> Iterator[tuple[WallHits, Overlaps, Array]]:
    """Group what happened into passes. Order matters only if tanks overlap."""
    if not overlaps.tank.size:
        yield walls, overlaps, zapped
        return
    tanks = world.tanks
    first_overlap, first_zap = walls.tank.size, walls.tank.size + overlaps.tank.size
    actor = np.concatenate([walls.tank, overlaps.tank, zapped])
    battle = tanks.battle[actor]
    kind = _KINDS.repeat([walls.tank.size, overlaps.tank.size, zapped.size])

    def ranks(rivals: Array) -> tuple[Array, Array, Array]:
        partner = np.zeros(actor.size, np.intp)
        partner[first_overlap:first_zap] = tanks.seat[overlaps.other]
        partner, who = partner[rivals], actor[rivals]
        partner_rank = order.of_partners(world, battle[rivals], partner << 4 | tanks.seat[who], partner)
        return partner_rank, kind[rivals], order.of_tanks(world, who)

    for due in in_passes(battle, ranks):
        due = due[tanks.alive[actor[due]]]
        kinds = kind[due]
        yield (
            select(walls, due[kinds == 0]),
            select(overlaps, due[kinds == 1] - first_overlap),
            actor[due[kinds == 2]],
        )


def _damage_by_walls(world: World, hits: WallHits) -> None:
    set_energy(world.tanks, hits.tank, world.tanks.energy[hits.tank] - hits.damage)
    world.events.wall_collisions = joined(
        world.events.wall_collisions, WallCollisions(hits.tank, hits.bearing)
    )
