"""What our tanks know about themselves."""

from enum import IntEnum

import numpy as np

from robot.stack.rows import PerRow
from sim.arrays import Array, Rows, which
from sim.controller import View
from sim.randomness import Purpose, derive, uniform
from sim.tanks import Renumbering

LONG_AGO = -1000


class Draw(IntEnum):
    """Purposes of random numbers. A `random` takes its slot's block plus its place in the program."""

    SELECTION = 1
    RANDOMISATION = 2
    EXAMPLE = 3
    TRAIT = 64
    PROGRAM_BLOCK = 1 << 18


class Own(PerRow):
    x: Array
    y: Array
    heading: Array
    gun_heading: Array
    radar_heading: Array
    velocity: Array
    energy: Array
    gun_heat: Array
    alive: Array
    sin: Array
    cos: Array
    distance_remaining: Array
    turn_remaining: Array
    gun_remaining: Array
    """These are read from the engine when first asked for in a turn."""

    def __init__(self, tank: Array, seats: int, battles: int) -> None:
        self.tank = tank
        self.seat, self.battle = np.divmod(tank, battles)
        self.row = np.arange(tank.size)
        self.slot = np.arange(tank.size)
        """Each row's number at the start of the batch. It indexes arrays that stay as they are."""
        self.key = np.zeros(tank.size, np.uint64)
        self.time = np.zeros(tank.size, np.intp)
        self.shots = np.zeros(tank.size, np.intp)
        self.has_fired = np.zeros(tank.size, bool)
        """In the turn just played."""
        self.direction = np.ones(tank.size)
        """The sign of the latest velocity that was not 0."""
        self.hit_wall_at, self.hit_robot_at, self.hit_by_bullet_at = np.zeros((3, tank.size), np.intp)
        self._read: list[str] = []
        self._row_of_tank = _Lookup(seats * battles, tank)

    def __getattr__(self, name: str) -> Array:
        if name not in Own.__annotations__:
            raise AttributeError(name)
        value = vars(self)[name] = getattr(self.view.tanks, name)[self.tank]
        self._read.append(name)
        return value

    def look(self, view: View) -> None:
        self.view = view
        self.time = view.time[self.battle]
        while self._read:
            delattr(self, self._read.pop())

    def begin_round(self, rows: Array) -> None:
        self.key[rows] = derive(self.view.key[self.battle[rows]], Purpose.CONTROLLER, self.seat[rows])
        self.direction[rows], self.shots[rows] = 1.0, 0
        self.hit_wall_at[rows] = self.hit_robot_at[rows] = self.hit_by_bullet_at[rows] = LONG_AGO

    def renumber(self, kept: Renumbering) -> None:
        """Call after `keep`."""
        self.tank = kept.new_tank[self.tank]
        self.battle, self.row = kept.battle[self.tank], np.arange(self.tank.size)
        self._row_of_tank = _Lookup(kept.tanks.size, self.tank)

    def events(self, table: Rows) -> Rows:
        """Those of our tanks, with the row in place of the tank."""
        if not table[0].size:
            return table
        rows = self._row_of_tank.rows[table[0]]
        ours = which(rows >= 0)
        return table._make([column[ours] for column in (rows, *table[1:])])

    def column(self, rows: Array, other_seat: Array) -> Array:
        """Enemies are numbered in seat order, skipping our own seat."""
        return (other_seat - (other_seat > self.seat[rows])) * self.row.size + rows

    def draw(self, rows: Array | slice, purpose: Array | int) -> Array:
        """Numbers in [0, 1), fixed by the round, the seat, the turn and a purpose below 2^24."""
        return uniform(self.key[rows], self.time[rows] << 24 | purpose)


class _Lookup:
    def __init__(self, tanks: int, ours: Array) -> None:
        self.rows = np.full(tanks, -1)
        self.rows[ours] = np.arange(ours.size)
