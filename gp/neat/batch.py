"""Runs a whole population of networks at once, each on its own rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gp.neat.network import Activation, Network, sums
from gp.ragged import starts_of

ACTIVATIONS: dict[Activation, Callable[[np.ndarray], np.ndarray]] = {
    "clamped": lambda z: z.clip(-1.0, 1.0),
    # The slopes are neat-python's.
    "tanh": lambda z: np.tanh(2.5 * z),
    "sigmoid": lambda z: 0.5 + 0.5 * np.tanh(2.5 * z),
}


class _Layer(NamedTuple):
    """All neurons of one depth, for all rows."""

    cells: slice
    bias: np.ndarray
    """Shape [cell]."""
    source: np.ndarray
    weight: np.ndarray
    target: np.ndarray
    """Shape [term]. The target counts from the layer's first cell."""


class Networks:
    """A cell is one input or neuron of one row. No bit of a row's outputs depends on another row."""

    def __init__(
        self, networks: Sequence[Network], inputs: int, outputs: int, activation: Activation
    ) -> None:
        self._inputs, self._activate = inputs, ACTIVATIONS[activation]
        found = [(owner, total) for owner, network in enumerate(networks) for total in sums(network, outputs)]
        found.sort(key=lambda pair: pair[1].depth)
        unit = {(owner, total.neuron): number for number, (owner, total) in enumerate(found)}
        self._owner = np.array([owner for owner, _ in found])
        self._bias = np.array([total.bias for _, total in found])
        depths = [total.depth for _, total in found]
        self._first_unit = np.searchsorted(depths, np.arange(1, depths[-1] + 2))
        self._output_unit = np.array([[unit[n, out] for n in range(len(networks))] for out in range(outputs)])

        ends = [
            (number, source if source < 0 else unit[owner, source])
            for number, (owner, total) in enumerate(found)
            for source, _ in total.terms
        ]
        self._target, self._source = np.array(ends, np.intp).reshape(-1, 2).T
        self._weight = np.array([weight for _, total in found for _, weight in total.terms])
        self._first_link = np.searchsorted(self._target, self._first_unit)

    def bind(self, network_of_row: np.ndarray) -> None:
        """Say which network each row runs, until the next `bind`. Shape [row], in any order."""
        rows = len(network_of_row)
        order = np.argsort(network_of_row, kind="stable")
        rows_of = np.bincount(network_of_row, minlength=self._output_unit.shape[1])
        first_row = starts_of(rows_of)
        first_cell = self._inputs * rows + starts_of(rows_of[self._owner])
        self._cells = np.empty(first_cell[-1])

        # Each link becomes a term for each row of its network.
        owner = self._owner[self._target]
        first_term = starts_of(rows_of[owner])
        link = np.arange(owner.size).repeat(rows_of[owner])
        rank = np.arange(link.size) - first_term[link]
        origin = self._source[link]
        source = np.where(
            origin < 0,
            (-1 - origin) * rows + order[first_row[owner][link] + rank],
            first_cell[np.maximum(origin, 0)] + rank,
        )
        target, weight = first_cell[self._target][link] + rank, self._weight[link]

        self._layers = []
        for depth in range(len(self._first_unit) - 1):
            units = slice(*self._first_unit[depth : depth + 2])
            cells = slice(first_cell[units.start], first_cell[units.stop])
            terms = slice(*first_term[self._first_link[depth : depth + 2]])
            bias = self._bias[units].repeat(rows_of[self._owner[units]])
            if bias.size:
                self._layers.append(
                    _Layer(cells, bias, source[terms], weight[terms], target[terms] - cells.start)
                )

        rank_of_row = np.argsort(order) - first_row[network_of_row]
        self._outputs = first_cell[self._output_unit[:, network_of_row]] + rank_of_row

    def run(self, inputs: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
        """From shape [input, row] to shape [output, row]."""
        cells = self._cells
        np.concatenate(inputs, out=cells[: self._inputs * self._outputs.shape[1]])
        for layer in self._layers:
            terms = cells.take(layer.source, mode="clip")
            terms *= layer.weight
            # `bincount` adds each cell's terms one by one, in their order.
            total = np.bincount(layer.target, terms, layer.bias.size)
            cells[layer.cells] = self._activate(layer.bias + total)
        return cells.take(self._outputs, mode="clip")
