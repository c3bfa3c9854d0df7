"""The event queues of all scripted robots, as one list sorted by tank."""

from typing import NamedTuple

import numpy as np

from robot.scripts.script import Level
from sim.arrays import NOBODY, Array, select, sort_stably, which
from sim.events import Events, nearest_first
from sim.tanks import Renumbering

MY_FAULT = 16
"""Added to `Letters.other` in a ram of the robot's own making."""

_PILES = np.array([Level.CUSTOM, Level.HIT_ROBOT, Level.HIT_WALL, Level.HIT_BY_BULLET, Level.SCAN], np.uint8)


class Letters(NamedTuple):
    """What handlers are called with."""

    bearing: Array
    value: Array
    """A distance, an energy or a heading."""
    other: Array


class Mailbox:
    """A letter waits for at most two turns. Events that a robot has no handler for are left out."""

    def __init__(self, handles: Array) -> None:
        self.handles = handles
        """Shape [tank]: a bit for each level that it has a handler for."""
        self.waiting = np.zeros(handles.size, np.uint8)
        """Shape [tank]: the level of its next letter, or 0."""
        self._head = np.zeros(handles.size, np.intp)
        # These are in the order of delivery. Each row points into `_letters`, where the old ones come first.
        self._tank = self._row = NOBODY
        self._level = self._next_level = np.empty(0, np.uint8)
        self._keeps = np.empty(0, bool)
        """Posted this turn and not read yet."""
        self._letters, self._old = Letters(np.empty(0), np.empty(0), NOBODY), 0

    def post(self, events: Events, custom: Array) -> None:
        """Queue a turn's events behind what is left of the turn before."""
        self.waiting.fill(0)
        left = which(self._keeps)
        rams, walls = events.robot_collisions, events.wall_collisions
        hits, scans = events.hits_taken, events.scans
        if not any(map(len, (left, custom, rams.tank, walls.tank, hits.tank, scans.tank))):
            self._tank, self._keeps = NOBODY, self._keeps[:0]
            return
        if rams.tank.size:
            rams = select(rams, (~rams.my_fault).argsort(kind="stable"))
        # A field that an event lacks is never read, so any column of the right length will do.
        piles = (
            (self._tank[left], *select(self._letters, self._row[left])),
            (custom, custom, custom, custom),
            (rams.tank, rams.bearing, rams.energy, rams.other + MY_FAULT * rams.my_fault),
            (walls.tank, walls.bearing, walls.bearing, walls.tank),
            (hits.tank, hits.bearing, hits.heading, hits.other),
            (scans.tank, scans.bearing, scans.distance, scans.other),
        )
        tank, *contents = map(np.concatenate, zip(*piles, strict=True))
        level = np.concatenate([self._level[left], _PILES.repeat([pile[0].size for pile in piles[1:]])])
        self._letters, self._old = Letters(*contents), left.size
        self._queue(tank, level, first_scan=tank.size - scans.tank.size)

    def _queue(self, tank: Array, level: Array, first_scan: int) -> None:
        wanted = which((self.handles[tank] >> level & 1).view(bool))
        self._tank, order = sort_stably(tank[wanted], self.handles.size)
        tank, self._row = self._tank, wanted[order]
        nearest_first(tank, self._row, first_scan, self._letters.value)
        self._level, self._keeps = level[self._row], self._row >= self._old

        follows = np.zeros(tank.size + 1, bool)
        np.equal(tank[1:], tank[:-1], out=follows[1:-1])
        self._next_level = np.zeros(tank.size, np.uint8)
        np.multiply(self._level[1:], follows[1:-1].view(np.uint8), out=self._next_level[:-1])
        heads = which(~follows[:-1])
        tank = tank[heads]
        self._head[tank], self.waiting[tank] = heads, self._level[heads]

    def read(self, who: Array) -> Letters:
        """Take each robot's next letter."""
        head = self._head[who]
        self._head[who], self.waiting[who], self._keeps[head] = head + 1, self._next_level[head], False
        return select(self._letters, self._row[head])

    def has_read_new_scan(self, who: Array) -> Array:
        """Whether the last letter that each has read in this turn is a scan of this turn."""
        if not self._tank.size:
            return np.zeros(who.size, bool)
        last = np.minimum(self._head[who], self._tank.size) - 1
        is_new_scan = (self._level[last] == Level.SCAN.value) & (self._row[last] >= self._old)
        return is_new_scan & (self._tank[last] == who) & ~self._keeps[last]

    def keep(self, kept: Renumbering) -> None:
        self.handles, self.waiting, self._head = (
            field[kept.tanks] for field in (self.handles, self.waiting, self._head)
        )
        self._tank = kept.new_tank[self._tank]
        self._keeps &= self._tank >= 0

    def empty(self, tanks: Array) -> None:
        """`tanks` is a mask."""
        self._keeps &= ~tanks[self._tank]
