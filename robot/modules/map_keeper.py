"""The target map module: tells the map where the radar has looked."""

from typing import TYPE_CHECKING

import numpy as np

from robot.stack.module import Layer, Module
from robot.stack.state import WorldState
from robot.stack.target_map import Sweep
from robot.stack.wishes import Wishes
from sim.angles import as_bearing
from sim.arrays import Array

if TYPE_CHECKING:
    from robot.design import Design

TURNS_PER_UPDATE = 4
"""An enemy crosses less than a cell meanwhile."""


class MapKeeper(Module):
    layer = Layer.PERCEPTION

    def __init__(self, state: WorldState, design: "Design") -> None:
        # Not wrapped, so that the arc from `low` to `high` can pass north.
        self.radar, self.low, self.high = np.zeros((3, state.rows))

    def begin_round(self, state: WorldState, rows: Array) -> None:
        self.radar[rows] = self.low[rows] = self.high[rows] = state.own.radar_heading[rows]

    def run(self, state: WorldState, wishes: Wishes) -> None:
        self.radar += as_bearing(state.own.radar_heading - self.radar)
        self.low, self.high = np.minimum(self.low, self.radar), np.maximum(self.high, self.radar)
        if state.own.view.beat % TURNS_PER_UPDATE == 0:
            wishes.post(Sweep(TURNS_PER_UPDATE, (self.low + self.high) / 2, (self.high - self.low) / 2))
            self.radar = as_bearing(self.radar)
            self.low, self.high = self.radar.copy(), self.radar.copy()
