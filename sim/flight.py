"""Bullets move, and hit a wall, a tank or each other."""

import numpy as np

from sim import rules
from sim.angles import PI, as_bearing
from sim.arrays import NOBODY, Array, clamp, joined, which
from sim.crossings import find_crossings
from sim.energy import kill, lose_energy, set_energy
from sim.events import BulletCollisions, HitsDealt, HitsTaken, Misses
from sim.geometry import segment_touches_box
from sim.order import Order, in_passes
from sim.world import World

_REACH = rules.HALF_TANK + 2


def move_bullets(world: World, order: Order) -> None:
    bullets = world.bullets
    if not bullets.count:
        return
    bullets.advance()
    at_wall = _at_wall(world)
    touching, victims = _find_victims(world, at_wall)
    crossing, others = find_crossings(world, order, at_wall)
    if touching.size or crossing.size:
        _resolve_contacts(world, order, touching, victims, crossing, others)

    missed = which(at_wall & bullets.flying[: bullets.count])
    if missed.size:
        bullets.end(missed)
        world.events.misses = Misses(bullets.owner[missed], bullets.number[missed])


def _at_wall(world: World) -> Array:
    x, y = world.bullets.head[:, : world.bullets.count]
    edge = rules.BULLET_RADIUS
    return (np.minimum(x, y) <= edge) | (x >= world.arena.width - edge) | (y >= world.arena.height - edge)


def _find_victims(world: World, at_wall: Array) -> tuple[Array, Array]:
    """Each pair of a bullet and a tank whose box its segment touches."""
    bullets, tanks = world.bullets, world.tanks
    clear_turns = bullets.clear_turns[: bullets.count]
    clear_turns -= 1
    due = which(clear_turns <= 0)
    if not due.size:
        return NOBODY, NOBODY

    present = tanks.of(bullets.battle[due])
    turns = _turns_to_boxes(world, due, present)
    turns.ravel()[(bullets.name[due] & 15) * due.size + np.arange(due.size)] = np.inf
    clear_turns[due] = np.fmin.reduce(turns, axis=0)
    near = which(turns <= 0)
    if not near.size:
        return NOBODY, NOBODY

    bullet, victim = due[near % due.size], present.take(near)
    corner = np.array([tanks.box_x[victim], tanks.box_y[victim]], np.float64)
    touches = segment_touches_box(
        bullets.tail.take(bullet, axis=1), bullets.head.take(bullet, axis=1), corner
    )
    touches &= ~at_wall[bullet]
    return bullet[touches], victim[touches]


def _turns_to_boxes(world: World, bullet: Array, present: Array) -> Array:
    """Roughly how soon each tank could meet each bullet by driving at it, shape [seat, bullet]."""
    bullets, tanks = world.bullets, world.tanks
    step = bullets.step.take(bullet, axis=1).astype(np.float32)[:, None]
    middle = (bullets.head.take(bullet, axis=1) - rules.HALF_TANK).astype(np.float32)[:, None] - step * 0.5
    offset = np.array([tanks.box_x.take(present), tanks.box_y.take(present)])
    offset -= middle
    gap = np.abs(offset)
    gap += 1e-3
    # Along each axis. A tank never catches up with a bullet that outruns it.
    offset *= step
    offset /= gap
    closing = clamp(offset + rules.MAX_SPEED, 1e-3)
    gap -= np.abs(step) * 0.5 + _REACH
    gap /= closing
    return np.maximum(gap[0], gap[1])


def _resolve_contacts(
    world: World, order: Order, touching: Array, victims: Array, crossing: Array, others: Array
) -> None:
    """Take each battle's contacts in order. An earlier one may have ended a party to a later one."""
    bullets = world.bullets
    bullet, partner = np.concatenate([touching, crossing]), np.concatenate([victims, others])
    battle = bullets.battle[bullet]

    def ranks(rivals: Array) -> tuple[Array, Array, Array]:
        seats = world.tanks.seat[victims]
        names = bullets.name[bullet[rivals]] << 16 | np.concatenate([seats, bullets.name[others]])[rivals]
        partner_rank = order.of_partners(
            world, battle[rivals], names, np.concatenate([seats, others])[rivals]
        )
        return partner_rank, rivals >= touching.size, order.of_bullets(world, bullet[rivals])

    for contacts in in_passes(battle, ranks):
        contacts = contacts[bullets.flying[bullet[contacts]]]
        hits, crossings = contacts[contacts < touching.size], contacts[contacts >= touching.size]
        hits = hits[world.tanks.alive[partner[hits]]]
        if hits.size:
            _hit_tanks(world, bullet[hits], partner[hits])
        crossings = crossings[bullets.flying[partner[crossings]]]
        if crossings.size:
            _collide(world, bullet[crossings], partner[crossings])


def _hit_tanks(world: World, bullet: Array, victim: Array) -> None:
    bullets, tanks, events = world.bullets, world.tanks, world.events
    owner, power, heading = bullets.owner[bullet], bullets.power[bullet], bullets.heading[bullet]
    damage, energy_before = rules.bullet_damage(power), tanks.energy[victim]
    lose_energy(world, victim, damage)
    energy_left = tanks.energy[victim]
    fatal = energy_left == 0
    world.scores.credit_bullet(
        tanks.slot[owner], tanks.seat[victim], np.minimum(damage, energy_before), fatal
    )
    kill(world, victim[fatal])
    set_energy(tanks, owner, tanks.energy[owner] + rules.ENERGY_RETURN * power * tanks.alive[owner])
    bullets.end(bullet)

    number, bearing = bullets.number[bullet], as_bearing(heading + PI - tanks.heading[victim])
    taken = HitsTaken(victim, tanks.seat[owner], number, bearing, heading, power)
    events.hits_taken = joined(events.hits_taken, taken)
    events.hits_dealt = joined(
        events.hits_dealt, HitsDealt(owner, tanks.seat[victim], number, energy_left, power)
    )


def _collide(world: World, first: Array, second: Array) -> None:
    bullets = world.bullets
    own, other = np.concatenate([first, second]), np.concatenate([second, first])
    bullets.end(own)
    collisions = BulletCollisions(
        bullets.owner[own], world.tanks.seat[bullets.owner[other]], bullets.number[own], bullets.number[other]
    )
    world.events.bullet_collisions = joined(world.events.bullet_collisions, collisions)
