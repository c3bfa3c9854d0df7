"""The neural guns."""

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from robot.modules.ballistics import Shot
from robot.modules.guns import Gun
from robot.modules.neural.angles import LONGEST_LOOK_BACK, AngleSoftmax
from robot.modules.neural.marksmanship import Marksmanship
from robot.modules.neural.method import Method
from robot.modules.neural.paths import STEP, NextHeading, NextPosition
from robot.modules.virtual_bullets import LONGEST_FLIGHT
from robot.stack.own import Draw
from robot.stack.state import WorldState, distances
from robot.stack.wishes import Wishes
from sim.arrays import Array, select, which

if TYPE_CHECKING:
    from robot.design import Design

METHODS: dict[str, type[Method]] = {"angle": AngleSoftmax, "heading": NextHeading, "position": NextPosition}
_NEWEST_TURNS = 24
"""Examples end at most this long before the latest scan."""
_LONGEST_LAG = 12


class NeuralGun(Gun):
    """Aims by whichever of its methods is hitting the enemy best."""

    remembers = True
    uses: ClassVar[tuple[str, ...]] = tuple(METHODS)

    def __init__(self, state: WorldState, design: "Design") -> None:
        state.use_tracks(
            max(_NEWEST_TURNS + STEP * design.neural.history, LONGEST_FLIGHT + LONGEST_LOOK_BACK)
        )
        self.methods = {
            name: METHODS[name](state, design.neural, design.learned.nets[name]) for name in self.uses
        }
        self.marksmanship = Marksmanship(state, len(self.methods))
        self.speed = np.full(state.enemies.x.shape, 12.0, np.float32)
        """Of the latest shot at each enemy. Virtual bullets are like it."""
        self.lag = np.full(state.rows, 2.0, np.float32)
        self.turns_per_lesson = 4 if state.enemies.count == 1 else 8

    def keep(self, rows: Array) -> None:
        super().keep(rows)
        for method in self.methods.values():
            method.keep(rows)

    def begin_round(self, state: WorldState, rows: Array) -> None:
        self.marksmanship.begin_round(rows)

    def run(self, state: WorldState, wishes: Wishes) -> None:
        if state.own.view.beat % self.turns_per_lesson == 0:
            self.marksmanship.aim_virtually(state, self.methods.values())
            self.marksmanship.judge(state)
            self._learn(state)
        super().run(state, wishes)

    def _learn(self, state: WorldState) -> None:
        own, enemies = state.own, state.enemies
        column = which(enemies.known & own.alive & (own.time - enemies.seen_at <= 2 * STEP))
        if not column.size:
            return
        enemy, rows = np.divmod(column, state.rows)
        ago = own.draw(rows, Draw.EXAMPLE + enemy) * _NEWEST_TURNS
        time, speed = enemies.seen_at.ravel()[column] - ago.astype(np.intp), self.speed.ravel()[column]
        for method in self.methods.values():
            method.learn(state, Shot(column, speed, speed, speed, self.lag[rows]), time)

    def aim(self, state: WorldState, rows: Array, shot: Shot) -> Array:
        self.speed.ravel()[shot.column], self.lag[rows] = shot.speed, np.minimum(shot.lag, _LONGEST_LAG)
        best, seen_at = self.marksmanship.best_method(shot.column), state.enemies.seen_at.ravel()[shot.column]
        headings = np.full((len(self.methods), rows.size), np.nan, np.float32)
        for number, method in enumerate(self.methods.values()):
            if (chosen := which(best == number)).size:
                headings[number][chosen] = method.aim(state, select(shot, chosen), seen_at[chosen])
        self.marksmanship.note(state, rows, shot, seen_at, headings)
        return np.fmax.reduce(headings, axis=0)

    def chances(self, state: WorldState, rows: Array) -> Array:
        return self.marksmanship.chances(rows, distances(state).take(rows, axis=1))


class HeadingGun(NeuralGun):
    uses = ("heading",)


class PositionGun(NeuralGun):
    uses = ("position",)


class AngleGun(NeuralGun):
    uses = ("angle",)
