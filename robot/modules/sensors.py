"""Sensor interpretation: turns events into knowledge."""

from typing import TYPE_CHECKING

import numpy as np

from robot.stack.enemies import EnemyShot, Sighting
from robot.stack.gravity import GravityPoint
from robot.stack.module import Layer, Module
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from sim import rules
from sim.arrays import Array, select, which
from sim.geometry import direction

if TYPE_CHECKING:
    from robot.design import Design

_ROUNDING = 1e-3


class SensorInterpretation(Module):
    layer = Layer.PERCEPTION

    def __init__(self, state: WorldState, design: "Design") -> None:
        self.gun_heat = np.zeros(state.rows)

    def begin_round(self, state: WorldState, rows: Array) -> None:
        self.gun_heat = self.gun_heat.copy()
        self.gun_heat[rows] = rules.START_GUN_HEAT

    def run(self, state: WorldState, wishes: Wishes) -> None:
        self._feel(state)
        _note_blows(state)
        _note_deaths(state, wishes)
        _note_scans(state, wishes)

    def _feel(self, state: WorldState) -> None:
        own = state.own
        own.has_fired, self.gun_heat = own.gun_heat > self.gun_heat, own.gun_heat
        if (rows := which(own.has_fired)).size:
            own.shots[rows] += 1
            state.ledger.shots[own.slot[rows]] += 1
        own.direction = np.copysign(1.0, own.velocity + own.direction * 1e-300)
        if (rows := own.events(own.view.events.wall_collisions).tank).size:
            own.hit_wall_at[rows] = own.time[rows]


def _note_blows(state: WorldState) -> None:
    """Follow what bullets and rams did to enemies, so that it is not mistaken for their firing."""
    own, events = state.own, state.own.view.events
    expected = state.enemies.expected_energy.ravel()
    if (dealt := own.events(events.hits_dealt)).tank.size:
        expected[own.column(dealt.tank, dealt.other)] = dealt.energy
        np.add.at(state.ledger.hits, own.slot[dealt.tank], 1)
    if (taken := own.events(events.hits_taken)).tank.size:
        np.add.at(expected, own.column(taken.tank, taken.other), rules.ENERGY_RETURN * taken.power)
        own.hit_by_bullet_at[taken.tank] = own.time[taken.tank]
    if (rams := own.events(events.robot_collisions)).tank.size:
        np.subtract.at(expected, own.column(rams.tank, rams.other), rules.RAM_DAMAGE)
        own.hit_robot_at[rams.tank] = own.time[rams.tank]


def _note_deaths(state: WorldState, wishes: Wishes) -> None:
    deaths = state.own.events(state.own.view.events.robot_deaths)
    if deaths.tank.size:
        column = state.own.column(deaths.tank, deaths.other)
        state.enemies.alive.ravel()[column] = state.enemies.known.ravel()[column] = False
        if state.gravity:
            wishes.post(GravityPoint(column // state.rows, deaths.tank, 0.0, 0.0, strength=0.0))


def _note_scans(state: WorldState, wishes: Wishes) -> None:
    own, enemies = state.own, state.enemies
    scans = own.events(own.view.events.scans)
    if not scans.tank.size:
        return
    row, column = scans.tank, own.column(scans.tank, scans.other)
    east, north = direction(own.heading[row] + scans.bearing) * scans.distance
    x, y, time = own.x[row] + east, own.y[row] + north, own.time[row]
    wishes.post(Sighting(column, row, time, x, y, scans.heading, scans.velocity, scans.energy))
    if state.gravity:
        wishes.post(GravityPoint(column // state.rows, row, x, y, strength=1.0))

    drop = enemies.expected_energy.ravel()[column] - scans.energy
    fired = which((drop > rules.MIN_POWER - _ROUNDING) & (drop < rules.MAX_POWER + _ROUNDING))
    if fired.size:
        column = column[fired]
        # No tank brakes harder than the rules allow, so a sudden stop was a wall, and explains the drop.
        gap = time[fired] - enemies.seen_at.ravel()[column]
        braking = np.abs(enemies.velocity.ravel()[column]) - np.abs(scans.velocity[fired])
        shots = EnemyShot(
            column,
            row[fired],
            time[fired] - (gap + 1) // 2,
            enemies.x.ravel()[column],
            enemies.y.ravel()[column],
            drop[fired],
        )
        wishes.post(select(shots, which(braking <= rules.BRAKING * gap + _ROUNDING)))
