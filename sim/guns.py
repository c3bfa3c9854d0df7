"""Firing and cooling."""

import numpy as np

from sim import rules
from sim.arrays import which
from sim.crossings import foresee_meetings
from sim.energy import lose_energy
from sim.tanks import Tanks
from sim.world import World


def fire_guns(world: World) -> None:
    tanks = world.tanks
    ordered = which(tanks.fire_power > 0)
    if not ordered.size:
        return
    who = ordered[(tanks.gun_heat[ordered] == 0) & (tanks.energy[ordered] > 0)]
    power = np.minimum(tanks.fire_power[who], tanks.energy[who])
    tanks.fire_power[ordered] = 0.0
    if not who.size:
        return
    lose_energy(world, who, power)
    tanks.gun_heat[who] = rules.gun_heat(power)

    heading, assisted = tanks.gun_heading[who], tanks.assisted_heading[who]
    is_assisted = (assisted >= 0) & tanks.radar_was_along_gun[who] & (heading == tanks.radar_heading[who])
    heading[is_assisted] = assisted[is_assisted]
    start = np.array([tanks.x[who], tanks.y[who]])
    world.bullets.add(who, tanks.battle[who], tanks.shots[who], start, heading, power)
    tanks.shots[who] += 1
    foresee_meetings(world.bullets, tanks, who)


def cool_guns(tanks: Tanks) -> None:
    # Subtract every turn, as Robocode does: the rounding residue can delay a shot.
    tanks.gun_heat = np.maximum(tanks.gun_heat - rules.GUN_COOLING_RATE * tanks.alive, 0.0)
