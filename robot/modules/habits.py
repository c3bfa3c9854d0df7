"""A probe that describes how a robot behaves, for novelty search."""

from typing import TYPE_CHECKING

import numpy as np

from robot.stack.module import Layer, Module
from robot.stack.state import WorldState, distances
from robot.stack.wishes import Wishes
from sim import rules
from sim.arrays import Array

if TYPE_CHECKING:
    from robot.design import Design

TRAITS = ("speed", "turning", "centrality", "range", "watchfulness", "firing", "accuracy")
"""Each lies between 0 and about 1."""

_TURNS_PER_SAMPLE = 4
_FRESH_TURNS = 2


class _Sums:
    """By `Own.slot`, so they stay when battles leave the batch."""

    def __init__(self, tanks: int) -> None:
        self.samples = np.zeros(tanks)
        self.traits = np.zeros((len(TRAITS) - 1, tanks))


class Habits(Module):
    layer = Layer.REFLEXES

    def __init__(self, state: WorldState, design: "Design") -> None:
        self.sums, self.ledger = _Sums(state.rows), state.ledger

    def run(self, state: WorldState, wishes: Wishes) -> None:
        own, arena, target = state.own, state.arena, state.target
        if own.view.beat % _TURNS_PER_SAMPLE:
            return
        known = state.enemies.known.ravel()[target]
        off_centre = np.maximum(np.abs(2 * own.x / arena.width - 1), np.abs(2 * own.y / arena.height - 1))
        traits = [
            np.abs(own.velocity) / rules.MAX_SPEED,
            np.minimum(np.abs(own.turn_remaining) / rules.MAX_BODY_TURN, 1),
            1 - off_centre,
            known * distances(state).ravel()[target] / max(arena.width, arena.height),
            known & (own.time - state.enemies.seen_at.ravel()[target] <= _FRESH_TURNS),
            (own.gun_heat > 0) & (own.shots > 0),
        ]
        self.sums.samples[own.slot] += own.alive
        self.sums.traits[:, own.slot] += np.array(traits) * own.alive

    def traits(self) -> Array:
        """Over the whole battle, shape [trait, slot]."""
        accuracy = self.ledger.hits / np.maximum(self.ledger.shots, 1)
        return np.vstack([self.sums.traits / np.maximum(self.sums.samples, 1), accuracy])
