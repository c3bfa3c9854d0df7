"""Where each enemy has been, turn by turn.

Scans come at uneven times. Filling the gaps between them normalises time: an evenly spaced history
can then be read for any moment.
"""

from typing import NamedTuple

import numpy as np

from robot.stack.enemies import Enemies, Sighting
from robot.stack.own import Own
from robot.stack.rows import PerRow
from sim.angles import as_bearing
from sim.arrays import Array

LONGEST_GAP = 32
"""After a longer gap a track starts anew."""


class Points(NamedTuple):
    x: Array
    y: Array
    heading: Array
    velocity: Array


class Tracks(PerRow):
    def __init__(self, enemies: int, rows: int, turns: int) -> None:
        self.length = 1 << turns.bit_length()
        self.since = np.zeros((enemies, rows), np.intp)
        self._ring_of = np.arange(enemies * rows).reshape(enemies, rows) * self.length
        self._rings = _Rings(enemies * rows * self.length, rows * self.length)

    def note(self, seen: Sighting, enemies: Enemies) -> None:
        """Call before the enemy table takes the sighting."""
        column = seen.column
        gap = seen.time - enemies.seen_at.ravel()[column]
        broken = (gap > LONGEST_GAP) | ~enemies.known.ravel()[column]
        self.since.ravel()[column[broken]] = seen.time[broken]
        gap[broken] = 1

        now = np.array([seen.x, seen.y, seen.heading, seen.velocity])
        change = now - [
            field.ravel()[column] for field in (enemies.x, enemies.y, enemies.heading, enemies.velocity)
        ]
        change[2] = as_bearing(change[2])
        last = gap.cumsum() - 1
        ago = last.repeat(gap) - np.arange(last[-1] + 1)
        points = (change / -gap).T.astype(np.float32).repeat(gap, axis=0)
        points *= ago.astype(np.float32)[:, None]
        points += now.T.astype(np.float32).repeat(gap, axis=0)
        place = self._ring_of.ravel()[column].repeat(gap) + (
            (seen.time.repeat(gap) - ago) & (self.length - 1)
        )
        # As one 16-byte item, a point is written several times as fast.
        self._rings.enemies.view(np.complex128).ravel()[place] = points.view(np.complex128).ravel()

    def note_own(self, own: Own) -> None:
        place = self._own_place(own.slot, own.time)
        self._rings.own[:, 0][place], self._rings.own[:, 1][place] = own.x, own.y

    def read(self, column: Array, time: Array) -> Points:
        """`time` has shape [..., column]. Before its start, a track stands still."""
        place = self._ring_of.ravel()[column] + (
            np.maximum(time, self.since.ravel()[column]) & (self.length - 1)
        )
        points = self._rings.enemies.take(place.ravel(), axis=0).T.copy()
        return Points(*points.reshape(len(points), *place.shape))

    def read_own(self, slot: Array, time: Array) -> Array:
        """Our own x and y."""
        return self._rings.own.take(self._own_place(slot, np.maximum(time, 0)), axis=0).T.copy()

    def _own_place(self, slot: Array, time: Array) -> Array:
        """By time first, since all rows write at once and their clocks mostly agree."""
        return (time & (self.length - 1)) * (len(self._rings.own) // self.length) + slot


class _Rings:
    def __init__(self, enemy_points: int, own_points: int) -> None:
        self.enemies = np.zeros((enemy_points, len(Points._fields)), np.float32)
        self.own = np.zeros((own_points, 2), np.float32)
