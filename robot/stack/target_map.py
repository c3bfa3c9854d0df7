"""The fading target map: for each enemy, the chance that it is in each cell of the arena."""

from typing import NamedTuple

import numpy as np

from robot.stack.enemies import Enemies
from robot.stack.own import Own
from robot.stack.rows import PerRow, total
from sim.angles import as_bearing
from sim.arrays import Array, clamp, which
from sim.rules import RADAR_RANGE, Arena

CELLS_ACROSS, CELLS_UP = 10, 8
_SPREAD_SPEED = 1.0
"""An enemy may change course, so some chance also leaks each way."""
_ANYWHERE = np.float32(1e-5)
"""Keeps the sum above 0 when the radar has cleared every likely cell."""


class Sweep(NamedTuple):
    """An abstract wish: some turns have passed, in which the radar covered this arc."""

    turns: int
    middle: Array
    half_width: Array


class TargetMap(PerRow):
    def __init__(self, arena: Arena, enemies: int, rows: int) -> None:
        self.cell_size = arena.width / CELLS_ACROSS, arena.height / CELLS_UP
        self.chance = np.zeros((CELLS_UP, CELLS_ACROSS, enemies, rows), np.float32)
        self._likely_cell: Array = np.zeros((enemies, rows), np.intp)
        self._updated_at = np.zeros(rows, np.intp)
        self._lag = 0

    def begin_round(self, rows: Array) -> None:
        self.chance[..., rows] = 1 / (CELLS_ACROSS * CELLS_UP)
        self._likely_cell[:, rows] = self._updated_at[rows] = 0

    def update(self, sweep: Sweep, own: Own, enemies: Enemies) -> None:
        heading, travel = (
            enemies.heading.astype(np.float32),
            (enemies.velocity * sweep.turns).astype(np.float32),
        )
        spread = _SPREAD_SPEED * sweep.turns
        _drift(self.chance.swapaxes(0, 1), travel * np.sin(heading), spread, self.cell_size[0])
        _drift(self.chance, travel * np.cos(heading), spread, self.cell_size[1])
        self.chance *= ~self._covered(sweep, own)[:, :, None]
        self.chance += _ANYWHERE

        cells = self.chance.reshape(CELLS_UP * CELLS_ACROSS, -1)
        seen = which(enemies.seen_at > self._updated_at)
        across = (enemies.x.ravel()[seen] / self.cell_size[0]).astype(np.intp)
        up = (enemies.y.ravel()[seen] / self.cell_size[1]).astype(np.intp)
        cells *= (enemies.seen_at <= self._updated_at).ravel()
        cells[up * CELLS_ACROSS + across, seen] = 1
        cells *= enemies.alive.ravel() / total(cells)
        self._updated_at, self._lag = own.time, sweep.turns
        self._likely_cell = _fullest(cells).reshape(enemies.x.shape)

    def _covered(self, sweep: Sweep, own: Own) -> Array:
        """Cells whose centre the radar passed over, shape [up, across, row]."""
        dx = ((np.arange(CELLS_ACROSS)[:, None] + 0.5) * self.cell_size[0] - own.x).astype(np.float32)
        dy = ((np.arange(CELLS_UP)[:, None, None] + 0.5) * self.cell_size[1] - own.y).astype(np.float32)
        off_middle = np.abs(as_bearing(np.arctan2(dx, dy) - sweep.middle.astype(np.float32)))
        return (off_middle < sweep.half_width.astype(np.float32)) & (dx * dx + dy * dy < RADAR_RANGE**2)

    def likely_place(self, column: Array, enemies: Enemies) -> tuple[Array, Array]:
        """The middle of the likeliest cell, unless a scan is newer than what the map could add."""
        up, across = np.divmod(self._likely_cell.ravel()[column], CELLS_ACROSS)
        fresh = enemies.known.ravel()[column] & (
            enemies.seen_at.ravel()[column] > self._updated_at - self._lag
        )
        return (
            np.where(fresh, enemies.x.ravel()[column], (across + 0.5) * self.cell_size[0]),
            np.where(fresh, enemies.y.ravel()[column], (up + 0.5) * self.cell_size[1]),
        )


def _drift(chance: Array, travel: Array, spread: float, cell_size: float) -> None:
    """Move chance along the first axis, in place. What would leave the arena stays."""
    forward = clamp((travel + spread) / cell_size, min(spread / cell_size, 0.1), 0.9)
    backward = clamp((spread - travel) / cell_size, min(spread / cell_size, 0.1), 0.9)
    flow = chance[:-1] * forward
    flow -= chance[1:] * backward
    chance[:-1] -= flow
    chance[1:] += flow


def _fullest(cells: Array) -> Array:
    """`argmax` over the first axis, by putting each cell's number in the lowest bits of its chance."""
    tagged = np.abs(cells).view(np.int32) & ~127
    tagged |= np.arange(len(cells), dtype=np.int32)[:, None]
    return (np.maximum.reduce(tagged, axis=0) & 127).astype(np.intp)
