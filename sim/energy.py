"""Losing energy, dying, and the zap that ends idle rounds."""

import numpy as np

from sim import rules
from sim.arrays import Array, which
from sim.events import RobotDeaths
from sim.scores import Part
from sim.tanks import Tanks
from sim.world import World


def set_energy(tanks: Tanks, who: Array, energy: Array, least: float = rules.MIN_ENERGY) -> None:
    """Below `least` a tank is disabled."""
    tanks.energy[who] = energy
    disabled = who[energy < least]
    if disabled.size:
        tanks.energy[disabled] = tanks.distance_remaining[disabled] = tanks.turn_remaining[disabled] = 0.0


def lose_energy(world: World, who: Array, amount: Array | float) -> None:
    """A loss by firing, a bullet or a ram. Only these count as activity."""
    before = world.tanks.energy[who]
    after = before - amount
    set_energy(world.tanks, who, after)
    _note_activity(world, world.tanks.battle[who], before - after)


def _note_activity(world: World, battles: Array, energy: Array | float) -> None:
    np.add.at(world.energy_lost, battles, energy)
    active = battles[world.energy_lost[battles] >= rules.ACTIVITY_ENERGY]
    world.energy_lost[active] = np.fmod(world.energy_lost[active], rules.ACTIVITY_ENERGY)
    world.inactive_turns[active] = 0


def kill(world: World, who: Array) -> None:
    if who.size:
        world.tanks.remove(who)
        _note_activity(world, world.tanks.battle[who], rules.ACTIVITY_ENERGY)
        world.events.died = np.concatenate([world.events.died, who])


def due_for_zap(world: World) -> Array:
    idle = which(world.inactive_turns > rules.INACTIVITY_TURNS)
    if not idle.size:
        return idle
    tanks = world.tanks.of(idle)
    return tanks[world.tanks.alive[tanks]]


def zap(world: World, who: Array) -> None:
    energy = world.tanks.energy[who]
    set_energy(world.tanks, who, energy - rules.ZAP, least=rules.ZAP)
    kill(world, who[energy == 0])


def hurry_zap(world: World, battles: Array) -> None:
    """Drain these battles' tanks equally, as the zap would in time, so that the weakest dies next turn."""
    if not battles.size:
        return
    tanks = world.tanks
    present = tanks.of(battles)
    energy, alive = tanks.energy[present], tanks.alive[present]
    left = energy - np.where(alive, energy, np.inf).min(axis=0)
    set_energy(tanks, present[alive], left[alive])
    world.inactive_turns[battles] = rules.INACTIVITY_TURNS + 1


def announce_deaths(world: World) -> None:
    """Tell the living, score their survival, and decide the rounds that have at most one left."""
    tanks, scores, died = world.tanks, world.scores, world.events.died
    world.decided = battles = tanks.battle[died]
    if not died.size:
        return
    np.subtract.at(world.survivors, battles, 1)
    scores.outlived_by[tanks.slot[died]] = world.survivors[battles]

    present = tanks.of(battles)
    seat, death = tanks.alive[present].nonzero()
    living = present[seat, death]
    world.events.robot_deaths = RobotDeaths(living, tanks.seat[died[death]])
    np.add.at(scores.points[Part.SURVIVAL], tanks.slot[living], rules.SURVIVAL_POINTS)

    winners = tanks.slot[living[world.survivors[battles[death]] == 1]]
    scores.points[Part.LAST_SURVIVOR][winners] = rules.LAST_SURVIVOR_POINTS * (tanks.seats - 1)
    world.decided = np.array(sorted(set(battles[world.survivors[battles] <= 1].tolist())), np.intp)
