"""The world state: the memory that all modules share."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from robot.stack.enemies import Enemies, EnemyShot, Sighting
from robot.stack.gravity import GravityMap, GravityPoint
from robot.stack.own import Own
from robot.stack.rows import PerRow, first_least
from robot.stack.target_map import Sweep, TargetMap
from robot.stack.tracks import Tracks
from robot.stack.traits import Traits
from robot.stack.waves import Waves
from robot.stack.wishes import Wishes
from sim.arrays import Array
from sim.controller import View
from sim.rules import Arena

Value = TypeVar("Value")


class Attack(NamedTuple):
    """An abstract wish: make these columns the targets."""

    column: Array


class Ledger:
    """Sums over a whole battle, by `Own.slot`, for fitness and for experiments."""

    def __init__(self, tank: Array) -> None:
        self.tank = tank
        self.shots, self.hits, self.data_age, self.enemy_turns = np.zeros((4, tank.size), np.intp)


def each_turn(compute: Callable[["WorldState"], Value]) -> Callable[["WorldState"], Value]:
    """Compute at most once a turn. Only for what layers above the first do not change."""

    def cached(state: "WorldState") -> Value:
        if compute not in state.cache:
            state.cache[compute] = compute(state)
        return state.cache[compute]

    return cached


class WorldState(PerRow):
    """Maps and tracks cost time, so they exist only once a module has asked for them, when it was made."""

    def __init__(self, arena: Arena, own: Own, seats: int) -> None:
        self.arena, self.own = arena, own
        self.enemies = Enemies(seats - 1, own.row.size)
        self.target = own.row.copy()
        """The column under attack. It means nothing while no enemy is known."""
        self.ledger = Ledger(own.tank)
        self.gravity: GravityMap | None = None
        self.target_map: TargetMap | None = None
        self.tracks: Tracks | None = None
        self.waves: Waves | None = None
        self.traits: Traits | None = None
        self.cache: dict[object, Any] = {}

    @property
    def rows(self) -> int:
        return self.own.row.size

    def use_gravity(self) -> GravityMap:
        if not self.gravity:
            self.gravity = GravityMap(self.rows)
            self.gravity.reserve(self.enemies.count)
        return self.gravity

    def use_target_map(self) -> TargetMap:
        self.target_map = self.target_map or TargetMap(self.arena, self.enemies.count, self.rows)
        return self.target_map

    def use_tracks(self, turns: int = 0) -> Tracks:
        if not self.tracks or self.tracks.length <= turns:
            self.tracks = Tracks(self.enemies.count, self.rows, turns)
        return self.tracks

    def use_waves(self) -> Waves:
        self.waves = self.waves or Waves(self.rows)
        return self.waves

    def use_traits(self) -> Traits:
        self.traits = self.traits or Traits(self.rows)
        return self.traits

    def begin_round(self, rows: Array) -> None:
        self.target[rows] = rows
        for part in self.own, self.enemies, self.gravity, self.target_map, self.waves:
            if part:
                part.begin_round(rows)
        if self.traits:
            self.traits.draw_once(self.own, rows)

    def keep(self, rows: Array) -> None:
        enemy = self.target[rows] // self.rows
        super().keep(rows)
        self.target = enemy * rows.size + np.arange(rows.size)

    def begin_turn(self, view: View) -> None:
        self.own.look(view)
        self.cache.clear()

    def fulfil(self, wishes: Wishes) -> None:
        """Take the abstract wishes that are meant for the world state."""
        for seen in wishes.take(Sighting):
            if self.tracks:
                self.tracks.note(seen, self.enemies)
            self.enemies.note(seen)
        for shots in wishes.take(EnemyShot):
            self.enemies.fired_at.ravel()[shots.column] = shots.time
            if self.waves:
                self.waves.note(shots, self.own)
        for sweep in wishes.take(Sweep):
            self.use_target_map().update(sweep, self.own, self.enemies)
        for point in wishes.take(GravityPoint):
            self.use_gravity().add(point)
        for attack in wishes.take(Attack):
            self.target = attack.column

    def end_turn(self) -> None:
        if self.gravity:
            self.gravity.end_turn(self.own.time)
        if self.tracks:
            self.tracks.note_own(self.own)

    def least(self, values: Array, among: Array) -> Array:
        """For each row, the column with the least value in the mask `among`."""
        if self.enemies.count == 1:
            return self.own.row
        return first_least(values + 1e9 * ~among) * self.rows + self.own.row


@each_turn
def _squared_distances(state: WorldState) -> Array:
    dx, dy = state.enemies.x - state.own.x, state.enemies.y - state.own.y
    return np.add(np.square(dx, dx), np.square(dy, dy), dx)


@each_turn
def distances(state: WorldState) -> Array:
    """To each enemy's last scan, shape [enemy, row]."""
    return np.sqrt(_squared_distances(state))


@each_turn
def nearest(state: WorldState) -> Array:
    if state.enemies.count == 1:
        return state.own.row
    return state.least(_squared_distances(state), state.enemies.known)


@each_turn
def stalest(state: WorldState) -> Array:
    """The living enemy that has gone unseen the longest."""
    return state.least(state.enemies.seen_at, state.enemies.alive)


@each_turn
def net_force(state: WorldState) -> tuple[Array, Array]:
    return state.use_gravity().force(state.own)
