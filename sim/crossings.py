"""Bullet against bullet. Bullets fly straight, so a meeting is foreseen once, when the later one is fired."""

import numpy as np

from sim.arrays import NOBODY, Array, joined, select, which
from sim.bullets import Bullets, Meetings
from sim.geometry import cross, segments_cross
from sim.order import Order
from sim.tanks import Tanks
from sim.world import World

_SLACK = 0.01
_PARALLEL = 1e-6


def foresee_meetings(bullets: Bullets, tanks: Tanks, shooters: Array) -> None:
    """Pair the shooters' new bullets, the last in the pool, with the older ones that they may cross."""
    new, old = _pairs_with_older(bullets, tanks, shooters)
    if not new.size:
        return
    step, old_step = bullets.step.take(new, axis=1), bullets.step.take(old, axis=1)
    offset = bullets.head.take(old, axis=1) - bullets.head.take(new, axis=1)
    determinant, aside = cross(step, old_step), cross(offset, step)
    parallel = np.abs(determinant) < _PARALLEL
    determinant[parallel] = np.nan
    arrival, old_arrival = cross(offset, old_step) / determinant, aside / determinant
    later = np.maximum(arrival, old_arrival)
    # A segment lasts for two turns: until its bullet moves again.
    possible = (np.abs(arrival - old_arrival) < 2 + _SLACK) & (later > -_SLACK)
    opens, closes = later - _SLACK, later + 1 + _SLACK
    # On one line, rounding can make two bullets collide at any time.
    in_line = which(parallel & (np.abs(aside) < _SLACK))
    possible[in_line], opens[in_line], closes[in_line] = True, 0.0, np.inf
    bullets.meetings = joined(bullets.meetings, select(Meetings(new, old, opens, closes), which(possible)))


def _pairs_with_older(bullets: Bullets, tanks: Tanks, shooters: Array) -> tuple[Array, Array]:
    used = slice(bullets.count)
    has_shot = np.zeros(tanks.battles, bool)
    battle = tanks.battle[shooters]
    has_shot[battle] = True
    old = which(has_shot[bullets.battle[used]] & bullets.flying[used])
    new_bullet = np.zeros(tanks.grid.shape, np.int32)
    new_bullet[tanks.seat[shooters], battle] = np.arange(bullets.count - shooters.size, bullets.count)
    new = new_bullet.take(bullets.battle[old], axis=1)
    pairs = which(new > old)
    new, old = new.ravel()[pairs].astype(np.intp), old[pairs - pairs // old.size * old.size]
    hostile = which(bullets.owner[new] != bullets.owner[old])
    return new[hostile], old[hostile]


def find_crossings(world: World, order: Order, at_wall: Array) -> tuple[Array, Array]:
    """Each bullet that crosses another when its time to move comes, and that other. All have advanced."""
    bullets, meetings = world.bullets, world.bullets.meetings
    if not meetings.bullet.size:
        return NOBODY, NOBODY
    meetings.opens[:] -= 1
    meetings.closes[:] -= 1
    due = which((meetings.opens <= 0) & (meetings.closes >= 0))
    if not due.size:
        return NOBODY, NOBODY
    pair = np.array([meetings.bullet[due], meetings.other[due]])
    rank = order.of_bullets(world, pair)
    first = np.where(rank[0] < rank[1], pair[0], pair[1])
    second = pair[0] + pair[1] - first
    mover, other = np.concatenate([first, second]), np.concatenate([second, first])
    tail, head = bullets.tail.take(mover, axis=1), bullets.head.take(mover, axis=1)
    # The first to move meets the other's old segment, and the second meets the first's new one.
    firsts, seconds = np.s_[:, : due.size], np.s_[:, due.size :]
    other_tail = np.concatenate([bullets.trail.take(second, axis=1), tail[firsts]], axis=1)
    other_head = np.concatenate([tail[seconds], head[firsts]], axis=1)
    crossing = which(segments_cross(tail, head, other_tail, other_head))
    mover, other, has_moved = mover[crossing], other[crossing], crossing >= due.size
    in_play = ~(at_wall[mover] | has_moved & at_wall[other])
    return mover[in_play], other[in_play]
