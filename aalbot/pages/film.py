"""Films a battle for the player, turn by turn, with what our robots believed and intended."""

import base64
import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from robot.design import Design
from robot.matches import fight
from robot.modules.map_keeper import TURNS_PER_UPDATE
from robot.roster import Entrant
from robot.stack.controller import Stack
from robot.stack.module import Layer, Module
from robot.stack.state import WorldState
from robot.stack.target_map import CELLS_ACROSS, CELLS_UP
from sim.arrays import Array, which
from sim.battles import Scene
from sim.rules import RADAR_RANGE, TANK_SIZE, Arena
from sim.world import World

MOST_ROUNDS = 10
_TENTHS_OF_DEGREES = 1800 / np.pi


class _Cartographer(Module):
    """Has the target map kept for robots that never read it, which changes nothing that they do."""

    layer = Layer.PERCEPTION

    def __init__(self, state: WorldState, design: Design) -> None:
        state.use_target_map()


class Film:
    """The first rounds of the first battle that `seed` gives. player.js reads the frames."""

    def __init__(self, robots: Sequence[Entrant], arena: Arena, seed: int, rounds: int) -> None:
        self._arena = arena
        self._frames: dict[int, list[dict[str, Any]]] = defaultdict(list)
        self.rounds = list(fight(robots, arena, seed, 1, rounds, [_Cartographer], self._watch))

    def _watch(self, scene: Scene) -> None:
        world = scene.world
        stacks = [controller.state for controller in scene.controllers if isinstance(controller, Stack)]
        for battle in {*which(world.survivors).tolist(), *world.decided.tolist()}:
            minds = {
                int(state.own.seat[row]): _mind(state, row)
                for state in stacks
                for row in which(state.own.battle == battle).tolist()
                if state.own.alive[row]
            }
            # Rounds are played either side by side or one after the other, so one term is 0.
            number = int(scene.battle[battle] + scene.rounds_played[battle])
            self._frames[number].append(
                {"tanks": _tanks(world, battle), "bullets": _bullets(world, battle), "minds": minds}
            )

    def packed(self, names: Sequence[str]) -> str:
        """JSON in gzip in base64, which is safe anywhere in a page."""
        scores = {
            int(number): _whole(points.sum(axis=1))
            for done in self.rounds
            for number, points in zip(done.round, done.points, strict=True)
        }
        film = {
            "names": names,
            "arena": [self._arena.width, self._arena.height],
            "cells": [CELLS_ACROSS, CELLS_UP],
            "tankSize": TANK_SIZE,
            "radarRange": RADAR_RANGE,
            "rounds": [{"frames": self._frames[n], "scores": scores[n]} for n in sorted(scores)],
        }
        text = json.dumps(film, separators=(",", ":"))
        return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _whole(values: Array | Sequence[Any]) -> Any:
    return np.rint(values).astype(int).tolist()


def _tanks(world: World, battle: int) -> Any:
    """For each seat, in tenths: x, y, the three headings in degrees, and energy, which is −1 for the dead."""
    tanks, who = world.tanks, slice(battle, None, world.tanks.battles)
    headings = np.array([tanks.heading[who], tanks.gun_heading[who], tanks.radar_heading[who]])
    energy = np.where(tanks.alive[who], tanks.energy[who] * 10, -1)
    return _whole(np.vstack([tanks.x[who] * 10, tanks.y[who] * 10, headings * _TENTHS_OF_DEGREES, energy]).T)


def _bullets(world: World, battle: int) -> Any:
    """For each: its owner's seat, x, y, heading in degrees, and power in tenths."""
    bullets = world.bullets
    rows = bullets.in_flight()
    rows = rows[bullets.battle[rows] == battle]
    seat, heading = world.tanks.seat[bullets.owner[rows]], np.degrees(bullets.heading[rows])
    return _whole(np.vstack([seat, bullets.head[:, rows], heading, bullets.power[rows] * 10]).T)


def _mind(state: WorldState, row: int) -> dict[str, Any]:
    own, enemies, target = state.own, state.enemies, state.target[row]
    mind: dict[str, Any] = {}
    if enemies.known.ravel()[target]:
        tanks, tank = own.view.tanks, own.tank[row]
        heading = (tanks.gun_heading[tank] + tanks.gun_remaining[tank]) * _TENTHS_OF_DEGREES
        mind["aim"] = _whole([enemies.x.ravel()[target], enemies.y.ravel()[target], heading])
    if state.target_map and own.time[row] % TURNS_PER_UPDATE == 0:
        mind["map"] = _whole(100 * state.target_map.chance[..., row].sum(axis=2).ravel())
    if gravity := state.gravity:
        faded = gravity.strength[:, row] / np.maximum(own.time[row] - gravity.placed_at[:, row], 1)
        radius = np.minimum(np.sqrt(gravity.radius_squared[:, row]), 10 * RADAR_RANGE)
        points = np.array([gravity.x[:, row], gravity.y[:, row], 1000 * faded, radius]).T
        mind["gravity"] = _whole(points[np.abs(faded) >= 0.0005])
    return mind
