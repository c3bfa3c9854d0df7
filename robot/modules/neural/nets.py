"""Many small nets at once: one hidden tanh layer, linear outputs, trained by backpropagation.

Values have shape [unit, net], as everywhere in the stack. Weights have shape [net, weight]: few nets aim in a
turn, and each one's weights are then read in one piece.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from robot.stack.rows import PerRow
from sim.arrays import Array
from sim.randomness import root_key, uniform

_WEIGHTS_PER_BLOCK = 250_000
"""Nets are taught in blocks that stay in the processor's cache."""


class Shape(NamedTuple):
    inputs: int
    hidden: int
    outputs: int

    @property
    def size(self) -> int:
        return (self.inputs + 1) * self.hidden + (self.hidden + 1) * self.outputs

    def layers(self, weights: Array) -> tuple[Array, Array]:
        """Views of shape [net, from, to] into `weights`. The last `from` is the bias."""
        split = (self.inputs + 1) * self.hidden
        return (
            weights[:, :split].reshape(-1, self.inputs + 1, self.hidden),
            weights[:, split:].reshape(-1, self.hidden + 1, self.outputs),
        )

    def untrained(self) -> list[float]:
        weights = (2 * uniform(root_key(0), np.arange(self.size)) - 1)[None]
        first, second = self.layers(weights)
        first *= self.inputs**-0.5 * 1.5
        second *= 0.1
        return weights.ravel().round(4).tolist()


class Pass(NamedTuple):
    inputs: Array
    hidden: Array
    """These two have shape [net, unit], and end in a 1 for the bias."""
    outputs: Array


def forward(shape: Shape, weights: Array, inputs: Array) -> Pass:
    first, second = shape.layers(weights)
    inputs = _with_bias(inputs.T)
    hidden = _with_bias(np.tanh(np.vecmat(inputs, first)))
    return Pass(inputs, hidden, np.vecmat(hidden, second).T.copy())


def _with_bias(values: Array) -> Array:
    extended = np.empty((len(values), values.shape[1] + 1), values.dtype)
    extended[:, :-1], extended[:, -1] = values, 1
    return extended


def gradient(shape: Shape, weights: Array, seen: Pass, output_slope: Array) -> Array:
    """Of a loss whose slope at the outputs is given. Same shape as `weights`."""
    output_slope = output_slope.T.copy()
    hidden_slope = np.matvec(shape.layers(weights)[1], output_slope) * (1 - seen.hidden * seen.hidden)
    slopes = np.empty_like(weights)
    first, second = shape.layers(slopes)
    np.einsum("ni,nj->nij", seen.inputs, hidden_slope[:, :-1], out=first)
    np.einsum("ni,nj->nij", seen.hidden, output_slope, out=second)
    return slopes


class _Store:
    """Stays as it is when battles leave the batch."""

    def __init__(self, start: Sequence[float], nets: int, momentum: float) -> None:
        self.weights = np.tile(np.array(start, np.float32), (nets, 1))
        self.last_step = np.zeros_like(self.weights) if momentum else None


class Nets(PerRow):
    """A net for each enemy of each row, all starting from the same weights."""

    def __init__(
        self, shape: Shape, start: Sequence[float], columns: tuple[int, int], momentum: float
    ) -> None:
        self.shape, self.momentum = shape, momentum
        self._net_of = np.arange(columns[0] * columns[1]).reshape(columns)
        self.store = _Store(start, self._net_of.size, momentum)

    def weights_of(self, column: Array) -> Array:
        return self.store.weights.take(self._net_of.ravel()[column], axis=0)

    def teach(self, column: Array, inputs: Array, scaled_slope: Callable[[Array, slice], Array]) -> None:
        """One step for each column's net. From the outputs of a part of them, the slope times the rate."""
        store, block = self.store, _WEIGHTS_PER_BLOCK // self.shape.size + 1
        for part in (slice(first, first + block) for first in range(0, column.size, block)):
            nets = self._net_of.ravel()[column[part]]
            weights = store.weights.take(nets, axis=0)
            seen = forward(self.shape, weights, inputs[:, part])
            step = gradient(self.shape, weights, seen, scaled_slope(seen.outputs, part))
            if store.last_step is not None:
                step = store.last_step[nets] = step + self.momentum * store.last_step[nets]
            weights -= step
            store.weights[nets] = weights
