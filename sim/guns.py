"""Firing and cooling."""

import numpy as np

from sim import rules
from sim.arrays import Array, clamp, which
from sim.crossings import foresee_meetings
from sim.energy import lose_energy
from sim.tanks import Tanks
from sim.world import World


def fire_guns(world: World) -> None:
    tanks = world.tanks
    who = which((tanks.fire_power > 0) & (tanks.gun_heat == 0))
    if who.size:
        who = who[tanks.energy[who] > 0]
        _shoot(world, who, np.minimum(tanks.fire_power[who], tanks.energy[who]))
    tanks.fire_power.fill(0.0)


def _shoot(world: World, who: Array, power: Array) -> None:
    tanks = world.tanks
    lose_energy(world, who, power)
    tanks.gun_heat[who] = rules.gun_heat(power)

    heading, assisted = tanks.gun_heading[who], tanks.assisted_heading[who]
    is_assisted = (assisted >= 0) & tanks.radar_was_along_gun[who] & (heading == tanks.radar_heading[who])
    heading[is_assisted] = assisted[is_assisted]
    start = np.array([tanks.x[who], tanks.y[who]])
    number = tanks.shots[who]
    world.bullets.add(who, tanks.seat[who], tanks.battle[who], number, start, heading, power)
    tanks.shots[who] = number + 1
    foresee_meetings(world.bullets, tanks, who)


def cool_guns(tanks: Tanks) -> None:
    # Subtract every turn, as Robocode does: the rounding residue can delay a shot.
    tanks.gun_heat = clamp(tanks.gun_heat - rules.GUN_COOLING_RATE * tanks.presence, 0.0)
