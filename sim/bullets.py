"""The bullets of a whole batch in one pool, oldest first."""

from typing import NamedTuple

import numpy as np

from sim.arrays import Array, no_rows, select, which
from sim.rules import bullet_speed


class Meetings(NamedTuple):
    """Pairs of bullets that may cross, and the turns until they first and last can."""

    bullet: Array
    other: Array
    opens: Array
    closes: Array


class Bullets:
    """Rows below `count` are in use. A spent bullet keeps its row, at NaN, until `sweep`."""

    def __init__(self) -> None:
        self.count = 0
        self.meetings = no_rows(Meetings)
        self.owner, self.battle, self.number = np.empty((3, 0), np.intp)
        self.name = np.empty(0, np.intp)
        """Below 2^16. It tells a battle's flying bullets apart, and ends in four bits of the owner's seat."""
        self.heading, self.power, self.speed = np.empty((3, 0))
        self.flying = np.empty(0, bool)
        self.clear_turns = np.empty(0, np.float32)
        """No tank can be reached sooner."""
        # Shape [2, bullet]. The latest segment runs from tail to head, the one before from trail to tail.
        self.step, self.head, self.tail, self.trail = np.empty((4, 2, 0))

    def add(
        self,
        owner: Array,
        seat: Array,
        battle: Array,
        number: Array,
        start: Array,
        heading: Array,
        power: Array,
    ) -> None:
        new = slice(self.count, self.count + owner.size)
        if new.stop > self.flying.size:
            self._gather(np.arange(self.count), capacity=2 * new.stop)
        self.count = new.stop
        self.owner[new], self.battle[new], self.number[new] = owner, battle, number
        self.name[new] = (number & 0xFFF) << 4 | seat
        self.heading[new], self.power[new] = heading, power
        self.speed[new] = speed = bullet_speed(power)
        self.step[0, new], self.step[1, new] = speed * np.sin(heading), speed * np.cos(heading)
        self.head[:, new] = self.tail[:, new] = start
        self.flying[new] = True
        self.clear_turns[new] = 0

    def advance(self) -> None:
        # Add step by step, as Robocode does: the rounding decides whether bullets on one line collide.
        used = slice(self.count)
        np.add(self.head[:, used], self.step[:, used], out=self.trail[:, used])
        self.head, self.tail, self.trail = self.trail, self.head, self.tail

    def end(self, spent: Array) -> None:
        self.flying[spent] = False
        self.head[0][spent] = self.head[1][spent] = np.nan
        self.clear_turns[spent] = np.inf

    def in_flight(self) -> Array:
        return which(self.flying[: self.count])

    def sweep(self) -> None:
        """Give up the rows of spent bullets."""
        kept = self.in_flight()
        new_row = np.full(self.count, -1)
        new_row[kept] = np.arange(kept.size)
        moved = self.meetings._replace(
            bullet=new_row[self.meetings.bullet], other=new_row[self.meetings.other]
        )
        self.meetings = select(moved, which((moved.bullet >= 0) & (moved.other >= 0)))
        self._gather(kept, capacity=2 * kept.size)

    def _gather(self, rows: Array, capacity: int) -> None:
        self.count = rows.size
        for name, column in vars(self).items():
            if isinstance(column, np.ndarray):
                gathered = np.empty((*column.shape[:-1], capacity), column.dtype)
                gathered[..., : rows.size] = column.take(rows, axis=-1)
                setattr(self, name, gathered)
