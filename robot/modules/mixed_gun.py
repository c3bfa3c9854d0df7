"""A sparring partner's gun: one of five, drawn anew for each battle."""

from typing import TYPE_CHECKING

import numpy as np

from robot.modules.ballistics import Shot
from robot.modules.guess_factor import GuessFactorGun
from robot.modules.guns import CircularGun, Gun, LinearGun
from robot.modules.pattern_matcher import PatternMatcher
from robot.stack.state import WorldState
from robot.stack.wishes import Wishes
from sim.arrays import Array, select, which

if TYPE_CHECKING:
    from robot.design import Design

_ODDS = {Gun: 1, LinearGun: 1, CircularGun: 1, GuessFactorGun: 3, PatternMatcher: 2}
"""Most good hand-written robots have a gun that learns."""


class MixedGun(Gun):
    remembers = True

    def __init__(self, state: WorldState, design: "Design") -> None:
        self.guns = [kind(state, design) for kind in _ODDS]
        self._limits = (np.cumsum([*_ODDS.values()]) / sum(_ODDS.values())).tolist()
        state.use_traits()

    def keep(self, rows: Array) -> None:
        for gun in self.guns:
            gun.keep(rows)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        for gun in self.guns:
            gun.run(state, Wishes())
        super().run(state, wishes)

    def aim(self, state: WorldState, rows: Array, shot: Shot) -> Array:
        kind = np.searchsorted(self._limits, state.use_traits().values[0][rows])
        headings = np.empty(rows.size)
        for number, gun in enumerate(self.guns):
            if (chosen := which(kind == number)).size:
                headings[chosen] = gun.aim(state, rows[chosen], select(shot, chosen))
        return headings
