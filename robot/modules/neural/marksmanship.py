"""How well each method is hitting each enemy, judged by where its shots would have gone."""

from collections.abc import Iterable

import numpy as np

from robot.modules.ballistics import Shot
from robot.modules.neural.method import Method
from robot.stack.rows import PerRow
from robot.stack.state import WorldState
from sim.angles import as_bearing
from sim.arrays import Array, select, which

_IN_FLIGHT = 5
_USUAL_DISTANCE = 350.0
_HIT_WIDTH = 24.0
_STARTING_SHOTS = 4.0
_MEMORY = 0.985
"""What is left of the record after each shot."""


class Marksmanship(PerRow):
    def __init__(self, state: WorldState, methods: int) -> None:
        self.hits = np.full((methods, *state.enemies.x.shape), 0.2 * _STARTING_SHOTS, np.float32)
        # The first method is the best on most enemies, so a few lucky shots must not displace it.
        self.hits[0] += 1
        self.shots = np.full(state.enemies.x.shape, _STARTING_SHOTS, np.float32)
        self.distances = self.shots * _USUAL_DISTANCE
        # Shots in flight, shape [..., shot, row].
        self.enemy, self.seen_at = np.zeros((2, _IN_FLIGHT, state.rows), np.intp)
        self.flight = np.zeros((4, _IN_FLIGHT, state.rows), np.float32)
        self.headings = np.zeros((methods, _IN_FLIGHT, state.rows), np.float32)
        self.pending = np.zeros((_IN_FLIGHT, state.rows), bool)

    def begin_round(self, rows: Array) -> None:
        self.pending[:, rows] = False

    def note(self, state: WorldState, rows: Array, shot: Shot, seen_at: Array, headings: Array) -> None:
        """`headings` is NaN for a method that has not aimed. Aiming again before firing replaces the note."""
        place = state.own.shots[rows] % _IN_FLIGHT * state.rows + rows
        self.enemy.ravel()[place], self.seen_at.ravel()[place] = shot.column // state.rows, seen_at
        self.flight.reshape(4, -1)[:, place] = shot[1:]
        self.headings.reshape(len(headings), -1)[:, place] = headings
        self.pending.ravel()[place] = True

    def _shots(self, state: WorldState, noted: Array) -> Shot:
        column = self.enemy.ravel()[noted] * state.rows + noted % state.rows
        return Shot(column, *self.flight.reshape(4, -1).take(noted, axis=1))

    def aim_virtually(self, state: WorldState, methods: Iterable[Method]) -> None:
        """Let the other methods aim the latest shots too. Call before they learn what happened next."""
        for headings, method in zip(self.headings, methods, strict=True):
            noted = which(self.pending & np.isnan(headings))
            if noted.size:
                headings.ravel()[noted] = method.aim(
                    state, self._shots(state, noted), self.seen_at.ravel()[noted]
                )

    def judge(self, state: WorldState) -> None:
        """Score the shots that scans have since shown to have arrived."""
        noted, enemies = which(self.pending), state.enemies
        shot = self._shots(state, noted)
        column = shot.column
        start, latest = self.seen_at.ravel()[noted], enemies.seen_at.ravel()[column]
        x, y = enemies.x.ravel()[column], enemies.y.ravel()[column]
        arrived = which(start + shot.turns_to(x, y) <= latest)
        self.pending.ravel()[noted[arrived]] = False
        shot, noted, start, latest = select(shot, arrived), noted[arrived], start[arrived], latest[arrived]

        time, tracks = latest, state.use_tracks()
        for _ in range(3):
            x, y, _, _ = tracks.read(shot.column, time)
            turns = shot.turns_to(x, y)
            time = np.minimum(start + (turns + 0.5).astype(np.intp), latest)
        distance = (turns - shot.lag) * shot.speed
        headings = self.headings.reshape(len(self.hits), -1).take(noted, axis=1)
        miss = as_bearing(headings - shot.heading_to(x, y)) * distance / _HIT_WIDTH
        hit = 1 / (1 + (miss * miss) ** 2)
        for record, value in (
            (self.shots, np.float32(1)),
            (self.distances, distance),
            *zip(self.hits, hit, strict=True),
        ):
            record.ravel()[shot.column] *= _MEMORY
            np.add.at(record.ravel(), shot.column, value)

    def best_method(self, column: Array) -> Array:
        """Ties go to the first."""
        return self.hits.reshape(len(self.hits), -1).take(column, axis=1).argmax(axis=0)

    def chances(self, rows: Array, distance: Array) -> Array:
        """The best method's hit rate, carried from the distance at which it was measured to this one."""
        shots = self.shots.take(rows, axis=-1)
        rate = np.minimum(np.maximum.reduce(self.hits.take(rows, axis=-1), axis=0) / shots, 0.99)
        nearness = self.distances.take(rows, axis=-1) / shots / np.maximum(distance, 1.0)
        return 1 - np.exp(np.log1p(-rate) * nearness)
