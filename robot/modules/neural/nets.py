"""Many small nets at once: one hidden tanh layer, linear outputs, trained by backpropagation.

The last axis is the net. That keeps numpy's inner loops long, which matrix products of this size would not.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from robot.stack.rows import PerRow, total
from sim.arrays import Array
from sim.randomness import root_key, uniform


class Shape(NamedTuple):
    inputs: int
    hidden: int
    outputs: int

    @property
    def size(self) -> int:
        return (self.inputs + 1) * self.hidden + (self.hidden + 1) * self.outputs

    def layers(self, weights: Array) -> tuple[Array, Array]:
        """Views of shape [from, to, net] into `weights` of shape [size, net]. The last `from` is the bias."""
        split = (self.inputs + 1) * self.hidden
        return (
            weights[:split].reshape(self.inputs + 1, self.hidden, -1),
            weights[split:].reshape(self.hidden + 1, self.outputs, -1),
        )

    def untrained(self) -> list[float]:
        weights = (2 * uniform(root_key(0), np.arange(self.size)) - 1)[:, None]
        first, second = self.layers(weights)
        first *= self.inputs**-0.5 * 1.5
        second *= 0.1
        return weights.ravel().round(4).tolist()


def forward(shape: Shape, weights: Array, inputs: Array) -> tuple[Array, Array]:
    """The hidden and the output values, for `inputs` of shape [input, net]."""
    first, second = shape.layers(weights)
    hidden = np.tanh(_weigh(first, inputs))
    return hidden, _weigh(second, hidden)


def _weigh(layer: Array, values: Array) -> Array:
    return total(layer[:-1] * values[:, None]) + layer[-1]


def gradient(shape: Shape, weights: Array, inputs: Array, hidden: Array, output_slope: Array) -> Array:
    """Of a loss whose slope at the outputs is given. Same shape as `weights`."""
    second = shape.layers(weights)[1]
    hidden_slope = total((second[:-1] * output_slope).swapaxes(0, 1)) * (1 - hidden * hidden)
    slopes = np.empty_like(weights)
    for layer, values, slope in zip(
        shape.layers(slopes), (inputs, hidden), (hidden_slope, output_slope), strict=True
    ):
        np.multiply(values[:, None], slope, out=layer[:-1])
        layer[-1] = slope
    return slopes


class Nets(PerRow):
    """A net for each enemy of each row, all starting from the same weights."""

    def __init__(
        self, shape: Shape, start: Sequence[float], columns: tuple[int, int], momentum: float
    ) -> None:
        self.shape, self.momentum = shape, momentum
        self.weights = np.tile(np.array(start, np.float32)[:, None, None], (1, *columns))
        self.last_step = np.zeros_like(self.weights) if momentum else None

    @property
    def by_column(self) -> Array:
        return self.weights.reshape(self.shape.size, -1)

    def descend(self, inputs: Array, hidden: Array, scaled_slope: Array) -> None:
        """One step for all nets. `scaled_slope` includes the rate, and is 0 for a net without an example."""
        step = gradient(self.shape, self.by_column, inputs, hidden, scaled_slope).reshape(self.weights.shape)
        if self.last_step is not None:
            step = self.last_step = step + self.momentum * self.last_step
        self.weights -= step
