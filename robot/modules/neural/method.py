"""What the three ways of aiming share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from robot.modules.ballistics import Shot
from robot.modules.neural.nets import Nets, Shape
from robot.settings import NeuralSettings
from robot.stack.rows import PerRow
from robot.stack.state import WorldState
from sim.arrays import Array


class Method(PerRow, ABC):
    def __init__(self, state: WorldState, settings: NeuralSettings, start: Sequence[float]) -> None:
        self.settings = settings
        self.nets = Nets(self.shape(settings), start, state.enemies.x.shape, settings.momentum)

    @staticmethod
    @abstractmethod
    def shape(settings: NeuralSettings) -> Shape: ...

    @abstractmethod
    def learn(self, state: WorldState, recent: Shot, time: Array) -> None:
        """Train each net on the example that ends at `time`. `recent` is how we last shot at its column."""

    @abstractmethod
    def aim(self, state: WorldState, shot: Shot, seen_at: Array) -> Array:
        """The heading for each shot, from what was known at the scan of `seen_at`."""


def single(values: Sequence[Array] | Array) -> Array:
    return np.array(values, np.float32)
