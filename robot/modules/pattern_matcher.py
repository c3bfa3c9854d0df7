"""The symbolic pattern matcher of the Aalborg report's chapter 2: find the target's latest moves in its
history, and expect what followed then."""

from typing import TYPE_CHECKING

import numpy as np

from robot.modules.ballistics import Shot
from robot.modules.guns import Gun
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from sim.arrays import Array

if TYPE_CHECKING:
    from robot.design import Design

_LENGTH = 1024
_LONGEST_MATCH = 20
_LONGEST_REPLAY = 64


class _History:
    def __init__(self, slots: int) -> None:
        self.symbols = np.zeros((slots, 2 * _LENGTH), np.int8)
        """A ring written twice over, so that its last `_LENGTH` symbols always lie in one run."""


class PatternMatcher(Gun):
    """A symbol is the target's speed across our line of sight, rounded."""

    remembers = True

    def __init__(self, state: WorldState, design: "Design") -> None:
        self._history = _History(state.rows)
        self.written = np.zeros(state.rows, np.intp)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        own, enemies, target = state.own, state.enemies, state.target
        bearing = np.arctan2(enemies.x.ravel()[target] - own.x, enemies.y.ravel()[target] - own.y)
        across = enemies.velocity.ravel()[target] * np.sin(
            (enemies.heading.ravel()[target] - bearing).astype(np.float32)
        )
        place, symbols = own.slot * (2 * _LENGTH) + self.written, self._history.symbols.ravel()
        symbols[place] = symbols[place + _LENGTH] = np.rint(across)
        self.written = (self.written + (enemies.known.ravel()[target] & own.alive)) & (_LENGTH - 1)
        super().run(state, wishes)

    def aim(self, state: WorldState, rows: Array, shot: Shot) -> Array:
        windows = np.lib.stride_tricks.sliding_window_view(self._history.symbols, _LENGTH, axis=1)
        history = windows[state.own.slot[rows], self.written[rows]]
        # The length of the match that ends at each place with enough after it to replay.
        last = _LENGTH - _LONGEST_REPLAY
        matching = np.ones((rows.size, last - _LONGEST_MATCH), bool)
        length = np.zeros(matching.shape, np.int8)
        for back in range(_LONGEST_MATCH):
            matching &= history[:, _LONGEST_MATCH - back : last - back] == history[:, -1 - back, None]
            length += matching.view(np.int8)
        newest_best = last - 1 - length[:, ::-1].argmax(axis=1)

        x, y = state.enemies.x.ravel()[shot.column], state.enemies.y.ravel()[shot.column]
        turns, steps = shot.turns_to(x, y), np.arange(1, _LONGEST_REPLAY + 1)
        replay = np.take_along_axis(history, newest_best[:, None] + steps, axis=1) * (steps <= turns[:, None])
        return shot.heading_to(x, y) + replay.sum(axis=1) / np.maximum((turns - shot.lag) * shot.speed, 1.0)
