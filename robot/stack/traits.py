"""Random numbers that last for a whole battle, so that one sparring partner stands for many."""

import numpy as np

from robot.stack.own import Draw, Own
from robot.stack.rows import PerRow
from sim.arrays import Array

TRAITS = 5
"""The first picks a mixed gun. Programs read the others."""


class Traits(PerRow):
    def __init__(self, rows: int) -> None:
        self.values = np.full((TRAITS, rows), np.nan)

    def draw_once(self, own: Own, rows: Array) -> None:
        rows = rows[np.isnan(self.values[0][rows])]
        self.values[:, rows] = own.draw(rows, Draw.TRAIT + np.arange(TRAITS)[:, None])
