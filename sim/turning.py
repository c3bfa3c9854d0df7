"""Turning the body, the gun and the radar."""

import numpy as np

from sim import rules
from sim.angles import TAU, nearest_axis, wrap_headings
from sim.arrays import Array, clamp, which
from sim.tanks import Tanks


def turn_parts(tanks: Tanks) -> None:
    """Turn body, gun and radar. Each carries the next along."""
    tanks.radar_was_along_gun = tanks.gun_heading == tanks.radar_heading
    body = _turn_bodies(tanks)
    _adjust(tanks.gun_remaining, body, tanks.gun_for_body)
    gun = _work_off(tanks.gun_remaining, rules.MAX_GUN_TURN)
    _adjust(tanks.radar_remaining, body, tanks.radar_for_body)
    _adjust(tanks.radar_remaining, gun, tanks.radar_for_gun)
    radar = _work_off(tanks.radar_remaining, rules.MAX_RADAR_TURN)
    tanks.gun_heading = tanks.gun_heading + body
    tanks.gun_heading += gun
    tanks.radar_heading = np.add(tanks.radar_heading, body, out=body)
    tanks.radar_heading += gun
    tanks.radar_heading += radar
    wrap_headings(tanks.gun_heading)
    wrap_headings(tanks.radar_heading)


def _adjust(remaining: Array, carried: Array, adjusts: Array) -> None:
    """A part that adjusts for the one below it turns back by as much as it is carried."""
    np.subtract(remaining, carried, out=remaining, where=adjusts)


def _work_off(remaining: Array, limit: float) -> Array:
    turn = clamp(remaining, -limit, limit)
    remaining -= turn
    return turn


def _turn_bodies(tanks: Tanks) -> Array:
    turns = np.zeros(tanks.heading.size)
    who = which((tanks.turn_remaining != 0) & ~tanks.rammed)
    tanks.rammed.fill(False)
    if not who.size:
        return turns
    limit = np.minimum(tanks.max_turn[who], rules.body_turn_limit(tanks.velocity[who]))
    remaining = tanks.turn_remaining[who]
    turns[who] = turn = np.minimum(np.maximum(remaining, -limit), limit)
    tanks.turn_remaining[who] = remaining - turn
    heading = tanks.heading[who] + turn
    wrap_headings(heading)
    finished = which(remaining == turn)
    if finished.size:
        heading[finished] = _snapped(heading[finished])
    tanks.face(who, heading)
    return turns


def _snapped(heading: Array) -> Array:
    nearest = nearest_axis(heading)
    return np.where(np.abs(heading - nearest) < rules.NEAR, nearest * (nearest < TAU), heading)
