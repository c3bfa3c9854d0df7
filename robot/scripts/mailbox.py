"""The event queues of all scripted robots, as one list sorted by tank."""

import numpy as np

from robot.scripts.script import Level
from sim.arrays import NOBODY, Array, which
from sim.events import Events, delivery_order
from sim.tanks import Renumbering

NONE = -1
"""The place of a blank last letter, which an empty queue points at."""

_BLANK = np.zeros((4, 1))


class Mailbox:
    """A letter waits for at most two turns. Events that a robot has no handler for are left out."""

    def __init__(self, handles: Array) -> None:
        self.handles = handles
        """Shape [level, tank]."""
        self.head = np.full(handles.shape[1], NONE)
        self.tank = NOBODY
        self.level = np.zeros(1, np.int8)
        self.contents = _BLANK
        """Shape [4, letter]: bearing, other seat, a distance or energy or heading, and my-fault."""
        self.keeps = np.empty(0, bool)
        """Posted this turn and not read yet."""
        self._next = NOBODY

    def post(self, events: Events, custom: Array, alive: Array) -> None:
        """Queue a turn's events behind what is left of the turn before."""
        self.head[self.tank] = NONE
        left = which(self.keeps & alive[self.tank])
        piles = [(self.tank[left], self.level[left], self.contents.take(left, axis=1))]
        rams, walls, hits, scans = (
            events.robot_collisions,
            events.wall_collisions,
            events.hits_taken,
            events.scans,
        )
        for level, tank, columns in (
            (Level.CUSTOM, custom, ()),
            (Level.HIT_ROBOT, rams.tank, (rams.bearing, rams.other, rams.energy, rams.my_fault)),
            (Level.HIT_WALL, walls.tank, (walls.bearing,)),
            (Level.HIT_BY_BULLET, hits.tank, (hits.bearing, hits.other, hits.heading)),
            (Level.SCAN, scans.tank, (scans.bearing, scans.other, scans.distance)),
        ):
            if tank.size and (rows := which(self.handles[level][tank] & alive[tank])).size:
                if level == Level.HIT_ROBOT:
                    rows = rows[(~rams.my_fault[rows]).argsort(kind="stable")]
                contents = np.zeros((4, rows.size))
                for field, column in enumerate(columns):
                    contents[field] = column[rows]
                piles.append((tank[rows], np.full(rows.size, level, np.int8), contents))
        self._sort(piles, old=left.size)

    def _sort(self, piles: list[tuple[Array, Array, Array]], old: int) -> None:
        tanks, levels, contents = zip(*piles, strict=True)
        tank, level = np.concatenate(tanks), np.concatenate([*levels, self.level[NONE:]])
        unsorted = np.concatenate([*contents, _BLANK], axis=1)
        distance = np.where(level == Level.SCAN.value, unsorted[2], np.nan)
        distance[:old] = np.nan
        order = delivery_order(tank, distance)
        self.tank, self.keeps = tank[order], order >= old
        order = np.concatenate([order, [NONE]])
        self.level, self.contents = level[order], unsorted.take(order, axis=1)

        place = np.arange(tank.size)
        self.head[self.tank[::-1]] = place[::-1]
        self._next = np.full(tank.size, NONE)
        followed = which(self.tank[1:] == self.tank[:-1])
        self._next[followed] = followed + 1

    def read(self, who: Array, letter: Array) -> None:
        self.head[who] = self._next[letter]
        self.keeps[letter] = False

    def keep(self, kept: Renumbering) -> None:
        self.handles = self.handles.take(kept.tanks, axis=1)
        self.head = np.full(kept.tanks.size, NONE)
        self.tank = kept.new_tank[self.tank]
        self.keeps &= self.tank >= 0

    def empty(self, tanks: Array) -> None:
        """`tanks` is a mask."""
        self.keeps &= ~tanks[self.tank]
