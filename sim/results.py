"""Finished rounds, and their sum."""

from typing import NamedTuple

import numpy as np

from sim.arrays import Array
from sim.scores import Part


class Rounds(NamedTuple):
    """A row for each finished round."""

    battle: Array
    """Its place in the fixtures."""
    round: Array
    turns: Array
    points: Array
    """Shape [row, seat, part]."""
    outlived_by: Array
    """Shape [row, seat]: 0 is a first place."""


class Totals:
    """Running sums over any number of rounds, in constant memory."""

    def __init__(self, seats: int) -> None:
        self.rounds = self.turns = self._turns_squared = 0
        self.points = np.zeros((seats, len(Part)))
        self.firsts = np.zeros(seats, np.intp)
        self._products = np.zeros((seats, seats))

    def add(self, rounds: Rounds) -> None:
        self.rounds += rounds.turns.size
        self.turns += int(rounds.turns.sum())
        self._turns_squared += int((rounds.turns**2).sum())
        self.points += rounds.points.sum(axis=0)
        self.firsts += (rounds.outlived_by == 0).sum(axis=0)
        scores = rounds.points.sum(axis=2)
        self._products += (scores[:, :, None] * scores[:, None, :]).sum(axis=0)

    @property
    def scores(self) -> Array:
        return self.points.sum(axis=1)

    @property
    def shares(self) -> Array:
        """Equal if nobody scored."""
        scores = self.scores
        return scores / scores.sum() if scores.any() else np.full(scores.size, 1 / scores.size)

    @property
    def share_errors(self) -> Array:
        """The standard error of a ratio of sums, taking rounds as independent. 0 for a single round."""
        if self.rounds < 2 or not self.scores.any():
            return np.zeros(len(self.points))
        shares, products = self.shares, self._products
        squares = products.diagonal() - 2 * shares * products.sum(axis=1) + shares**2 * products.sum()
        return np.sqrt(np.maximum(squares, 0) * self.rounds / (self.rounds - 1)) / self.scores.sum()

    @property
    def mean_turns_error(self) -> float:
        if self.rounds < 2:
            return 0.0
        return ((self._turns_squared - self.turns**2 / self.rounds) / (self.rounds - 1) / self.rounds) ** 0.5
