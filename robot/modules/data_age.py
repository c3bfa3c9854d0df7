"""A probe that measures how fresh the radar keeps the enemy table."""

import numpy as np

from robot.stack.module import Layer, Module
from robot.stack.rows import total
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes


class DataAge(Module):
    layer = Layer.TARGETING

    def run(self, state: WorldState, wishes: Wishes) -> None:
        own, enemies = state.own, state.enemies
        watched = enemies.alive & own.alive
        state.ledger.data_age[own.slot] += total((own.time - enemies.seen_at) * watched)
        state.ledger.enemy_turns[own.slot] += total(watched.astype(np.intp))
